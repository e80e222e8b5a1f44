intent: order_status
category: delivery
does: report_order
ask_for: [order]
examples: |
  Where is my order?
  where's my parcel
  has order 4821 shipped yet
  when will my package arrive
  any update?
  still nothing
  can I have the tracking number
  what's the status of #5530
  is my lamp on its way
  track my order
  has it been sent yet
  any news on my delivery
  when do I get my stuff
  I ordered last week, when is it coming
  order status
  status of my order
  wheres my order
  wher is my oder
  were is my pakage
  order update please
  tracking
  tracking number please
  tracking link
  track order
  track 7731
  need tracking info
  how do I track my package
  how can I check where my order is
  check my order
  check order status
  could you look up my order for me
  I'd like to check on a shipment
  just checking in on my order
  I'm wondering where my purchase has got to
  has my order been dispatched
  is it dispatched or not
  dispatch date of my order
  when will you dispatch my product
  not yet dispatched why
  when will it ship
  has it left the warehouse
  why hasn't my order shipped
  my order still says processing
  order is showing pending since Monday
  it's been stuck on preparing for five days
  when will it get here
  eta?
  what's the ETA on my parcel
  expected delivery date for my order
  delivery status
  delivery date of my order please
  will my order arrive by Friday
  will it be here before the weekend
  is my order coming today
  is it out for delivery
  what time is the courier coming
  my delivery is late
  order delayed
  why is my order taking so long
  why so much delay in delivery
  delivery was due yesterday
  it was supposed to come on Tuesday
  I'm still waiting for my order
  still waiting
  how much longer do I have to wait
  how much more time will it take for my order
  any news?
  any updates on this
  following up on my last message
  just chasing this up
  heard nothing yet
  nothing yet
  has anything changed
  is there any progress
  what's happening with my order
  what happened to my order
  what about my order
  what is going on with order 3958
  kindly update the status of my order
  please do the needful and share tracking details
  sir when I will get my product
  I have placed the order on 4th, till now no update
  I ordered 10 days back, when it will be delivered
  kindly let me know the whereabouts of my consignment
  please share AWB number
  which courier has my parcel
  who is delivering my order
  my product is where
  mera order kab aayega
  order kaha hai
  where is the rug I ordered
  when are my headphones arriving
  have the curtains shipped
  I bought a coffee grinder on Sunday and wanted to know when to expect it
  I'm expecting a delivery from you, can you tell me where it is
  the tracking hasn't updated in three days
  tracking number doesn't show anything
  tracking says label created and nothing else
  the tracking link is not working
  I never got a shipping confirmation
  I didn't get a confirmation email, did my order go through
  was my order placed successfully
  is my order confirmed
  did you get my order
  I paid but can't see the order
  can you confirm my order was received
  show my orders
  what did I order
  my order details
  what's in order 6620
  where are my two orders
  where is my most recent order
  and what about the other order
  what about order 5187
  where is 8804
  status 2276
  is order SO-2210 on the way
  has my order been delivered
  was order 7015 cancelled
  I just want to know where it is
  I only want to know when it'll come
  please deliver my order fast
  can you speed up my delivery
  I need my order by Thursday, where is it
  it's a birthday present and I'm getting worried it won't make it
  it's been over a week
  two weeks already
  ordered on the 3rd and still waiting
  already 12 days over
  it has been 9 days since I ordered
  order placed in January, no delivery yet
  I placed an order a few days ago and haven't heard anything since
  could you let me know roughly when my things will be with me
  I hope you're well. I placed an order with you last Thursday and was wondering whether it has been sent yet
  sorry to bother you, I just wanted to ask if there's any word on my package
  this is the third time I'm asking where my order is
  where the hell is my order
  shipping status
  shipment update
  package location
  I want to know about my delivery
  I have a question about the status of my shipment
  my parcel is stuck at the depot
  it's been sitting in customs for days
  the courier tried to deliver while I was out, what now
  delivery boy has not called yet
  has the replacement been sent
  when is the rest of my order coming
  my preorder, when does it ship
  I was told it would ship on Monday, has it
  where's my stuff
  has it shipped
  is it on its way
  when does it arrive
  where's the {item}?
  where is my {item}
  where is the {item}
  when is my {item} coming
  has the {item} shipped yet
  any news on the {item}
  what about the {item}?
  is the {item} on its way
  still waiting for my {item}
  I ordered a {item} last week, when will it arrive
  can you track my {item}
  when will I get the {item} I ordered
  status of my {item} order
  how many more days until my {item} reaches me
  what's happened to my {item}
  I keep writing and I still don't know where my order is
  fifth message now, when is my parcel coming
  I ordered on the 18th of last month
  I booked it a fortnight back, no update
  how many more days for my delivery
  send tracking no for my order
  wen is my order comin
  let me know where the {item} is
  tell me how far along the {item} is
