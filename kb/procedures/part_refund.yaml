title:
  en: Some money back
  es: Un reembolso parcial
  fr: Un remboursement partiel
  de: Eine Teilerstattung
description: The customer wants the postage back, or some money back while keeping the goods.
intent: refund
category: billing
labels: [part_refund]
covers: [refund, order_status, missing_order]
topic: returns
requires: [money_left]
steps:
  - collect: order
  - {if: request.is_postage, act: refund, cause: postage, amount: request.asked_for or order.shipping}
  - {if: not (request.asked_for or request.percent), hand_over: part_refund}
  - collect: items
  - {act: refund, cause: keep, amount: request.asked_for or goods.paid * request.percent / 100}
