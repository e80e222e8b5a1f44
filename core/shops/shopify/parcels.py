"""The actions that send goods out in Shopify: replacements and address changes."""

from core.shops import addresses
from core.shops.actions import Action
from core.shops.connector import SOLD_OUT, Outcome, by_hand, mark
from core.shops.orders import Order
from core.shops.shopify import queries, returns
from core.shops.shopify.api import AdminApi, Json, refusal

UNTOUCHED = ("UNFULFILLED", "OPEN", "ON_HOLD", "SCHEDULED")


def replace(api: AdminApi, action: Action, order: Order) -> Outcome:
    """A new order at no charge, which claims stock as any other does."""
    if action.follows:
        return returns.release_exchange(api, action, order)
    shown = api.query(queries.RESENDABLE, id=order.reference)["order"]
    listed, to = {line["id"]: line for line in shown["lineItems"]["nodes"]}, shown["shippingAddress"]
    free, lines = {"shopMoney": {"amount": "0", "currencyCode": shown["currencyCode"]}}, []
    for line in action.lines:
        bought = listed.get(order.items[line.item].id)
        if bought is None or bought["variant"] is None:
            return by_hand("Shopify no longer lists what is to be sent.")
        if not bought["variant"]["availableForSale"]:
            return by_hand(SOLD_OUT)
        item = {"variantId": bought["variant"]["id"], "requiresShipping": bought["requiresShipping"]}
        lines.append(item | {"quantity": line.quantity, "priceSet": free})
    if to is None:
        return by_hand("The order has no shipping address.")
    request = {
        "email": order.email,
        "shippingAddress": to,
        "lineItems": lines,
        "financialStatus": "PAID",
        "sourceIdentifier": str(action.id),
        "note": f"Replacement for order {order.number}. {mark(action)}",
        "tags": ["replacement"],
    }
    payload = api.mutate(queries.RESEND, order=request)
    refused = refusal(payload["userErrors"])
    return by_hand(refused.note) if refused else Outcome(state="done", reference=payload["order"]["name"])


def find_replacement(api: AdminApi, action: Action, order: Order) -> Outcome | None:
    if action.follows:
        return returns.find_release(api, action, order)
    found = api.query(queries.RESENT, query=f'source_identifier:"{action.id}"')["orders"]["nodes"]
    ours = (each for each in found if each["sourceIdentifier"] == str(action.id))
    return next((Outcome(state="done", reference=each["name"]) for each in ours), None)


def readdress(api: AdminApi, action: Action, order: Order) -> Outcome:
    shown = api.query(queries.ADDRESS, id=order.reference)["order"]
    if shown["displayFulfillmentStatus"] not in UNTOUCHED:
        return by_hand("The order is already being packed, so the warehouse may have the old address.")
    address = _new_address(shown, action)
    if address is None:
        return by_hand(addresses.UNCLEAR)
    payload = api.mutate(queries.READDRESS, input={"id": order.reference, "shippingAddress": address})
    refused = refusal(payload["userErrors"])
    return by_hand(refused.note) if refused else Outcome(state="done")


def find_address(api: AdminApi, action: Action, order: Order) -> Outcome | None:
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
