intent: return
category: product
does: act
action: return
ask_for: [order, items]
requires: [not_cancelled, delivered, in_return_window]
template: return.offer
covers: [refund, order_status]
examples: |
  I want to return my order
  I'd like to send the jacket back
  the shoes don't fit
  can I exchange this for a bigger size
  start a return for order 6105
  need a return label
  I changed my mind and want to return the lamp
  return please
  it's too small, I want to swap it
  can I return the blanket I got last week
  return
  retrun my order
  i want to return
  need to return an item
  return this product
  return order 3847
  I'd like to make a return
  I want to initiate a return
  can you set up a return for me
  help me return something I bought
  how do I return my order
  how can I send these boots back
  I wish to return my purchase
  can I return order #5902
  can I send it back
  I'm sending it back
  I want to give it back
  please take it back
  kindly arrange return pickup
  please pick up the product, I don't want it
  return request
  raise a return request for my item
  wapas karna hai
  send me a return label
  I need a prepaid label to send this back
  I need an RMA for my order
  I'd like to return two of the towels
  return just the belt
  I want to return everything
  I'll keep the hat but return the gloves
  I want to return it for a refund
  return and refund please
  I'd like to send it back and get my money back
  I'd rather return it
  actually I want to return it instead
  it doesn't fit
  doesnt fit me
  the jeans are too tight
  the dress is way too long
  these trainers are a size too big
  size is not fitting
  the ring is too loose
  the shelf is too wide for my wall
  I ordered the wrong size
  I picked the wrong colour and would like to swap it
  exchange
  exchange please
  I want to exchange my order
  can I swap the sweater for a medium
  exchange for another colour
  I need a smaller size instead of the one I got
  I'd like to trade it for a different model
  size exchange needed
  I want to replace it with a larger one
  I don't like it and want to send it back
  the colour doesn't suit my room, can I return it
  it's not what I expected, I'd like to return it
  I got it yesterday but I don't need it any more
  it arrived but I've changed my mind
  I'm not comfortable with the pillow, want to return
  not happy with the product, need to return it
  it's too firm for me, please take it back
  I received it as a gift and want to return it
  I ended up with two so one needs to go back
  it's unopened and I'd like to return it
  I bought a coat last month, can I still return it
  is it too late to return my order
  can I still send back the boots from order 7266
  the cardigan arrived on Tuesday and it's lovely, but unfortunately it is too small, so I would like to send it back
  thank you for the quick delivery. Sadly the rug doesn't work in our hallway and I'd like to arrange a return
  I want to return the jacket because the fabric feels cheap
  I need to return a shirt, it has a mark on it
  I want to return this, it's the wrong one
  the trial isn't working out for me, I'd like it collected
  I have something to return
  returning an item
  I want to return the {item}
  can I send the {item} back
  the {item} is too big
  I'd like to exchange my {item}
  I don't like the {item}, please take it back
  return the {item}
  too small
  too big for me
  wrong fit
  it's too tight
  size issue
  the boots rub my heels, can I get a size up
  the {item} is uncomfortable, could I swap it
  could I change these for the next size down
