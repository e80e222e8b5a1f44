title:
  en: An exchange
  es: Un cambio de artículo
  fr: Un échange
  de: Ein Umtausch
description: The customer wants to swap goods for another size, colour or model.
intent: return
category: product
labels: [exchange]
covers: [return, refund, replace, order_status]
topic: returns
requires: [not_cancelled, delivered, in_return_window]
afterwards: {question: "How do I send an exchange back?", topic: returns}
steps:
  - collect: order
  - {if: goods.unshipped, switch: edit_order}
  - {if: goods.faulty, switch: replace}
  - {if: goods.unreturnable and not goods.unknown, say: return.not_possible, end: done}
  - collect: items
  - {if: goods.unreturnable, say: return.not_possible, end: done}
  - {if: items|length > 1, hand_over: special_request}
  - {if: not goods.other_variants, say: exchange.not_possible, switch: return}
  - {if: goods.sold_out and goods.return_will_do, say: exchange.sold_out, switch: return}
  - collect: variant
  - act: exchange
