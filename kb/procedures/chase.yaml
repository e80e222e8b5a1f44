title:
  en: An earlier message
  es: Un mensaje anterior
  fr: Un message précédent
  de: Eine frühere Nachricht
description: The customer is waiting for an answer to an earlier message or complaint.
intent: other
category: other
labels: [chase]
does: hand_over
chases: true
