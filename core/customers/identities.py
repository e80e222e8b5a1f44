"""Profiles, and the handles that lead to them: `email:ana@example.org`, `slack:U01` or `visitor:ID`."""

from datetime import datetime
from decimal import Decimal
from uuid import UUID, uuid4

from core import audit
from core.customers import moves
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


def link(tx: Tx, handle: str, address: str, proof: str, actor: str = "customer") -> Customer:
    """Join a handle, with all that it has said, to the profile of an address. The caller has checked the proof.

    A link that the handle had to another profile is undone first.
    """
    source, target = find_or_add(tx, handle), find_or_add(tx, email_handle(address))
    if source.id == target.id:
        return target
    together = of_customer(tx, source.id)
    if any(other.handle == handle and other.linked_at for other in together):
        unlink(tx, handle, actor)
        return link(tx, handle, address, proof, actor)
    if len(together) > 1:
        raise Refused("Other identities are linked to this one. Unlink them first.")
    moves.join(tx, handle, source.id, target.id)
    joined = target.but(language=target.language or source.language)
    tx.update("customers", joined, target)
    _point(tx, handle, target.id, proof)
    _record(tx, (source.id, target.id), "identity.linked", actor, {"handle": handle, "proof": proof, "to": target.id})
    return joined


def unlink(tx: Tx, handle: str, actor: str) -> None:
    """Give a handle its own profile back, and leave neither side with anything of the other's."""
    linked = identity(tx, handle)
    if linked is None or linked.linked_at is None:
        raise Refused("That identity is not linked to another profile.")
    moves.part(tx, moves.Parting(handle, address_in(handle), linked.customer_id, linked.origin_id, linked.linked_at))
    _point(tx, handle, linked.origin_id, None)
    _record(tx, (linked.customer_id, linked.origin_id), "identity.unlinked", actor, {"handle": handle})


def _point(tx: Tx, handle: str, customer_id: UUID, proof: str | None) -> None:
    sql = "UPDATE identities SET customer_id = %s, proof = %s, linked_at = %s WHERE handle = %s"
    tx.run(sql, [customer_id, proof, None if proof is None else now(), handle])


def _record(tx: Tx, profiles: tuple[UUID, UUID], event: str, actor: str, details: object) -> None:
    for profile in profiles:
        audit.append(tx, profile, event, actor, details)
        tx.ring(f"customer:{profile}")
