# This has the name of a shipped flow, so it takes its place for goods that fail after the refund window.
labels: [wore_out, own_damage]
writes:
  claim:
    label: Warranty claim for {{ order|goods(items) }}
    url: /warranty-claims
    body: {order: "{{ order.number }}", goods: "{{ order|goods(items) }}", fault: "{{ fault }}"}
steps:
  - {if: reason == 'own_damage', hand_over: warranty}
  - collect: order
  - {if: goods.days_since_delivery > 730, hand_over: warranty}
  - collect: items
  - collect: {fault: {ask: "Please describe the fault in a sentence, for the workshop."}}
  - confirm: Shall I file a warranty claim for {{ order|goods(items) }} (order {{ order.number }})?
    act: claim
