title:
  en: Taking something off my order
  es: Quitar algo de mi pedido
  fr: Retirer un article de ma commande
  de: Etwas aus meiner Bestellung entfernen
description: The customer wants some items cancelled, and the rest of the order kept.
intent: cancel_order
category: delivery
labels: [cancel_items]
covers: [cancel_order, refund, order_status, missing_order, return]
topic: returns
requires: [not_cancelled]
steps:
  - collect: {order: {prefer: goods.unshipped or goods.partly_unshipped}}
  - {if: not (goods.unshipped or goods.partly_unshipped), say: ["{{ goods.status }}", cancel.too_late], end: done}
  - {if: goods.partly_unshipped and not goods.named, say: "{{ goods.status }}"}
  - collect: {items: {among: unshipped}}
  - {if: not (goods.are_part or order.parcels), act: cancel_order}
  - act: cancel_items
