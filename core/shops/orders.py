"""Orders, as the shop last told us."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Literal, get_args
from uuid import UUID

from core import identities
from core.db.database import Reader, Tx, as_json
from core.records import Record

Status = Literal["unpaid", "paid", "shipped", "delivered", "cancelled"]
"""Nothing of an unpaid order can be paid back. With cash on delivery it may have shipped, which its lines tell."""


class ShopDown(Exception):
    """The shop cannot be reached just now. The message says why, and holds no personal data."""

    def __init__(self, why: str = "", retry_in: float = 2) -> None:
        super().__init__(why)
        self.retry_in = retry_in


class Tracking(Record):
    carrier: str
    number: str
    url: str | None = None


class Parcel(Record):
    tracking: Tracking | None = None
    shipped_at: datetime | None = None
    delivered_at: datetime | None = None
    delivered: bool = False


class Item(Record):
    name: str
    quantity: int
    price: Decimal
    """Of one unit, as listed."""
    paid: Decimal | None = None
    """For the whole line, after discounts and with tax, where the shop says."""
    id: str | None = None
    sku: str | None = None
    unshipped: int = 0
    """Units that are still to ship, in an order that counts as unpaid, shipped or delivered."""
    removed: int = 0
    """Those of the unshipped units that the shop has taken off the order, for us or in its admin."""
    parcel: Parcel | None = None
    """Only where the order went in several. Otherwise the order's own tracking and dates hold."""


class Order(Record):
    number: str
    email: str
    name: str | None = None
    status: Status
    currency: str
    total: Decimal
    shipping: Decimal | None = None
    """The postage paid, which is part of the total. None where the shop does not say."""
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

    @property
    def is_live(self) -> bool:
        """A connected shop lists it. Stripe knows only the payment of an imported order."""
        return self.system not in (None, "stripe")

    def unshipped(self, position: int) -> int:
        """How many units of a line are still to ship."""
        item = self.items[position]
        return {"paid": item.quantity, "cancelled": 0}.get(self.status, min(item.unshipped, item.quantity))

    def parcel_of(self, position: int) -> Parcel | None:
        """None if none of the line has shipped."""
        item = self.items[position]
        if self.status == "cancelled" or self.unshipped(position) == item.quantity:
            return None
        return item.parcel or Parcel(
            tracking=self.tracking,
            shipped_at=self.shipped_at,
            delivered_at=self.delivered_at,
            delivered=self.status == "delivered",
        )

    @property
    def parcels(self) -> list[Parcel]:
        """Each that has left, once."""
        return list(dict.fromkeys(filter(None, map(self.parcel_of, range(len(self.items))))))


def of_addresses_sql(addresses: str) -> str:
    """A FROM clause. `addresses` is a query that gives each address once."""
    return f"({addresses}) AS theirs (address) JOIN orders ON orders.email = theirs.address"


def latest_sql(addresses: str) -> str:
    return f"SELECT record FROM {of_addresses_sql(addresses)} ORDER BY placed_at DESC LIMIT 20"


def get(db: Reader, number: str) -> Order | None:
    record = db.value("SELECT record FROM orders WHERE number = %s", [number])
    return Order.model_validate(record) if record else None


def of_address(db: Reader, email: str) -> list[Order]:
    return [Order.model_validate(record) for (record,) in db.tuples(latest_sql("SELECT %s::text"), [email.lower()])]


def of_customer(db: Reader, customer_id: UUID, email: str) -> list[Order]:
    """The latest orders of this address and of any other that the customer has proven."""
    sql = latest_sql(f"{identities.addresses_sql('%s')} UNION SELECT %s::text")
    return [Order.model_validate(record) for (record,) in db.tuples(sql, [customer_id, email.lower()])]


def numbered(db: Reader, numbers: Sequence[str]) -> dict[str, Order]:
    rows = db.tuples("SELECT number, record FROM orders WHERE number = ANY(%s)", [list(numbers)])
    return {number: Order.model_validate(record) for number, record in rows}


def unpadded(number: str) -> str:
    """A spreadsheet drops the zeros of 0977, and it is still the same order."""
    return number.lstrip("0")


def alike(db: Reader, listed: Sequence[Order]) -> dict[tuple[str, str], Order]:
    """The stored orders that these may be, by address and unpadded number."""
    sql = "SELECT record FROM orders WHERE email = ANY(%s) AND ltrim(number, '0') = ANY(%s)"
    rows = db.tuples(sql, [list({o.email.lower() for o in listed}), [unpadded(o.number) for o in listed]])
    found = (Order.model_validate(record) for (record,) in rows)
    return {(order.email.lower(), unpadded(order.number)): order for order in found}


def is_same(stored: Order, fresh: Order) -> bool:
    """Of two orders with one number. Only the shop that holds an order can say that its address has changed."""
    by_its_shop = stored.is_live and (stored.system, stored.reference) == (fresh.system, fresh.reference)
    return by_its_shop or stored.email.lower() == fresh.email.lower()


def usual_currency(db: Reader) -> str | None:
    """The commonest among some of the orders."""
    sql = """SELECT currency FROM (SELECT record->>'currency' AS currency FROM orders ORDER BY number DESC LIMIT 30)
        AS latest GROUP BY currency ORDER BY count(*) DESC, currency LIMIT 1"""
    return str(currency) if (currency := db.value(sql)) else None


def referred_to(db: Reader, system: str, references: Sequence[str]) -> list[str]:
    """The numbers of the orders that a system knows by these ids."""
    sql = "SELECT number FROM orders WHERE reference = ANY(%s) AND record->>'system' = %s"
    return [number for (number,) in db.tuples(sql, [list(references), system])]


def save(tx: Tx, *orders: Order) -> None:
    tx.run(
        """INSERT INTO orders (number, email, placed_at, reference, record)
        SELECT r->>'number', lower(r->>'email'), (r->>'placed_at')::timestamptz, r->>'reference', r
        FROM jsonb_array_elements(%s) AS given (r) ON CONFLICT (number)
        DO UPDATE SET email = excluded.email, placed_at = excluded.placed_at, reference = excluded.reference,
            record = excluded.record""",
        [as_json(orders)],
    )


def reread(stored: Order, fresh: Order) -> Order:
    """The order as its shop has it now. It stays with the system that first had it, so that only one ever pays."""
    order = fresh.but(items=_in_place(stored.items, fresh.items))
    if stored.system in (None, fresh.system):
        return order
    return order.but(system=stored.system, reference=stored.reference, refunded=max(stored.refunded, fresh.refunded))


def reimported(stored: Order, listed: Order) -> Order:
    """A file may be older than what is stored, so it takes back neither a refund nor the order's progress."""
    stages = get_args(Status)
    if stored.is_live or stages.index(listed.status) < stages.index(stored.status):
        return stored.but(refunded=max(stored.refunded, listed.refunded))
    known = {name: value for name, value in stored if getattr(listed, name) is None}
    order = reread(stored, listed.but(**known, refunded=max(stored.refunded, listed.refunded)))
    if order.status != stored.status:
        return order
    earlier = zip(order.items, stored.items, strict=False)
    items = [old if new.quantity == old.quantity and new.unshipped > old.unshipped else new for new, old in earlier]
    return order.but(items=(*items, *order.items[len(items) :]))


def _in_place(before: Sequence[Item], after: Sequence[Item]) -> tuple[Item, ...]:
    """The ledger names items by position, so each keeps its place, and one that was removed stays with no units."""
    unplaced: dict[str, list[int]] = {}
    by_id = all(item.id for item in (*before, *after))
    for position, item in enumerate(before):
        unplaced.setdefault(str(item.id) if by_id else item.name, []).append(position)
    items = [item.but(quantity=0, paid=None) for item in before]
    for item in after:
        if positions := unplaced.get(str(item.id) if by_id else item.name):
            items[positions.pop(0)] = item
        else:
            items.append(item)
    return tuple(items)
