"""Shopify, through its Admin GraphQL API."""

from collections.abc import Callable, Iterator

from core.health import Finding
from core.shops.actions import Action, Kind
from core.shops.connector import Connector, Denied, Outcome, by_hand
from core.shops.orders import Order
from core.shops.settings import ShopSettings
from core.shops.shopify import parcels, payments, queries, reading, returns
from core.shops.shopify.api import AdminApi

Perform = Callable[[AdminApi, Action, Order], Outcome]
LookUp = Callable[[AdminApi, Action, Order], Outcome | None]
STEPS: dict[Kind, tuple[Perform, LookUp]] = {
    "refund": (payments.refund, payments.find_refund),
    "cancel_order": (payments.cancel, payments.find_cancellation),
    "cancel_items": (payments.cancel_items, payments.find_refund),
    "return": (returns.open_return, returns.find_return),
    "exchange": (returns.open_exchange, returns.find_return),
    "replace": (parcels.replace, parcels.find_replacement),
    "change_address": (parcels.readdress, parcels.find_address),
}
SCOPES = {
    "write_orders": "refunds, cancellations and address changes",
    "write_returns": "returns",
    "read_products": "exchanges and replacements",
    "read_all_orders": "orders older than 60 days",
}
OPTIONAL_SCOPES = ("read_products", "read_all_orders")


class Shopify(Connector):
    name, title = "shopify", "Shopify"
    keyed = ("refund", "cancel_items", "change_address")

    def __init__(self, settings: ShopSettings) -> None:
        self._api = AdminApi(settings)

    def latest(self, email: str) -> list[Order]:
        return reading.search(self._api, email)

    def find(self, email: str, number: str) -> list[Order]:
        return reading.search(self._api, email, number)

    def read(self, order: Order) -> Order | None:
        return reading.order(self._api, self._api.query(queries.ORDER, id=order.reference)["order"])

    def perform(self, action: Action, order: Order) -> Outcome:
        if action.kind not in STEPS:
            return by_hand("Shopify cannot do this.")
        return STEPS[action.kind][0](self._api, action, order)

    def look_up(self, action: Action, order: Order) -> Outcome | None:
        return STEPS[action.kind][1](self._api, action, order) if action.kind in STEPS else None

    def can_repeat(self, action: Action, order: Order) -> bool:
        return payments.is_keyed(self._api, action, order) if action.kind == "refund" else action.kind in self.keyed

    def ping(self) -> None:
        reading.search(self._api, "nobody@example.invalid")

    def permissions(self) -> Iterator[Finding]:
        granted = {s["handle"] for s in self._api.query(queries.SCOPES)["currentAppInstallation"]["accessScopes"]}
        granted |= {scope.replace("write_", "read_") for scope in granted}
        for scope, purpose in SCOPES.items():
            detail = f"Granted, for {purpose}." if scope in granted else f"Not granted, so {purpose} go to a person."
            ok = scope in granted or scope in OPTIONAL_SCOPES
            yield Finding(subject=f"Shopify: {scope}", ok=ok, detail=detail, fix=f"Add the {scope} scope to the app.")
        yield self._customer_data()

    def _customer_data(self) -> Finding:
        """Shopify denies a field only when there is a record that has it, so a search for nobody cannot tell."""
        try:
            newest = self._api.query(queries.NEWEST)["orders"]["nodes"]
            ok = not newest or any(order["email"] for order in newest)
            seen = "The newest orders can be read." if ok else "The newest orders show no e-mail address."
            detail = seen if newest else "There is no order to try yet. Check again when there is one."
        except Denied:
            ok, detail = False, "Shopify denies the e-mail, name or address on an order, so no order can be found."
        fix = "Give the app access to protected customer data. Some of Shopify's plans do not allow it."
        return Finding(subject="Shopify: customers' data", ok=ok, detail=detail, fix=fix)
