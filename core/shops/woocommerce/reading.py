"""WooCommerce's orders as ours."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from decimal import Decimal

from core import money
from core.shops import addresses
from core.shops.listing import order_number
from core.shops.orders import Item, Order, Parcel, Status, Tracking
from core.shops.woocommerce.api import Json, plain

NOT_PLACED = ("checkout-draft", "trash")


def order(shown: Json, delivered: Sequence[str]) -> Order | None:
    """`delivered` names the statuses that mean so, which only plug-ins know of."""
    if shown["status"] in NOT_PLACED:
        return None
    progress, paid = _progress(shown, delivered), _is_paid(shown, delivered)
    billing, to, parcels = shown["billing"], shown["shipping"], _parcels(shown)
    return Order(
        number=order_number(shown["number"]),
        email=billing["email"].lower(),
        name=f"{billing['first_name']} {billing['last_name']}".strip() or None,
        status=progress if paid or progress == "cancelled" else "unpaid",
        currency=shown["currency"],
        total=shown["total"] if paid or progress != "cancelled" else money.ZERO,
        shipping=Decimal(shown["shipping_total"]) + Decimal(shown["shipping_tax"]),
        refunded=refunded(shown),
        items=tuple(_item(line, progress, parcels) for line in shown["line_items"] if line["quantity"]),
        tracking=_tracking(parcels[-1]) if parcels else None,
        address=addresses.joined(*map(to.get, ("address_1", "address_2", "city", "state", "postcode"))),
        placed_at=_moment(shown["date_created_gmt"]),
        shipped_at=_moment(shown["date_completed_gmt"]) if shown["date_completed_gmt"] else None,
        system="woocommerce",
        reference=str(shown["id"]),
    )


def with_removals(order: Order, refunds: Sequence[Json]) -> Order:
    """A unit that is refunded before any of its line has shipped is not to come."""
    units: Counter[str | None] = Counter()
    for line in (line for refund in refunds for line in refund["line_items"]):
        for meta in line["meta_data"]:
            if meta["key"] == "_refunded_item_id":
                units[str(meta["value"])] += abs(line["quantity"])
    items = (item if order.parcel_of(n) else item.but(removed=units[item.id]) for n, item in enumerate(order.items))
    return order.but(items=tuple(items))


def refunded(shown: Json) -> Decimal:
    return sum((abs(Decimal(refund["total"])) for refund in shown["refunds"]), money.ZERO)


def _is_paid(shown: Json, delivered: Sequence[str]) -> bool:
    """An order with cash on delivery is processing before any money has come."""
    settled = ("completed", *delivered, *(() if shown["payment_method"] == "cod" else ("processing",)))
    return shown["status"] not in ("pending", "failed") and bool(shown["date_paid_gmt"] or shown["status"] in settled)


def _progress(shown: Json, delivered: Sequence[str]) -> Status:
    status = shown["status"]
    if status in delivered:
        return "delivered"
    if status == "cancelled" or (status == "refunded" and not shown["date_completed_gmt"]):
        return "cancelled"
    return "shipped" if shown["date_completed_gmt"] or "shipped" in status or _parcels(shown) else "paid"


def _item(line: Json, progress: Status, parcels: list[Json]) -> Item:
    item = Item(
        name=plain(line["name"]),
        quantity=line["quantity"],
        price=round(Decimal(line["subtotal"]) / line["quantity"], 4),
        paid=Decimal(line["total"]) + Decimal(line["total_tax"]),
        id=str(line["id"]),
        sku=line["sku"] or None,
        unshipped=line["quantity"] if progress == "paid" else 0,
    )
    if not parcels or not all(parcel.get("products_list") for parcel in parcels):
        return item
    holding = [parcel for parcel in parcels if _units(line, parcel)]
    unshipped = max(0, item.quantity - sum(_units(line, parcel) for parcel in holding))
    return item.but(unshipped=unshipped, parcel=_parcel(holding[-1], progress) if holding else None)


def _parcels(shown: Json) -> list[Json]:
    """As the Shipment Tracking extensions store them. Those that track by item add a `products_list`."""
    lists = (meta["value"] for meta in shown["meta_data"] if meta["key"] == "_wc_shipment_tracking_items")
    return next((value for value in lists if isinstance(value, list)), [])


def _units(line: Json, parcel: Json) -> int:
    """Older versions of the extension name the product, and not the order's line."""
    product = str(line["variation_id"] or line["product_id"])
    return sum(
        int(each["qty"] or 0)
        for each in parcel["products_list"]
        if (str(each["item_id"]) == str(line["id"]) if each.get("item_id") else str(each["product"]) == product)
    )


def _parcel(parcel: Json, progress: Status) -> Parcel:
    sent = str(parcel.get("date_shipped"))
    shipped_at = datetime.fromtimestamp(int(sent), UTC) if sent.isdecimal() else None
    return Parcel(tracking=_tracking(parcel), shipped_at=shipped_at, delivered=progress == "delivered")


def _tracking(parcel: Json) -> Tracking:
    carrier = parcel.get("tracking_provider") or parcel.get("custom_tracking_provider") or ""
    return Tracking(carrier=carrier, number=str(parcel["tracking_number"]))


def _moment(text: str) -> datetime:
    return datetime.fromisoformat(text).replace(tzinfo=UTC)
