"""A shop that keeps the contract of docs/shop-api.yaml."""

from datetime import timedelta
from decimal import Decimal

from tests.support.shops.books import Refund, Return, StandIn

STATES = {"paid": "done", "pending": "pending", "failed": "refused"}


class PlainStandIn(StandIn):
    name = "http"
    kinds = ("refund", "return", "exchange", "replace", "cancel_order", "cancel_items", "change_address")

    def __init__(self):
        super().__init__()
        self.actions = {}
        self.env = {"SHOP_API_URL": f"{self.url}/support", "SHOP_API_TOKEN": "right"}

    def step_of(self, call):
        if call.method == "PUT":
            return "write"
        return "look_up" if "/actions/" in call.path else "read" if "number" in call.query else "search"

    def answer(self, call):
        if call.headers["Authorization"] != "Bearer right":
            return 401, {}
        resource, _, action_id = call.path.removeprefix("/support/").partition("/")
        if resource == "capabilities":
            return 200, {"actions": self.kinds}
        if resource == "orders":
            return 200, {"orders": self.orders(**call.query)}
        if call.method == "PUT" and action_id not in self.actions:
            if self.read_only:
                return 403, {}
            self.actions[action_id] = self.act(action_id, call.json)
        return (200, _shown(self.actions[action_id])) if action_id in self.actions else (404, {})

    def orders(self, email=None, number=None):
        found = [sale for sale in self.sales.values() if sale.number == number or sale.email.lower() == email]
        return [_order(sale) for sale in found[::-1][:20]]

    def act(self, action_id, request):
        sale, kind, amount = self.sales[request["order"]], request["kind"], Decimal(request["amount"] or 0)
        if kind not in self.kinds or (amount and sale.gateway == "cash"):
            return {"state": "unsupported"}
        if amount > sale.left or (kind in ("cancel_order", "change_address") and sale.status != "paid"):
            return {"state": "refused", "note": "Too much, or too late."}
        units = {int(item["id"]): item["quantity"] for item in request["items"]}
        if kind in ("return", "exchange"):
            sale.returns.append(Return(action_id, units, exchange=request.get("variant")))
            return sale.returns[-1]
        if kind == "replace":
            skus = {(request["variant"] or {}).get("sku") or sale.line(n).sku: count for n, count in units.items()}
            if self.sold_out & set(skus):
                return {"state": "unsupported", "note": "It is out of stock."}
            sale.resent.append(skus)
        if kind == "cancel_items":
            for line_id, count in units.items():
                sale.line(line_id).cancelled += count
        if kind == "change_address":
            sale.street = request["address"].split(",")[0]
        if kind == "cancel_order":
            sale.status = "cancelled"
        return self.pay(sale, amount, action_id) if amount else {"state": "done"}


def _shown(result):
    if isinstance(result, Refund):
        return {"state": STATES[result.status], "reference": result.id, "amount": result.amount}
    if isinstance(result, Return):
        return {"state": "done", "reference": result.id, "arrived": result.arrived}
    return result


def _item(sale, line):
    item = {name: getattr(line, name) for name in ("id", "name", "sku", "quantity", "price", "paid")}
    for n, (units, delivered) in enumerate(sale.parcels):
        if sale.lines.index(line) in units:
            item["parcel"] = {"tracking": {"carrier": "UPS", "number": f"1Z{sale.id + n}"}, "delivered": delivered}
    return item | {"unshipped": sale.unsent(line)}


def _order(sale):
    sent = sale.status in ("shipped", "delivered")
    return {
        "number": sale.number,
        "email": sale.email,
        "status": "unpaid" if sale.unpaid and sale.status != "cancelled" else sale.status,
        "currency": sale.currency,
        "total": 0 * sale.total if sale.unpaid and sale.status == "cancelled" else sale.total,
        "shipping": sale.shipping,
        "refunded": sale.total - sale.left,
        "items": [_item(sale, line) for line in sale.lines],
        "tracking": {"carrier": "UPS", "number": f"1Z{sale.id}"} if sent else None,
        "address": sale.street,
        "placed_at": sale.placed_at,
        "shipped_at": sale.placed_at + timedelta(days=1) if sent else None,
        "delivered_at": sale.placed_at + timedelta(days=3) if sale.status == "delivered" else None,
    }
