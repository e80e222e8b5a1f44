title:
  en: Trouble with a return
  es: Un problema con una devolución
  fr: Un problème avec un retour
  de: Ein Problem mit einer Rücksendung
description: A return that is under way has met a problem.
intent: return
category: product
labels: [return_problem]
covers: [return]
topic: returns
does: hand_over
