"""The two actions that move goods in Shopify: returns and address changes."""

from core.shops import addresses
from core.shops.actions import Action
from core.shops.connector import Outcome, by_hand, mark
from core.shops.orders import Order
from core.shops.shopify import queries
from core.shops.shopify.api import Api, Json
from core.shops.shopify.payments import HIDDEN, refusal


def open_return(api: Api, action: Action, order: Order) -> Outcome:
    wanted = {order.items[line.item].id: line.quantity for line in action.lines}
    lines = []
    for parcel in api.query(queries.RETURNABLE, id=order.reference)["returnableFulfillments"]["nodes"]:
        for sent in parcel["returnableFulfillmentLineItems"]["nodes"]:
            line_id, item = sent["fulfillmentLineItem"]["id"], sent["fulfillmentLineItem"]["lineItem"]["id"]
            if units := min(wanted.get(item, 0), sent["quantity"]):
                wanted[item] -= units
                lines.append({"fulfillmentLineItemId": line_id, "quantity": units, "returnReasonNote": mark(action)})
    if not lines or any(wanted.values()):
        return by_hand("Shopify does not list all of these items as returnable.")
    payload = api.mutate(queries.RETURN, input={"orderId": order.reference, "returnLineItems": lines})
    return refusal(payload["userErrors"]) or Outcome(state="done", reference=payload["return"]["id"])


def find_return(api: Api, action: Action, order: Order) -> Outcome | None:
    shown = api.query(queries.RETURNS, id=order.reference)["order"]
    if shown is None:
        return HIDDEN
    for opened in shown["returns"]["nodes"]:
        if any(mark(action) in line["returnReasonNote"] for line in opened["returnLineItems"]["nodes"]):
            if opened["status"] in ("CANCELED", "DECLINED"):
                return Outcome(state="refused", note="The return was cancelled in Shopify.")
            received = api.query(queries.RECEIVED, id=opened["id"])["return"]
            return Outcome(state="done", reference=opened["id"], arrived=_all_back(received))
    return None


def readdress(api: Api, action: Action, order: Order) -> Outcome:
    shown = api.query(queries.ADDRESS, id=order.reference)["order"]
    if shown["displayFulfillmentStatus"] not in ("UNFULFILLED", "OPEN", "ON_HOLD", "SCHEDULED"):
        return by_hand("The order is already being packed, so the warehouse may have the old address.")
    address = _new_address(shown, action)
    if address is None:
        return by_hand(addresses.UNCLEAR)
    payload = api.mutate(queries.READDRESS, input={"id": order.reference, "shippingAddress": address})
    refused = refusal(payload["userErrors"])
    return by_hand(refused.note) if refused else Outcome(state="done")


def find_address(api: Api, action: Action, order: Order) -> Outcome | None:
    shown = api.query(queries.ADDRESS, id=order.reference)["order"]
    new = _new_address(shown, action) if shown else None
    fields = ("address1", "address2", "city", "zip")
    same = new and all(new[name] == (shown["shippingAddress"][name] or "") for name in fields)
    return Outcome(state="done") if same else None


def _new_address(shown: Json, action: Action) -> Json | None:
    """Shopify overwrites the whole address, so the recipient is sent again."""
    old = shown["shippingAddress"]
    postal = addresses.split(action.address or "", old["countryCodeV2"]) if old else None
    if postal is None:
        return None
    return {name: old[name] for name in ("firstName", "lastName", "phone")} | {
        "address1": postal.street,
        "address2": postal.unit,
        "city": postal.city,
        "provinceCode": postal.region or None,
        "zip": postal.postcode,
        "countryCode": old["countryCodeV2"],
    }


def _all_back(opened: Json) -> bool:
    """Not the return's status: it can be closed without any goods having come."""
    lines = [line for each in opened["reverseFulfillmentOrders"]["nodes"] for line in each["lineItems"]["nodes"]]
    received = sum(d["quantity"] for line in lines for d in line["dispositions"] if d["type"] != "MISSING")
    return bool(received >= opened["totalQuantity"])
