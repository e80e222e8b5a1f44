"""Shopify's Admin API. Every request is executed against the published schema, variables included."""

import re
from datetime import timedelta
from decimal import Decimal
from functools import cache
from urllib.parse import parse_qsl

import graphql

from tests.support.builders import days_ago
from tests.support.shops.books import Return, StandIn
from tests.support.shops.shopify_schema import schema

STATUSES = {"paid": "SUCCESS", "pending": "PENDING", "failed": "FAILURE"}
STEPS = {"Search": "search", "Order": "read", "Refunds": "look_up"}
parse = cache(graphql.parse)


class ShopifyStandIn(StandIn):
    name = "shopify"
    kinds = ("refund", "return", "cancel_order", "change_address")

    def __init__(self):
        schema()
        super().__init__()
        self.tokens, self.token_seconds, self.grants = {"shpat_right"}, 86399, 0
        self.keys, self.jobs, self.notes, self.addresses, self.refund_inputs = {}, {}, {}, {}, []
        self.env = {"SHOPIFY_STORE": self.url, "SHOPIFY_ACCESS_TOKEN": "shpat_right"}

    def step_of(self, call):
        kind, name = re.search(rb'"(query|mutation) (\w+)|$', call.body).groups(b"")
        return "write" if kind == b"mutation" else STEPS.get(name.decode(), "other")

    def throttled(self):
        cost = {"requestedQueryCost": 12, "throttleStatus": {"currentlyAvailable": 10, "restoreRate": 100.0}}
        return 200, _error("THROTTLED") | {"extensions": {"cost": cost}}

    def answer(self, call):
        if call.path == "/admin/oauth/access_token":
            return self._grant(dict(parse_qsl(call.body.decode())))
        assert call.path == "/admin/api/2026-10/graphql.json"
        if call.headers["X-Shopify-Access-Token"] not in self.tokens:
            return 401, {"errors": "[API] Invalid API key or access token"}
        if self.read_only and self.step_of(call) == "write":
            return 200, _error("ACCESS_DENIED")
        document, variables = parse(call.json["query"]), call.json["variables"]
        result = graphql.execute(schema(), document, self._root(), variable_values=variables)
        assert not result.errors, result.errors
        return 200, result.formatted

    def _grant(self, form):
        if form != {"grant_type": "client_credentials", "client_id": "app", "client_secret": "right-client-secret"}:
            return 400, {"error": "invalid_client"}
        self.grants += 1
        self.tokens = {f"granted-{self.grants}"}
        return 200, {"access_token": f"granted-{self.grants}", "expires_in": self.token_seconds}

    def _root(self):
        scopes = ["read_orders"] if self.read_only else ["write_orders", "write_returns"]
        return {
            "order": lambda _, id: (sale := self._sale(id)) and self._order(sale),
            "orders": self._search,
            "job": self._job,
            "shop": {"currencyCode": "CAD"},
            "products": _page(self.products),
            "productVariants": _page([each | {"product": p} for p in self.products for each in p["variants"]]),
            "return": self._received,
            "returnableFulfillments": self._returnable,
            "currentAppInstallation": {"accessScopes": [{"handle": scope} for scope in scopes]},
            "refundCreate": self._refund_once,
            "orderCancel": self._cancel,
            "orderUpdate": self._update,
            "returnCreate": self._open_return,
        }

    def _sale(self, gid):
        sale = self.by_id(gid.removeprefix("gid://shopify/Order/"))
        return sale if sale and sale.placed_at > days_ago(60) else None

    def _search(self, _, query, first, after=None, **order):
        terms = {name: value.lower() for name, value in re.findall(r'(\w+):"((?:[^"\\]|\\.)*)"', query)}
        alike = [s for s in self.sales.values() if terms["email"] in s.email.lower() and s.placed_at > days_ago(60)]
        return _page([self._order(s) for s in alike[::-1] if terms.get("name", "") in s.number])(_, first, after)

    def _order(self, sale):
        sent, paid = sale.status in ("shipped", "delivered"), [r.amount for r in sale.refunds if r.status == "paid"]
        parcel = {
            "status": "SUCCESS",
            "createdAt": (sale.placed_at + timedelta(days=1)).isoformat(),
            "deliveredAt": (sale.placed_at + timedelta(days=3)).isoformat() if sale.status == "delivered" else None,
            "trackingInfo": [{"company": "UPS", "number": f"1Z{sale.id}"}],
        }
        payment = {"id": "gid://shopify/OrderTransaction/1", "manualPaymentGateway": sale.gateway == "cash"}
        suggested = {"gateway": sale.gateway, "parentTransaction": payment, "amountSet": _money(sale.left)}
        address = {"firstName": "Ana", "address1": sale.street, "city": "Salem", "zip": "01970"}
        return {
            "id": f"gid://shopify/Order/{sale.id}",
            "name": f"#{sale.number}",
            "email": sale.email,
            "processedAt": sale.placed_at.isoformat(),
            "cancelledAt": days_ago(0).isoformat() if sale.status == "cancelled" else None,
            "cancellation": {"staffNote": self.notes.get(sale.id)},
            "taxesIncluded": False,
            "presentmentCurrencyCode": sale.currency,
            "displayFinancialStatus": "PENDING" if sale.unpaid else "PAID",
            "displayFulfillmentStatus": "FULFILLED" if sent else "UNFULFILLED",
            "totalPriceSet": _money(sale.total),
            "totalRefundedSet": _money(sum(paid)),
            "transactions": [_transaction(refund) for refund in sale.refunds],
            "shippingAddress": self.addresses.get(sale.id, address) | {"countryCodeV2": "US"},
            "fulfillments": [parcel] if sent else [],
            "lineItems": _page([_line(line) for line in sale.lines]),
            "suggestedRefund": {"suggestedTransactions": [suggested] if sale.left else []},
            "refunds": [_refund(refund) for refund in sale.refunds],
            "returns": _page([_return(opened) for opened in sale.returns]),
        }

    def _refund_once(self, info, input):
        (directive,) = info.field_nodes[0].directives
        key = graphql.get_argument_values(schema().get_directive("idempotent"), directive, info.variable_values)["key"]
        if key not in self.keys:
            self.keys[key] = input, self._refund(input)
        return self.keys[key][1] if self.keys[key][0] == input else _refused("This key had other parameters.")

    def _refund(self, request):
        self.refund_inputs.append(request)
        sale, amount = self._sale(request["orderId"]), sum(Decimal(t["amount"]) for t in request["transactions"])
        if amount > sale.left or request["currency"] != sale.currency:
            return _refused("The amount is more than is refundable.")
        return {"refund": _refund(self.pay(sale, amount, request["note"])), "userErrors": []}

    def _cancel(self, _, orderId, staffNote, refundMethod, **rest):
        if (sale := self._sale(orderId)).status != "paid":
            return {"orderCancelUserErrors": [{"message": "Cannot cancel a fulfilled order."}]}
        assert refundMethod["originalPaymentMethodsRefund"]
        self.jobs[job := f"gid://shopify/Job/{sale.id}"] = sale, staffNote
        return {"job": {"id": job}, "orderCancelUserErrors": []}

    def finish_jobs(self):
        for job in list(self.jobs):
            self._job(None, job)

    def _job(self, _, id):
        """It runs in the background, and is found to be done the second time that it is asked about."""
        if id not in self.jobs:
            return {"done": True}
        sale, note = self.jobs.pop(id)
        sale.status, self.notes[sale.id] = "cancelled", note
        self.pay(sale, sale.left, "")
        return {"done": False}

    def _update(self, _, input):
        sale = self._sale(input["id"])
        self.addresses[sale.id], sale.street = input["shippingAddress"], input["shippingAddress"]["address1"]
        return {"order": self._order(sale), "userErrors": []}

    def _returnable(self, _, orderId, **paging):
        sale = self._sale(orderId)
        lines = [
            {
                "quantity": line.quantity - sum(opened.units.get(line.id, 0) for opened in sale.returns),
                "fulfillmentLineItem": {"id": f"gid://shopify/FulfillmentLineItem/{line.id}", "lineItem": _line(line)},
            }
            for line in sale.lines
        ]
        return {"nodes": [{"returnableFulfillmentLineItems": _page(lines)}]}

    def _open_return(self, _, returnInput):
        lines, sale = returnInput["returnLineItems"], self._sale(returnInput["orderId"])
        units = {int(line["fulfillmentLineItemId"].rpartition("/")[2]): line["quantity"] for line in lines}
        sale.returns.append(Return(lines[0]["returnReasonNote"], units))
        return {"return": _return(sale.returns[-1]), "userErrors": []}

    def _received(self, _, id):
        opened = next(r for sale in self.sales.values() for r in sale.returns if id.endswith(f"/{r.id}"))
        units = sum(opened.units.values())
        line = {"dispositions": [{"type": "RESTOCKED" if opened.arrived else "MISSING", "quantity": units}]}
        return {"totalQuantity": units, "reverseFulfillmentOrders": _page([{"lineItems": _page([line])}])}


def _page(nodes):
    def page(_, first, after=None, **defaults):
        end = int(after or 0) + first
        return {"nodes": nodes[end - first : end], "pageInfo": {"hasNextPage": end < len(nodes), "endCursor": str(end)}}

    return page


def _money(amount):
    return {"presentmentMoney": {"amount": str(amount)}, "shopMoney": {"amount": str(amount * 2)}}


def _line(line):
    return {
        "id": f"gid://shopify/LineItem/{line.id}",
        "name": line.name,
        "quantity": line.quantity,
        "refundableQuantity": line.quantity,
        "originalUnitPriceSet": _money(line.price),
        "discountAllocations": [{"allocatedAmountSet": _money(line.discount)}],
        "taxLines": [{"priceSet": _money(line.tax)}],
    }


def _transaction(refund):
    return {"kind": "REFUND", "status": STATUSES[refund.status], "amountSet": _money(refund.amount)}


def _refund(refund):
    return {
        "id": f"gid://shopify/Refund/{refund.id}",
        "note": refund.note,
        "transactions": _page([_transaction(refund)]),
    }


def _return(opened):
    line = {"__typename": "ReturnLineItem", "returnReasonNote": opened.note}
    return {"id": f"gid://shopify/Return/{opened.id}", "status": "OPEN", "returnLineItems": _page([line])}


def _refused(message):
    return {"refund": None, "userErrors": [{"message": message}]}


def _error(code):
    return {"errors": [{"message": code.title(), "extensions": {"code": code}}]}
