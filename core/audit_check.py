"""Proves that the audit log is as it was written.

A chain shows any entry that was altered, removed or reordered, but not a tail that was cut off. That takes a
checkpoint kept somewhere else: a digest of where every chain stood at one moment.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import groupby
from uuid import UUID

from core import audit
from core.audit import Link
from core.db.database import Reader
from core.errors import Refused
from core.records import Record, now

SETTLED_AFTER = timedelta(minutes=1)
"""A checkpoint lies this far back, so that no transaction from before it is still open."""
PAGE = 5000


class Report(Record):
    chains: int
    entries: int
    fault: str | None = None


def verify(db: Reader, against: str | None = None) -> Report:
    """Check every chain, and with `against` that nothing which that checkpoint covers has gone."""
    chains = entries = 0
    for _, group in groupby(_links(db), lambda link: link.chain):
        links = list(group)
        chains, entries = chains + 1, entries + len(links)
        if fault := _fault(links):
            return Report(chains=chains, entries=entries, fault=fault)
    return Report(chains=chains, entries=entries, fault=_shortfall(db, against) if against else None)


def checkpoint(db: Reader, at: datetime | None = None) -> str:
    """`TIME-ENTRIES-DIGEST`, short enough to copy from a mail."""
    at = (at or now() - SETTLED_AFTER).replace(microsecond=0)
    sql = """SELECT DISTINCT ON (chain) chain, seq, hash FROM audit WHERE chain >= %s AND at <= %s
        ORDER BY chain, seq DESC LIMIT %s"""
    digest, entries, start = hashlib.sha256(), 0, audit.SHOP
    while heads := db.tuples(sql, [start, at, PAGE]):
        entries += sum(seq for _, seq, _ in heads)
        digest.update("".join(head for _, _, head in heads).encode())
        start = UUID(int=heads[-1][0].int + 1)
    return f"{int(at.timestamp())}-{entries}-{digest.hexdigest()[:32]}"


def _shortfall(db: Reader, expected: str) -> str | None:
    parts = re.fullmatch(r"([0-9]{10})-([0-9]{1,18})-[0-9a-f]{32}", expected := "".join(expected.split()).lower())
    if not parts:
        raise Refused("That is not a checkpoint. Copy it whole from a digest.")
    at, count = datetime.fromtimestamp(int(parts[1]), UTC), int(parts[2])
    found = checkpoint(db, at)
    if found == expected:
        return None
    missing = count - int(found.split("-")[1])
    what = f"{missing} of the {count} entries were cut off" if missing > 0 else "entries were rewritten"
    return f"Since the checkpoint of {at:%Y-%m-%d %H:%M} UTC, {what}."


def _links(db: Reader) -> Iterator[Link]:
    sql = f"SELECT {audit.COLUMNS} FROM audit WHERE (chain, seq) > (%s, %s) ORDER BY chain, seq LIMIT %s"
    chain, seq = audit.SHOP, -(2**62)
    while page := db.rows(Link, sql, [chain, seq, PAGE]):
        yield from page
        chain, seq = page[-1].chain, page[-1].seq


def _fault(links: Sequence[Link]) -> str | None:
    previous = ""
    for seq, link in enumerate(links, 1):
        entry = f"Entry {seq} of chain {link.chain}"
        if link.seq != seq or link.hash != audit.seal(previous, link):
            if any(other.hash == audit.seal(previous, other.but(seq=seq)) for other in links):
                return f"{entry} was reordered."
            return f"{entry} was {'altered' if link.seq == seq else 'removed'}."
        erased = link.salt is None and link.details is None
        if not erased and link.digest != audit.digest(link.salt or "", link.details or ""):
            return f"{entry} was altered."
        previous = link.hash
    return None
