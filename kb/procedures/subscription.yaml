title:
  en: My subscription
  es: Mi suscripción
  fr: Mon abonnement
  de: Mein Abonnement
description: The customer wants a subscription cancelled, paused or changed.
intent: other
category: billing
labels: [subscription]
covers: [refund]
topic: shop
does: hand_over
