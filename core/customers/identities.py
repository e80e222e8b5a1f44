"""Profiles, and the handles that lead to them: `email:ana@example.org`, `slack:U01` or `visitor:ID`."""

from datetime import datetime
from decimal import Decimal
from uuid import UUID, uuid4

from core import audit
from core.db.database import Reader, Tx
from core.errors import Refused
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


def get(db: Reader, customer_id: UUID | str) -> Customer | None:
    return db.row(Customer, f"SELECT {COLUMNS} FROM customers WHERE id = %s", [customer_id])


def find(db: Reader, handle: str) -> Customer | None:
    return db.row(Customer, f"SELECT {COLUMNS} FROM customers WHERE id = ({OWNER_SQL})", {"handle": handle})


def of_customer(db: Reader, customer_id: UUID) -> list[Identity]:
    sql = f"SELECT {columns(Identity)} FROM identities WHERE customer_id = %s ORDER BY handle"
    return db.rows(Identity, sql, [customer_id])


def newcomer(handle: str, name: str | None = None) -> Customer:
    email = handle.removeprefix(EMAIL) if handle.startswith(EMAIL) else None
    return Customer(id=uuid4(), email=email, name=name, created_at=now())


def add(tx: Tx, handle: str, customer: Customer) -> Customer:
    tx.insert("customers", customer)
    tx.insert("identities", Identity(handle=handle, customer_id=customer.id, origin_id=customer.id))
    return customer


def find_or_add(tx: Tx, handle: str, name: str | None = None) -> Customer:
    return find(tx, handle) or add(tx, handle, newcomer(handle, name))


def update(tx: Tx, customer: Customer) -> None:
    tx.update("customers", customer)


def link(tx: Tx, handle: str, address: str, proof: str, actor: str = "customer") -> Customer:
    """Join a handle, with all that it has said, to the profile of an address. The caller has checked the proof."""
    source, target = find_or_add(tx, handle), find_or_add(tx, email_handle(address))
    if source.id != target.id:
        if any(other.origin_id != source.id for other in of_customer(tx, source.id) if other.handle != handle) and (
            handle == email_handle(source.email or "")
        ):
            raise Refused("Other identities are linked to this one. Unlink them first.")
        _move(tx, handle, source.id, target.id, proof)
        for chain in (source.id, target.id):
            audit.append(tx, chain, "identity.linked", actor, {"handle": handle, "proof": proof, "to": target.id})
    return target


def unlink(tx: Tx, handle: str, actor: str) -> None:
    identity = tx.row(Identity, f"SELECT {columns(Identity)} FROM identities WHERE handle = %s", [handle])
    if identity is None or identity.customer_id == identity.origin_id:
        raise Refused("That identity is not linked to another profile.")
    _move(tx, handle, identity.customer_id, identity.origin_id, None)
    for chain in (identity.customer_id, identity.origin_id):
        audit.append(tx, chain, "identity.unlinked", actor, {"handle": handle})


def _move(tx: Tx, handle: str, source: UUID, target: UUID, proof: str | None) -> None:
    names = {"handle": handle, "source": source, "target": target, "proof": proof, "at": now() if proof else None}
    said = "SELECT id FROM messages WHERE customer_id = %(source)s AND handle = %(handle)s"
    opened = "SELECT id FROM cases WHERE customer_id = %(source)s AND handle = %(handle)s"
    for table, theirs in (
        ("memories", f"message_id IN ({said})"),
        ("promises", f"message_id IN ({said})"),
        ("turns", f"case_id IN ({opened})"),
        ("cases", "handle = %(handle)s"),
        ("messages", "handle = %(handle)s"),
    ):
        tx.run(f"UPDATE {table} SET customer_id = %(target)s WHERE customer_id = %(source)s AND {theirs}", names)
    tx.run(
        """UPDATE identities SET customer_id = %(target)s, proof = %(proof)s, linked_at = %(at)s
        WHERE handle = %(handle)s""",
        names,
    )
