"""The shop's products, as its last export or sync gave them."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from core import audit
from core.db import key_values
from core.db.database import Database, Reader, Tx, as_json
from core.knowledge import keywords
from core.records import Record, now
from core.text import words

REVISION = "products.revision"
STOCK_HOLDS_FOR = timedelta(days=2)
_BATCH = 200


class Variant(Record):
    sku: str | None = None
    options: tuple[str, ...] = ()
    """Its value for each of the product's `option_names`. Empty where any value will do."""
    price: Decimal | None = None
    in_stock: bool | None = None
    """None if the shop does not say, or it is sold on back order."""
    id: str | None = None
    """The shop's own."""

    @property
    def label(self) -> str:
        return " / ".join(filter(None, self.options))


class Product(Record):
    handle: str
    title: str
    type: str = ""
    tags: tuple[str, ...] = ()
    description: str = ""
    """Markdown."""
    url: str | None = None
    currency: str | None = None
    option_names: tuple[str, ...] = ()
    variants: tuple[Variant, ...] = ()
    id: str | None = None
    """The shop's own."""
    visible: bool = True
    """Shoppers can see it. One that they cannot is kept only for the orders that hold it."""

    def variant_of(self, name: str, sku: str | None = None) -> Variant | None:
        """The variant on an order's line, if only one fits."""
        rest = sorted(words.plain(name).removeprefix(words.plain(self.title)).split())
        by_sku = [each for each in self.variants if sku and each.sku and _sku_key(each.sku) == _sku_key(sku)]
        by_name = [each for each in by_sku or self.variants if sorted(words.split(each.label)) == rest]
        return next((found[0] for found in (by_sku, by_name, self.variants) if len(found) == 1), None)


class Stored(Record):
    product: Product
    as_of: datetime

    @property
    def stale(self) -> bool:
        return now() - self.as_of > STOCK_HOLDS_FOR


class Saved(NamedTuple):
    new: int
    changed: int
    withdrawn: int


def product_of(db: Reader, name: str, sku: str | None = None) -> Product | None:
    """The product on an order's line: by its SKU, or else by the longest title that its name starts with.

    Stock is None where it is too old to rely on, and False for a product that is no longer on sale.
    """
    named = words.split(name)[:40]
    keys = [*([_sku_key(sku)] if sku else []), *(_title_key(" ".join(named[:n])) for n in range(len(named), 0, -1))]
    sql = """SELECT key, product, visible, as_of FROM product_keys AS k JOIN products AS p ON p.handle = k.handle
        WHERE key = ANY(%s) ORDER BY substr(key, 1, 6) = 'title:', visible DESC, p.handle LIMIT 100"""
    rows = db.tuples(sql, [keys])
    for key in keys:
        found = [Stored(product=product | {"visible": shown}, as_of=at) for by, product, shown, at in rows if by == key]
        if key.startswith("title:"):  # "Kettle descaler" is not the Kettle
            found = [each for each in found if _names(name, each.product)]
        if found and (len(found) == 1 or (found[0].product.visible and not found[1].product.visible)):
            return _with_present_stock(found[0])
    return None


def on_sale(db: Reader, handles: Sequence[str]) -> list[Stored]:
    """Those of these that shoppers can see, in the order given."""
    sql = "SELECT product, as_of FROM products WHERE visible AND handle = ANY(%s)"
    return sorted(db.rows(Stored, sql, [list(handles)]), key=lambda each: handles.index(each.product.handle))


def titles(db: Reader, limit: int) -> list[str]:
    sql = "SELECT product->>'title' FROM products WHERE visible ORDER BY handle LIMIT %s"
    return [title for (title,) in db.tuples(sql, [limit])]


def count(db: Reader) -> int:
    return int(db.value("SELECT count(*) FROM products WHERE visible"))


def save(db: Database, listed: Sequence[Product], as_of: datetime, author: str, *, whole: bool = True) -> Saved:
    """Store products as they stood at `as_of`. If they are the `whole` catalogue, all others go off sale."""
    before = {handle: rest for handle, *rest in db.tuples("SELECT handle, digest, visible FROM products")}
    changed = [each for each in listed if before.get(each.handle) != [_digest(each), each.visible]]
    handles = {product.handle for product in listed}
    gone = [handle for handle, (_, visible) in before.items() if whole and visible and handle not in handles]
    for start in range(0, len(changed), _BATCH):
        db.transact(partial(_store, changed[start : start + _BATCH], as_of), repeatable=True)
    new = len(handles - before.keys())
    saved = Saved(new, len(changed) - new, len(gone))

    def finish(tx: Tx) -> None:
        tx.run("UPDATE products SET as_of = %s WHERE handle = ANY(%s)", [as_of, list(handles)])
        if gone:
            tx.run("UPDATE products SET visible = false WHERE handle = ANY(%s)", [gone])
        if any(saved):
            key_values.put(tx, REVISION, secrets.token_hex(12))
            audit.append(tx, audit.SHOP, "products.imported", author, saved._asdict())

    db.transact(finish)
    return saved


def _store(batch: Sequence[Product], as_of: datetime, tx: Tx) -> None:
    tx.run("DELETE FROM product_keys WHERE handle = ANY(%s)", [[product.handle for product in batch]])
    for product in batch:
        values = dict.fromkeys(value for variant in product.variants for value in variant.options)
        text = "\n".join([product.title, product.type, *product.tags, *values, product.description])
        tx.run(
            """INSERT INTO products (handle, product, digest, visible, as_of, words) VALUES (%s, %s, %s, %s, %s, %s)
            ON CONFLICT (handle) DO UPDATE SET product = excluded.product, digest = excluded.digest,
                visible = excluded.visible, as_of = excluded.as_of, words = excluded.words""",
            [product.handle, as_json(product), _digest(product), product.visible, as_of, keywords.packed(text)],
        )
        keys = {_title_key(product.title), *(_sku_key(variant.sku) for variant in product.variants if variant.sku)}
        sql = "INSERT INTO product_keys (key, handle) SELECT unnest(%s::text[]), %s::text"
        tx.run(sql, [list(keys), product.handle])


def _names(name: str, product: Product) -> bool:
    """After its title, a line's name has only a variant: one of today's, or any that is set off from the title."""
    parts = [name[:at] for at, letter in enumerate(name) if letter in "-–—(,/|:"]
    title = words.plain(product.title)
    rest = set(words.plain(name).removeprefix(title).split())
    return title in map(words.plain, parts) or rest <= {w for v in product.variants for w in words.split(v.label)}


def _with_present_stock(stored: Stored) -> Product:
    product = stored.product
    if product.visible and not stored.stale:
        return product
    stock = None if product.visible else False
    return product.but(variants=tuple(variant.but(in_stock=stock) for variant in product.variants))


def _digest(product: Product) -> str:
    return hashlib.sha256(product.model_dump_json().encode()).hexdigest()[:24]


def _sku_key(sku: str) -> str:
    return f"sku:{sku.strip().casefold()[:200]}"


def _title_key(title: str) -> str:
    return f"title:{words.plain(title)[:400]}"
