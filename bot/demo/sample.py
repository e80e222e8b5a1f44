"""The sample shop: articles, orders dated from today, and the conversations that lead up to the story."""

from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from importlib.resources import as_file, files
from typing import Any

import yaml

from bot.service import Service
from core import policy
from core.db.database import Database, Tx
from core.errors import Refused
from core.importers.conversations import past
from core.importers.conversations.past import PastMessage
from core.knowledge import importing, products
from core.knowledge.products import Product
from core.records import now
from core.shops import orders, practice
from core.shops.orders import Item, Order, Tracking


@cache
def shop() -> dict[str, Any]:
    return dict(yaml.safe_load((files("kb") / "sample" / "shop.yaml").read_text(encoding="utf-8")))


def names() -> dict[str, str]:
    return {fields["email"]: fields["name"] for fields in shop()["orders"]}


def load(service: Service) -> None:
    service.db.transact(_open_practice_shop)
    with as_file(files("kb") / "articles") as articles:
        importing.import_path(service.db, service.embedder, articles)
    past.store(service.db, service.embedder, _history())


def load_second_story(db: Database) -> None:
    story = shop()["second_story"]
    products.save(db, [Product.model_validate(story["product"])], now(), "sample")
    bought = [order(name=story["name"], email=story["email"], **fields) for fields in story["orders"]]
    db.transact(lambda tx: orders.save(tx, *bought))
    db.transact(lambda tx: policy.change(tx, "sample", return_instructions=story["return_instructions"]))


def order(number: str, name: str, email: str, items: list[Any], placed: float, **days: float) -> Order:
    """`placed`, `shipped` and `delivered` are days ago."""
    prices = shop()["catalogue"]
    lines = tuple(Item(name=item, quantity=n, price=Decimal(*own or [prices[item]])) for item, n, *own in items)
    return Order(
        number=number,
        email=email,
        name=name,
        status="delivered" if "delivered" in days else "shipped" if "shipped" in days else "paid",
        currency="USD",
        total=sum((line.price * line.quantity for line in lines), Decimal(0)),
        items=lines,
        tracking=Tracking(carrier="UPS", number=f"1Z4HP80E03{int(number):08}") if days else None,
        placed_at=_ago(placed),
        shipped_at=_ago(days["shipped"]) if "shipped" in days else None,
        delivered_at=_ago(days["delivered"]) if "delivered" in days else None,
    )


def _open_practice_shop(tx: Tx) -> None:
    if not practice.is_on(tx):
        if tx.value(
            "SELECT " + " OR ".join(f"EXISTS (SELECT 1 FROM {t})" for t in ("orders", "customers", "articles"))
        ):
            raise Refused("This database holds real data. Load the sample into a new THROUGHLINE_HOME, or run `demo`.")
        practice.turn_on(tx)
        policy.change(tx, "sample", shop_name=shop()["name"])
    for fields in shop()["orders"]:
        if orders.get(tx, fields["number"]) is None:
            orders.save(tx, order(**fields))


def _history() -> list[PastMessage]:
    return [
        PastMessage(
            id=f"sample-{n}",
            conversation=f"sample-{days}",
            email=email,
            at=_ago(days) + timedelta(minutes=n),
            role="agent" if author else "customer",
            author=author or names()[email],
            text=text,
            channel=channel,
        )
        for email, said in shop()["history"].items()
        for n, (days, channel, author, text) in enumerate(said)
    ]


def _ago(days: float) -> datetime:
    return now() - timedelta(days=days)
