"""What the columns are called in each kind of export. Of a field's titles, the first that is there counts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

PACKED = re.compile(r"lineitem\d+")
"""The columns of WooCommerce's export with one row per order, each of which holds a whole item."""


@dataclass(frozen=True)
class Layout:
    name: str
    fields: Mapping[str, str]
    required: tuple[str, ...] = ("status", "placed_at")

    def titles(self, field: str) -> list[str]:
        return [key(title) for title in self.fields[field].split(",")]


def key(title: str) -> str:
    return re.sub(r"[^\w%]|_", "", title[:100].lower())


def keys(title: str) -> list[str]:
    """Also without a remark in brackets, as in "Total (EUR)", unless it says that these are no plain amounts."""
    if re.search(r"%|\b(?:percent|cents|pence)\b", title, re.IGNORECASE):
        return [key(title)]
    return [key(title), key(re.sub(r"\(.*?\)", "", title[:100]))]


PLAIN = Layout(
    "plain",
    {
        "number": "number, order, order number, order no, order id, order nr",
        "email": "email, email address, customer email",
        "name": "name, customer, customer name",
        "status": "status, order status, fulfillment status, fulfilment status",
        "payment": "payment status, financial status, paid",
        "method": "payment method",
        "currency": "currency, currency code, order currency",
        "total": "total, order total, grand total, total paid, amount paid",
        "shipping": "shipping, shipping cost, shipping total, postage",
        "order_discount": "order discount, discount total, total discount",
        "refunded": "refunded, refund, refunded amount, amount refunded, refund amount",
        "item": "item, product, item name, product name",
        "sku": "sku, item sku, product sku",
        "item_status": "item status, line status",
        "quantity": "quantity, qty, units, pieces, pcs, item quantity, quantity ordered",
        "price": "price, unit price, item price",
        "line_total": "line total, item total",
        "discount": "line discount, item discount",
        "either_discount": "discount, discount amount",
        "carrier": "carrier, tracking carrier",
        "tracking": "tracking, tracking number",
        "address": "address, shipping address",
        "placed_at": "placed at, placed, date, order date, created at",
        "shipped_at": "shipped at, shipped, shipped date, ship date",
        "delivered_at": "delivered at, delivered, delivered date, delivery date",
        "payment_id": "payment id, payment intent, charge id",
    },
)
# The platforms' payment ids are left out: their orders are refunded through the platform.
_ADDED_BY_HAND = {field: PLAIN.fields[field] for field in ("carrier", "tracking", "shipped_at", "delivered_at")}
SHOPIFY = Layout(
    "Shopify",
    _ADDED_BY_HAND
    | {field: PLAIN.fields[field] for field in ("email", "currency", "total", "shipping")}
    | {
        "number": "name",
        "name": "billing name",
        "payment": "financial status",
        "status": "fulfillment status",
        "cancelled_at": "cancelled at",
        "subtotal": "subtotal",
        "refunded": "refunded amount",
        "item": "lineitem name",
        "sku": "lineitem sku",
        "item_status": "lineitem fulfillment status",
        "quantity": "lineitem quantity",
        "price": "lineitem price",
        "discount": "lineitem discount",
        "address": "shipping street, shipping address1",
        "city": "shipping city",
        "postcode": "shipping zip",
        "placed_at": "created at",
        "shipped_at": "fulfilled at",
    },
    ("status", "placed_at", "payment", "total", "refunded"),
)
WOOCOMMERCE = Layout(
    "WooCommerce",
    _ADDED_BY_HAND
    | {
        "number": "order number, order id",
        "email": "email (billing), billing email, customer email",
        "account_email": "customer email, customer user email",
        "first_name": "first name (billing), billing first name",
        "last_name": "last name (billing), billing last name",
        "status": "order status, status",
        "method": "payment method, payment method title",
        "currency": "order currency, currency",
        "total": "order total amount, order total",
        "shipping": "order shipping amount, shipping total",
        "shipping_tax": "order shipping tax amount, shipping tax total",
        "refunded": "order refund amount, refunded total",
        "refunds": "refund items",
        "position": "item #",
        "item": "item name, name, product name",
        "sku": "sku",
        "quantity": "quantity, quantity (- refund)",
        "price": "item cost",
        "address": "address 1&2 (shipping), shipping address 1",
        "unit": "shipping address 2",
        "city": "city (shipping), shipping city",
        "postcode": "postcode (shipping), shipping postcode",
        "placed_at": "order date",
    },
    ("status", "placed_at", "total"),
)
"""The Advanced Order Export plugin writes one row per item, and WebToffee's one per order."""

_MONEY = {
    "refunded": ("refund", "the amount refunded", "refunded"),
    "quantity": (r"quantit|qty|units|^count$|^amountof|^(no|number)of", "the number of units", "quantity"),
    "payment": (r"pay.*stat|^(is|un)?paid$", "whether it was paid", "payment status"),
    "currency": ("currency", "the currency", "currency"),
    "total": (r"discount|coupon|voucher|rebate|promo|credit|giftcard|total|amount|%", "part of what was paid", "total"),
}
"""For a field that a sheet lacks: the titles that may mean it, what it is, and what to call it."""


def of(titles: Sequence[str]) -> Layout | None:
    """The layout whose header this is."""
    found = set(map(key, titles))
    if "lineitemname" in found:
        layout = SHOPIFY
    elif found & {"lineitem1", "emailbilling", "ordertotalamount"}:
        layout = WOOCOMMERCE
    else:
        layout, found = PLAIN, {each for title in titles for each in keys(title)}
    return layout if all(found.intersection(layout.titles(field)) for field in ("number", "email")) else None


def positions(layout: Layout, titles: Sequence[str]) -> dict[str, int]:
    """Where each field stands. Raises ValueError if that leaves a doubt about money."""
    named = [keys(title) if layout is PLAIN else [key(title)] for title in titles]
    found = {key(title): at for at, title in enumerate(titles) if PACKED.fullmatch(key(title))}
    for field in layout.fields:
        fitting = list(dict.fromkeys(at for t in layout.titles(field) for at, own in enumerate(named) if t in own))
        if len(fitting) > 1 and layout is PLAIN:
            raise ValueError(f"two columns mean {field!r}, and {titles[max(fitting)]!r} is the second")
        if fitting:
            found[field] = fitting[0]
    if missing := [field for field in layout.required if field not in found]:
        raise ValueError(f"there is no column {layout.fields[missing[0]].split(',')[0]!r}")
    unknown = [title for at, title in enumerate(titles) if at not in found.values()]
    if doubt := next(_doubts(layout, found, unknown), None):
        raise ValueError(doubt)
    return found


def _doubts(layout: Layout, found: Mapping[str, int], unknown: Sequence[str]) -> Iterator[str]:
    wanted = _MONEY.keys() if layout is PLAIN else set() if "refunds" in found else {"refunded"}
    for field in (field for field in wanted if field not in found):
        pattern, meaning, name = _MONEY[field]
        for title in (title for title in unknown if re.search(pattern, key(title))):
            if field == "total":
                yield f"{title!r} may be {meaning}. Add a column {name!r} with what each order cost, or delete it"
            else:
                yield f"if {title!r} is {meaning}, name it {name!r}. If not, delete it"
