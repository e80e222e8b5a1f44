title:
  en: A business enquiry
  es: Una consulta comercial
  fr: Une demande professionnelle
  de: Eine geschäftliche Anfrage
description: Wholesale, a bulk quote, a job, a donation or the press.
intent: other
category: other
labels: [business]
topic: shop
does: hand_over
