"""WooCommerce, through its REST API. It has no idempotency key, so a refund is never sent twice."""

from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from core import money
from core.health import Finding
from core.shops import addresses
from core.shops.actions import Action
from core.shops.connector import Denied, Outcome, Shop, by_hand, mark
from core.shops.link import Link, found
from core.shops.listing import order_number
from core.shops.orders import Item, Order, ShopDown, Status, Tracking
from core.shops.settings import ShopSettings
from core.text import html

Json = dict[str, Any]
UNPAID = ("pending", "failed", "checkout-draft", "trash")
OFFLINE_PAYMENTS = ("bacs", "cheque", "cod", "")
CANNOT_REFUND = "woocommerce_rest_cannot_create_order_refund"


def link(settings: ShopSettings) -> Link:
    key, secret = settings.woocommerce_key, settings.woocommerce_secret
    in_query = {"params": {"consumer_key": key, "consumer_secret": secret}}  # some hosts strip the header
    credentials = in_query if settings.woocommerce_auth == "query" else {"auth": (key, secret)}
    return Link(f"{settings.woocommerce_url}/wp-json/wc/v3", settings.shop_timeout_seconds, **credentials)


class WooCommerce(Shop):
    name, title = "woocommerce", "WooCommerce"
    keyed = ("change_address",)

    def __init__(self, settings: ShopSettings) -> None:
        self._link = link(settings)
        self._delivered = settings.woocommerce_delivered_statuses  # only plug-ins know of delivery

    def latest(self, email: str) -> list[Order]:
        listed = found(self._link.read("orders", params={"search": email, "per_page": 50}))
        return self._belonging_to(email, listed)[:20]

    def find(self, email: str, number: str) -> list[Order]:
        shown = self._get(number) if number.isascii() and number.isdigit() else None
        return [order for order in self._belonging_to(email, [shown] if shown else []) if order.number == number]

    def read(self, order: Order) -> Order | None:
        shown = self._get(order.reference)
        return self._order(shown) if shown else None

    def perform(self, action: Action, order: Order) -> Outcome:
        if action.kind in ("replace", "exchange", "cancel_items"):
            return by_hand("WooCommerce cannot do this.")
        shown = self._get(order.reference)
        if action.kind == "return" or shown is None:
            return by_hand("WooCommerce has no returns." if shown else "WooCommerce does not show this order.")
        if action.kind == "change_address":
            address = _new_address(shown, action)
            return self._update(order, shipping=address) if address else by_hand(addresses.UNCLEAR)
        if not action.amount:
            return self._update(order, status="cancelled")
        if shown["payment_method"] in OFFLINE_PAYMENTS:
            return by_hand("The order was not paid through a gateway, so WooCommerce cannot send the money back.")
        outcome = self._refund(action, order)
        if action.kind == "cancel_order" and outcome.state == "done":
            return self._cancel_refunded(order, outcome)
        return outcome

    def look_up(self, action: Action, order: Order) -> Outcome | None:
        shown = self._get(order.reference)
        if shown is None:
            return Outcome(state="unsure", note="WooCommerce no longer shows the order.")
        stopped = shown["status"] in ("cancelled", "refunded")
        if not action.amount:
            address = _new_address(shown, action)
            moved = address is not None and address.items() <= shown["shipping"].items()
            return Outcome(state="done") if (stopped if action.kind == "cancel_order" else moved) else None
        ours = next((refund for refund in shown["refunds"] if mark(action) in refund["reason"]), None)
        if ours is None:
            return None
        outcome = _paid(found(self._link.read(f"orders/{order.reference}/refunds/{ours['id']}")))
        return _NOT_STOPPED if action.kind == "cancel_order" and outcome.state == "done" and not stopped else outcome

    def ping(self) -> None:
        found(self._link.read("orders", params={"per_page": 1}))

    def permissions(self) -> Iterator[Finding]:
        try:
            ok = self._link.read("orders/batch", "POST", json={})[0] == 200  # an empty batch changes nothing
        except Denied:
            ok = False
        detail = "The key can write." if ok else "The key cannot write, so every action goes to a person."
        yield Finding(subject="WooCommerce: key", ok=ok, detail=detail, fix="Give the key Read/Write permissions.")

    def _get(self, reference: str | None) -> Json | None:
        answer = self._link.read(f"orders/{reference}")
        return None if answer[0] in (400, 404) else dict(found(answer))

    def _refund(self, action: Action, order: Order) -> Outcome:
        assert action.amount
        request = {
            "amount": money.plain(action.amount, action.currency),
            "reason": mark(action),  # `meta_data` is saved only after the gateway has answered
            "api_refund": True,
            "api_restock": False,
        }
        status, body = self._link.write(f"orders/{order.reference}/refunds", json=request, answer_in_5xx=CANNOT_REFUND)
        if status >= 500:  # it says the same of a refusal and of a gateway that timed out after paying
            return Outcome(state="unsure", note=f"{_message(status, body)} Check the payment gateway too.")
        return Outcome(state="refused", note=_message(status, body)) if status >= 400 else _paid(body)

    def _cancel_refunded(self, order: Order, refund: Outcome) -> Outcome:
        """The money has moved, so no failure from here on may look as if nothing had happened."""
        try:
            return refund if self._update(order, status="cancelled").state == "done" else _NOT_STOPPED
        except ShopDown:
            return refund.but(state="pending")

    def _update(self, order: Order, **fields: object) -> Outcome:
        status, body = self._link.write(f"orders/{order.reference}", "PUT", json=fields)
        return Outcome(state="done") if status == 200 else by_hand(_message(status, body))

    def _belonging_to(self, email: str, listed: list[Json]) -> list[Order]:
        """The search matches any part of any address field."""
        theirs = (self._order(shown) for shown in listed if shown["billing"]["email"].lower() == email.lower())
        return [order for order in theirs if order]

    def _order(self, shown: Json) -> Order | None:
        paid = shown["date_paid_gmt"] or shown["status"] in ("processing", "completed", *self._delivered)
        if shown["status"] in UNPAID or not paid:
            return None
        status, billing, to = self._status(shown), shown["billing"], shown["shipping"]
        return Order(
            number=order_number(shown["number"]),
            email=billing["email"].lower(),
            name=f"{billing['first_name']} {billing['last_name']}".strip() or None,
            status=status,
            currency=shown["currency"],
            total=shown["total"],
            refunded=sum((abs(Decimal(refund["total"])) for refund in shown["refunds"]), money.ZERO),
            items=tuple(_item(line) for line in shown["line_items"] if line["quantity"]),
            tracking=_tracking(shown),
            address=addresses.joined(*map(to.get, ("address_1", "address_2", "city", "state", "postcode"))),
            placed_at=_moment(shown["date_created_gmt"]),
            shipped_at=_moment(shown["date_completed_gmt"]) if shown["date_completed_gmt"] else None,
            system=self.name,
            reference=str(shown["id"]),
        )

    def _status(self, shown: Json) -> Status:
        status = shown["status"]
        if status in self._delivered:
            return "delivered"
        if status == "cancelled" or (status == "refunded" and not shown["date_completed_gmt"]):
            return "cancelled"
        return "shipped" if shown["date_completed_gmt"] or "shipped" in status or _tracking(shown) else "paid"


_NOT_STOPPED = Outcome(
    state="unsure", note="The money was refunded, but the order is not yet cancelled. Do not pay again."
)


def _paid(refund: Json) -> Outcome:
    if not refund["refunded_payment"]:
        return Outcome(state="unsure", note="WooCommerce recorded the refund, but not that the gateway paid it.")
    return Outcome(state="done", reference=str(refund["id"]), amount=refund["amount"])


def _item(line: Json) -> Item:
    price = round(Decimal(line["subtotal"]) / line["quantity"], 4)
    paid = Decimal(line["total"]) + Decimal(line["total_tax"])
    return Item(name=html.to_text(line["name"]), quantity=line["quantity"], price=price, paid=paid, id=str(line["id"]))


def _tracking(shown: Json) -> Tracking | None:
    """As the Shipment Tracking extensions store it."""
    for meta in shown["meta_data"]:
        if meta["key"] == "_wc_shipment_tracking_items" and isinstance(meta["value"], list) and meta["value"]:
            parcel = meta["value"][-1]
            carrier = parcel.get("tracking_provider") or parcel.get("custom_tracking_provider") or ""
            return Tracking(carrier=carrier, number=str(parcel["tracking_number"]))
    return None


def _new_address(shown: Json, action: Action) -> Json | None:
    postal = addresses.split(action.address or "", shown["shipping"]["country"])
    if postal is None:
        return None
    street = {"company": "", "address_1": postal.street, "address_2": postal.unit}
    return street | {"city": postal.city, "state": postal.region, "postcode": postal.postcode}


def _message(status: int, body: Json | None) -> str:
    return f"WooCommerce: {html.to_text((body or {}).get('message', f'HTTP {status}'))}"


def _moment(text: str) -> datetime:
    return datetime.fromisoformat(text).replace(tzinfo=UTC)
