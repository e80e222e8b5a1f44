"""The record of every mail in or out: its ids for threading, and the original of one that came in."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal
from uuid import UUID

from core.db import blobs
from core.db.database import Reader, Tx
from core.records import Record, columns

Kind = Literal["customer", "held", "agent", "staff", "bounce", "complaint"]


class Entry(Record):
    key: str
    kind: Kind
    message_id: UUID
    customer_id: UUID
    address: str
    """The customer's."""
    mail_id: str | None = None
    provider_id: str | None = None
    """The local part of the id that the outgoing server put in place of ours, as Amazon SES does."""
    thread: str
    subject: str
    rounds: int = 0
    """How long the agent has been answering in this chain of mails."""
    likeness: str | None = None
    """The same for mails with the same words."""
    at: datetime

    @property
    def is_ours(self) -> bool:
        return self.kind in ("agent", "staff")


class Kept(Entry):
    original: bytes | None = None


def add(tx: Tx, entry: Entry) -> None:
    original = (entry.original if isinstance(entry, Kept) else None) or b""
    is_large = len(original) > blobs.PART and not exists(tx, entry.key)
    tx.insert("mails", entry.but(original=blobs.head(original)) if original else entry, "ON CONFLICT (key) DO NOTHING")
    if is_large:
        blobs.append_rest(tx, "mails", "original", "key", entry.key, original)


def exists(db: Reader, key: str) -> bool:
    return db.value("SELECT 1 FROM mails WHERE key = %s", [key]) is not None


def senders(db: Reader) -> list[str]:
    sql = "SELECT DISTINCT address FROM mails WHERE kind IN ('customer', 'held') ORDER BY address"
    return [address for (address,) in db.tuples(sql)]


def received_from(db: Reader, address: str) -> list[Entry]:
    sql = f"SELECT {columns(Entry)} FROM mails WHERE address = %s AND kind IN ('customer', 'held') ORDER BY at"
    return db.rows(Entry, sql, [address])


def refile(tx: Tx, entry: Entry, key: str, customer_id: UUID, address: str) -> None:
    """With the key that it would get now, so that reading the mailbox again does not answer it."""
    sql = "UPDATE mails SET key = %s, thread = %s, customer_id = %s, address = %s, kind = 'customer' WHERE key = %s"
    tx.run(sql, [entry.key if exists(tx, key) else key, key, customer_id, address, entry.key])


def set_provider_id(tx: Tx, key: str, provider_id: str) -> None:
    tx.run("UPDATE mails SET provider_id = %s WHERE key = %s", [provider_id, key])


def named(db: Reader, mail_ids: Sequence[str]) -> list[Entry]:
    """The mails with these ids, in the order of the ids."""
    if not mail_ids:
        return []
    local_parts = [mail_id.partition("@")[0] for mail_id in mail_ids]
    sql = f"SELECT {columns(Entry)} FROM mails WHERE mail_id = ANY(%s) OR provider_id = ANY(%s) LIMIT 500"
    found = db.rows(Entry, sql, [list(mail_ids), local_parts])
    pairs = zip(mail_ids, local_parts, strict=True)
    return [entry for whole, local in pairs for entry in found if entry.mail_id == whole or entry.provider_id == local]


def original(db: Reader, message_id: UUID | str) -> bytes | None:
    """A customer's mail as it arrived, but for card numbers."""
    sql = "SELECT original FROM mails WHERE message_id = %s AND kind IN ('customer', 'held')"
    kept = db.value(sql, [message_id])
    return None if kept is None else bytes(kept)
