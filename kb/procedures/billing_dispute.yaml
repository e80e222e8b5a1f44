title:
  en: A charge that looks wrong
  es: Un cargo que parece incorrecto
  fr: Un prélèvement qui semble erroné
  de: Eine Abbuchung, die falsch aussieht
description: The customer disputes a double, wrong or unknown charge.
intent: other
category: billing
labels: [billing_dispute]
covers: [refund, refund_status]
does: hand_over
