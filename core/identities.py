"""Profiles, and the handles that lead to them: `email:ana@example.org`, `slack:U01` or `visitor:ID`."""

from datetime import datetime
from decimal import Decimal
from uuid import UUID, uuid4

from core.db.database import Reader, Tx
from core.records import Record, columns, now

EMAIL = "email:"


class Crm(Record):
    """What the shop's CRM says of a customer."""

    tier: str | None = None
    value: Decimal | None = None
    risk: str | None = None
    notes: str | None = None


class Customer(Record):
    id: UUID
    email: str | None
    """None until the customer has proven an address."""
    name: str | None = None
    language: str | None = None
    crm: Crm = Crm()
    created_at: datetime

    @property
    def label(self) -> str:
        return self.name or self.email or "A visitor"


class Identity(Record):
    handle: str
    customer_id: UUID
    origin_id: UUID
    proof: str | None = None
    linked_at: datetime | None = None


COLUMNS = columns(Customer)
OWNER_SQL = "SELECT customer_id FROM identities WHERE handle = %(handle)s"


def addresses_sql(customer: str) -> str:
    return (
        f"SELECT substr(handle, 7) FROM identities WHERE customer_id = {customer} AND substr(handle, 1, 6) = 'email:'"
    )


def email_handle(address: str) -> str:
    return EMAIL + address.strip().lower()


def address_in(handle: str) -> str | None:
    return handle.removeprefix(EMAIL) if handle.startswith(EMAIL) else None


def get(db: Reader, customer_id: UUID | str) -> Customer | None:
    return db.row(Customer, f"SELECT {COLUMNS} FROM customers WHERE id = %s", [customer_id])


def find(db: Reader, handle: str) -> Customer | None:
    return db.row(Customer, f"SELECT {COLUMNS} FROM customers WHERE id = ({OWNER_SQL})", {"handle": handle})


def identity(db: Reader, handle: str) -> Identity | None:
    return db.row(Identity, f"SELECT {columns(Identity)} FROM identities WHERE handle = %s", [handle])


def of_customer(db: Reader, customer_id: UUID) -> list[Identity]:
    sql = f"SELECT {columns(Identity)} FROM identities WHERE customer_id = %s ORDER BY handle"
    return db.rows(Identity, sql, [customer_id])


def newcomer(handle: str, name: str | None = None) -> Customer:
    return Customer(id=uuid4(), email=address_in(handle), name=name, created_at=now())


def add(tx: Tx, handle: str, customer: Customer) -> Customer:
    tx.insert("customers", customer)
    tx.insert("identities", Identity(handle=handle, customer_id=customer.id, origin_id=customer.id))
    return customer


def find_or_add(tx: Tx, handle: str, name: str | None = None) -> Customer:
    return find(tx, handle) or add(tx, handle, newcomer(handle, name))


def update(tx: Tx, customer: Customer) -> None:
    tx.update("customers", customer)
