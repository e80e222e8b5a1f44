"""The actions that move goods in WooCommerce: replacements and address changes. It has no returns."""

from core.shops import addresses
from core.shops.actions import Action, NewVariant
from core.shops.connector import SOLD_OUT, Outcome, by_hand, mark
from core.shops.link import found
from core.shops.orders import Order
from core.shops.woocommerce.api import Json, RestApi, message
from core.shops.woocommerce.payments import update

OUR_ID = "throughline_action"


def replace(api: RestApi, action: Action, order: Order, shown: Json) -> Outcome:
    """A new order at no charge. WooCommerce takes one whatever the stock, so that is checked first."""
    listed, lines = {str(line["id"]): line for line in shown["line_items"]}, []
    for line in action.lines:
        bought = listed[str(order.items[line.item].id)]
        product = _product(api, bought, action.variant)
        if product is None:
            return by_hand("WooCommerce does not list what is to be sent.")
        too_few = product["manage_stock"] and (product["stock_quantity"] or 0) < line.quantity
        if product["stock_status"] != "instock" or too_few:
            return by_hand(SOLD_OUT)
        variation = {"variation_id": product["id"]} if product["id"] != bought["product_id"] else {}
        free = {"quantity": line.quantity, "subtotal": "0", "total": "0"}
        lines.append({"product_id": bought["product_id"]} | variation | free)
    request = {name: shown[name] for name in ("customer_id", "currency", "billing", "shipping")} | {
        "status": "processing",
        "line_items": lines,
        "customer_note": f"Replacement for order {order.number}",
        "meta_data": [{"key": OUR_ID, "value": mark(action)}],
    }
    status, body = api.write("orders", json=request)
    return by_hand(message(status, body)) if status >= 400 else Outcome(state="done", reference=str(body["number"]))


def find_replacement(api: RestApi, action: Action, shown: Json) -> Outcome | None:
    for other in api.orders_of(shown["billing"]["email"]):
        if any((meta["key"], meta["value"]) == (OUR_ID, mark(action)) for meta in other["meta_data"]):
            return Outcome(state="done", reference=str(other["number"]))
    return None


def readdress(api: RestApi, action: Action, order: Order, shown: Json) -> Outcome:
    address = _new_address(shown, action)
    return update(api, shown, shipping=address) if address else by_hand(addresses.UNCLEAR)


def find_address(api: RestApi, action: Action, shown: Json) -> Outcome | None:
    address = _new_address(shown, action)
    return Outcome(state="done") if address and address.items() <= shown["shipping"].items() else None


def _product(api: RestApi, bought: Json, wanted: NewVariant | None) -> Json | None:
    """The product or variation to send. The line of a deleted product has the id 0."""
    if not bought["product_id"]:
        return None
    path = f"products/{bought['product_id']}"
    if wanted is None:
        return api.get(f"{path}/variations/{bought['variation_id']}" if bought["variation_id"] else path)
    variations = found(api.read(f"{path}/variations", params={"per_page": 100}))
    labels = (" / ".join(attribute["option"] for attribute in each["attributes"]) for each in variations)
    known = [
        NewVariant(label=label, sku=v["sku"], id=str(v["id"])) for v, label in zip(variations, labels, strict=True)
    ]
    position = wanted.among(known)
    return None if position is None else dict(variations[position])


def _new_address(shown: Json, action: Action) -> Json | None:
    postal = addresses.split(action.address or "", shown["shipping"]["country"])
    if postal is None:
        return None
    street = {"company": "", "address_1": postal.street, "address_2": postal.unit}
    return street | {"city": postal.city, "state": postal.region, "postcode": postal.postcode}
