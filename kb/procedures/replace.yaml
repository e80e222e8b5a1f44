title:
  en: A replacement
  es: Un reemplazo
  fr: Un remplacement
  de: Eine Ersatzlieferung
description: The customer wants faulty, wrong or missing goods sent again.
intent: refund
category: product
labels: [replace]
covers: [order_status, delivery_time, return, refund, spare_part]
topic: returns
chases: true
requires: [not_cancelled, money_left]
steps:
  - collect: {order: {prefer: "goods.on_the_way if reason == 'not_arrived' else goods.may_have_arrived"}}
  - {if: not reason and (goods.overdue or not goods.may_have_arrived), reason: not_arrived}
  - {if: goods.awaited, switch: missing_order}
  - collect: reason
  - {if: reason == 'unwanted', switch: exchange}
  - {if: not (goods.faulty or goods.lost or reason == 'wore_out'), hand_over: replacement}
  - {if: not (goods.lost or goods.in_refund_window), switch: warranty}
  - say: act.sorry
  - collect: items
  - act: replace
