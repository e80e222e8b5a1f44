"""WooCommerce's product export. A variation is a row of its own, which names its parent by SKU or as `id:12`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import count, takewhile

from core.importers.products.sheet import Row
from core.knowledge.products import Product, Variant
from core.records import now
from core.text import html, words


def fits(row: Row) -> bool:
    return row.cells.keys() >= {"name", "type", "published", "regularprice"}


def read(rows: Sequence[Row], site: str | None) -> list[Product]:
    parents = [row for row in rows if "variation" not in row.text("type")]
    variations: dict[str, list[Row]] = {name: [] for row in parents for name in _names(row)}
    for row in rows:
        if "variation" in row.text("type"):
            if row.text("parent") not in variations:
                raise row.refusal("its parent is not in the file. Export all product types")
            variations[row.text("parent")].append(row)
    found: dict[str, Product] = {}
    for row in parents:
        product = _product(row, [child for name in _names(row) for child in variations[name]], site)
        handle = f"{product.handle}-{product.id or len(found)}" if product.handle in found else product.handle
        found[handle] = product.but(handle=handle)
    return list(found.values())


def _names(row: Row) -> list[str]:
    return [*filter(None, [row.text("sku")]), f"id:{row.text('id')}"]


def _product(row: Row, variations: list[Row], site: str | None) -> Product:
    if not (title := html.to_text(row.text("name"))):
        raise row.refusal("has no name")
    varied = list(dict.fromkeys(name for child in variations for name in _attributes(child)))
    facts = {name: ", ".join(_listed(value)) for name, value in _attributes(row).items() if name not in varied}
    texts = (row.raw(column).replace("\\n", "\n") for column in ("shortdescription", "description"))
    categories = [part for path in _listed(row.text("categories")) for part in path.split(" > ")]
    id = row.text("id") or None
    return Product(
        handle="-".join(words.split(title)) or f"product-{id}",
        title=title,
        type=categories[-1] if categories else "",
        tags=tuple(dict.fromkeys([*_listed(row.text("tags")), *categories[:-1]])),
        description=description(texts, facts),
        url=f"{site}/?p={id}" if site and id else None,
        option_names=tuple(varied),
        variants=tuple(_variant(each, varied) for each in variations if _published(each))
        if variations
        else (_variant(row, []),),
        id=id,
        visible=_published(row) and row.text("visibilityincatalog") != "hidden",
    )


def description(parts: Iterable[str], facts: Mapping[str, str]) -> str:
    """WordPress makes a paragraph of a blank line, and shows no shortcode."""
    listed = "".join(f"<li>{name}: {value}</li>" for name, value in facts.items())
    text = re.sub(r"\[/?[a-z_]+(?: [^\]\n]*=[^\]\n]*)?\]", "", "\n\n".join([*parts, f"<ul>{listed}</ul>"]))
    return html.to_markdown(re.sub(r"\r?\n\s*\n", "<p>", text))


def _published(row: Row) -> bool:
    return row.text("published").lower() in ("1", "true")


def _variant(row: Row, varied: list[str]) -> Variant:
    values = _attributes(row)
    return Variant(
        sku=row.text("sku") or None,
        options=tuple(values.get(name, "").replace("\\,", ",") for name in varied),
        price=_price(row),
        in_stock={"1": True, "0": False}.get(row.text("instock")),
        id=row.text("id") or None,
    )


def _price(row: Row) -> Decimal | None:
    today = f"{now():%Y-%m-%d}"
    starts, ends = (row.text(f"datesaleprice{end}")[:10] or today for end in ("starts", "ends"))
    return row.amount("saleprice" if row.text("saleprice") and starts <= today <= ends else "regularprice")


def _attributes(row: Row) -> dict[str, str]:
    numbers = takewhile(lambda n: f"attribute{n}name" in row.cells, count(1))
    shown = (n for n in numbers if row.text(f"attribute{n}name") and row.text(f"attribute{n}visible") != "0")
    return {row.text(f"attribute{n}name"): row.text(f"attribute{n}values") for n in shown}


def _listed(cell: str) -> list[str]:
    return [html.to_text(part.replace("\\,", ",")) for part in re.split(r"(?<!\\),", cell) if part.strip()]
