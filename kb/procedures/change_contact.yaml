title:
  en: My contact details
  es: Mis datos de contacto
  fr: Mes coordonnées
  de: Meine Kontaktdaten
description: The customer wants their e-mail address, phone number or name corrected.
intent: other
category: account
labels: [change_contact]
covers: [change_address, order_status]
topic: account
does: hand_over
