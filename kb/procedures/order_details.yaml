title:
  en: What my order says
  es: Los detalles de mi pedido
  fr: Le détail de ma commande
  de: Details meiner Bestellung
description: Whether an order went through, what was in it, what it cost, or its address.
intent: order_status
category: delivery
labels: [order_details]
steps:
  - collect: order
  - say: ["{{ goods.status }}", order.details, "{{ goods.news }}"]
