"""Imports a product export. All of it is checked before any of it is stored."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from babel.numbers import is_currency

from core.db.database import Database, Reader
from core.errors import Refused
from core.importers.products import sheet, shopify, woocommerce
from core.knowledge import articles, products
from core.knowledge.products import Product, Saved
from core.records import now


def load(
    db: Database, paths: Sequence[Path], *, site: str | None = None, currency: str | None = None, whole: bool = True
) -> tuple[list[Product], Saved]:
    """Its stock counts as of when the oldest file was saved."""
    if site and not re.fullmatch(r"https?://[^\s?#]+", site):
        raise Refused("--site is the shop's address, such as https://shop.example.")
    if currency and not is_currency(currency := currency.upper()):
        raise Refused("--currency is a code, such as USD.")
    rows = [row for path in paths for row in sheet.rows(path)]
    if rows and all(map(shopify.fits, rows)):
        listed = shopify.read(rows, site.rstrip("/") if site else _storefront(db))
    elif rows and all(map(woocommerce.fits, rows)):
        listed = woocommerce.read(rows, site and site.rstrip("/"))
    else:
        raise Refused(
            "Found no products. Give Shopify's export, with the columns Handle and Title, "
            "or WooCommerce's, with Type, Name, Published and Regular price, in English."
        )
    listed = [product.but(currency=currency) for product in listed]
    saved_at = min(now(), *(datetime.fromtimestamp(path.stat().st_mtime, UTC) for path in paths))
    return listed, products.save(db, listed, saved_at, "import", whole=whole)


def _storefront(db: Reader) -> str | None:
    """The site of the articles that are pages of a Shopify shop."""
    pages = (re.match(r"(https://[^/]+)/(?:pages|policies)/", each.url or "") for each in articles.page(db, limit=200))
    return next((site for site, _ in Counter(page[1] for page in pages if page).most_common(1)), None)
