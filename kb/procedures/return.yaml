title:
  en: A return
  es: Una devolución
  fr: Un retour
  de: Eine Rücksendung
description: The customer wants to send goods back, or says that they do not suit.
intent: return
category: product
labels: [return, unwanted]
covers: [refund, order_status]
topic: returns
requires: [not_cancelled, delivered, in_return_window]
afterwards: {question: "How do I send my return back?", topic: returns}
steps:
  - collect: order
  - {if: goods.unshipped and not goods.faulty, say: "{{ goods.status }}", switch: cancel_order}
  - {if: not goods.money_left, say: ["{{ goods.news }}", act.nothing_left], end: done}
  - {if: goods.unreturnable and not goods.unknown, say: return.not_possible, end: done}
  - collect: items
  - {if: goods.unreturnable, say: return.not_possible, end: done}
  - act: return
