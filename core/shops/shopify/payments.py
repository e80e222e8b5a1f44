"""The actions that move money in Shopify: refunds, and cancelling an order or some of its items."""

from decimal import Decimal

from core import money
from core.shops import amounts
from core.shops.actions import Action
from core.shops.connector import Outcome, by_hand, mark
from core.shops.orders import Order
from core.shops.shopify import queries, returns
from core.shops.shopify.api import HIDDEN, AdminApi, Json, refusal
from core.shops.shopify.reading import IN_FLIGHT, amount

NO_GATEWAY = "Shopify cannot send this amount back to the original payment, which may have been made outside it."
BEING_PACKED = ("IN_PROGRESS", "PENDING_FULFILLMENT")


def refund(api: AdminApi, action: Action, order: Order) -> Outcome:
    """One that pays for an open return processes it. `refundCreate` would leave it open, for staff to pay again."""
    refundable = api.query(queries.REFUNDABLE, id=order.reference)["order"]
    transactions = _transactions(refundable, action, order)
    if transactions is None:
        return by_hand(NO_GATEWAY)
    if _may_be_returned(refundable, action) and (found := returns.to_process(api, action, order)):
        return _process(api, action, order, transactions, *found)
    return _create(api, action, order, transactions, _lines(refundable, action, order))


def is_keyed(api: AdminApi, action: Action, order: Order) -> bool:
    """`returnProcess` takes no idempotency key."""
    refundable = api.query(queries.REFUNDABLE, id=order.reference)["order"]
    return refundable is not None and not _may_be_returned(refundable, action)


def cancel_items(api: AdminApi, action: Action, order: Order) -> Outcome:
    """Units that are refunded as cancelled are restocked, and are no longer to be fulfilled."""
    if not action.amount:
        return by_hand("Nothing is paid back, so remove these items by editing the order.")
    refundable = api.query(queries.REFUNDABLE, id=order.reference)["order"]
    waiting = {line["id"]: line["unfulfilledQuantity"] for line in refundable["lineItems"]["nodes"]}
    wanted = {order.items[line.item].id: line.quantity for line in action.lines}
    if refundable["displayFulfillmentStatus"] in BEING_PACKED or any(waiting.get(n, 0) < wanted[n] for n in wanted):
        return by_hand("These items are being packed, or Shopify no longer has them to fulfil.")
    transactions = _transactions(refundable, action, order)
    if transactions is None:
        return by_hand(NO_GATEWAY)
    lines = [{"lineItemId": item, "quantity": units, "restockType": "CANCEL"} for item, units in wanted.items()]
    suggested = api.query(queries.RESTOCKING, id=order.reference, lines=lines)["order"]["suggestedRefund"]
    places = {line["lineItem"]["id"]: (line["location"] or {}).get("id") for line in suggested["refundLineItems"]}
    return _create(api, action, order, transactions, [n | {"locationId": places.get(n["lineItemId"])} for n in lines])


def find_refund(api: AdminApi, action: Action, order: Order) -> Outcome | None:
    """Shopify does not promise that a processed return's note reaches its refund, so that is found by its return."""
    shown = api.query(queries.REFUNDS, id=order.reference)["order"]
    if shown is None:
        return HIDDEN
    for refund in shown["refunds"]:
        if mark(action) in (refund["note"] or "") or refund["id"] == action.reference:
            return _paid(refund)
    of_return = (
        returns.refunds_of(api, action, order) if action.follows and shown["returnStatus"] != "NO_RETURN" else []
    )
    same = (refund for refund in shown["refunds"] if refund["id"] in of_return and _sum(refund) == action.amount)
    return next(map(_paid, same), None)


def cancel(api: AdminApi, action: Action, order: Order) -> Outcome:
    if order.status == "unpaid":
        return by_hand("The order is not paid in full, so see what has been paid before you cancel it.")
    if (action.amount or 0) != order.total - order.refunded:
        return by_hand("Cancelling in Shopify would refund another amount than was approved.")
    if any(_is_manual(payment) for payment in _payments(api.query(queries.REFUNDABLE, id=order.reference)["order"])):
        return by_hand(NO_GATEWAY)
    payload = api.mutate(queries.CANCEL, id=order.reference, note=mark(action))
    return refusal(payload["orderCancelUserErrors"]) or Outcome(state="pending", reference=payload["job"]["id"])


def find_cancellation(api: AdminApi, action: Action, order: Order) -> Outcome | None:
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


def _may_be_returned(refundable: Json, action: Action) -> bool:
    return action.claims_lines and refundable["returnStatus"] != "NO_RETURN"


def _create(api: AdminApi, action: Action, order: Order, transactions: list[Json], lines: list[Json]) -> Outcome:
    request = {
        "orderId": order.reference,
        "currency": action.currency,
        "note": mark(action),
        "notify": False,
        "transactions": transactions,
        "refundLineItems": lines,
        "shipping": _shipping(action, order),
    }
    payload = api.mutate(queries.REFUND, input=request, key=str(action.id))
    return refusal(payload["userErrors"]) or _paid(payload["refund"])


def _process(
    api: AdminApi, action: Action, order: Order, transactions: list[Json], opened: Json, lines: list[Json]
) -> Outcome:
    parts = [
        {"parentId": each["parentId"], "transactionAmount": {"amount": each["amount"], "currencyCode": action.currency}}
        for each in transactions
    ]
    request = {
        "returnId": opened["id"],
        "returnLineItems": lines,
        "financialTransfer": {"issueRefund": {"orderTransactions": parts}},
        "refundShipping": _shipping(action, order),
        "note": mark(action),
        "notifyCustomer": False,
    }
    payload = api.mutate(queries.PROCESS, input=request)
    if refused := refusal(payload["userErrors"]):
        return refused
    earlier = {refund["id"] for refund in opened["refunds"]["nodes"]}
    new = (refund for refund in payload["return"]["refunds"]["nodes"] if refund["id"] not in earlier)
    return next(map(_paid, new), Outcome(state="unsure", note="Shopify processed the return, but shows no refund."))


def _shipping(action: Action, order: Order) -> Json | None:
    in_full = action.amount == (order.shipping if action.cause == "postage" else order.total)
    return {"fullRefund": True} if in_full else None


def _sum(refund: Json) -> Decimal:
    return sum((amount(transaction["amountSet"]) for transaction in refund["transactions"]["nodes"]), money.ZERO)


def _paid(refund: Json) -> Outcome:
    """A refund is only a record. Its transactions say whether money moved."""
    statuses = {transaction["status"] for transaction in refund["transactions"]["nodes"]}
    outcome = Outcome(state="done", reference=refund["id"])
    if statuses == {"SUCCESS"}:
        return outcome.but(amount=_sum(refund))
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
    in_full = action.claims_lines and action.amount == amounts.worth(order, action.lines)
    if not in_full or any(units.get(item, 0) < n for item, n in wanted):
        return []
    return [{"lineItemId": item, "quantity": n, "restockType": "NO_RESTOCK"} for item, n in wanted]
