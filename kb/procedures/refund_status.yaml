title:
  en: Where my refund is
  es: Dónde está mi reembolso
  fr: Où en est mon remboursement
  de: Wo meine Erstattung bleibt
description: The customer asks after a refund, a return or a cancellation that they expect.
intent: refund_status
category: billing
labels: [refund_status]
covers: [refund, return, cancel_order, order_status, missing_order, faulty_goods]
chases: true
steps:
  - collect: {order: {prefer: goods.news}}
  - {if: goods.news, say: "{{ goods.news }}", quote: {question: "How long does a refund take?", topic: returns}, end: done}
  - say: progress.nothing
  - {if: request.promised, hand_over: claimed_promise}
  - hand_over: refund_status
