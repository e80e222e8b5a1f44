"""Shopify's orders as ours. Amounts are in the currency that the customer paid in."""

from collections import Counter
from decimal import Decimal

from core import money
from core.shops import addresses
from core.shops.listing import order_number
from core.shops.orders import Item, Order, Parcel, Status, Tracking
from core.shops.shopify import queries
from core.shops.shopify.api import AdminApi, Json

IN_FLIGHT = ("PENDING", "AWAITING_RESPONSE")
UNPAID = ("PENDING", "EXPIRED", "PARTIALLY_PAID")
PAGES = 4


def search(api: AdminApi, email: str, number: str | None = None) -> list[Order]:
    """Shopify's search also finds addresses that are merely alike, so each result is compared again."""
    terms = f"email:{_quoted(email)}" + (f" AND name:{_quoted(number)}" if number else "")
    nodes: list[Json] = []
    after = None
    for _ in range(PAGES):
        page = api.query(queries.SEARCH, query=terms, after=after)["orders"]
        nodes += [node for node in page["nodes"] if (node["email"] or "").lower() == email.lower()]
        if not page["pageInfo"]["hasNextPage"]:
            break
        after = page["pageInfo"]["endCursor"]
    found = (order(api, node) for node in nodes if number in (None, order_number(node["name"])))
    return [each for each in found if each]


def order(api: AdminApi, node: Json | None) -> Order | None:
    """None for an order that has no address, about which a person must answer."""
    if node is None or not node["email"]:
        return None
    parcels = sorted((each for each in node["fulfillments"] if each["status"] == "SUCCESS"), key=_sent_at)
    status, total, to = _status(node, parcels), amount(node["totalPriceSet"]), node["shippingAddress"] or {}
    if node["displayFinancialStatus"] in UNPAID:
        status, total = (status, money.ZERO) if status == "cancelled" else ("unpaid", total)
    return Order(
        number=order_number(node["name"]),
        email=node["email"].lower(),
        name=to.get("name"),
        status=status,
        currency=node["presentmentCurrencyCode"],
        total=total,
        shipping=_shipping(node),
        refunded=total if node["displayFinancialStatus"] == "VOIDED" else _refunded(node),
        items=_items(api, node, parcels),
        tracking=_tracking(parcels),
        address=addresses.joined(*map(to.get, ("address1", "address2", "city", "provinceCode", "zip"))),
        placed_at=node["processedAt"],
        shipped_at=_sent_at(parcels[-1]) if parcels else None,
        delivered_at=max(parcel["deliveredAt"] for parcel in parcels) if status == "delivered" else None,
        system="shopify",
        reference=node["id"],
    )


def amount(bag: Json) -> Decimal:
    return Decimal(bag["presentmentMoney"]["amount"])


def _status(node: Json, parcels: list[Json]) -> Status:
    if node["cancelledAt"]:
        return "cancelled"
    if not parcels:
        return "paid"
    complete = node["displayFulfillmentStatus"] == "FULFILLED"
    return "delivered" if complete and all(parcel["deliveredAt"] for parcel in parcels) else "shipped"


def _refunded(node: Json) -> Decimal:
    """A refund that the gateway has yet to confirm is money that cannot be paid again."""
    refunds = [t for t in node["transactions"] if t["kind"] == "REFUND" and t["status"] in ("SUCCESS", *IN_FLIGHT)]
    return max(amount(node["totalRefundedSet"]), sum((amount(t["amountSet"]) for t in refunds), money.ZERO))


def _lines(api: AdminApi, node: Json) -> list[Json]:
    page = node["lineItems"]
    lines = list(page["nodes"])
    while page["pageInfo"]["hasNextPage"]:
        page = api.query(queries.MORE_LINES, id=node["id"], after=page["pageInfo"]["endCursor"])["order"]["lineItems"]
        lines += page["nodes"]
    return lines


def _shipping(node: Json) -> Decimal:
    line = node["shippingLine"]
    return amount(line["discountedPriceSet"]) + _tax(line, node["taxesIncluded"]) if line else money.ZERO


def _tax(line: Json, included: bool) -> Decimal:
    return sum((amount(tax["priceSet"]) for tax in line["taxLines"] if not included), money.ZERO)


def _items(api: AdminApi, node: Json, parcels: list[Json]) -> tuple[Item, ...]:
    """Which parcel holds what costs a query, so it is asked only of an order that did not go whole in one."""
    lines = _lines(api, node)
    items = [_item(line, node["taxesIncluded"]) for line in lines]
    if not parcels:
        return tuple(_waiting(item, line, item.quantity) for item, line in zip(items, lines, strict=True))
    if len(parcels) == 1 and not any(map(_most_unshipped, lines)):
        return tuple(items)
    packed: Counter[tuple[str, str]] = Counter()
    for parcel in api.query(queries.PACKED, id=node["id"])["order"]["fulfillments"]:
        for sent in parcel["fulfillmentLineItems"]["nodes"]:
            packed[parcel["id"], sent["lineItem"]["id"]] += sent["quantity"] or 0

    def placed(item: Item, line: Json) -> Item:
        holding = [parcel for parcel in parcels if packed[parcel["id"], line["id"]]]
        unsent = item.quantity - sum(packed[parcel["id"], line["id"]] for parcel in holding)
        return _waiting(item, line, max(0, min(unsent, _most_unshipped(line)))).but(parcel=_parcel(holding))

    return tuple(map(placed, items, lines))


def _waiting(item: Item, line: Json, unshipped: int) -> Item:
    removed = min(unshipped - line["unfulfilledQuantity"], line["quantity"] - line["currentQuantity"])
    return item.but(unshipped=unshipped, removed=max(0, removed))


def _most_unshipped(line: Json) -> int:
    """A unit that was refunded may have been cancelled before it shipped. A tip or a download never ships."""
    return (
        int(line["unfulfilledQuantity"] + line["quantity"] - line["currentQuantity"]) if line["requiresShipping"] else 0
    )


def _parcel(holding: list[Json]) -> Parcel | None:
    """Of a line that went in several, one that is still on its way."""
    if not holding:
        return None
    last = ([parcel for parcel in holding if not parcel["deliveredAt"]] or holding)[-1]
    arrival = last["deliveredAt"]
    return Parcel(tracking=_tracking([last]), shipped_at=_sent_at(last), delivered_at=arrival, delivered=bool(arrival))


def _item(line: Json, taxes_included: bool) -> Item:
    price = amount(line["originalUnitPriceSet"])
    discounts = sum(amount(discount["allocatedAmountSet"]) for discount in line["discountAllocations"])
    paid = price * line["quantity"] - discounts + _tax(line, taxes_included)
    return Item(
        name=line["name"], quantity=line["quantity"], price=price, paid=paid, id=line["id"], sku=line["sku"] or None
    )


def _tracking(parcels: list[Json]) -> Tracking | None:
    """Of the latest parcel that is still on its way, or else of the latest."""
    for parcel in reversed([parcel for parcel in parcels if not parcel["deliveredAt"]] or parcels):
        for info in parcel["trackingInfo"]:
            if info["number"]:
                return Tracking(carrier=info["company"] or "", number=info["number"], url=info["url"])
    return None


def _sent_at(parcel: Json) -> str:
    return str(parcel["createdAt"])


def _quoted(value: str) -> str:
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
