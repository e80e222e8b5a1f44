title:
  en: A note for the carrier
  es: Una nota para el transportista
  fr: Une consigne pour le transporteur
  de: Ein Hinweis für den Paketdienst
description: The customer wants the carrier told something.
intent: other
category: delivery
labels: [delivery_note]
topic: shipping
does: hand_over
