"""Stripe's refunds: amounts in minor units, and the first answer to a key replayed, errors included."""

from decimal import Decimal
from urllib.parse import parse_qsl

from tests.support.shops.books import StandIn

STATUSES = {"paid": "succeeded", "pending": "pending", "failed": "failed"}
MINOR = {"JPY": 1, "KWD": 1000}


class StripeStandIn(StandIn):
    name = "stripe"
    kinds = ("refund",)

    def __init__(self):
        super().__init__()
        self.keys, self.stores_500 = {}, False
        self.env = {"STRIPE_API_URL": self.url, "STRIPE_API_KEY": "rk_test_right"}

    def step_of(self, call):
        return "write" if call.body else "read"

    def throttled(self):
        return _error(429, "rate_limit")

    def answer(self, call):
        if call.headers["Authorization"] != "Bearer rk_test_right":
            return _error(401, "api_key_invalid")
        if call.method == "POST":
            return _error(403, "permission") if self.read_only else self._once(call)
        fields = call.query | {"id": call.path.rpartition("/")[2]}
        if call.query == {"limit": "1"}:
            return 200, {"object": "list", "data": [], "has_more": False, "url": call.path}
        if (sale := self._paid_with(fields)) is None:
            return _error(400, "resource_missing")
        if call.path == "/v1/refunds":
            return 200, {"object": "list", "data": [_refund(sale, r) for r in sale.refunds], "has_more": False}
        return 200, {"object": "payment_intent", "id": fields["id"], "currency": sale.currency.lower()}

    def _once(self, call):
        key, form = call.headers["Idempotency-Key"], dict(parse_qsl(call.body.decode()))
        if (sale := self._paid_with(form)) is None:
            return _error(400, "parameter_missing")
        if key not in self.keys:
            self.keys[key] = form, _error(500, "", "api_error") if self.stores_500 else self._create(sale, form)
        return self.keys[key][1] if self.keys[key][0] == form else _error(400, "", "idempotency_error")

    def _create(self, sale, form):
        amount = Decimal(int(form["amount"])) / MINOR.get(sale.currency, 100)
        if amount > sale.left:
            return _error(400, "charge_already_refunded")
        return 200, _refund(sale, self.pay(sale, amount, form["metadata[throughline_action]"]))

    def _paid_with(self, fields):
        payment = fields.get("payment_intent") or fields.get("charge") or fields.get("id", "")
        return self.by_id(payment.partition("_")[2])


def _refund(sale, refund):
    return {
        "object": "refund",
        "id": f"re_{refund.id}",
        "amount": int(refund.amount * MINOR.get(sale.currency, 100)),
        "currency": sale.currency.lower(),
        "status": STATUSES[refund.status],
        "metadata": {"throughline_action": refund.note} if refund.note else {},
    }


def _error(status, code, kind="invalid_request_error"):
    return status, {"error": {"type": kind, "code": code, "message": f"Refused: {code}"}}
