title:
  en: Cancelling my order
  es: Cancelar mi pedido
  fr: Annuler ma commande
  de: Meine Bestellung stornieren
description: The customer wants a whole order cancelled.
intent: cancel_order
category: delivery
labels: [cancel_order]
covers: [refund, order_status, delivery_time, missing_order, return]
topic: returns
requires: [not_cancelled, not_shipped]
steps:
  - collect: order
  - {if: goods.unknown and not order.parcels, switch: cancel_items}
  - {if: goods.are_part and not request.is_whole, switch: cancel_items}
  - {if: goods.partly_unshipped or (order.parcels and goods.unshipped), switch: cancel_items}
  - {if: goods.overdue and goods.lost, switch: refund}
  - act: cancel_order
