intent: missing_order
category: delivery
does: trace_order
ask_for: [order]
covers: [order_status, refund]
examples: |
  my order never arrived
  tracking says delivered but I have nothing
  I think my parcel is lost
  the package was stolen from my porch
  it's been three weeks and my order hasn't come
  I never received order 3310
  one item is missing from the box
  marked as delivered but it isn't here
  the courier left it at the wrong house
  didn't get my package
  order not received
  not received
  not delivered
  product not delivered yet
  item not recieved
  havent recieved my order
  I haven't received my package
  didnt get my order
  never got it
  it never came
  it never showed up
  my parcel never turned up
  package missing
  missing order
  lost parcel
  lost in transit
  the courier lost my package
  I think it's gone missing in the post
  my order seems to have vanished
  it says delivered but it's not here
  shows delivered, nothing at my door
  status is delivered but I did not receive the product
  app showing delivered but not received sir
  delivered to who? I didn't get anything
  they say it was left in a safe place but there's nothing there
  the photo shows someone else's front door
  it was signed for by someone I don't know
  I've checked with the neighbours and nobody has it
  I looked in the mailbox and the porch and there's no parcel
  someone took my package
  my delivery was stolen
  porch pirates got my box
  it was delivered to the wrong address
  driver dropped it at another building
  fake delivery update, no one came
  a month has passed and no parcel
  it's been 20 days and I still don't have my order
  ordered six weeks ago and it never arrived
  I paid a month ago and have received nothing
  still not received my product after so many days
  till date I have not received the item
  I am yet to receive my consignment
  order abhi tak nahi mila
  my order still hasn't arrived
  still hasn't come
  no sign of my parcel
  my package did not arrive
  the tracking stopped two weeks ago, is it lost
  carrier says they can't find it
  the post office has no record of it
  it says returned to sender but I never saw it
  part of my order is missing
  only got half my order
  I ordered three and only two came
  the box came but the charger wasn't in it
  the candle was missing from my parcel
  there's an item missing
  incomplete order
  the box was empty
  you forgot to include the socks
  I received only one of the two items
  my order never arrived and I want my money back
  it never came, please refund me
  parcel is lost, I'd like a refund or a new one
  not received, refund it
  the headphones I ordered never arrived
  I never got the scarf
  order 4926 hasn't arrived
  #7358 never came
  I'm writing because the order I placed last month has still not reached me and I'm starting to think it's lost
  your email says it was delivered on Saturday but I was home all day and nothing came
  I want to report a missing package
  can you trace my lost shipment
  please open an investigation with the courier
  third time writing, my package is still missing
  nothing was delivered
  my {item} never arrived
  the {item} hasn't come
  I didn't receive the {item}
  the {item} was missing from the box
  it says my {item} was delivered but I don't have it
  the {item} never turned up, I'd like my money back
