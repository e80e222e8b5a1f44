title:
  en: Changing something in my order
  es: Cambiar algo de mi pedido
  fr: Modifier ma commande
  de: Etwas an meiner Bestellung ändern
description: The customer wants to add to an order, or change a size, colour or note on it.
intent: other
category: delivery
labels: [edit_order]
covers: [exchange, cancel_items]
topic: shipping
steps:
  - {if: "'add' in request.text.lower().split()", quote: "Can I add an item to my order?"}
  - {if: denied, end: done}
  - {say: "{{ reply }}", hand_over: edit_order}
