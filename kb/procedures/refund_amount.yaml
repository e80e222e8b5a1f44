title:
  en: The amount of a refund
  es: El importe de un reembolso
  fr: Le montant d'un remboursement
  de: Der Betrag einer Erstattung
description: The customer says that a refund was too small.
intent: refund_status
category: billing
labels: [refund_amount]
covers: [refund, refund_status, return, part_refund]
topic: returns
does: hand_over
