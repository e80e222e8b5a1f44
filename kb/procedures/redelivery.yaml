title:
  en: A parcel that was missed or is held
  es: Un paquete que no pude recibir o está retenido
  fr: Un colis manqué ou retenu
  de: Ein verpasstes oder zurückgehaltenes Paket
description: A parcel was missed, sent back, or is held by customs or a depot.
intent: missing_order
category: delivery
labels: [redelivery]
covers: [missing_order, order_status, replace]
topic: shipping
does: hand_over
