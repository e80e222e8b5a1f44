"""The audit log: one hash chain per customer, and one for the shop.

A link holds a salted digest of its details. Erasing the salt and the details leaves the chain verifiable.

Whatever changes a customer's story appends to their chain, and two writers cannot append the same link. So a turn
that read the head before a person claimed the case cannot commit after them.
"""

import hashlib
import secrets
from datetime import datetime
from uuid import UUID

from pydantic_core import to_json

from core.db.database import Reader, Tx
from core.records import Record, columns, now

SHOP = UUID(int=0)


class Head(Record):
    seq: int = 0
    hash: str = ""


class Link(Record):
    chain: UUID
    seq: int
    at: datetime
    event: str
    actor: str
    digest: str
    hash: str
    salt: str | None
    details: str | None


COLUMNS = columns(Link)


def head_sql(chain: str) -> str:
    return f"SELECT seq, hash FROM audit WHERE chain = {chain} ORDER BY seq DESC LIMIT 1"


def head(db: Reader, chain: UUID) -> Head:
    return db.row(Head, head_sql("%s"), [chain]) or Head()


def append(tx: Tx, chain: UUID, event: str, actor: str, details: object = None, *, after: Head | None = None) -> None:
    """Add a link. With `after`, the commit fails with a unique violation if the chain has moved past that head."""
    last = after or head(tx, chain)
    salt, text = secrets.token_hex(16), to_json(details).decode()
    link = Link(
        chain=chain,
        seq=last.seq + 1,
        at=now(),
        event=event,
        actor=actor,
        digest=digest(salt, text),
        hash="",
        salt=salt,
        details=text,
    )
    # Under SERIALIZABLE, ON CONFLICT turns a link that this transaction cannot see into a retry of it.
    tx.insert("audit", link.but(hash=seal(last.hash, link)), "" if after else "ON CONFLICT (chain, seq) DO NOTHING")


def digest(salt: str, details: str) -> str:
    return hashlib.sha256(f"{salt}{details}".encode()).hexdigest()


def seal(previous_hash: str, link: Link) -> str:
    facts = [previous_hash, link.chain, link.seq, f"{link.at.timestamp():.6f}", link.event, link.actor, link.digest]
    return hashlib.sha256(to_json(facts)).hexdigest()
