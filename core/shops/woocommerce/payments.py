"""The actions that move money in WooCommerce: refunds, and cancelling an order or some of its items."""

from decimal import Decimal

from core import money
from core.shops.actions import Action
from core.shops.connector import Outcome, by_hand, mark
from core.shops.link import found
from core.shops.orders import Order, ShopDown
from core.shops.woocommerce import reading
from core.shops.woocommerce.api import Json, RestApi, message

OFFLINE_PAYMENTS = ("bacs", "cheque", "cod", "")
CANNOT_REFUND = "woocommerce_rest_cannot_create_order_refund"
NOT_STOPPED = Outcome(
    state="unsure", note="The money was refunded, but the order is not yet cancelled. Do not pay again."
)


def refund(api: RestApi, action: Action, order: Order, shown: Json, **more: object) -> Outcome:
    assert action.amount
    if shown["payment_method"] in OFFLINE_PAYMENTS:
        return by_hand("The order was not paid through a gateway, so WooCommerce cannot send the money back.")
    if reading.refunded(shown) > order.refunded:  # the next attempt starts with a fresh look at the order
        raise ShopDown("the order has just been refunded in the shop", 0.5)
    request = {
        "amount": money.plain(action.amount, action.currency),
        "reason": mark(action),  # `meta_data` is saved only after the gateway has answered
        "api_refund": True,
        "api_restock": False,
    }
    status, body = api.write(f"orders/{shown['id']}/refunds", json=request | more, answer_in_5xx=CANNOT_REFUND)
    if status >= 500:  # it says the same of a refusal and of a gateway that timed out after paying
        return Outcome(state="unsure", note=f"{message(status, body)} Check the payment gateway too.")
    return Outcome(state="refused", note=message(status, body)) if status >= 400 else _paid(body)


def find_refund(api: RestApi, action: Action, shown: Json) -> Outcome | None:
    ours = next((refund for refund in shown["refunds"] if mark(action) in refund["reason"]), None)
    return _paid(found(api.read(f"orders/{shown['id']}/refunds/{ours['id']}"))) if ours else None


def cancel_items(api: RestApi, action: Action, order: Order, shown: Json) -> Outcome:
    """WooCommerce strikes refunded units off the order, and restocks them."""
    if not action.amount:
        return by_hand("Nothing is paid back, so remove these items by editing the order.")
    listed = {str(line["id"]): line for line in shown["line_items"]}
    lines = [_share(listed[str(order.items[line.item].id)], line.quantity, order.currency) for line in action.lines]
    return refund(api, action, order, shown, line_items=lines, api_restock=True)


def cancel(api: RestApi, action: Action, order: Order, shown: Json) -> Outcome:
    if not action.amount:
        return update(api, shown, status="cancelled")
    paid = refund(api, action, order, shown)
    if paid.state != "done":
        return paid
    try:  # the money has moved, so no failure from here on may look as if nothing had happened
        return paid if update(api, shown, status="cancelled").state == "done" else NOT_STOPPED
    except ShopDown:
        return paid.but(state="pending")


def find_cancellation(api: RestApi, action: Action, shown: Json) -> Outcome | None:
    stopped = shown["status"] in ("cancelled", "refunded")
    if not action.amount:
        return Outcome(state="done") if stopped else None
    outcome = find_refund(api, action, shown)
    return NOT_STOPPED if outcome and outcome.state == "done" and not stopped else outcome


def update(api: RestApi, shown: Json, **fields: object) -> Outcome:
    status, body = api.write(f"orders/{shown['id']}", "PUT", json=fields)
    return Outcome(state="done") if status == 200 else by_hand(message(status, body))


def _share(line: Json, units: int, currency: str) -> Json:
    def part(amount: str) -> float:
        return float(money.rounded(Decimal(amount or 0) * units / line["quantity"], currency))

    taxes = [{"id": tax["id"], "refund_total": part(tax["total"])} for tax in line["taxes"]]
    return {"id": line["id"], "quantity": units, "refund_total": part(line["total"]), "refund_tax": taxes}


def _paid(refund: Json) -> Outcome:
    if not refund["refunded_payment"]:
        return Outcome(state="unsure", note="WooCommerce recorded the refund, but not that the gateway paid it.")
    return Outcome(state="done", reference=str(refund["id"]), amount=refund["amount"])
