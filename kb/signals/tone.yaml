# Examples of tone, one a line. Angry means plainly displeased. The procedures' examples count lightly as calm.
angry: |
  this is ridiculous, I have been waiting for weeks
  worst service I have ever had
  why does nobody ever answer
  I am really unhappy with how this was handled
  three emails and not one reply
  I've been on hold for an hour and then got cut off
  do you even read your messages
  is anyone actually working there
  stop ignoring me
  I keep getting the same copy and paste answer
  I've had to explain this to five different people
  passed from one department to the next and nobody takes responsibility
  your agent was rude and unhelpful
  the staff couldn't care less
  the driver threw my parcel over the fence in the rain
  your courier lied about knocking, I was sitting by the door
  took a day off work for a delivery that never came
  paid extra for express and it's a week late, what's the point
  second time in a row you've got my order wrong
  late again. every single time
  how hard is it to put the right thing in a box
  how is this acceptable
  who packs glass with no padding?!
  you've had my money for a month and I have nothing to show for it
  quick enough to take my money, not so quick to give it back
  I want my money back NOW
  give me my money, I'm tired of asking
  still no refund after six weeks, this is theft
  you charged me twice and now you won't answer
  hidden fees everywhere, feels like a scam
  you put the price up without telling me
  so much for free shipping
  so much for your guarantee
  false advertising, plain and simple
  you lied to me
  I was promised a call and of course nobody rang
  empty promises every time
  never ordering from you again
  you've lost a customer
  ten years of loyalty and this is how I'm treated
  I'll be taking my business elsewhere
  I'm switching to your competitor
  I'll be telling everyone I know to avoid you
  avoid this company at all costs
  don't buy from these people
  zero stars if I could
  I regret ever buying this
  what a waste of money
  cheap junk that broke in a day
  this thing is garbage
  the quality has really gone downhill
  for this price I expected far better
  two hundred dollars and it can't last a month
  third replacement and it's faulty too
  brand new and already falling apart, unbelievable
  you ruined my daughter's birthday
  thanks for ruining Christmas
  thanks for nothing
  great job, another broken one
  wow, just wow. nice packaging guys
  love paying for a service that never works
  oh brilliant, cancelled with no explanation
  another day, another excuse
  are you kidding me
  you have got to be joking
  seriously?? again??
  come on, this is basic stuff
  get your act together
  do better
  sort it out, I'm losing patience
  fix your damn website
  your app crashes every time I try to pay, so annoying
  your latest update broke everything
  the site has been down all day and not a word from you
  why is it impossible to reach a human
  this bot is useless
  your phone menu goes round in circles
  locked out for the third time this week and support is no help
  why do I have to jump through hoops to cancel
  I unsubscribed four times and you still spam me
  quit calling me
  I'm sick of this
  I've had it with you lot
  I can't believe how badly this has been handled
  honestly the most frustrating company to deal with
  I'm so done with this shop
  not impressed at all
  very poor show
  really let down by you this time
  extremely dissatisfied
  this is not okay
  it's just not good enough
  I shouldn't have to chase you for this
  why should I pay for your mistake
  you made the error and I'm the one out of pocket
  an apology doesn't fix anything
  a five dollar voucher is an insult
  no apology, no explanation, nothing
  you clearly don't value your customers
  is this how you treat paying customers
  whatever happened to customer care
  your policy is a con
  you refuse to honour your own warranty
  I was sent away with no help at all
  waited forty minutes while the staff stood around chatting
  the store was filthy and the cashier rolled her eyes at me
  only one till open and a queue out the door
  found a hair in my food, gross
  cold food, missing sides, and an attitude on top
  my meal was inedible
  flight delayed five hours with no information whatsoever
  you lost my bag and nobody can tell me anything
  train cancelled again, late for work again
  the room was dirty and reception did nothing
  internet down for the third day and I'm still being billed
  the engineer didn't turn up, again
  paying for top speed and getting a crawl
  signal keeps dropping and you keep telling me to restart
  my bill goes up and the service gets worse
  car's been in your garage three weeks and still isn't fixed
  the washer has broken down four times since I bought it
  you froze my account for no reason and I can't get my own money
  my claim was denied on a technicality
  my ticket was closed without being solved
  two months on and the problem is exactly the same
  how many times do I have to ask
  how much longer am I supposed to put up with this
  WHERE IS MY ORDER
  ANSWER ME
  hello??? anyone going to reply???
  I'm still waiting!!! it's been ages
  where the hell is my stuff
  what on earth is going on over there
  what kind of company does this
  ugh, broken again
  ffs just send the thing
  this is crap
  damn thing doesn't work
  y'all really messed up my order and don't care
  smh, can't get one thing right
  epic fail
  #badservice #neveragain
  I hate dealing with you
  you should be ashamed
  totally unprofessional
  very bad service, no response from anyone
  pathetic delivery, daily you are saying tomorrow
  you people are cheating customers
  fraud company, not giving my refund
  worst product, don't purchase
  no one is picking the call, what nonsense is this
  so many complaints raised and no action taken
  I am following up since one month, highly irresponsible
  is this the way to treat a customer
  I must say I find the lack of any response quite extraordinary
  I am writing to express my deep dissatisfaction with your service
  frankly I expected a great deal more from a firm of your reputation
  I have been more than patient, and my patience has run out
  I'd like someone to explain why I was told one thing and charged another
  my elderly mother was left without help for days because of you
  you cancelled my order without asking and now it's sold out
  the box looked like it had been kicked down the street
  parcel dumped by the bins where anyone could take it
  you sent me a used item and called it new
  nothing but problems since day one
  every time I order something goes wrong
  it gets worse each time I contact you
  I give up
  I wasted my whole afternoon on this
  why advertise it if you don't have it
  why does it take three weeks to answer a simple question
  your instructions are hopeless and your helpline is worse
  can't log in, can't reset, can't reach anyone. great
  not cool, guys
  that's unfair and you know it
  this has caused me so much stress
  I feel cheated
  someone needs to fix this today, I'm not waiting any longer
  I need an answer, not another form
  still broken, still no reply
  no one has bothered to get back to me
  😡😡
  this again 🙄
  delivered to the wrong house AGAIN 😤
calm: |
  thanks for the quick help
  could you check on my parcel please
  the mug arrived cracked, could I get a refund
  my order hasn't arrived yet, could you take a look
  I think I was sent the wrong size, no big deal
  one plate was chipped, these things happen
  no rush, just wondering when it ships
  sorry to chase, is there any news
  I'm not angry, I just want to know what happened
  not a complaint, only a question
  unfortunately it doesn't fit, may I return it
  the lamp doesn't turn on, am I doing something wrong
  I may have been charged twice, would you mind checking
  I can't log in, can you help
  the vase was broken when it arrived
  I want a refund for my order
  where is my order
  cancel my order please
  I haven't received my refund yet
  I'd like to speak to a person
  it's a little late but that's okay
  my fault, I typed the wrong address
  I understand you're busy at this time of year
  amazing service as always
  you guys are the best
  huge thanks to Maria in support, she was wonderful
  shout out to the driver who carried it upstairs
  arrived a day early, so happy!
  OMG I LOVE IT!!!
  best purchase I've made all year
  obsessed with my new boots 😍
  can't wait for it to arrive!
  can't thank you enough
  never had a bad experience with you
  I was worried but you sorted it in minutes
  not bad at all
  that was insanely fast
  this coffee is ridiculously good
  damn, that's a nice jacket
  five stars, will order again
  keep up the good work
  problem fixed, thanks for bearing with me
  all working again now, cheers
  thanks for getting back to me
  I've sent you a direct message
  just emailed the details
  sure, I'll try that and let you know
  ok will do
  yes that's the one
  no worries
  I'm on the latest version, using Chrome
  it's the 2019 model
  here is my reference number
  is there a way to export my list
  does this work with Android
  any plans to open a store in Leeds
  when does the new collection launch
  will you bring back the mint flavour
  please make this in purple!
  it would be nice to have a dark mode
  feature idea: let us save favourites
  how do I turn on notifications
  what time do you close today
  can I bring my dog into the shop
  do you have vegetarian options
  which plan would suit a family of four
  can I upgrade my seat online
  is the offer valid in Canada too
  hey, quick question about sizing
  who should I contact about a partnership
  happy Friday everyone
  good morning from sunny Madrid
  happy birthday to my best friend
  congratulations on the award
  merry Christmas to you and the team
  what a game last night!
  come on you reds!
  so proud of our students today
  had a great time at the event
  looking forward to the weekend
  on my way to the airport, holiday time
  just finished my first marathon
  new blog post is up, have a read
  check out our latest video
  enter now for a chance to win
  we're hiring, apply today
  join us tomorrow at noon for a live session
  ten tips for a tidier home
  study finds that sleep improves memory
  the council meets on Tuesday to discuss the budget
  markets closed slightly higher today
  beautiful sunset this evening
  my cat has claimed the box
  lol that's hilarious
  haha same here
  I need coffee
  so tired today
  missing the summer already
  I can't believe it's December
  why is pizza so good
  anyone else watching this tonight?
  this song is stuck in my head
  life is short, be kind
  never give up on your dreams
  thinking of everyone affected
  rest in peace, legend
  I miss you guys
  wish me luck
  follow me back please
  look what came in the mail today
  treated myself to a new phone
  trying the new menu for lunch
  road trip in the new car
  throwback to our first shop
  great article, thanks for sharing
  interesting point, I hadn't thought of that
  I agree with you
  welcome to the team
  see you there
  we're sorry to hear that, please send us your details
  glad we could help
  kindly share the details, thank you sir
  please guide me on the process
  I would be most grateful for your help
  hope you are keeping well
  I need it urgently for a wedding, can you help
  it's a bit smaller than I pictured but still lovely
  is the site down or is it just me
  heads up, there's a typo on your homepage
  YES PLEASE
  THANK YOU SO MUCH
