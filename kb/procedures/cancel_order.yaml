intent: cancel_order
category: delivery
does: act
action: cancel_order
ask_for: [order]
requires: [not_cancelled, not_shipped]
template: cancel.offer
covers: [refund, order_status, missing_order]
examples: |
  cancel my order
  please cancel order 9034
  I ordered by mistake, can you stop it
  don't ship it, I changed my mind
  I need to cancel
  can I cancel the order I just placed
  cancel it and give me my money back
  I'd like to cancel the lamp
  order cancellation
  call off my purchase
