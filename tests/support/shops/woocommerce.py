"""WooCommerce's REST API over TLS: no idempotency key, a loose search, and refusals as HTTP 500."""

import base64
import ssl
from datetime import timedelta
from decimal import Decimal
from tempfile import NamedTemporaryFile

import trustme

from tests.support.shops.books import StandIn

STATUSES = {"paid": "processing", "shipped": "completed", "delivered": "delivered", "cancelled": "cancelled"}
BASIC = f"Basic {base64.b64encode(b'ck_right:cs_right').decode()}"


class WooStandIn(StandIn):
    name, scheme = "woocommerce", "https"
    kinds = ("refund", "replace", "cancel_order", "cancel_items", "change_address")

    def __init__(self):
        super().__init__()
        self.strips_header, self.gateway_times_out, self.addresses = False, False, {}
        self.paid_without_record = []
        authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True, do_handshake_on_connect=False)
        self._roots = NamedTemporaryFile(suffix=".pem")  # noqa: SIM115
        authority.cert_pem.write_to_path(self._roots.name)
        self.env = {
            "WOOCOMMERCE_URL": self.url,
            "WOOCOMMERCE_KEY": "ck_right",
            "WOOCOMMERCE_SECRET": "cs_right",
            "SSL_CERT_FILE": self._roots.name,
        }

    def step_of(self, call):
        if call.method != "GET" and not call.path.endswith("batch"):
            return "write"
        return "look_up" if "/refunds/" in call.path else "read" if call.path[-1].isdigit() else "search"

    def answer(self, call):
        in_query = (call.query.get("consumer_key"), call.query.get("consumer_secret")) == ("ck_right", "cs_right")
        known = in_query or (call.headers["Authorization"] == BASIC and not self.strips_header)
        if not known or (self.read_only and call.method != "GET"):
            return 401, {"code": "woocommerce_rest_authentication_error"}
        if call.path == "/wp-json/wc/v3/data/currencies/current":
            return 200, {"code": "EUR", "name": "Euro", "symbol": "&euro;"}
        if call.path.startswith("/wp-json/wc/v3/products") and "page" in call.query:
            parent = int(call.path.split("/")[-2]) if call.path.endswith("/variations") else 0
            size, page = int(call.query["per_page"]), int(call.query["page"])
            return 200, [each for each in self.products if each["parent_id"] == parent][size * (page - 1) : size * page]
        resource, *path = call.path.removeprefix("/wp-json/wc/v3/").split("/")
        if resource == "products":
            return self._variations(*path)
        if call.method == "POST" and not path:
            return self._create(call.json)
        if not path:
            found = [s for s in self.sales.values() if call.query.get("search", "").lower() in s.email.lower()]
            return 200, [self._order(sale) for sale in found[::-1][: int(call.query["per_page"])]]
        if path == ["batch"]:
            return 200, []
        if (sale := self.by_id(path[0])) is None:
            return 404, {"code": "woocommerce_rest_shop_order_invalid_id", "message": "Invalid ID."}
        if call.method == "POST":
            return self._refund(sale, call.json)
        if path[1:] == ["refunds"]:
            return 200, [{"line_items": [_refunded(line)]} for line in sale.lines if line.cancelled]
        if len(path) == 3:
            return 200, _refund(next(refund for refund in sale.refunds if str(refund.id) == path[2]))
        if call.method == "PUT":
            sale.status = call.json.get("status", sale.status)
            self.addresses[sale.id] = call.json.get("shipping", {})
            sale.street = self.addresses[sale.id].get("address_1", sale.street)
        return 200, self._order(sale)

    def _variations(self, product, _, variation=None):
        listed = [
            {
                "id": variant,
                "sku": sku,
                "attributes": [{"name": "Size", "option": name}],
                "stock_status": "outofstock" if sku in self.sold_out else "instock",
                "manage_stock": False,
                "stock_quantity": None,
            }
            for variant, sku, name in self.variant(10 * int(product))[1].variants
        ]
        return 200, next(each for each in listed if str(each["id"]) == variation) if variation else listed

    def _create(self, request):
        assert request["shipping"]["address_1"] and {line["total"] for line in request["line_items"]} == {"0"}
        units = {line["variation_id"]: line["quantity"] for line in request["line_items"]}
        return 201, self._order(self.resend(units, request["meta_data"]))

    def _refund(self, sale, request):
        assert isinstance(request["amount"], str) and request["api_restock"] is ("line_items" in request)
        amount = Decimal(request["amount"])
        if self.gateway_times_out:
            self.paid_without_record.append(amount)
        if amount > sale.left or sale.gateway == "cash" or self.gateway_times_out or self.new_refunds == "failed":
            return 500, {"code": "woocommerce_rest_cannot_create_order_refund", "message": "Invalid refund amount."}
        for line in request.get("line_items", ()):
            sale.line(line["id"]).cancelled += line["quantity"]
        return 201, _refund(self.pay(sale, amount, request["reason"]))

    def _order(self, sale):
        sent, status = sale.status in ("shipped", "delivered"), STATUSES[sale.status]
        parcels = [{"tracking_provider": "UPS", "tracking_number": f"1Z{sale.id + n}"} for n in range(len(sale.sent))]
        for parcel, (units, _) in zip(parcels, sale.parcels, strict=False):
            parcel["products_list"] = [
                {"item_id": str(sale.lines[n].id), "qty": str(count)} for n, count in units.items()
            ]
        if sale.unpaid and status == "processing" and sale.gateway != "cash":
            status = "on-hold"
        address = {"address_1": sale.street, "address_2": "", "city": "Salem", "state": "MA", "postcode": "01970"}
        return {
            "id": sale.id,
            "number": sale.number,
            "status": "refunded" if sale.total and not sale.left and status != "cancelled" else status,
            "currency": sale.currency,
            "customer_id": 0,
            "total": sale.total,
            "shipping_total": sale.shipping,
            "shipping_tax": "0.00",
            "payment_method": "cod" if sale.gateway == "cash" else "stripe",
            "date_created_gmt": _moment(sale.placed_at),
            "date_paid_gmt": None if sale.unpaid else _moment(sale.placed_at),
            "date_completed_gmt": _moment(sale.placed_at + timedelta(days=1)) if sent else None,
            "billing": {"first_name": "Ana", "last_name": "Lee", "email": sale.email},
            "shipping": address | {"company": "", "country": "US"} | self.addresses.get(sale.id, {}),
            "line_items": [_line(line) for line in sale.lines],
            "refunds": [
                {"id": r.id, "reason": r.note, "total": -r.amount} for r in sale.refunds if r.status != "failed"
            ],
            "meta_data": [{"key": "_wc_shipment_tracking_items", "value": parcels}] if sent else list(sale.note),
        }


def _line(line):
    listed = line.price * line.quantity
    amounts = {"subtotal": listed, "total": listed - line.discount, "total_tax": line.tax}
    product = {"product_id": line.id, "variation_id": line.variants[0][0], "sku": line.sku}
    taxes = {"taxes": [{"id": 1, "total": line.tax}]}
    return (
        {"id": line.id, "name": line.name.replace("&", "&amp;"), "quantity": line.quantity} | product | amounts | taxes
    )


def _refunded(line):
    return {"quantity": -line.cancelled, "meta_data": [{"key": "_refunded_item_id", "value": str(line.id)}]}


def _refund(refund):
    return {
        "id": refund.id,
        "amount": refund.amount,
        "reason": refund.note,
        "refunded_payment": refund.status == "paid",
    }


def _moment(at):
    return at.strftime("%Y-%m-%dT%H:%M:%S")
