"""Replies that the team writes once, with fields such as `{first_name}` for the customer and the order at hand."""

import re
from collections.abc import Mapping
from uuid import UUID

from core import money, policy, wording
from core.conversations import inbox
from core.db.database import Reader, Tx
from core.errors import Refused
from core.identities import Customer
from core.records import Record, columns
from core.shops import orders
from core.team import Person

MOST, LONGEST_TITLE = 100, 70
"""What one of Slack's menus holds."""
FIELDS = (
    *("first_name", "name", "email"),
    *("order", "order_total", "order_items", "address", "carrier", "tracking_number", "tracking_url"),
    *("my_name", "shop"),
)
_FIELD = re.compile(r"\{+ *(\w+) *\}+")


class SavedReply(Record):
    id: UUID
    title: str
    text: str

    def filled(self, values: Mapping[str, str | None]) -> str:
        """A field without a value stays as it is, for the person to fill in."""
        return _FIELD.sub(lambda field: values.get(field[1]) or f"{{{field[1]}}}", self.text)


def values(db: Reader, customer: Customer, number: str | None, person: Person) -> dict[str, str | None]:
    """The order is the one with this number, or else the customer's only one. Among several, none is guessed."""
    bought, shop = orders.of_customer(db, customer.id, customer.email or ""), policy.current(db).shop_name
    order = next((each for each in bought if each.number == number), bought[0] if len(bought) == 1 else None)
    known = {"first_name": wording.first_name(customer.name), "name": customer.name, "email": customer.email}
    known |= {"my_name": person.public_name, "shop": shop}
    if order:
        items = ", ".join(f"{item.quantity} × {item.name}" for item in order.items if item.quantity)
        known |= {"order": order.number, "order_items": items, "address": order.address}
        known |= {"order_total": money.spoken(order.total, order.currency)}
    if order and (tracking := order.tracking):
        known |= {"carrier": tracking.carrier, "tracking_number": tracking.number, "tracking_url": tracking.url}
    return known


def check_filled(text: str) -> None:
    if left := next((name for name in _FIELD.findall(text) if name in FIELDS), None):
        raise Refused(f"Not sent yet. Fill in or remove {{{left}}}, which is not known for this customer.")


def everything(db: Reader) -> list[SavedReply]:
    return db.rows(SavedReply, f"SELECT {columns(SavedReply)} FROM saved_replies ORDER BY lower(title), id")


def save(tx: Tx, reply: SavedReply) -> None:
    if not (0 < len(reply.title) <= LONGEST_TITLE and 0 < len(reply.text) <= inbox.MAX_TEXT):
        raise Refused(f"Give a title of up to {LONGEST_TITLE} characters, and a text of up to {inbox.MAX_TEXT:,}.")
    if unknown := next((name for name in _FIELD.findall(reply.text) if name not in FIELDS), None):
        raise Refused(f"There is no field called {unknown}. There are: {', '.join(FIELDS)}.")
    if tx.value("SELECT count(*) FROM saved_replies WHERE id <> %s", [reply.id]) >= MOST:
        raise Refused(f"There can be at most {MOST} saved replies. Delete one first.")
    tx.insert("saved_replies", reply, "ON CONFLICT (id) DO UPDATE SET title = excluded.title, text = excluded.text")


def delete(tx: Tx, reply_id: UUID) -> None:
    tx.run("DELETE FROM saved_replies WHERE id = %s", [reply_id])
