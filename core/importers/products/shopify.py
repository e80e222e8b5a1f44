"""Shopify's product export, under its older or its newer column names. A product's first row holds its facts."""

from collections.abc import Sequence
from urllib.parse import quote

from core.importers.products.sheet import Row
from core.knowledge.products import Product, Variant
from core.text import html

HANDLE = ("handle", "urlhandle")
_PRICE = ("variantprice", "price")
_OPTIONS = (1, 2, 3)


def fits(row: Row) -> bool:
    return "title" in row.cells and any(column in row.cells for column in HANDLE)


def read(rows: Sequence[Row], site: str | None) -> list[Product]:
    by_handle: dict[str, list[Row]] = {}
    for row in rows:
        if not (handle := row.text(*HANDLE)):
            raise row.refusal("has no handle")
        by_handle.setdefault(handle, []).append(row)
    return [_product(handle, group, site) for handle, group in by_handle.items()]


def _product(handle: str, rows: list[Row], site: str | None) -> Product:
    first = next((row for row in rows if row.text("title")), None)
    if first is None:
        raise rows[0].refusal(f"no row of {handle[:60]!r} has a title")
    options = [n for n in _OPTIONS if first.text(f"option{n}value") not in ("", "Default Title")]
    variants = (_variant(row, options) for row in rows if row is first or row.text("option1value", *_PRICE))
    published = first.text("published", "publishedononlinestore").lower() in ("", "true", "1", "yes")
    return Product(
        handle=handle,
        title=first.text("title"),
        type=first.text("type", "customproducttype"),
        tags=tuple(filter(None, map(str.strip, first.text("tags").split(",")))),
        description=html.to_markdown(first.raw("bodyhtml", "description")),
        url=f"{site}/products/{quote(handle)}" if site else None,
        option_names=tuple(first.text(f"option{n}name") for n in options),
        variants=tuple(dict.fromkeys(variants)),
        visible=published and first.text("status").lower() in ("", "active"),
    )


def _variant(row: Row, options: list[int]) -> Variant:
    return Variant(
        sku=row.text("variantsku", "sku") or None,
        options=tuple(row.text(f"option{n}value") for n in options),
        price=row.amount(*_PRICE),
        in_stock=_in_stock(row),
    )


def _in_stock(row: Row) -> bool | None:
    """A shop with several locations exports no quantities, and what is not tracked has one that means nothing."""
    quantity = row.text("variantinventoryqty", "inventoryquantity")
    trackers = [column for column in ("variantinventorytracker", "inventorytracker") if column in row.cells]
    if trackers and not row.text(*trackers):
        return True
    if not quantity.removeprefix("-").isdecimal():
        return None
    sells_on = row.text("variantinventorypolicy", "continuesellingwhenoutofstock").lower() in ("continue", "true")
    return True if int(quantity) > 0 else None if sells_on else False
