title:
  en: A complaint
  es: Una queja
  fr: Une réclamation
  de: Eine Beschwerde
description: The customer wants the shop to know of bad service.
intent: other
category: other
labels: [complaint]
does: hand_over
