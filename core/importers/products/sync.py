"""Reads the whole catalogue from a connected shop."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from itertools import count
from typing import Any, TypeVar
from urllib.parse import unquote

from core.db.database import Database
from core.importers.products.woocommerce import description
from core.knowledge import products
from core.knowledge.products import Product, Saved, Variant
from core.records import now
from core.shops.connector import Throttled
from core.shops.link import found
from core.shops.settings import ShopSettings
from core.shops.shopify.api import AdminApi
from core.shops.woocommerce.api import RestApi
from core.text import html

T = TypeVar("T")
Json = dict[str, Any]
PAGE = 100
WAITS = 10

PRODUCTS = f"""query Products($after: String) {{
  shop {{ currencyCode }}
  page: products(first: {PAGE}, after: $after) {{
    pageInfo {{ hasNextPage endCursor }}
    nodes {{ id handle title productType tags descriptionHtml status publishedAt onlineStoreUrl }}
  }}
}}"""
VARIANTS = f"""query Variants($after: String) {{
  page: productVariants(first: {2 * PAGE}, after: $after) {{
    pageInfo {{ hasNextPage endCursor }}
    nodes {{
      id sku price availableForSale inventoryQuantity inventoryPolicy selectedOptions {{ name value }} product {{ id }}
    }}
  }}
}}"""


def is_possible(settings: ShopSettings) -> bool:
    return bool(settings.shopify_store or settings.woocommerce_url)


def run(db: Database, settings: ShopSettings) -> tuple[list[Product], Saved]:
    """Raises `ShopDown`, having changed nothing, unless all of it could be read."""
    began = now()
    listed = list(_shopify(AdminApi(settings)) if settings.shopify_store else _woocommerce(RestApi(settings)))
    return listed, products.save(db, listed, began, "sync", whole=bool(listed))


def _shopify(api: AdminApi) -> Iterator[Product]:
    variants: dict[str, list[Json]] = defaultdict(list)
    for answer in _shopify_pages(api, VARIANTS):
        for node in answer["page"]["nodes"]:
            node["options"] = {o["name"]: o["value"] for o in node["selectedOptions"] if o["value"] != "Default Title"}
            variants[node["product"]["id"]].append(node)
    for answer in _shopify_pages(api, PRODUCTS):
        for node in answer["page"]["nodes"]:
            names = tuple(dict.fromkeys(name for variant in variants[node["id"]] for name in variant["options"]))
            yield Product(
                handle=node["handle"],
                title=node["title"],
                type=node["productType"],
                tags=node["tags"],
                description=html.to_markdown(node["descriptionHtml"]),
                url=node["onlineStoreUrl"],
                currency=answer["shop"]["currencyCode"],
                option_names=names,
                variants=tuple(_shopify_variant(variant, names) for variant in variants[node["id"]]),
                id=node["id"],
                visible=node["status"] == "ACTIVE" and node["publishedAt"] is not None,
            )


def _shopify_variant(node: Json, names: tuple[str, ...]) -> Variant:
    on_back_order = node["inventoryPolicy"] == "CONTINUE" and (node["inventoryQuantity"] or 0) <= 0
    return Variant(
        sku=node["sku"] or None,
        options=tuple(node["options"].get(name, "") for name in names),
        price=node["price"],
        in_stock=None if on_back_order else node["availableForSale"],
        id=node["id"],
    )


def _shopify_pages(api: AdminApi, document: str) -> Iterator[Json]:
    after = None
    while True:
        yield (answer := _unhurried(partial(api.query, document, after=after)))
        if not answer["page"]["pageInfo"]["hasNextPage"]:
            return
        after = answer["page"]["pageInfo"]["endCursor"]


def _woocommerce(link: RestApi) -> Iterator[Product]:
    currency = found(link.read("data/currencies/current"))["code"]
    for shown in _woocommerce_list(link, "products"):
        variable = shown["type"].startswith("variable")
        variations = list(_woocommerce_list(link, f"products/{shown['id']}/variations")) if variable else [shown]
        names = tuple(each["name"] for each in shown["attributes"] if variable and each["variation"])
        facts = {
            a["name"]: ", ".join(a["options"]) for a in shown["attributes"] if a["visible"] and a["name"] not in names
        }
        categories = [html.to_text(each["name"]) for each in shown["categories"]]
        yield Product(
            handle=unquote(shown["slug"]) or f"product-{shown['id']}",
            title=html.to_text(shown["name"]),
            type=categories[0] if categories else "",
            tags=(*(html.to_text(each["name"]) for each in shown["tags"]), *categories[1:]),
            description=description([shown["short_description"], shown["description"]], facts),
            url=shown["permalink"],
            currency=currency,
            option_names=names,
            variants=tuple(_woocommerce_variant(each, names) for each in variations if each["status"] == "publish"),
            id=str(shown["id"]),
            visible=shown["status"] == "publish"
            and shown["catalog_visibility"] != "hidden"
            and not shown.get("post_password"),
        )


def _woocommerce_variant(shown: Json, names: tuple[str, ...]) -> Variant:
    values = {each["name"]: each.get("option", "") for each in shown["attributes"]}
    return Variant(
        sku=shown["sku"] or None,
        options=tuple(values.get(name, "") for name in names),
        price=Decimal(shown["price"]) if shown["price"] not in ("", None) else None,
        in_stock={"instock": True, "outofstock": False}.get(shown["stock_status"]),
        id=str(shown["id"]),
    )


def _woocommerce_list(link: RestApi, path: str) -> Iterator[Json]:
    for page in count(1):
        params = {"per_page": PAGE, "page": page, "orderby": "id", "order": "asc"}
        listed = found(_unhurried(partial(link.read, path, params=params)))
        yield from listed
        if len(listed) < PAGE:
            return


def _unhurried(read: Callable[[], T]) -> T:
    """Nobody is waiting, so the shop gets all the time that it asks for."""
    for _ in range(WAITS):
        try:
            return read()
        except Throttled as throttled:
            time.sleep(throttled.retry_in)
    return read()
