"""The figures of a period against the one before, what to fix first, and the cases behind each figure."""

from datetime import datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from starlette.responses import Response

from bot.console import charts
from bot.console.context import Missing, PageContext, Pages
from core import health
from core.conversations import promises
from core.customers import directory
from core.db.database import Reader
from core.learning import drafts, drilldown, figures, reviews, tallies
from core.records import Record

pages = Pages()
PERIODS = {"1": "Today", "7": "7 days", "30": "30 days", "90": "90 days"}


class Listed(Record):
    id: UUID
    customer: str
    channel: str
    topic: str
    state: str
    is_spam: bool
    owner_name: str | None
    rating: int | None
    opened_at: datetime
    opening: str | None


@pages.get("/dashboard")
def show(visit: PageContext) -> Response:
    db, days = visit.db, _days(visit)
    period = figures.recent(db, int(days))
    return visit.show(
        "dashboard",
        periods=PERIODS,
        days=days,
        f=period,
        before=figures.before(db, period),
        volume=charts.stacked({day.day: day.by_channel for day in period.days}, sorted(period.by_channel)),
        endings=charts.shares({name: getattr(period, name) for name in figures.ENDINGS}),
        health=health.channels(db),
        drafts=drafts.ranked(db, 3, shown=0),
        overdue=len(promises.overdue(db, 1000)),
        to_review=len(reviews.waiting(db)),
    )


@pages.get("/dashboard/cases")
def behind(visit: PageContext) -> Response:
    figure, days, zone = visit.query.get("figure", "all"), _days(visit), ZoneInfo(visit.policy.time_zone)
    kind, _, name = figure.partition(":")
    if kind not in drilldown.KINDS:
        raise Missing
    today = tallies.today(zone)
    during = tallies.during(zone, today - timedelta(int(days) - 1), today)
    sheet = visit.sheet(
        lambda limit, offset: _listed(visit.db, drilldown.case_ids(visit.db, during, figure, limit, offset))
    )
    return visit.show("dashboard_cases", sheet=sheet, kind=kind, name=name, days=days, periods=PERIODS)


def _days(visit: PageContext) -> str:
    asked = visit.query.get("days", "")
    return asked if asked in PERIODS else "30"


def _listed(db: Reader, case_ids: list[UUID]) -> list[Listed]:
    sql = f"""SELECT id, channel, topic, state, owner_name, rating, opened_at,
        coalesce(reason, '') = 'spam' AS is_spam,
        {directory.label_sql("c.customer_id")} AS customer,
        (SELECT substr(text, 1, 200) FROM messages WHERE case_id = c.id AND role = 'customer' ORDER BY at LIMIT 1)
        AS opening FROM cases c WHERE id = ANY(%s)"""
    return sorted(db.rows(Listed, sql, [case_ids]), key=lambda case: case_ids.index(case.id))
