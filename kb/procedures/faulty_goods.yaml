title:
  en: Something is damaged or wrong
  es: Algo está dañado o no es lo que pedí
  fr: Un article est abîmé ou n'est pas le bon
  de: Etwas ist beschädigt oder falsch
description: Goods are damaged, faulty or not what was ordered, and the customer names no remedy.
intent: refund
category: product
labels: [damaged, wrong_item, wore_out]
covers: [order_status]
topic: returns
steps:
  - collect: {order: {prefer: goods.may_have_arrived and goods.in_refund_window}}
  - {if: goods.in_refund_window, switch: refund}
  - switch: warranty
