title:
  en: A refund
  es: Un reembolso
  fr: Un remboursement
  de: Eine Erstattung
description: The customer wants their money back for goods.
intent: refund
category: billing
labels: [refund]
covers: [order_status, delivery_time, replace]
topic: returns
chases: true
requires: [money_left]
steps:
  - collect:
      order:
        prefer: >-
          order.status != 'cancelled' and goods.in_return_window
          and (goods.on_the_way if reason == 'not_arrived' else goods.may_have_arrived or not reason)
  # Paying back an order that still ships would give it away.
  - {if: goods.unshipped and not goods.faulty, say: "{{ goods.status }}", switch: cancel_order}
  - {if: not reason and not goods.may_have_arrived, reason: not_arrived}
  - {if: goods.awaited, switch: missing_order}
  - {if: (request.promised or goods.has_claim) and not reason, reason: other}
  - {if: request.promised and goods.news, switch: refund_status}
  - {if: request.promised, say: promise.not_on_record}
  - collect: reason
  - {if: reason == 'unwanted' and not (request.promised or goods.has_claim), switch: return}
  - {if: reason == 'wore_out' and not goods.in_refund_window, switch: warranty}
  - say: act.sorry
  - collect: items
  - {if: not goods.paid, hand_over: replacement}
  - act: refund
