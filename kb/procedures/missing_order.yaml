title:
  en: Something hasn't arrived
  es: Algo no ha llegado
  fr: Quelque chose n'est pas arrivé
  de: Etwas ist nicht angekommen
description: A parcel, or an item from it, has not come, and the customer names no remedy.
intent: missing_order
category: delivery
labels: [not_arrived, not_received, item_missing]
covers: [order_status, delivery_time]
chases: true
steps:
  - {if: not reason, reason: not_arrived}
  - collect: {order: {prefer: "goods.on_the_way if reason == 'not_arrived' else goods.may_have_arrived"}}
  - if: not (goods.awaited or goods.has_claim or order.status in ('cancelled', 'unpaid'))
    switch: refund
  - say: ["{{ goods.status }}", "{{ goods.news }}"]
  - {if: goods.stalled, hand_over: cannot_act}
  - {if: goods.asked_often, hand_over: repeat_contact}
  - {if: goods.in_transit and not (goods.partly_unshipped or goods.has_claim), say: order.not_yet_lost}
