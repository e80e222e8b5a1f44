"""Orders, as the shop last told us."""

from datetime import datetime
from decimal import Decimal
from typing import Literal

from core.db.database import Reader, Tx, as_json
from core.records import Record

Status = Literal["paid", "shipped", "delivered", "cancelled"]


class ShopDown(Exception):
    """The shop cannot be reached just now."""


class Item(Record):
    name: str
    quantity: int
    price: Decimal
    """Of one unit, as listed."""
    paid: Decimal | None = None
    """For the whole line, after discounts and with tax, where the shop says."""
    id: str | None = None


class Tracking(Record):
    carrier: str
    number: str
    url: str | None = None


class Order(Record):
    number: str
    email: str
    name: str | None = None
    status: Status
    currency: str
    total: Decimal
    refunded: Decimal = Decimal(0)
    """All that has been paid back, by us or in the shop's own admin."""
    items: tuple[Item, ...]
    tracking: Tracking | None = None
    address: str | None = None
    placed_at: datetime
    shipped_at: datetime | None = None
    delivered_at: datetime | None = None
    system: str | None = None
    """The one real system that acts on this order, such as `shopify` or `stripe`."""
    reference: str | None = None
    """Its id in that system."""


def latest_sql(addresses: str) -> str:
    return f"SELECT record FROM orders WHERE email IN ({addresses}) ORDER BY placed_at DESC LIMIT 20"


def get(db: Reader, number: str) -> Order | None:
    record = db.value("SELECT record FROM orders WHERE number = %s", [number])
    return Order.model_validate(record) if record else None


def of_address(db: Reader, email: str) -> list[Order]:
    return [Order.model_validate(record) for (record,) in db.tuples(latest_sql("%s"), [email.lower()])]


def save(tx: Tx, order: Order) -> None:
    tx.run(
        """INSERT INTO orders (number, email, placed_at, record) VALUES (%s, %s, %s, %s) ON CONFLICT (number)
        DO UPDATE SET email = excluded.email, placed_at = excluded.placed_at, record = excluded.record""",
        [order.number, order.email.lower(), order.placed_at, as_json(order)],
    )
