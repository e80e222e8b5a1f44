"""Any other shop, through the contract in docs/shop-api.yaml."""

from collections.abc import Iterator
from datetime import UTC
from typing import Any, Literal, TypeVar, get_args

from pydantic import ValidationError

from core import jsonl, money
from core.health import Finding
from core.records import Record
from core.shops.actions import Action, Kind
from core.shops.connector import Connector, Outcome, by_hand
from core.shops.link import HttpLink, found
from core.shops.listing import Amount, Listing, Text
from core.shops.orders import Order
from core.shops.settings import ShopSettings

R = TypeVar("R", bound=Record)
KINDS: tuple[Kind, ...] = tuple(kind for kind in get_args(Kind) if kind != "call")
ALWAYS_SENT = ("refund", "return", "cancel_order", "change_address")
"""The other kinds go only to a shop that lists them, since one that has not heard of a kind may mistake it."""


class ActionResult(Record):
    state: Literal["done", "pending", "refused", "unsupported"]
    reference: Text | int | None = None
    note: Text | None = None
    amount: Amount | None = None
    arrived: bool = False

    def outcome(self, action: Action) -> Outcome:
        if self.state == "unsupported":
            return by_hand(self.note or "The shop's API cannot do this.")
        note = self.note or "The shop gave no reason."
        reference = str(self.reference or action.id)
        return Outcome(state=self.state, reference=reference, note=note, amount=self.amount, arrived=self.arrived)


class PlainShop(Connector):
    name, title = "http", "The shop's API"
    keyed = KINDS

    def __init__(self, settings: ShopSettings) -> None:
        headers = {"Authorization": f"Bearer {settings.shop_api_token}"}
        self._link = HttpLink(settings.shop_api_url or "", settings.shop_timeout_seconds, headers=headers)

    def latest(self, email: str) -> list[Order]:
        return [order for order in self._orders(email=email) if order.email == email.lower()]

    def find(self, email: str, number: str) -> list[Order]:
        return [o for o in self._orders(number=number) if (o.number, o.email) == (number, email.lower())]

    def read(self, order: Order) -> Order | None:
        return next((shown for shown in self._orders(number=order.number) if shown.number == order.number), None)

    def perform(self, action: Action, order: Order) -> Outcome:
        if action.kind not in ALWAYS_SENT and action.kind not in self._offered():
            return by_hand("The shop's API cannot do this.")
        status, body = self._link.write(f"actions/{action.id}", "PUT", json=_request(action, order))
        if status >= 400:
            return by_hand(f"The shop's API did not accept the request (HTTP {status}).")
        return _checked(ActionResult, body).outcome(action)

    def look_up(self, action: Action, order: Order) -> Outcome | None:
        answer = self._link.read(f"actions/{action.id}")
        return None if answer[0] == 404 else _checked(ActionResult, found(answer)).outcome(action)

    def ping(self) -> None:
        found(self._link.read("capabilities"))

    def permissions(self) -> Iterator[Finding]:
        offered = self._offered()
        missing = [kind for kind in KINDS if kind not in offered]
        detail = f"These become tasks for a person: {', '.join(missing)}." if missing else "It takes every action."
        yield Finding(subject=f"{self.title}: actions", ok=True, detail=detail)

    def _offered(self) -> list[str]:
        return list(found(self._link.read("capabilities"))["actions"])

    def _orders(self, **query: str) -> list[Order]:
        listed = found(self._link.read("orders", params=query))["orders"]
        orders = (_checked(Listing, each).order(UTC) for each in listed)
        return [order.but(system=self.name, reference=order.number) for order in orders]


def _checked(record: type[R], body: object) -> R:
    try:
        return record.model_validate(body)
    except ValidationError as error:  # its own message would put the customer's data in the log
        raise ValueError(f"The shop's API does not keep to the contract: {jsonl.problem(error)}") from None


def _request(action: Action, order: Order) -> dict[str, Any]:
    """A part refund goes as a plain sum, so that the shop marks no item as refunded."""
    items = [(order.items[line.item], line.quantity) for line in action.lines if not action.is_part_refund]
    request = {
        "kind": action.kind,
        "order": action.order_number,
        "amount": money.plain(action.amount, action.currency) if action.amount else None,
        "currency": action.currency,
        "items": [{"id": item.id, "name": item.name, "quantity": quantity} for item, quantity in items],
        "cause": "other" if action.is_part_refund else action.cause,
        "address": action.address,
    }
    if action.kind not in ("exchange", "replace"):
        return request
    variant = action.variant and action.variant.model_dump(include={"id", "sku", "label"})
    return request | {"variant": variant, "follows": action.follows and str(action.follows)}
