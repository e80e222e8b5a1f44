"""Who has a case open just now, so that two people do not answer it at once."""

from datetime import datetime, timedelta
from uuid import UUID

from core.db.database import Reader, Tx
from core.records import Record, columns, now
from core.team import Person

LINGERS = timedelta(seconds=15)


class Viewer(Record):
    person: str
    case_id: UUID
    name: str
    is_typing: bool
    at: datetime


def note(tx: Tx, case_id: UUID, person: Person, is_typing: bool) -> None:
    """A person looks at one case at a time."""
    tx.run("DELETE FROM viewers WHERE person = %s", [person.id])
    viewer = Viewer(person=person.id, case_id=case_id, name=person.name, is_typing=is_typing, at=now())
    tx.insert("viewers", viewer, "ON CONFLICT (person, case_id) DO NOTHING")


def besides(db: Reader, person: Person) -> list[Viewer]:
    sql = f"SELECT {columns(Viewer)} FROM viewers WHERE person <> %s AND at > %s ORDER BY name"
    return db.rows(Viewer, sql, [person.id, now() - LINGERS])
