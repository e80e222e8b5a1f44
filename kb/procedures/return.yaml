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
