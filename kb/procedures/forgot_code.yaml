title:
  en: A discount that I forgot
  es: Un descuento que olvidé
  fr: Une réduction que j'ai oubliée
  de: Ein vergessener Rabatt
description: The customer wants a discount applied to an order that is already placed.
intent: refund
category: billing
labels: [forgot_code]
covers: [refund, part_refund, edit_order]
topic: discount
requires: [money_left]
steps:
  - collect: order
  - {if: not request.percent or goods.discounted, hand_over: part_refund}
  - {act: refund, cause: forgotten_code, amount: goods.paid * request.percent / 100}
