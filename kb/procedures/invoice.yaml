title:
  en: An invoice or receipt
  es: Una factura o un recibo
  fr: Une facture ou un reçu
  de: Eine Rechnung oder ein Beleg
description: The customer wants an invoice or receipt sent or corrected.
intent: question
category: billing
labels: [invoice]
covers: [order_details, faulty_goods]
topic: payment
steps:
  - {quote: asked, hand_over: invoice}
