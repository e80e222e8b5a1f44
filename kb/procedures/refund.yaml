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
