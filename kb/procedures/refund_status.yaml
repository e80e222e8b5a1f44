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
