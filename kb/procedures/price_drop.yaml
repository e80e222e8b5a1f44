title:
  en: A price that has dropped
  es: Un precio que ha bajado
  fr: Un prix qui a baissé
  de: Ein gesunkener Preis
description: The price fell after the customer bought, and they want the difference.
intent: refund
category: billing
labels: [price_drop]
covers: [refund, part_refund, return]
topic: discount
requires: [money_left]
steps:
  - collect: order
  # A shop that has a rule of its own on this needs a person to apply it.
  - quote: Do you refund the difference if the price drops after I buy?
  - {if: quoted or not goods.in_refund_window, hand_over: part_refund}
  - collect: items
  - {act: refund, cause: price_drop, amount: goods.price_drop}
