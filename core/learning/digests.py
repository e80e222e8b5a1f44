"""The daily digest: yesterday's figures, what waits for a person, and the drafts most worth a look."""

from datetime import date, datetime, time, timedelta
from uuid import UUID, uuid4
from zoneinfo import ZoneInfo

from core import health, policy
from core.db.database import Reader, Tx, as_json
from core.health import Health
from core.learning import drafts, figures, reviews
from core.learning.accuracy import Accuracy
from core.learning.drafts import Draft
from core.learning.figures import Figures, Volume
from core.records import Record, now

MAX_DRAFTS = 5


class Backlog(Record):
    count: int
    oldest: datetime | None


class Digest(Record):
    """It holds figures and ids, and no customer's words."""

    id: UUID
    day: date
    """The day that it reports on. After downtime, `figures` start on the first day that no digest has covered."""
    made_at: datetime
    shop_name: str
    time_zone: str
    figures: Figures
    week: Volume
    """The seven days up to `day`."""
    week_before: Volume
    week_accuracy: Accuracy = Accuracy()
    to_review: int = 0
    """Sampled replies that wait for a lead."""
    draft_ids: tuple[UUID, ...]
    open_drafts: int
    overdue_promises: Backlog
    """`oldest` is when the first was due."""
    overdue_approvals: Backlog
    """Approvals and tasks that have waited longer than the policy's `chase_after_minutes`."""
    waiting_cases: Backlog
    alerts: int
    channels: tuple[Health, ...]
    """Without the error's text, which may name a customer."""
    checkpoint: str
    """Of the audit chains, for `throughline audit verify`."""


def get(db: Reader, digest_id: UUID | str) -> Digest | None:
    stored = db.value("SELECT digest FROM digests WHERE id = %s", [digest_id])
    return Digest.model_validate(stored) if stored else None


def drafts_of(db: Reader, digest: Digest) -> list[Draft]:
    """Its drafts as they stand now, which may be decided."""
    return [draft for draft_id in digest.draft_ids if (draft := drafts.get(db, draft_id))]


def due(db: Reader, at: time) -> date | None:
    """The day to report on, if its digest's time has come in the shop's time zone and none has been made."""
    local = now().astimezone(ZoneInfo(policy.current(db).time_zone))
    day = local.date() - timedelta(1 if local.time() >= at else 2)
    last = _last_day(db)
    if last:
        return day if day > last else None
    # The first digest waits for a finished day with something in it.
    end = datetime.combine(day + timedelta(1), time(), local.tzinfo)
    return day if db.value("SELECT 1 FROM cases WHERE channel <> 'import' AND opened_at < %s LIMIT 1", [end]) else None


def compose(db: Reader, day: date, checkpoint: str) -> Digest:
    rules, at, last = policy.current(db), now(), _last_day(db)

    def week(end: date) -> Volume:
        return Volume.model_validate(figures.period(db, end - timedelta(6), end), from_attributes=True)

    def backlog(since: str, rows: str, *params: object) -> Backlog:
        ((count, oldest),) = db.tuples(f"SELECT count(*), min({since}) FROM {rows}", params)
        return Backlog(count=count, oldest=oldest)

    return Digest(
        id=uuid4(),
        day=day,
        made_at=at,
        shop_name=rules.shop_name,
        time_zone=rules.time_zone,
        figures=figures.period(db, min(day, last + timedelta(1)) if last else day, day),
        week=week(day),
        week_before=week(day - timedelta(7)),
        week_accuracy=figures.period(db, day - timedelta(6), day).accuracy,
        to_review=len(reviews.waiting(db)),
        draft_ids=tuple(draft.id for draft in drafts.ranked(db, MAX_DRAFTS, shown=0)),
        open_drafts=drafts.count(db),
        overdue_promises=backlog("due_at", "promises WHERE state = 'open' AND due_at < %s", at),
        overdue_approvals=backlog(
            "created_at",
            """actions WHERE state IN ('proposed', 'approved', 'unknown') AND (state = 'proposed' OR manual)
            AND created_at < %s""",
            at - timedelta(minutes=rules.chase_after_minutes),
        ),
        waiting_cases=backlog("escalated_at", "cases WHERE state = 'waiting'"),
        alerts=db.value("SELECT count(*) FROM alerts WHERE cleared_at IS NULL"),
        channels=tuple(channel.but(error=None) for channel in health.channels(db)),
        checkpoint=checkpoint,
    )


def add(tx: Tx, digest: Digest) -> bool:
    """True for the one caller that stores this day's digest."""
    sql = "INSERT INTO digests (id, day, digest) VALUES (%s, %s, %s) ON CONFLICT (day) DO NOTHING RETURNING id"
    return tx.value(sql, [digest.id, digest.day, as_json(digest)]) is not None


def _last_day(db: Reader) -> date | None:
    last: date | None = db.value("SELECT max(day) FROM digests")
    return last
