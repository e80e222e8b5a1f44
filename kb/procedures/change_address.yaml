title:
  en: Changing the delivery address
  es: Cambiar la dirección de entrega
  fr: Changer l'adresse de livraison
  de: Die Lieferadresse ändern
description: The customer wants an order sent to another address.
intent: change_address
category: delivery
labels: [change_address]
topic: shipping
requires: [not_cancelled, not_shipped]
steps:
  - collect: order
  - {if: goods.partly_unshipped, say: "{{ goods.status }}", hand_over: special_request}
  - collect: address
  - act: change_address
