title:
  en: Another delivery date
  es: Otra fecha de entrega
  fr: Une autre date de livraison
  de: Ein anderer Liefertermin
description: The customer wants a delivery held, moved or made faster.
intent: other
category: delivery
labels: [delivery_date]
covers: [delivery_time]
topic: shipping
does: hand_over
