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
