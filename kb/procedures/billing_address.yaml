title:
  en: Billing details
  es: Datos de facturación
  fr: Informations de facturation
  de: Rechnungsdaten
description: The customer wants a billing address or a way of paying changed.
intent: other
category: billing
labels: [billing_address]
covers: [change_address]
topic: payment
does: hand_over
