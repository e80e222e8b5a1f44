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
  cancel
  cancel order
  cancle my order
  cancell order pls
  plz cancel
  cancel it
  cancel #2748
  cancel 6091
  I want to cancel my order
  I'd like to cancel my purchase
  can you cancel my last order
  could you please cancel the order I made this morning
  how do I cancel my order
  how to cancel the order I placed
  is it too late to cancel my order
  can I still cancel order 3385
  please cancel before it ships
  stop my order
  stop the shipment
  please don't send it
  do not dispatch my order
  I don't want the order any more, it hasn't shipped yet
  I no longer need what I ordered, please cancel
  I changed my mind, cancel it
  I placed an order by accident
  my kid ordered this by mistake
  I accidentally ordered twice, cancel one
  duplicate order, please remove one
  I ordered the wrong thing, can you cancel so I can reorder
  found it cheaper elsewhere so please cancel
  it's taking too long, just cancel it
  if it hasn't shipped yet please cancel it
  cancel and refund
  cancel my order and refund my card
  kindly cancel my order and refund the amount
  I want cancellation of my order
  request for cancellation
  order cancel karna hai
  sir please cancel the product
  withdraw my order
  void the order
  scrap that order
  I want to back out of this purchase
  undo my order
  delete my order
  remove the kettle from my order
  take one item off my order
  cancel the headphones
  cancel the blanket I ordered yesterday
  cancel everything
  cancel both orders
  cancel my preorder
  actually cancel it instead
  I'd rather just cancel
  I can't find the cancel button for my order
  I tried to cancel but it wouldn't let me
  I forgot to use my coupon, cancel it and I'll order again
  I placed an order last night but our plans have changed, so I would be grateful if you could cancel it
  apologies for the trouble, but I need to call off order 9152
  I won't be needing it after all, please stop the order
  cancel the {item}
  please cancel my {item} order
  don't send the {item}, I've changed my mind
  I ordered the {item} by mistake
  I changed my mind about my order
  I've had second thoughts about buying it
  plz cancel order 48213
  cancel 90417 pls
  cancel order 3318 thx
