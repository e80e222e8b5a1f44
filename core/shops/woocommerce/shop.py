"""WooCommerce, through its REST API. It has no idempotency key, so a refund or a replacement is never sent twice."""

from collections.abc import Callable, Iterable, Iterator

from core.health import Finding
from core.shops import amounts
from core.shops.actions import Action, Kind
from core.shops.connector import Connector, Denied, Outcome, by_hand
from core.shops.link import found
from core.shops.orders import Order
from core.shops.settings import ShopSettings
from core.shops.woocommerce import parcels, payments, reading
from core.shops.woocommerce.api import Json, RestApi, belongs_to

Perform = Callable[[RestApi, Action, Order, Json], Outcome]
LookUp = Callable[[RestApi, Action, Json], Outcome | None]
STEPS: dict[Kind, tuple[Perform, LookUp]] = {
    "refund": (payments.refund, payments.find_refund),
    "cancel_order": (payments.cancel, payments.find_cancellation),
    "cancel_items": (payments.cancel_items, payments.find_refund),
    "replace": (parcels.replace, parcels.find_replacement),
    "change_address": (parcels.readdress, parcels.find_address),
}


class WooCommerce(Connector):
    name, title = "woocommerce", "WooCommerce"
    keyed = ("change_address",)

    def __init__(self, settings: ShopSettings) -> None:
        self._api = RestApi(settings)
        self._delivered = settings.woocommerce_delivered_statuses

    def latest(self, email: str) -> list[Order]:
        return self._orders(self._api.orders_of(email))[:20]

    def find(self, email: str, number: str) -> list[Order]:
        shown = self._api.get(f"orders/{number}") if number.isascii() and number.isdigit() else None
        found = self._orders([shown] if shown and belongs_to(shown, email) else [])
        return [order for order in found if order.number == number]

    def read(self, order: Order) -> Order | None:
        shown = self._api.get(f"orders/{order.reference}")
        return self._order(shown) if shown else None

    def perform(self, action: Action, order: Order) -> Outcome:
        if action.kind not in STEPS:
            return by_hand("WooCommerce keeps no record of this, so arrange it with the customer.")
        shown = self._api.get(f"orders/{order.reference}")
        if shown is None:
            return by_hand("WooCommerce does not show this order.")
        listed = {str(line["id"]) for line in shown["line_items"]}
        if action.kind in ("replace", "cancel_items") and any(
            order.items[n.item].id not in listed for n in action.lines
        ):
            return by_hand("These items are no longer on the order in WooCommerce.")
        return STEPS[action.kind][0](self._api, action, order, shown)

    def look_up(self, action: Action, order: Order) -> Outcome | None:
        shown = self._api.get(f"orders/{order.reference}")
        if shown is None:
            return Outcome(state="unsure", note="WooCommerce no longer shows the order.")
        return STEPS[action.kind][1](self._api, action, shown) if action.kind in STEPS else None

    def ping(self) -> None:
        found(self._api.read("orders", params={"per_page": 1}))

    def permissions(self) -> Iterator[Finding]:
        try:
            ok = self._api.read("orders/batch", "POST", json={})[0] == 200  # an empty batch changes nothing
        except Denied:
            ok = False
        detail = "The key can write." if ok else "The key cannot write, so every action goes to a person."
        yield Finding(subject="WooCommerce: key", ok=ok, detail=detail, fix="Give the key Read/Write permissions.")

    def _orders(self, listed: Iterable[Json]) -> list[Order]:
        return [order for shown in listed if (order := self._order(shown))]

    def _order(self, shown: Json) -> Order | None:
        """Only a refund's own record names its lines, so it is fetched while something is still to ship."""
        order = reading.order(shown, self._delivered)
        if not (order and shown["refunds"] and amounts.to_ship(order, ())):
            return order
        refunds = found(self._api.read(f"orders/{shown['id']}/refunds", params={"per_page": 100}))
        return reading.with_removals(order, refunds)
