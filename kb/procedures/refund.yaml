intent: refund
category: billing
does: act
action: refund
ask_for: [order, cause, items]
requires: [money_left]
template: refund.offer
covers: [order_status]
examples: |
  I want a refund
  please refund order 7712
  the mug arrived broken
  can I get my money back
  you sent the wrong item
  my lamp doesn't work, I'd like a refund
  two of the plates were cracked
  it came damaged
  refund please
  the kettle is faulty
  this is not what I ordered
  give me my money back for the vase
  the jug was smashed in the box, can you refund it
  refund
  refnd pls
  i want refund
  need a refund
  refund my money
  I want my money back
  money back please
  I'd like to request a refund
  I need to get a refund on an order
  can you refund me
  could I have a refund for the blender
  please process a refund
  issue a refund for #3094
  refund order 8820 in full
  I want a full refund
  can I get a partial refund
  refund the whole order
  refund just the mug
  please refund two of the bowls
  kindly refund my amount
  please return my money
  return my payment
  I want to be reimbursed
  reimburse me please
  paisa wapas karo
  how do I get a refund for my order
  I'd like to start a refund
  help me get my money back for this purchase
  I'm not satisfied and want a refund
  the quality is poor, I want my money back
  I don't like it, refund please
  I changed my mind, can I have a refund
  I'd rather have a refund
  just refund it
  actually I'd prefer my money back
  refund me $40
  I demand a refund
  give me a refund now
  I'd like a refund instead
  refund the shipping fee, it came late
  arrived broken
  damaged item
  item damaged
  recieved damaged product
  it's broken
  its cracked
  came smashed
  the teapot arrived in pieces
  my vase was shattered when I opened the box
  one of the cups has a chip in it
  three of the six tumblers are broken
  the picture frame is cracked across the corner
  the box was crushed and the bowl inside is broken
  the bottle leaked all over everything
  the shirt has a hole in it
  there's a big stain on the cushion
  the seam is ripped
  the zip broke the first time I used it
  the table top is badly scratched
  the pan came dented
  the handle snapped off
  it fell apart after two days
  the toaster won't turn on
  the speaker is dead on arrival
  headphones stopped working after a week
  the lamp flickers and then goes off
  the charger doesn't charge
  product is not working
  defective piece received
  I got a defective unit
  the food was mouldy
  the cream was past its expiry date
  the seal was open and half of it was gone
  product came in damaged condition, kindly do the needful
  the plant arrived dead
  the book got soaked in transit
  the leg is bent so it won't stand
  order 5573 arrived damaged
  my order came today and the mirror is broken
  the mug is broken too
  the plate was also cracked
  the jug is fine but the cups are smashed
  it's damaged, what can you do
  my item is faulty, what are my options
  it came broken, can you send a new one
  I need a replacement for the broken one
  replace the damaged product
  here's a photo of the damage
  wrong item
  wrong product delivered
  I received the wrong thing
  I got the wrong colour
  you sent a medium instead of a large
  I ordered blue and got green
  they sent me the wrong size
  I got someone else's order
  this isn't the model I paid for
  the item is not as described
  looks nothing like the picture
  received different product than ordered
  I was sent a used one
  I asked for decaf and got regular
  you mixed up my order
  I'm sorry to say that the casserole dish I received yesterday has a crack down one side, and I would be grateful for a refund
  I've shopped with you for years and never had a problem, but this time the glasses turned up broken
  I opened the parcel this morning and sadly the clock doesn't work at all. Could you refund it to my card
  I bought this as a gift and it was damaged, so I'd like my money back
  can I get a refund? it arrived broken
  could you refund the cracked one
  I don't want a replacement, I want a refund
  I want a refund for the order I got yesterday
  refund for my last order
  I'd like a refund on something I bought two months ago
  I want the rest refunded too
  refund it to a different card
  send the refund to my PayPal
  the {item} is broken
  the {item} is dented
  my {item} arrived damaged
  the {item} came scratched
  the {item} is cracked
  my {item} doesn't work
  the {item} leaks
  the {item} has a tear in it
  my {item} stopped working
  refund the {item} please
  I'd like my money back for the {item}
  you sent the wrong {item}
  I ordered a {item} and got something else
  can I get a refund on the {item}
  only the {item} was damaged
  the {item} is okay but the {item} is smashed
  I got the {item} and the {item}, and one of them is damaged
  could I have a refund?
  would you be able to refund it
  is a refund possible for this
  may I have my money back
  can you refund that please
  just give me the money
  refund it right now
  go ahead and refund it
  I was sent a black {item} when I ordered white
  the {item} in order 4408 came chipped. Can I have a refund?
  the {item} has not come and now I just want my money back
  no sign of my {item}, give me my money back
  I'll keep the {item} if you knock something off for the scratch
  could I have a partial refund for the dent
  the {item} is faulty, please send a replacement
