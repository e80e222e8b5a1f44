intent: other
category: other
does: hand_over
examples: |
  what's the weather tomorrow
  write me a poem
  who won the football
  book a flight to Rome
  what is the capital of Peru
  set an alarm for six
  how do I cook rice
  tell me a joke
  what's my bank balance
  play some jazz
  help with my maths homework
  translate dog into French
  will it rain this weekend
  how hot is it in Cairo
  is there a storm coming
  what time is sunset
  what time is it in Tokyo
  what day is Easter this year
  how many days until summer
  what's today's date
  remind me to water the plants
  start a ten minute timer
  put dentist on my calendar
  what's on my schedule for Monday
  cancel my 3pm meeting
  move my appointment to Thursday
  add eggs to my to-do list
  text my brother that I'm late
  call my mum
  read my new emails
  find my phone
  turn off the kitchen lights
  set the thermostat to 20
  lock the front door
  is the garage closed
  turn the volume down
  skip this song
  who sings this
  shuffle my workout playlist
  take a selfie
  make the screen brighter
  pair my earbuds with the television
  how much storage is left on my tablet
  update my operating system
  my printer is offline
  why is my broadband so slow
  how do I take a screenshot on a Mac
  back up my contacts
  open the calculator
  switch to airplane mode
  how do I remove a virus from my computer
  record the match tonight
  change my ringtone
  post this on Instagram
  how do I get more followers
  block this caller
  who wrote Middlemarch
  who painted the Sistine Chapel
  who is the prime minister of Japan
  who was Genghis Khan
  how old is Paul McCartney
  who is Rihanna married to
  how tall is Kilimanjaro
  how deep is the Pacific
  what is the longest river in Asia
  where is Madagascar
  where do penguins live
  where was Mozart born
  when did the Roman empire fall
  when was the telephone invented
  when is the next solar eclipse
  when will humans land on Mars
  what caused the French revolution
  why is the sky blue
  why do cats purr
  how do volcanoes form
  how do vaccines work
  how many bones are in the human body
  how many people live in Brazil
  how long do tortoises live
  how far away is the moon
  how fast can a cheetah run
  what do pandas eat
  are bats blind
  is Pluto a planet
  can fish feel pain
  do trees sleep
  explain quantum physics
  tell me about the Vikings
  give me a fun fact
  what's the boiling point of ethanol
  which country has the most islands
  what language do they speak in Iran
  name the seven wonders
  what do Buddhists believe
  what's the meaning of life
  does God exist
  what does my dream about falling mean
  what's my horoscope
  history of the bicycle
  facts about sharks
  what kind of spider is this
  what species of tree has white bark
  how is glass made
  how does a jet engine work
  is climate change real
  what is the biggest desert
  how many moons does Saturn have
  what's 17 times 23
  square root of 196
  solve this equation for x
  convert five miles to kilometres
  how many ounces in a cup
  what is 15 percent of 80
  how do you spell necessary
  define ubiquitous
  synonym for happy
  what rhymes with orange
  how do you say good luck in Korean
  teach me Italian
  proofread my essay
  write a cover letter
  write a python function to sort a list
  fix my SQL query
  summarise this novel
  tell me a bedtime story
  sing a song
  flip a coin
  roll two dice
  let's play chess
  give me a riddle
  draw a horse
  suggest a name for my puppy
  make up a limerick about cheese
  what's your favourite film
  do you like pizza
  do you have any pets
  will you marry me
  I'm bored
  I feel lonely
  my girlfriend left me
  how do I make friends
  what should I say in a wedding toast
  how do I get my toddler to sleep
  ideas for a date night
  what should I do this weekend
  how can I stop procrastinating
  how do I apologise to my neighbour
  what's the score in the cricket
  when does Arsenal kick off
  who will win the Super Bowl
  how many goals has Messi scored
  where are the next Olympics
  explain the offside rule
  which channel is the tennis on
  who is top of the league
  how did the Yankees do last night
  formula one results
  best fantasy picks this week
  recommend a thriller to watch
  who won best actor
  when does the new season come out
  what's on telly tonight
  how does that series end
  any good podcasts
  which book should I read next
  concert tickets near me
  how do I beat the final boss
  winning lottery numbers
  latest headlines
  what's going on in the Middle East
  who should I vote for
  when is the election
  what did the president say today
  is there a strike tomorrow
  celebrity gossip
  what's trending
  how do I register to vote
  was there an earthquake last night
  what are the polls saying
  recipe for lasagne
  how long do I boil an egg
  what can I use instead of butter
  what wine goes with fish
  how many calories in a banana
  is leftover chicken safe after four days
  what should I make for dinner
  find a sushi place nearby
  book a table for four
  cancel my restaurant reservation
  order me a pizza
  how long is the wait at the diner
  is the pub still open
  where's the closest pharmacy
  find a plumber
  I need a good dentist
  recommend a hairdresser in town
  when does the library close
  directions to the station
  how's the traffic on the motorway
  when is the next bus
  where is my taxi
  get me an Uber
  how long is the drive to Chicago
  where did I park
  where am I
  share my location with Sam
  is my flight on time
  change my seat to an aisle
  cancel my train ticket
  the airline lost my suitcase
  what's the baggage allowance on Ryanair
  refund my plane ticket from Lufthansa
  find a hotel in Lisbon
  cancel my hotel booking
  do I need a visa for Vietnam
  things to see in Prague
  is it safe to travel to Mexico
  which plug do they use in Italy
  renew my passport
  rent a car for the weekend
  best beaches in Greece
  good hiking trails around here
  is the zoo open today
  how much is a ticket to Disneyland
  transfer 200 to my savings
  pay my electricity bill
  what's my credit score
  freeze my debit card
  what's my routing number
  order new cheques
  increase my credit limit
  what's the interest rate on my mortgage
  should I refinance
  how do I apply for a loan
  when is my tax return due
  where is my tax refund from the IRS
  how do I file taxes
  how much should I save for retirement
  price of bitcoin
  how is the Dow doing
  should I buy Tesla shares
  dollar to yen rate
  what is inflation
  how much did I spend on groceries
  help me make a budget
  where is the nearest ATM
  is my insurance going to cover surgery
  get me a car insurance quote
  how much is my house worth
  houses for sale in Denver
  can my landlord evict me
  how do I write a will
  how do I get a divorce
  how do I contest a parking ticket
  what's the minimum wage
  how do I start a business
  when is payday
  how many vacation days do I have left
  request time off for next week
  how do I ask for a raise
  what does a nurse earn
  find me a job in marketing
  interview tips
  how do I get into medical school
  what were my exam grades
  apply for a scholarship
  is school closed tomorrow
  how do I become a pilot
  change my address with the DMV
  renew my driving licence
  cancel my Netflix
  how do I return a library book
  reset my Gmail password
  what time does Walmart close
  does Costco sell tyres
  who owns Apple
  what's the newest iPhone
  how much is a new Honda
  which bank has the best rates
  switch my mobile carrier
  how much data have I used this month
  report a power cut
  when is bin collection
  how much is a postage stamp
  I have a headache, what should I take
  symptoms of diabetes
  how much ibuprofen is safe
  refill my prescription
  book a doctor's appointment
  how do I lose weight
  best exercises for abs
  how many steps should I do a day
  what's a normal heart rate
  how do I treat a sunburn
  why can't I sleep
  how to quit smoking
  is coffee bad for you
  how do I meditate
  my dog is vomiting
  can rabbits eat grapes
  how do I train a puppy
  which breed is best for a flat
  when should I plant tomatoes
  why are my roses turning yellow
  how do I get rid of ants
  how do I unblock a drain
  fix a leaking tap
  my boiler is making a noise
  how do I patch drywall
  what colour should I paint the bedroom
  how do I clean an oven
  how to build a deck
  how do I tie a tie
  how do I braid hair
  how to knit
  teach me guitar chords
  how to take better photos
  how do I catch trout
  my car won't start
  how do I change a flat tyre
  when is my oil change due
  what does the engine light mean
  how much fuel do I have
  what's the speed limit here
  where can I recycle batteries
  how do I sell my old couch
  where can I volunteer
  donate to the Red Cross
  how do I survive a bear attack
  plan a birthday party for a six year old
  what should I wear to a funeral
  start the dishwasher
  preheat the oven
  feed the cat at noon
  vacuum the lounge
  did I leave the stove on
  is my daughter awake
  who's at the door
  look up my family tree
  search the web for fossils
  show me pictures of otters
  find an article on ancient Rome
  I need to know about renewable energy
  I want to learn to swim
  can you tell me who discovered penicillin
  please give me a list of state capitals
  I'd like information about the civil war
  tell me how tides work
  I was wondering what the tallest building is
  help me plan a road trip
  check whether the highway is closed
  let me know if it snows
  the sky is so pretty today
  I had pasta for lunch
  my team lost again
  bananas are yellow
  we offer SEO services to boost your ranking
  I'd like to propose a guest post for your blog
  congratulations, you have won a prize
  invest in crypto for guaranteed profits
  we are a factory and can supply you at low prices
  I'm a journalist working on a story
  what's the address of the town hall
  what's the area code for Boston
  look up my neighbour's postcode
  what's my IP address
  move these files to another folder
  send this photo to my sister
  rename my playlist
  delete my last voicemail
  change the language on my phone
  what's left on my shopping list
  what's in my fridge
  has my salary come in
  has my passport application been approved
  status of my visa application
  when is my next dentist visit
  where is the Eiffel tower
  where's the nearest petrol station
  where is my wife
  when does the ferry arrive
  track my run
  is the bridge open yet
  any news on the hurricane
  how do I return a serve in tennis
  cancel my alarm
  how much does a vet visit cost
  how much does an elephant weigh
  what are clouds made of
  how do I clean a fish
  which supermarket is cheapest
  what is the best phone network
  compare electric cars
  how long does it take to fly to Sydney
  are there any festivals this month
  is it a full moon
  how many episodes are there in Friends
  what size is a football pitch
  when will the recession end
  when will it stop raining
  when does winter start
  what is a hedge fund for
  why was paper currency invented
  check the pressure in my tyres
  check my step count
  run a speed test
  how healthy is my hard drive
  what's the dialling code for my city
  which county do I live in
  sync my notes to the cloud
  put these songs in the right order
  sort my photos by date
  buy ten shares of that company for me
  move my savings into an index fund
  put my partner on my checking account at the bank
  does walmart match the prices of other supermarkets
  what is ebay's policy for sellers
  which supermarket is cheapest near me
  type my details into this form for me
  what do I pay to withdraw money abroad
  look up the postal code of this town
  what's the area code where I live
  how do I fix a dripping tap myself
  teach me to mend a bicycle puncture
