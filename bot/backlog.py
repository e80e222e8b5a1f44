"""How far behind the workers are."""

from datetime import timedelta

from core.db.database import Reader
from core.records import Record


class Backlog(Record):
    kind: str
    due: int
    lag: timedelta
    """How long the oldest due job has waited."""
    dead: int


def by_kind(db: Reader) -> list[Backlog]:
    due = "FILTER (WHERE NOT dead AND run_at <= now())"
    return db.rows(
        Backlog,
        f"""SELECT kind, count(*) {due} AS due, now() - coalesce(min(run_at) {due}, now()) AS lag,
        count(*) FILTER (WHERE dead) AS dead FROM jobs GROUP BY kind ORDER BY kind""",
    )
