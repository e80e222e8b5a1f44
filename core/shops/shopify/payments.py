"""The two actions that move money in Shopify: refunds and cancellations."""

from decimal import Decimal

from core import money
from core.shops import amounts
from core.shops.actions import Action
from core.shops.connector import Outcome, by_hand, mark
from core.shops.orders import Order
from core.shops.shopify import queries
from core.shops.shopify.api import Api, Json
from core.shops.shopify.reading import IN_FLIGHT, amount

NO_GATEWAY = "Shopify cannot send this amount back to the original payment, which may have been made outside it."
HIDDEN = Outcome(state="unsure", note="Shopify no longer shows the order. Older ones need the read_all_orders scope.")


def refund(api: Api, action: Action, order: Order) -> Outcome:
    refundable = api.query(queries.REFUNDABLE, id=order.reference)["order"]
    transactions = _transactions(refundable, action, order)
    if transactions is None:
        return by_hand(NO_GATEWAY)
    request = {
        "orderId": order.reference,
        "currency": action.currency,
        "note": mark(action),
        "notify": False,
        "transactions": transactions,
        "refundLineItems": _lines(refundable, action, order),
        "shipping": {"fullRefund": True} if action.amount == order.total else None,
    }
    payload = api.mutate(queries.REFUND, input=request, key=str(action.id))
    return refusal(payload["userErrors"]) or _paid(payload["refund"])


def find_refund(api: Api, action: Action, order: Order) -> Outcome | None:
    shown = api.query(queries.REFUNDS, id=order.reference)["order"]
    if shown is None:
        return HIDDEN
    return next((_paid(refund) for refund in shown["refunds"] if mark(action) in (refund["note"] or "")), None)


def cancel(api: Api, action: Action, order: Order) -> Outcome:
    if (action.amount or 0) != order.total - order.refunded:
        return by_hand("Cancelling in Shopify would refund another amount than was approved.")
    if any(_is_manual(payment) for payment in _payments(api.query(queries.REFUNDABLE, id=order.reference)["order"])):
        return by_hand(NO_GATEWAY)
    payload = api.mutate(queries.CANCEL, id=order.reference, note=mark(action))
    return refusal(payload["orderCancelUserErrors"]) or Outcome(state="pending", reference=payload["job"]["id"])


def find_cancellation(api: Api, action: Action, order: Order) -> Outcome | None:
    """Shopify cancels in the background. Its job is read before the order, or it could end between the two reads."""
    pending = Outcome(state="pending", reference=action.reference)
    job = api.query(queries.JOB, id=action.reference)["job"] if action.reference and action.under_way else None
    if job and not job["done"]:
        return pending
    shown = api.query(queries.CANCELLATION, id=order.reference)["order"]
    if shown is None:
        return HIDDEN
    if not shown["cancelledAt"]:
        return Outcome(state="refused", note="Shopify did not cancel the order.") if job else None
    if mark(action) not in ((shown["cancellation"] or {}).get("staffNote") or ""):
        return Outcome(state="unsure", note="Someone else cancelled the order in Shopify.")
    paid_back = amount(shown["totalRefundedSet"]) >= amount(shown["totalPriceSet"])
    if any(transaction["status"] in IN_FLIGHT for transaction in shown["transactions"]):
        return pending
    if paid_back or shown["displayFinancialStatus"] == "VOIDED":
        return Outcome(state="done", reference=action.reference)
    return Outcome(state="unsure", note="Shopify cancelled the order, but does not show it as refunded.")


def refusal(errors: list[Json]) -> Outcome | None:
    return Outcome(state="refused", note=f"Shopify: {' '.join(e['message'] for e in errors)}") if errors else None


def _paid(refund: Json) -> Outcome:
    """A refund is only a record. Its transactions say whether money moved."""
    transactions = refund["transactions"]["nodes"]
    statuses = {transaction["status"] for transaction in transactions}
    outcome = Outcome(state="done", reference=refund["id"])
    if statuses == {"SUCCESS"}:
        return outcome.but(amount=sum(amount(transaction["amountSet"]) for transaction in transactions))
    if statuses == {"FAILURE"}:
        return outcome.but(state="refused", note="The payment gateway declined the refund.")
    if statuses and statuses <= {"SUCCESS", *IN_FLIGHT}:
        return outcome.but(state="pending")
    return outcome.but(state="unsure", note="Shopify recorded the refund, but not that all of it was paid.")


def _payments(refundable: Json) -> list[Json]:
    return list(refundable["suggestedRefund"]["suggestedTransactions"])


def _is_manual(payment: Json) -> bool:
    """Shopify reports success for a refund of cash or a bank transfer, though nothing is sent."""
    return payment["parentTransaction"] is None or payment["parentTransaction"]["manualPaymentGateway"]


def _transactions(refundable: Json, action: Action, order: Order) -> list[Json] | None:
    """Our amount, spread over the order's payments. None if they cannot take it."""
    owed, transactions = action.amount or Decimal(0), []
    for payment in _payments(refundable):
        part = min(owed, amount(payment["maximumRefundableSet"] or payment["amountSet"]))
        if part and not _is_manual(payment):
            owed -= part
            parent = {"parentId": payment["parentTransaction"]["id"], "gateway": payment["gateway"]}
            paid = {"kind": "REFUND", "amount": money.plain(part, action.currency)}
            transactions.append({"orderId": order.reference} | parent | paid)
    return None if owed else transactions


def _lines(refundable: Json, action: Action, order: Order) -> list[Json]:
    """Items are marked as refunded only when it is their full price that is paid back."""
    units = {line["id"]: line["refundableQuantity"] for line in refundable["lineItems"]["nodes"]}
    wanted = [(order.items[line.item].id, line.quantity) for line in action.lines]
    if action.amount != amounts.worth(order, action.lines) or any(units.get(item, 0) < n for item, n in wanted):
        return []
    return [{"lineItemId": item, "quantity": n, "restockType": "NO_RESTOCK"} for item, n in wanted]
