"""Shopify, through its Admin GraphQL API."""

from collections.abc import Iterator

from core.health import Finding
from core.shops.actions import Action
from core.shops.connector import Outcome, Shop, by_hand
from core.shops.orders import Order
from core.shops.settings import ShopSettings
from core.shops.shopify import parcels, payments, queries, reading
from core.shops.shopify.api import Api

PERFORM = {
    "refund": payments.refund,
    "cancel_order": payments.cancel,
    "return": parcels.open_return,
    "change_address": parcels.readdress,
}
LOOK_UP = {
    "refund": payments.find_refund,
    "cancel_order": payments.find_cancellation,
    "return": parcels.find_return,
    "change_address": parcels.find_address,
}
SCOPES = {
    "write_orders": "refunds, cancellations and address changes",
    "write_returns": "returns",
    "read_all_orders": "orders older than 60 days",
}


class Shopify(Shop):
    name, title = "shopify", "Shopify"
    keyed = ("refund", "change_address")

    def __init__(self, settings: ShopSettings) -> None:
        self._api = Api(settings)

    def latest(self, email: str) -> list[Order]:
        return reading.search(self._api, email)

    def find(self, email: str, number: str) -> list[Order]:
        return reading.search(self._api, email, number)

    def read(self, order: Order) -> Order | None:
        return reading.order(self._api, self._api.query(queries.ORDER, id=order.reference)["order"])

    def perform(self, action: Action, order: Order) -> Outcome:
        if action.kind not in PERFORM:
            return by_hand("Shopify cannot do this.")
        return PERFORM[action.kind](self._api, action, order)

    def look_up(self, action: Action, order: Order) -> Outcome | None:
        return LOOK_UP[action.kind](self._api, action, order)

    def ping(self) -> None:
        reading.search(self._api, "nobody@example.invalid")

    def permissions(self) -> Iterator[Finding]:
        granted = {s["handle"] for s in self._api.query(queries.SCOPES)["currentAppInstallation"]["accessScopes"]}
        for scope, purpose in SCOPES.items():
            detail = f"Granted, for {purpose}." if scope in granted else f"Not granted, so {purpose} go to a person."
            ok = scope in granted or scope == "read_all_orders"  # Shopify grants that one only on request
            yield Finding(subject=f"Shopify: {scope}", ok=ok, detail=detail, fix=f"Add the {scope} scope to the app.")
