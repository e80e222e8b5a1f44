title:
  en: Stopping marketing mail
  es: Dejar de recibir publicidad
  fr: Ne plus recevoir de publicité
  de: Werbung abbestellen
description: The customer wants no more marketing mail or texts.
intent: question
category: account
labels: [unsubscribe]
topic: account
steps:
  - {quote: "How do I unsubscribe from the newsletter?", hand_over: unsubscribe}
