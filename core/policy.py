"""The shop's rules. Each change is a new version, which every process reads on its next turn."""

from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field

from core import audit
from core.db.database import Reader, Tx
from core.records import Record, columns, now


def _known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError) as error:
        raise ValueError("is not a time zone, such as Europe/Berlin") from error


Days = Annotated[int, Field(ge=0, le=3650)]
Limit = Annotated[Decimal, Field(ge=0, allow_inf_nan=False)]


class Limits(Record):
    """The most that the agent refunds by itself, in one currency."""

    order: Limit = Decimal(50)
    customer: Limit = Decimal(50)
    day: Limit = Decimal(500)


class Hours(Record):
    days: tuple[Annotated[int, Field(ge=0, le=6)], ...] = (0, 1, 2, 3, 4)
    """Monday is 0."""
    opens: time = time(9)
    closes: time = time(17)


class Policy(Record):
    shop_name: str = "Customer Support"
    tone: Literal["warm", "brief"] = "warm"
    time_zone: Annotated[str, AfterValidator(_known_zone)] = "UTC"
    locale: str | None = None
    """Such as `en_GB`: how dates and money are written to customers of that language."""
    hours: Hours | None = None
    """When the team is in. Outside them, a hand-over says so."""

    limits: dict[str, Limits] = {"USD": Limits()}  # noqa: RUF012
    customer_days: Days = 30
    """The period of a customer's limit."""
    return_days: Days = 30
    refund_days: Days = 30
    no_returns: tuple[str, ...] = ()
    """Tags or types of the products that cannot come back unless they are faulty."""
    lost_after_days: Days = 14
    contacts_before_hand_over: Annotated[int, Field(ge=1)] = 3
    trusted_systems: tuple[str, ...] = ()
    """The real shops on which a lead has turned autonomy on."""

    always_human: tuple[str, ...] = ()
    """Procedures that go straight to a person."""
    never_answer: tuple[str, ...] = ()
    """Topics, in the lead's own words, on which the agent answers nothing."""
    harm_advice: str | None = None
    """What someone who reports an injury is told, in place of the shipped advice."""
    paused: bool = False
    refunds_paused: bool = False
    draft_only: bool = False
    draft_procedures: tuple[str, ...] = ()

    reply_within_hours: Annotated[int, Field(ge=1)] = 24
    """What a hand-over promises, counted from when the team is next in."""
    chase_after_minutes: Annotated[int, Field(ge=1)] = 60
    lead_after_minutes: Annotated[int, Field(ge=1)] = 240
    idle_hours: Annotated[int, Field(ge=1)] = 24
    """After this long without a word, a case that the agent has is assumed resolved."""
    memory_characters: Annotated[int, Field(ge=200, le=50_000)] = 1800
    retention_days: Annotated[int, Field(ge=1)] | None = None

    def locale_for(self, language: str | None) -> str | None:
        """What to pass to `wording.say` for a customer who writes in this language."""
        return self.locale if self.locale and self.locale.partition("_")[0] == (language or "en") else language

    def is_open(self, moment: datetime) -> bool:
        local = moment.astimezone(ZoneInfo(self.time_zone))
        hours = self.hours
        return hours is None or (local.weekday() in hours.days and hours.opens <= local.time() < hours.closes)

    def next_opening(self, moment: datetime) -> datetime:
        if self.hours is None or self.is_open(moment):
            return moment
        days = (self.day_start(moment) + timedelta(days=ahead) for ahead in range(8))
        openings = (datetime.combine(day, self.hours.opens, day.tzinfo) for day in days)
        return next((at for at in openings if at > moment and at.weekday() in self.hours.days), moment)

    def day_start(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.time_zone)).replace(hour=0, minute=0, second=0, microsecond=0)


class Version(Record):
    version: int
    policy: Policy
    author: str
    at: datetime


CURRENT_SQL = "SELECT policy FROM policies ORDER BY version DESC LIMIT 1"


def current(db: Reader) -> Policy:
    return Policy.model_validate(db.value(CURRENT_SQL) or {})


def versions(db: Reader, limit: int = 50) -> list[Version]:
    return db.rows(Version, f"SELECT {columns(Version)} FROM policies ORDER BY version DESC LIMIT %s", [limit])


def change(tx: Tx, author: str, **changes: Any) -> Policy:
    """Store a new version with these fields changed. Raises ValidationError for a bad value."""
    latest = next(iter(versions(tx, 1)), None)
    before = latest.policy if latest else Policy()
    policy = Policy.model_validate(before.model_dump() | changes)
    if policy != before:
        version = latest.version + 1 if latest else 1
        tx.insert("policies", Version(version=version, policy=policy, author=author, at=now()))
        audit.append(tx, audit.SHOP, "policy.changed", author, {"version": version, **changes})
    return policy
