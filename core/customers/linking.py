"""Joins a handle to the profile of an address that it has proven, and undoes that."""

from uuid import UUID

from core import audit, identities
from core.customers import merge
from core.db.database import Tx
from core.errors import Refused
from core.identities import Customer
from core.records import now


def link(tx: Tx, handle: str, address: str, proof: str, actor: str = "customer") -> Customer:
    """Join a handle, with all that it has said, to the profile of an address. The caller has checked the proof.

    A link that the handle had to another profile is undone first.
    """
    source, target = identities.find_or_add(tx, handle), identities.find_or_add(tx, identities.email_handle(address))
    if source.id == target.id:
        return target
    together = identities.of_customer(tx, source.id)
    if any(other.handle == handle and other.linked_at for other in together):
        unlink(tx, handle, actor)
        return link(tx, handle, address, proof, actor)
    if len(together) > 1:
        raise Refused("Other identities are linked to this one. Unlink them first.")
    merge.join(tx, handle, source.id, target.id)
    joined = target.but(language=target.language or source.language)
    tx.update("customers", joined, target)
    _point(tx, handle, target.id, proof)
    _record(tx, (source.id, target.id), "identity.linked", actor, {"handle": handle, "proof": proof, "to": target.id})
    return joined


def unlink(tx: Tx, handle: str, actor: str) -> None:
    """Give a handle its own profile back, and leave neither side with anything of the other's."""
    linked = identities.identity(tx, handle)
    if linked is None or linked.linked_at is None:
        raise Refused("That identity is not linked to another profile.")
    merge.part(
        tx, merge.Parting(handle, identities.address_in(handle), linked.customer_id, linked.origin_id, linked.linked_at)
    )
    _point(tx, handle, linked.origin_id, None)
    _record(tx, (linked.customer_id, linked.origin_id), "identity.unlinked", actor, {"handle": handle})


def _point(tx: Tx, handle: str, customer_id: UUID, proof: str | None) -> None:
    sql = "UPDATE identities SET customer_id = %s, proof = %s, linked_at = %s WHERE handle = %s"
    tx.run(sql, [customer_id, proof, None if proof is None else now(), handle])


def _record(tx: Tx, profiles: tuple[UUID, UUID], event: str, actor: str, details: object) -> None:
    for profile in profiles:
        audit.append(tx, profile, event, actor, details)
        tx.ring(f"customer:{profile}")
