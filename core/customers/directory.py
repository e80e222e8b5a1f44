"""Finding people, orders and messages as staff type them: whatever the accents, punctuation or order of words."""

import re
import unicodedata
from datetime import datetime
from uuid import UUID

from core import identities
from core.db.database import Reader
from core.identities import Customer
from core.records import Record
from core.shops import orders
from core.shops.orders import Order
from core.text import words

MOST_WORDS = 8
RECENT = 3000
"""A common word is found among this many of the latest messages, far sooner than the index could list all its uses."""
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
"""Those that no accent can be taken from."""


class Match(Record):
    """A customer, or a buyer who has no profile yet."""

    customer_id: UUID | None
    email: str | None
    name: str | None

    @property
    def label(self) -> str:
        return self.name or self.email or "A visitor"


class Mention(Record):
    id: UUID
    customer_id: UUID
    case_id: UUID | None
    customer: str
    role: str
    text: str
    at: datetime


def name_sql(customer: str) -> str:
    """A customer's name for staff. Mail that is not proven names no profile, so the order or the mail itself does."""
    return f"""coalesce({customer}.name,
        (SELECT record->>'name' FROM orders WHERE email = {customer}.email ORDER BY placed_at DESC LIMIT 1),
        (SELECT author FROM messages WHERE customer_id = {customer}.id AND role = 'customer' AND author IS NOT NULL
            ORDER BY at LIMIT 1))"""


def label_sql(customer_id: str) -> str:
    known = f"SELECT coalesce({name_sql('p')}, p.email) FROM customers p WHERE p.id = {customer_id}"
    return f"coalesce(({known}), 'A visitor')"


def named(db: Reader, ids: list[UUID]) -> dict[UUID, Customer]:
    fields = ", ".join(f"{name_sql('c')} AS name" if name == "name" else name for name in Customer.model_fields)
    return {each.id: each for each in db.rows(Customer, f"SELECT {fields} FROM customers c WHERE id = ANY(%s)", [ids])}


def terms(text: str) -> list[str]:
    """Marks other than accents, such as the vowels of Hindi, are part of their word."""
    folded = unicodedata.normalize("NFC", words.fold(text)).translate(_LETTERS)
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded).split()[:MOST_WORDS]


def numbered(db: Reader, typed: str, limit: int = 10) -> list[Order]:
    """The order with this number, or else those that have it after a prefix or before a suffix: 10234 is UK10234."""
    typed = re.sub(r"^order\s+", "", typed.strip(), flags=re.IGNORECASE)
    number = typed.strip("# ")
    if exact := orders.numbered(db, [typed, number, number.upper(), f"#{number}"]):
        return list(exact.values())
    digits = orders.unpadded(max(re.findall(r"[0-9]+", number), key=len, default=""))
    if len(digits) < 3 or "@" in number:
        return []
    sql = "SELECT number FROM orders WHERE strpos(number, %s) > 0 AND number ~ %s LIMIT 200"
    near = [each for (each,) in db.tuples(sql, [digits, f"(^|[^0-9])0*{digits}([^0-9]|$)"])]
    letters = re.findall(r"[^\W\d_]+", number.lower())
    return list(orders.numbered(db, [n for n in near if all(part in n.lower() for part in letters)][:limit]).values())


def people(db: Reader, text: str, limit: int) -> list[Match]:
    """Everyone who has written or bought: by a whole address, an order's number, or every word of the text."""
    parts = terms(text)
    if not parts:
        return []
    whole = text.strip().lower()
    is_known = "@" in whole and (identities.find(db, identities.email_handle(whole)) or orders.of_address(db, whole))
    addresses = [whole] if is_known else [order.email.lower() for order in numbered(db, text)]
    ids = []
    if not is_known:
        each = " AND ".join(["strpos(search_words, %s) > 0"] * len(parts))
        linked = "EXISTS (SELECT 1 FROM identities WHERE customer_id = customers.id)"
        sql = f"SELECT id FROM customers WHERE {each} AND {linked} LIMIT %s"
        ids = [customer for (customer,) in db.tuples(sql, [*parts, limit])]
        if len(ids) < limit:
            bought = db.tuples(f"SELECT email FROM orders WHERE {each} LIMIT %s", [*parts, 20 * limit])
            addresses += [email for (email,) in bought]
    return _matches(db, list(dict.fromkeys(addresses))[:limit], ids)[:limit]


def _matches(db: Reader, addresses: list[str], ids: list[UUID]) -> list[Match]:
    sql = "SELECT handle, customer_id FROM identities WHERE handle = ANY(%s)"
    owners = dict(db.tuples(sql, [[identities.email_handle(address) for address in addresses]]))
    profiles = named(db, [*owners.values(), *ids]).values()
    sql = "SELECT email, max(record->>'name') FROM orders WHERE email = ANY(%s) GROUP BY email"
    buyers = db.tuples(sql, [[each for each in addresses if identities.email_handle(each) not in owners]])
    found = [Match(customer_id=each.id, email=each.email, name=each.name) for each in profiles]
    found += [Match(customer_id=None, email=email, name=name) for email, name in buyers]
    return sorted(found, key=lambda each: (each.email not in addresses[:1], words.fold(each.label)))


def mentions(db: Reader, text: str, limit: int, offset: int = 0) -> list[Mention]:
    """Messages and notes that hold every word of the text, or longer words that begin so. Newest first."""
    query = " & ".join(f"{word}:*" if len(word) > 2 else word for word in terms(text))
    if not query:
        return []
    matches = "search_words @@ to_tsquery('simple', %(query)s)"
    recent = f"(SELECT id, at, search_words FROM messages ORDER BY at DESC LIMIT {RECENT}) AS r WHERE {matches}"
    anywhere = f"(SELECT id, at FROM messages WHERE {matches} OFFSET 0) AS r"  # OFFSET keeps the planner on the index
    for source in (recent, anywhere):
        sql = f"SELECT id FROM {source} ORDER BY at DESC, id LIMIT %(limit)s OFFSET %(offset)s"
        ids = [message for (message,) in db.tuples(sql, {"query": query, "limit": limit, "offset": offset})]
        if len(ids) == limit:
            break
    sql = f"""SELECT id, customer_id, case_id, {label_sql("m.customer_id")} AS customer, role,
        substr(text, 1, 20000) AS text, at FROM messages m WHERE id = ANY(%s) ORDER BY at DESC, id"""
    return db.rows(Mention, sql, [ids])
