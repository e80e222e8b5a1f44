"""Shopify's Admin API. Every request is executed against the published schema, variables included."""

import re
from collections import Counter
from datetime import timedelta
from decimal import Decimal
from functools import cache
from urllib.parse import parse_qsl

import graphql

from tests.support.builders import days_ago
from tests.support.shops.books import Return, StandIn
from tests.support.shops.shopify_schema import schema

STATUSES = {"paid": "SUCCESS", "pending": "PENDING", "failed": "FAILURE"}
STEPS = {"Search": "search", "Order": "read", "Refunds": "look_up", "Resent": "look_up"}
DEPOT = "gid://shopify/Location/1"
parse = cache(graphql.parse)


class ShopifyStandIn(StandIn):
    name = "shopify"
    kinds = ("refund", "return", "exchange", "replace", "cancel_order", "cancel_items", "change_address")

    def __init__(self):
        schema()
        super().__init__()
        self.tokens, self.token_seconds, self.grants = {"shpat_right"}, 86399, 0
        self.keys, self.jobs, self.notes, self.addresses, self.refund_inputs = {}, {}, {}, {}, []
        self.hides_customers = False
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
        if self.hides_customers and "shippingAddress" in str(result.data):
            return 200, result.formatted | _error("ACCESS_DENIED")
        return 200, result.formatted

    def _grant(self, form):
        if form != {"grant_type": "client_credentials", "client_id": "app", "client_secret": "right-client-secret"}:
            return 400, {"error": "invalid_client"}
        self.grants += 1
        self.tokens = {f"granted-{self.grants}"}
        return 200, {"access_token": f"granted-{self.grants}", "expires_in": self.token_seconds}

    def _root(self):
        scopes = ["read_orders"] if self.read_only else ["write_orders", "write_returns", "read_products"]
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
            "returnProcess": self._process,
            "orderCreate": self._create,
            "node": self._node,
        }

    def _sale(self, gid):
        sale = self.by_id(gid.removeprefix("gid://shopify/Order/"))
        return sale if sale and sale.placed_at > days_ago(60) else None

    def _search(self, _, first, query='email:""', after=None, **order):
        if query.startswith("source_identifier:"):
            return _page([self._order(s) for s in self.sales.values() if s.note and s.note in query])(_, first)
        terms = {name: value.lower() for name, value in re.findall(r'(\w+):"((?:[^"\\]|\\.)*)"', query)}
        alike = [s for s in self.sales.values() if terms["email"] in s.email.lower() and s.placed_at > days_ago(60)]
        return _page([self._order(s) for s in alike[::-1] if terms.get("name", "") in s.number])(_, first, after)

    def _order(self, sale):
        paid = [refund.amount for refund in sale.refunds if refund.status == "paid"]
        waiting = any(sale.unsent(line) > line.cancelled for line in sale.lines)
        progress = "UNFULFILLED" if not sale.sent else "PARTIALLY_FULFILLED" if waiting else "FULFILLED"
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
            "displayFulfillmentStatus": progress,
            "returnStatus": "IN_PROGRESS" if sale.returns else "NO_RETURN",
            "currencyCode": "CAD",
            "sourceIdentifier": sale.note,
            "shippingLine": {"discountedPriceSet": _money(sale.shipping), "taxLines": []} if sale.shipping else None,
            "totalPriceSet": _money(sale.total),
            "totalRefundedSet": _money(sum(paid)),
            "transactions": [_transaction(refund) for refund in sale.refunds],
            "shippingAddress": self.addresses.get(sale.id, address) | {"countryCodeV2": "US"},
            "fulfillments": [self._parcel(sale, n) for n in range(len(sale.sent))],
            "lineItems": _page([self._line(sale, line) for line in sale.lines]),
            "suggestedRefund": lambda _, refundLineItems=(), **more: {
                "suggestedTransactions": [suggested] if sale.left else [],
                "refundLineItems": [
                    {"lineItem": {"id": n["lineItemId"]}, "location": {"id": DEPOT}} for n in refundLineItems
                ],
            },
            "refunds": [_refund(refund) for refund in sale.refunds],
            "returns": _page([_return(opened) for opened in sale.returns]),
        }

    def _parcel(self, sale, n):
        units, delivered = sale.sent[n]
        lines = [{"quantity": count, "lineItem": self._line(sale, sale.lines[at])} for at, count in units.items()]
        return {
            "id": f"gid://shopify/Fulfillment/{sale.id + n}",
            "status": "SUCCESS",
            "createdAt": (sale.placed_at + timedelta(days=1, hours=n)).isoformat(),
            "deliveredAt": (sale.placed_at + timedelta(days=3)).isoformat() if delivered else None,
            "trackingInfo": [{"company": "UPS", "number": f"1Z{sale.id + n}"}],
            "fulfillmentLineItems": _page(lines),
        }

    def _line(self, sale, line):
        variants = [
            {
                "id": f"gid://shopify/ProductVariant/{variant}",
                "sku": sku,
                "title": name,
                "price": _money(line.price + (sku in self.dearer))["shopMoney"]["amount"],
                "availableForSale": sku not in self.sold_out,
            }
            for variant, sku, name in line.variants
        ]
        return {
            "__typename": "LineItem",
            "id": f"gid://shopify/LineItem/{line.id}",
            "name": line.name,
            "sku": line.sku,
            "quantity": line.quantity,
            "currentQuantity": line.quantity - line.cancelled,
            "refundableQuantity": line.quantity - line.cancelled,
            "unfulfilledQuantity": sale.unsent(line) - line.cancelled,
            "requiresShipping": True,
            "originalUnitPriceSet": _money(line.price),
            "discountAllocations": [{"allocatedAmountSet": _money(line.discount)}],
            "taxLines": [{"priceSet": _money(line.tax)}],
            "variant": variants[0],
            "product": {"variants": _page(variants)},
        }

    def _node(self, _, id):
        sale, line, _ = self.variant(10 * int(id.rpartition("/")[2]))
        return self._line(sale, line)

    def _create(self, _, order, options):
        lines = order["lineItems"]
        assert order["shippingAddress"]["address1"] and {n["priceSet"]["shopMoney"]["amount"] for n in lines} == {"0"}
        sale = self.resend({line["variantId"]: line["quantity"] for line in lines}, order["sourceIdentifier"])
        return {"order": self._order(sale), "userErrors": []}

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
        for line in request["refundLineItems"]:
            if line["restockType"] == "CANCEL":
                assert line["locationId"] == DEPOT
                sale.line(line["lineItemId"]).cancelled += line["quantity"]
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
                "fulfillmentLineItem": {
                    "id": f"gid://shopify/FulfillmentLineItem/{line.id}",
                    "lineItem": self._line(sale, line),
                },
            }
            for line in sale.lines
        ]
        return {"nodes": [{"returnableFulfillmentLineItems": _page(lines)}]}

    def _open_return(self, _, returnInput):
        lines, sale = returnInput["returnLineItems"], self._sale(returnInput["orderId"])
        units = {int(line["fulfillmentLineItemId"].rpartition("/")[2]): line["quantity"] for line in lines}
        exchange = next(iter(returnInput.get("exchangeLineItems", ())), None)
        sale.returns.append(Return(lines[0]["returnReasonNote"], units, exchange=exchange))
        return {"return": _return(sale.returns[-1]), "userErrors": []}

    def _find_return(self, gid):
        return next((sale, r) for sale in self.sales.values() for r in sale.returns if gid.endswith(f"/{r.id}"))

    def _process(self, _, input):
        """It has no idempotency key, and the note does not reach the refund."""
        sale, opened = self._find_return(input["returnId"])
        units = Counter({sale.line(line["id"]).id: line["quantity"] for line in input["returnLineItems"]})
        if not opened.processed + units <= Counter(opened.units) or (opened.released and input["exchangeLineItems"]):
            return {"userErrors": [{"message": "The quantity is more than can be processed."}]}
        opened.processed += units
        if input["exchangeLineItems"]:
            opened.released = True
            sale.resent.append({self.variant(opened.exchange["variantId"])[2]: opened.exchange["quantity"]})
        if transfer := input.get("financialTransfer"):
            amount = sum(
                Decimal(t["transactionAmount"]["amount"]) for t in transfer["issueRefund"]["orderTransactions"]
            )
            opened.refunds.append(self.pay(sale, amount, ""))
        return {"return": _return(opened), "userErrors": []}

    def _received(self, _, id):
        opened = self._find_return(id)[1]
        units = sum(opened.units.values())
        line = {"dispositions": [{"type": "RESTOCKED" if opened.arrived else "MISSING", "quantity": units}]}
        return _return(opened) | {
            "totalQuantity": units,
            "reverseFulfillmentOrders": _page([{"lineItems": _page([line])}]),
        }


def _page(nodes):
    def page(_, first, after=None, **defaults):
        end = int(after or 0) + first
        return {"nodes": nodes[end - first : end], "pageInfo": {"hasNextPage": end < len(nodes), "endCursor": str(end)}}

    return page


def _money(amount):
    return {"presentmentMoney": {"amount": str(amount)}, "shopMoney": {"amount": str(amount * 2)}}


def _transaction(refund):
    return {"kind": "REFUND", "status": STATUSES[refund.status], "amountSet": _money(refund.amount)}


def _refund(refund):
    return {
        "id": f"gid://shopify/Refund/{refund.id}",
        "note": refund.note,
        "transactions": _page([_transaction(refund)]),
    }


def _return(opened):
    lines = [
        {
            "__typename": "ReturnLineItem",
            "id": f"gid://shopify/ReturnLineItem/{line}",
            "returnReasonNote": opened.note,
            "unprocessedQuantity": units - opened.processed[line],
            "fulfillmentLineItem": {"lineItem": {"id": f"gid://shopify/LineItem/{line}"}},
        }
        for line, units in opened.units.items()
    ]
    new = [
        {"id": "gid://shopify/ExchangeLineItem/1", "unprocessedQuantity": 0 if opened.released else each["quantity"]}
        for each in filter(None, [opened.exchange])
    ]
    return {
        "id": f"gid://shopify/Return/{opened.id}",
        "status": "OPEN" if any(line["unprocessedQuantity"] for line in lines + new) else "CLOSED",
        "returnLineItems": _page(lines),
        "exchangeLineItems": _page(new),
        "refunds": _page([_refund(refund) for refund in opened.refunds[::-1]]),
    }


def _refused(message):
    return {"refund": None, "userErrors": [{"message": message}]}


def _error(code):
    return {"errors": [{"message": code.title(), "extensions": {"code": code}}]}
