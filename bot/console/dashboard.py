"""The figures of a period, and whether the channels are working."""

from starlette.responses import Response

from bot.console import charts
from bot.console.context import PageContext, Pages
from core import health
from core.learning import figures

pages = Pages()
PERIODS = {"1": "Today", "7": "7 days", "30": "30 days", "90": "90 days"}
ENDINGS = ("confirmed", "assumed", "disputed", "by_staff", "open")


@pages.get("/dashboard")
def show(visit: PageContext) -> Response:
    asked = visit.query.get("days", "")
    days = asked if asked in PERIODS else "30"
    period = figures.recent(visit.db, int(days))
    channels = sorted(period.by_channel)
    return visit.show(
        "dashboard",
        periods=PERIODS,
        days=days,
        f=period,
        volume=charts.stacked({day.day: day.by_channel for day in period.days}, channels),
        endings=charts.shares({name: getattr(period, name) for name in ENDINGS}),
        health=health.channels(visit.db),
    )
