description: A sales pitch to the shop, or a scam.
intent: other
labels: [spam]
steps:
  - {if: customer.has_orders, hand_over: off_topic}
  - end: ignore
