title:
  en: My personal data
  es: Mis datos personales
  fr: Mes données personnelles
  de: Meine persönlichen Daten
description: The customer wants their data or account deleted, or a copy of their data.
intent: privacy
category: account
labels: [privacy]
covers: [unsubscribe]
does: hand_over
