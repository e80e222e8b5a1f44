title:
  en: When my order will come
  es: Cuándo llegará mi pedido
  fr: La date d'arrivée de ma commande
  de: Wann meine Bestellung kommt
description: When an order will ship or arrive.
intent: order_status
category: delivery
labels: [order_eta]
covers: [order_status]
topic: shipping
chases: true
steps:
  - collect: {order: {prefer: goods.on_the_way}}
  - {if: goods.overdue or goods.stalled or goods.asked_often or not goods.on_the_way, switch: order_status}
  - say: ["{{ goods.status }}", "{{ goods.news }}"]
  - {if: goods.sold_ahead, quote: "When do pre-orders ship?", end: done}
  - {if: not goods.partly_unshipped, quote: "How long does delivery take?"}
