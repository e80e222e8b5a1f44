"""Reading the audit log as a person does: filtered, in words, and as a spreadsheet."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import datetime
from uuid import UUID

import orjson

from core import audit
from core.audit import Link
from core.db.database import Reader

PAGE = 5000
HEADINGS = ("seq", "at", "event", "actor", "details", "hash")


@dataclass(frozen=True)
class Filter:
    chain: UUID
    event: str = ""
    words: str = ""
    """Found in the actor or the details."""
    start: datetime | None = None
    end: datetime | None = None


def entries(db: Reader, which: Filter, limit: int, offset: int = 0, before: int = 2**62) -> list[Link]:
    """Newest first."""
    sql = f"""SELECT {audit.COLUMNS} FROM audit WHERE chain = %(chain)s AND seq < %(before)s
        AND (%(event)s::text = '' OR event = %(event)s)
        AND strpos(lower(actor || ' ' || coalesce(details, '')), lower(%(words)s::text)) > 0
        AND at >= coalesce(%(start)s::timestamptz, at) AND (%(end)s::timestamptz IS NULL OR at < %(end)s)
        ORDER BY seq DESC LIMIT %(limit)s OFFSET %(offset)s"""
    return db.rows(Link, sql, asdict(which) | {"limit": limit, "offset": offset, "before": before})


def events(db: Reader, chain: UUID) -> list[str]:
    return [event for (event,) in db.tuples("SELECT DISTINCT event FROM audit WHERE chain = %s ORDER BY 1", [chain])]


def rows(db: Reader, which: Filter) -> Iterator[tuple[str, ...]]:
    before = 2**62
    while page := entries(db, which, PAGE, before=before):
        for link in page:
            yield str(link.seq), link.at.isoformat(), link.event, link.actor, link.details or "", link.hash
        before = page[-1].seq


def facts(link: Link) -> dict[str, str]:
    """An entry's details by name. Empty once they are erased."""
    try:
        details = orjson.loads(link.details or "null")
    except orjson.JSONDecodeError:  # an entry that was tampered with is still shown
        details = link.details
    named = details if isinstance(details, dict) else {"details": details} if details else {}
    return {name.replace("_", " "): _in_words(value) for name, value in named.items()}


def _in_words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case dict() if value:
            return ", ".join(f"{name.replace('_', ' ')} {_in_words(each)}" for name, each in value.items())
        case list() if value:
            return ", ".join(map(_in_words, value))
        case None | dict() | list():
            return "none"
    return str(value)
