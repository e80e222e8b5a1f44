intent: refund_status
category: billing
does: report_refund
ask_for: [order]
covers: [refund, return, cancel_order, order_status, missing_order]
examples: |
  where is my refund
  I still haven't got my refund
  has my refund been processed
  when will I get my money back
  any update on the refund for order 2290
  you promised me a refund last week and nothing came
  refund status
  I sent it back, when do I get refunded
  the refund isn't on my card yet
  did the refund go through
  wheres my refund
  refund not received
  refund not recieved yet
  no refund yet
  still no refund
  still waiting for my refund
  still waiting on my money
  where is my money
  refund update
  any news on my refund
  status of my refund
  check refund status
  I'd like to check on a refund
  I want to know the status of my refund
  track my refund
  has the refund been issued
  have you refunded me yet
  was I refunded for order 6342
  did you send the money back
  is my refund approved
  has my refund been approved yet
  is the refund on its way
  when will my refund arrive
  when will the refund show on my card
  how much longer until I get my refund
  how long until my refund comes through
  when can I expect the money
  my refund is late
  refund is pending for ten days
  my refund hasn't shown up
  the money isn't back in my account
  I can't see the refund on my statement
  my bank says there's no refund
  amount not credited yet
  when will my amount be credited back
  refund was initiated but not reflected in my account
  refund kab milega
  kindly update on my refund
  I returned it two weeks ago and haven't been refunded
  I posted the return on Monday, any sign of the refund
  did you receive my return
  has my return arrived
  what's the status of my return
  has my return been processed
  tracking shows you got my return, where's the money
  I cancelled last week and haven't had my money back
  order was cancelled but the refund has not come
  you cancelled my order, when do I get the money
  I was promised a refund
  I was told I'd be refunded within five days
  your colleague said the refund would be with me by Friday
  support promised my money back and I've seen nothing
  you said you would refund me
  someone on chat agreed to refund me, what happened
  where's the refund you promised
  I'm still waiting for the refund I was promised for the broken bowl
  I asked for a refund last week and heard nothing
  I already requested a refund, what's happening with it
  following up on my refund request
  chasing my refund again
  this is the third time I've asked about my refund
  what happened to my refund
  what about my refund
  how much was refunded
  I only got part of my refund
  the refund was less than I expected
  I got an email saying refunded but there's no money
  which card did the refund go to
  I wrote two weeks ago about a damaged item and was assured of a refund, but nothing has reached my account
  can you confirm the refund for #4410 was sent
  where's my refund for the {item}
  have you refunded the {item} yet
  I sent the {item} back, any news on my money
  I was promised a refund for the {item}
