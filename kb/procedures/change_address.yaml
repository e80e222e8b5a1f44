intent: change_address
category: delivery
does: act
action: change_address
ask_for: [order, address]
requires: [not_cancelled, not_shipped]
template: address.offer
examples: |
  I need to change my delivery address
  I put the wrong address on my order
  can you send it to my office instead
  change the address on order 4471 to 18 Birch Road, Leeds LS6 2AB
  I've moved, please ship it to my new place
  update shipping address
  typo in my street name
  please deliver to 90 Canal Street, Albany NY 12207 instead
  wrong zip code on my order
