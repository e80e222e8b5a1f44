intent: other
category: billing
does: hand_over
covers: [cancel_order, refund]
examples: |
  cancel my subscription
  pause my monthly box
  I want to change my plan
  stop the auto renewal
  skip next month's delivery
  end my membership
  upgrade my subscription
