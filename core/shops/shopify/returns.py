"""Shopify's returns and exchanges: opening one, seeing its goods arrive, and processing it."""

from decimal import Decimal
from uuid import UUID

from core.shops.actions import Action, NewVariant
from core.shops.connector import SOLD_OUT, Outcome, by_hand, mark
from core.shops.orders import Order
from core.shops.shopify import queries
from core.shops.shopify.api import HIDDEN, AdminApi, Json, refusal
from core.shops.shopify.reading import amount

DROPPED = ("CANCELED", "DECLINED")


def open_return(api: AdminApi, action: Action, order: Order, **more: object) -> Outcome:
    wanted, lines = _wanted(action, order), []
    for parcel in api.query(queries.RETURNABLE, id=order.reference)["returnableFulfillments"]["nodes"]:
        for sent in parcel["returnableFulfillmentLineItems"]["nodes"]:
            line_id, item = sent["fulfillmentLineItem"]["id"], sent["fulfillmentLineItem"]["lineItem"]["id"]
            if units := min(wanted.get(item, 0), sent["quantity"]):
                wanted[item] -= units
                lines.append({"fulfillmentLineItemId": line_id, "quantity": units, "returnReasonNote": mark(action)})
    if not lines or any(wanted.values()):
        return by_hand("Shopify does not list all of these items as returnable.")
    payload = api.mutate(queries.RETURN, input={"orderId": order.reference, "returnLineItems": lines, **more})
    return refusal(payload["userErrors"]) or Outcome(state="done", reference=payload["return"]["id"])


def open_exchange(api: AdminApi, action: Action, order: Order) -> Outcome:
    """The new item gets the old one's discount, or Shopify would hold it until the customer paid the difference."""
    if action.variant is None or len(action.lines) != 1:
        return by_hand("It is not for one item and one known variant.")
    (line,) = action.lines
    bought = api.query(queries.VARIANTS, id=order.items[line.item].id)["node"]
    variants = bought["product"]["variants"]["nodes"] if bought and bought["product"] else []
    position = action.variant.among([NewVariant(label=v["title"], sku=v["sku"], id=v["id"]) for v in variants])
    if position is None:
        return by_hand("Shopify does not list this variant of the product.")
    variant = variants[position]
    if not variant["availableForSale"]:
        return by_hand(SOLD_OUT)
    if Decimal(variant["price"]) != Decimal(bought["originalUnitPriceSet"]["shopMoney"]["amount"]):
        return by_hand("The new variant has another price in Shopify, so someone must settle the difference.")
    new = {"variantId": variant["id"], "quantity": line.quantity}
    if discount := sum(amount(each["allocatedAmountSet"]) for each in bought["discountAllocations"]):
        share = discount / (amount(bought["originalUnitPriceSet"]) * bought["quantity"])
        new["appliedDiscount"] = {"value": {"percentage": float(100 * share)}, "description": "As first bought"}
    return open_return(api, action, order, exchangeLineItems=[new])


def find_return(api: AdminApi, action: Action, order: Order) -> Outcome | None:
    listed = _listed(api, order)
    if listed is None:
        return HIDDEN
    if (opened := _marked(listed, action.id)) is None:
        return None
    if opened["status"] in DROPPED:
        return Outcome(state="refused", note="The return was cancelled in Shopify.")
    received = api.query(queries.RECEIVED, id=opened["id"])["return"]
    return Outcome(state="done", reference=opened["id"], arrived=_all_back(received))


def release_exchange(api: AdminApi, action: Action, order: Order) -> Outcome:
    """Processing an exchange is what has Shopify send its new item."""
    opened = _exchange(api, action, order)
    if opened is None or not opened["exchangeLineItems"]["nodes"]:
        return by_hand("The exchange was not opened from here. Send the new item, unless that has been done.")
    if released := _released(opened):
        return released
    request = {name: _unprocessed(opened[name]["nodes"]) for name in ("returnLineItems", "exchangeLineItems")}
    payload = api.mutate(queries.PROCESS, input={"returnId": opened["id"], "notifyCustomer": False, **request})
    refused = refusal(payload["userErrors"])
    return by_hand(refused.note) if refused else Outcome(state="done", reference=opened["id"])


def find_release(api: AdminApi, action: Action, order: Order) -> Outcome | None:
    opened = _exchange(api, action, order)
    return _released(opened) if opened else None


def to_process(api: AdminApi, action: Action, order: Order) -> tuple[Json, list[Json]] | None:
    """The open return that a refund pays for, and those of its lines."""
    listed = _listed(api, order) or []
    own = _marked(listed, action.follows)
    for candidate in (each for each in ([own] if own else listed) if each["status"] == "OPEN"):
        opened, wanted, lines = _details(api, candidate), _wanted(action, order), []
        for line in opened["returnLineItems"]["nodes"]:
            item = line["fulfillmentLineItem"]["lineItem"]["id"] if "fulfillmentLineItem" in line else None
            if units := min(wanted.get(item, 0), line["unprocessedQuantity"]):
                wanted[item] -= units
                lines.append({"id": line["id"], "quantity": units})
        if lines:
            return opened, lines
    return None


def refunds_of(api: AdminApi, action: Action, order: Order) -> list[str]:
    """The ids of the refunds on the return that this action follows."""
    own = _marked(_listed(api, order) or [], action.follows)
    return [refund["id"] for refund in _details(api, own)["refunds"]["nodes"]] if own else []


def _wanted(action: Action, order: Order) -> dict[str | None, int]:
    return {order.items[line.item].id: line.quantity for line in action.lines}


def _listed(api: AdminApi, order: Order) -> list[Json] | None:
    shown = api.query(queries.RETURNS, id=order.reference)["order"]
    return list(shown["returns"]["nodes"]) if shown else None


def _marked(listed: list[Json], action_id: UUID | None) -> Json | None:
    for opened in listed if action_id else ():
        if any(str(action_id) in line["returnReasonNote"] for line in opened["returnLineItems"]["nodes"]):
            return opened
    return None


def _details(api: AdminApi, opened: Json) -> Json:
    return dict(api.query(queries.UNPROCESSED, id=opened["id"])["return"])


def _exchange(api: AdminApi, action: Action, order: Order) -> Json | None:
    opened = _marked(_listed(api, order) or [], action.follows)
    return _details(api, opened) if opened and opened["status"] not in DROPPED else None


def _released(opened: Json) -> Outcome | None:
    lines = opened["exchangeLineItems"]["nodes"]
    return Outcome(state="done", reference=opened["id"]) if lines and not _unprocessed(lines) else None


def _unprocessed(lines: list[Json]) -> list[Json]:
    return [{"id": line["id"], "quantity": units} for line in lines if (units := line["unprocessedQuantity"])]


def _all_back(opened: Json) -> bool:
    """Not the return's status: it can be closed without any goods having come."""
    lines = [line for each in opened["reverseFulfillmentOrders"]["nodes"] for line in each["lineItems"]["nodes"]]
    received = sum(d["quantity"] for line in lines for d in line["dispositions"] if d["type"] != "MISSING")
    return bool(received >= opened["totalQuantity"])
