title:
  en: Where my order is
  es: Dónde está mi pedido
  fr: Où est ma commande
  de: Wo meine Bestellung ist
description: Where an order is, whether it has shipped or arrived, or its tracking.
intent: order_status
category: delivery
labels: [order_status]
chases: true
steps:
  - collect: {order: {prefer: goods.on_the_way}}
  - say: ["{{ goods.status }}", "{{ goods.news }}"]
  - {if: goods.stalled, hand_over: cannot_act}
  - if: goods.overdue and goods.tracked and not goods.has_claim
    collect: {is_missing: {type: boolean, ask: order.is_it_missing, optional: true}}
  - {if: is_missing is true, reason: not_arrived, switch: missing_order}
  - {if: goods.asked_often, hand_over: repeat_contact}
