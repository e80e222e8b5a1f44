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
  Bought your top of the range blender in March and it has died twice. Your repair centre now wants me to pay postage. No chance
  Your driver marked my parcel as refused when he never even came down our road. I have it on camera
  So you can take the payment in two seconds but it takes 14 working days to return it? Funny how that works
  I've rung four times, been promised a manager each time, and I'm no further forward than I was in June
  Went to collect my order and was told it had been sold to someone else. Drove 40 minutes for nothing
  Why does your app log me out every single time I switch screens? It's been like this for months
  Since the update my tablet restarts by itself and the battery lasts two hours. Thanks a bunch
  You keep billing me for a line I closed last year and now you've sent it to collections
  Told it would be 10 minutes. That was an hour ago. Still standing here
  Half my groceries were substituted with things I can't eat and the milk goes off tomorrow
  Paid for a window seat, got a middle one, and the crew just shrugged
  We've been sat on the tarmac for two hours with no water and no announcements
  No heating for six days with a newborn in the house and your earliest slot is next Thursday?
  Your technician left a hole in my wall and nobody will come back to fix it
  Every month there's a new mystery charge on my bill and every month I have to fight to get it removed
  The stream buffers every thirty seconds. I'm not paying for this
  Three weeks without a working fridge because you keep sending the wrong part
  I was quoted one price on the phone and a completely different one appeared on the contract
  Your chat agent disconnected in the middle of my question. Twice
  Can somebody PLEASE look at my case, I've messaged every day this week
  I sent you the details you asked for days ago and you've gone silent
  Would be nice if you replied to customers as fast as you post adverts
  Maybe spend less on marketing and more on people who answer the phone
  Hey, your store in the mall turned me away ten minutes before closing. Real classy
  The manager spoke to me like I was a shoplifter in front of my kids
  Asked for no onions. Got extra onions. Is listening really that hard
  My burger was raw in the middle and the fries were stone cold, never coming back
  Opened a new bag and it's two thirds air and the rest is crumbs. What am I paying for
  This is the second jar with mould under the lid. Do you have any quality control at all
  These shoes split after three wears and you call that normal wear and tear?
  A laptop at this price should not have a hinge that cracks in five months
  The dealer has had my truck since April and can't even tell me what's wrong with it
  Your software wiped two days of my work and support says there's nothing they can do
  Tried to pay six times, six errors, and now six holds on my card
  I can't get into my own account and your recovery form sends me back to the start
  You suspended my account with no warning and won't tell me why
  Why am I getting sales calls at 8am after asking you repeatedly to stop
  Outage number five this month. Will you be crediting us or just apologising again
  Coverage map says excellent. I have one bar and can't make a call in my own kitchen
  The speeds are nowhere near what you sold me and you know it
  New customers get half price and those of us who stayed get a rise. Nice way to reward loyalty
  You changed the rewards scheme and wiped out the points I spent years collecting
  The coupon you emailed me was refused at the till and I was made to feel stupid
  You advertised a free gift with every order. No gift, and now you say it was while stocks last
  I booked months ahead and you gave our table away. Anniversary ruined
  The rental car stank of smoke, had a bald tyre, and then you billed me for cleaning
  Driver cancelled on me after I waited 25 minutes and I'M the one charged a fee?
  Bus drove straight past the stop half empty. Now I'm late again
  Bank blocked my card abroad and left me on hold at international rates
  Still no card, still no PIN, still no explanation. It's been a month
  Your website says in stock, the shop says no, the helpline says check the website
  Whoever designed this checkout has clearly never tried using it
  The new layout is horrible, I can't find anything. Put it back
  Way too many ads now, the thing is basically unusable
  Nothing you've suggested works and I've already told you I tried all that
  That doesn't answer my question at all. Did you read what I wrote?
  Don't tell me to be patient, I've been patient since October
  Sorry isn't going to get my furniture here, is it
  I don't want another apology, I want it fixed
  Yet another missed appointment. Does my time mean nothing to you
  Delivery date has been pushed back for the fourth time. Just admit you don't have it
  You left a laptop on my doorstep in plain view on a main road. What were you thinking
  Parcel was ripped open and taped back up, and your answer is to fill in a form?
  You've sent my stuff to the wrong city and expect me to chase the courier myself
  I returned it a month ago, you signed for it, and now you claim it never arrived
  Refused a return on something that was faulty out of the box. Is that even allowed
  Warranty ran out last week and it dies this week. How convenient
  My whole family has used you for years but after today we're finished
  Cancelling as soon as my contract is up. Can't wait to be rid of you
  Should have listened to the reviews and gone somewhere else
  Used to love this brand, now it's overpriced and badly made
  Your competitor sorted in a day what you couldn't in a month
  I've never dealt with such a disorganised outfit
  The left hand doesn't know what the right is doing at your company
  Absolutely no communication from start to finish
  It is beyond me how you stay in business
  What does it take to get some help around here
  Why is this STILL not fixed
  Not working. Again. What a surprise
  Really poor that nobody thought to let us know
  Pretty annoying to find out at the door that my booking doesn't exist
  Kind of irritating that I have to buy a new cable every two months
  Bit of a cheek charging for delivery and then making me collect it
  Shocked at how my disabled father was treated by your staff today
  Left in tears after speaking to your advisor
  I'm out eighty bucks because of your screw up
  yo why yall keep taking money out my account
  bruh this app is trash, it never loads
  man I been waiting all damn day for this delivery
  yall got the slowest service on the planet i swear
  my phone been acting up since I got it and yall won't do nothing about it
  wth is going on with your servers, kicked out of every match tonight
  so sick of this printer jamming on every other page
  Complaint registered 15 days ago, no technician visited, only false commitments
  Recharge done but no service, and your executive disconnects the call. Very bad
  Your people are harassing me for payment which is already made
  Installation pending since two weeks, is this your so called premium service
  Product stopped in one month and service centre is demanding money, totally cheating
  Escalated many times but same scripted reply. Nobody is bothered
  Appalled that a company your size has no way to report a fault at weekends
  Sold me insurance I didn't need and now won't let me out of it
  My prescription wasn't ready for the third time and the pharmacist blamed me
  Toilets out of order, bins overflowing, and you charge this much to get in
  Forty people in line and two of your staff are on their phones
  Congrats on losing the same package twice, that takes talent
  Gotta love being hung up on after 50 minutes of hold music
  Cheers for the soaking wet box, really made my day
  Another evening wasted trying to get your box to connect #fedup
  Two hours in the queue and counting #poorservice #disappointed
  I raised this on the 2nd, it is now the 19th, and the fault is exactly where it was
  Your picture quality tonight is so bad it isn't worth having on
  You never manage to send everything I pay for
  Would one of you please respond, I have asked over and over
  Is anybody reading these? Why is the feature I paid for gone?
  I'll keep posting until someone from your company deals with it
  Explain to me how the fee went up when the service got cut
  We arrived to find our prepaid booking gone and nowhere to sleep
  I waited in from eight till six and your tracking claims nobody was home
  You've locked my funds away and won't let me near them
  There was a piece of plastic baked into the loaf. Not what I expect from you
  How come the parts you sell don't even fit your own machines
  That's the sixth blackout on our street since spring, sort out your network
  Drove all the way home to find you'd left half the meal out of the bag
  The seat was broken, the screen was dead and nobody cared
  Why sell a yearly pass and then remove everything worth using it for
  Can't print, can't save, can't export. What exactly did I pay for
  Your store keeps running out of the basics, it's getting silly
  Nearly a month without a line and I'm expected to pay in full?
  You said 48 hours. It has been nine days
  Look at the state of this. Would you accept it?
  Answer your messages please, this is getting old
  My new phone overheats doing nothing and you tell me that's normal
  So I lose my deposit because YOUR system went down
  Not sure why I bother with you any more
  Your prices keep climbing and the portions keep shrinking
  It shouldn't take five calls to change a name on a booking
  The one time I need you and you're nowhere to be found
  Hey, how about actually delivering on the day you say
  The wifi on your trains never works, why even advertise it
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
  Just had the loveliest chat with one of your team, she fixed my booking in two minutes. Give her a raise
  Ordered at nine last night and it was on my doorstep by lunch. How do you do it
  I've had this backpack for eight years and it still looks new. Customer for life
  Your engineer came early, tidied up after himself and explained everything. Really impressed
  Was dreading calling but the whole thing took five minutes, thank you
  The crew on this morning's flight were brilliant with my nervous son
  Finally got my hands on the new model and it was worth the wait
  Switched to you last month and my bill has halved, no regrets
  Replacement came today and it's perfect, thanks for not making it a hassle
  You didn't have to refund the postage too, that was kind
  Lost my wallet in your store and someone handed it in, so grateful
  Hi, I'm moving house next month. What do I need to do to take my service with me?
  Could you tell me whether the update will be coming to older devices as well?
  Is there any way to have two profiles on one account? Couldn't see it in the settings
  I'm travelling to Spain in May, will my card work there or should I let you know first?
  Any idea when the blue one will be back? I'd love one for my dad
  Do I need to print the ticket or is it fine on my phone?
  Would you consider adding a bigger size? I'd buy it in a heartbeat
  It'd be handy if the app could show last month's orders too. Just a thought
  Not urgent, but the link in your newsletter goes to last year's page
  I get a 404 on the downloads page, is there another link I can use?
  Restarting did the trick, thanks for the tip
  No, I haven't tried that yet. I'll give it a go tonight
  No, it was the branch on the high street
  Yes I did, they said it should be ready tomorrow
  Not yet, but I only ordered on Tuesday
  It's sorted now, I rang this morning
  Never mind, it was my own wifi all along
  Ah I see, I was looking in the wrong place. Sorry!
  Okay, messaged you my account number
  Replied with the screenshot you asked for
  Done, thanks. I'll wait to hear back
  That's fine, I can wait until Monday
  Fair enough, thanks for explaining
  No problem at all, I appreciate you checking
  Thanks for flagging this, our team is looking into it and will update you shortly
  Apologies for the wait. You can change that under settings, then privacy
  Hi Sam, that shouldn't happen. Could you tell us which version you're on?
  We'll be doing maintenance on Sunday from two to four, some features may be unavailable
  Our winter range is here, with free delivery all weekend
  Proud to announce our partnership with the city food bank
  Thanks to everyone who came out last night, you were an amazing crowd
  Great panel this morning on the future of retail, slides to follow
  How small firms are using data to grow, a good read for a Monday
  Police are appealing for witnesses after a crash on the ring road
  Heavy snow expected overnight, take care on the roads
  Tough loss tonight but the lads gave it everything
  That referee needs glasses lol
  Can't stop crying at that finale, no spoilers please
  I hate Mondays but at least there's cake in the office
  Forgot my umbrella again, classic me
  My kid just called broccoli tiny trees and I'm dying
  Why did I think a 6am gym class was a good idea
  Nobody tells you how much laundry is involved in being an adult
  yo this new album is fire
  bro who's coming out tonight
  ngl those wings hit different
  damn I look good today
  y'all are too funny, I can't
  gonna be broke after this sale and I don't even care
  somebody bring me tacos please
  anybody know a good place to get a screen fitted?
  does anyone have a spare ticket for Saturday
  Thinking about getting the bigger TV, is it worth it?
  Counting down the days until the new phone comes out
  Day one at the new job, wish me luck
  Been with you since 2009 and still happy
  Stopped by your new place downtown, it looks fantastic
  Lunch sorted, thanks to you lot
  Can I get a retweet for my charity run?
  Hey, how about sponsoring our school team this year?
  My dog would like to apply to be your mascot
  Whoever writes your emails deserves a medal
  Please never stop making these
  Take my money already!
  You had me at free samples
  Sir I want to know the procedure for upgrading, please guide
  Received the product today, very nice quality, thank you team
  When is the next update rolling out in India?
  I still use the one I bought in college, works like a charm
  Back again for another year, always a pleasure
  Some days you just have to laugh and carry on
  People who indicate at roundabouts, I appreciate you
  Don't forget to vote tomorrow, polls open at seven
  If you never try you'll never know
  Be the reason someone smiles today #mondaymotivation
  Sun's out, grill's on #weekend #happy
  Sent it again just now, let me know if it doesn't come through
  I'll try again in the morning
  Thanks again for all your help this week
  No, this is the only account I have
  No, I bought it online
  No I don't think so, it was a gift
  Nope, never used it before
  No issues since the restart, all good
  It hasn't happened again, so I think we're fine
  The error has gone now, thank you
  Service is back up here, cheers
  Looks like the problem cleared by itself overnight
  Not a problem any more, I worked it out
  I rang and they took care of it
  I already spoke to someone and it's in hand
  I called earlier and changed the booking, so no need to do anything
  I paid by card, if that helps
  I paid it off last week and wanted to confirm the balance
  I think the offer was only for the annual plan
  From what I read it comes out next month
  I was told it's included, just double checking
  I'm on the family plan with three lines
  It's a prepaid phone, about two years old
  I've had it since March
  About twenty minutes, I'd say
  I use it every day for work
  I keep mine in the car
  Still deciding between the two, they both look good
  Still my favourite place for coffee
  Can I add another phone to my service?
  Does the service cover rural areas?
  Who do I call to get the line switched on at my new flat?
  Can your staff help me set it up if I bring it in?
  Is customer support open on bank holidays?
  You can safely skip that warning, it doesn't affect anything
  That message can be ignored, the install will carry on
  We've fixed that bug in today's release, thanks for reporting it
  If it fails, clear the cache and run it again
  Our support team can help with that, just send them your order number
  Sorry for the delay, we've replied to your message
  Worth every penny I paid
  Glad I took the cover, it paid for itself today
  Saved a fortune this year by shopping around
  The guy at the counter gave me an extra one, result
  Somebody's having a good last day at work lol
  Can't believe I never tried this before
  I don't know how I lived without it
  Nothing beats a fresh pair of socks
  Never been so happy to see a delivery van
  No complaints here
  Why are your cookies so addictive
  Seriously though, well done
  Eagerly waiting for the next version
  Been waiting all year for this weekend
  Two more days until my trip!
  Just landed, smooth flight
  Picked mine up this afternoon
  I switched over yesterday
  I've just signed up
  Trading in my old one next week
  Messaged you
  Check your inbox when you get a sec, thanks
  Following you now so you can message me
  That's what I thought too
  Good to hear, I'll pass it on
  It was the one near the station
  They said it would be about a week, which is fine
  I'll pop into the store tomorrow and ask
  Makes sense, I didn't know that
  What's the difference between the two plans?
  Is it coming to the UK at some point?
