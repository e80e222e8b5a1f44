"""The shop's rules. Each change is a new version, which every process reads on its next turn."""

import re
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from babel import Locale, UnknownLocaleError
from babel.numbers import is_currency
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from core import audit
from core.db.database import Reader, Tx
from core.records import Record, columns, now
from core.text.words import LANGUAGES

LARGEST = 100_000
"""No count of minutes, hours or days is larger, which keeps every date that is worked out from one in range."""
_CAUSES = {
    "extra_forbidden": "is not a field of the policy",
    "tuple_type": "should be a list, such as [one, two]",
    "model_type": "should hold fields, each as `name: value`",
}


class Invalid(Exception):
    """A value that the policy cannot have. The cause reads on from the field's name."""

    def __init__(self, field: tuple[str | int, ...], cause: str) -> None:
        super().__init__(f"{'.'.join(map(str, field))} {cause}")
        self.field, self.cause = field, cause


def _known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError) as error:
        raise ValueError("is not a time zone, such as Europe/Berlin") from error


def _known_locale(name: str) -> str:
    try:
        return str(Locale.parse(name.replace("-", "_")))
    except (UnknownLocaleError, ValueError) as error:
        raise ValueError("is not a locale, such as en_GB") from error


def _text(text: str) -> str:
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise ValueError("is empty")
    if "\0" in text:
        raise ValueError("holds a NUL character")
    return text


Phrase = Annotated[str, Field(max_length=200), AfterValidator(lambda text: " ".join(_text(text).split()))]
Phrases = Annotated[tuple[Phrase, ...], Field(max_length=200)]
Passage = Annotated[str, Field(max_length=1000), AfterValidator(_text)]
Clock = Annotated[time, BeforeValidator(lambda at: at.zfill(5) if isinstance(at, str) and ":" in at else at)]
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
    opens: Clock = time(9)
    closes: Clock = time(17)


class Policy(Record):
    shop_name: str = "Customer Support"
    tone: Literal["warm", "brief"] = "warm"
    time_zone: Annotated[str, AfterValidator(_known_zone)] = "UTC"
    locale: Annotated[str, AfterValidator(_known_locale)] | None = None
    """Such as `en_GB`: how dates and money are written to customers of that language."""
    hours: Hours | None = None
    """When the team is in. Outside them, a hand-over says so."""

    limits: dict[str, Limits] = {"USD": Limits()}  # noqa: RUF012
    customer_days: Days = 30
    """The period of a customer's limit."""
    return_days: Days = 30
    refund_days: Days = 30
    no_returns: Phrases = ()
    """Tags or types of the products that cannot come back unless they are faulty."""
    return_instructions: Passage | None = None
    """How to send goods back: a portal, an address or steps. Customers get it word for word."""
    lost_after_days: Days = 14
    contacts_before_hand_over: Annotated[int, Field(ge=1)] = 3
    trusted_systems: tuple[str, ...] = ()
    """The real shops on which a lead has turned autonomy on."""

    always_human: tuple[str, ...] = ()
    """Procedures that go straight to a person."""
    never_answer: Phrases = ()
    """Topics, in the lead's own words, on which the agent answers nothing."""
    guidance: Passage | None = None
    """A few lines for a language model on how to write. They change no rule."""
    harm_advice: Passage | None = None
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
        spoken = language if language in LANGUAGES else "en"
        return self.locale if self.locale and self.locale.partition("_")[0] == spoken else language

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


def revised(base: Policy, changes: dict[str, Any]) -> Policy:
    """The policy with a person's changes, which are held to more than a stored version is. Raises `Invalid`."""
    try:
        policy = Policy.model_validate(base.model_dump() | changes, extra="forbid")
    except ValidationError as error:
        first = error.errors()[0]
        cause = _CAUSES.get(first["type"]) or re.sub(r"^(Value error,|Input|String|Tuple) ", "", first["msg"])
        raise Invalid(first["loc"], cause) from None
    if not 0 < len(policy.shop_name) <= 80 or not policy.shop_name.isprintable():
        raise Invalid(("shop_name",), "must be one line of 1 to 80 characters")
    if (hours := policy.hours) and (
        not hours.days or hours.opens.tzinfo or hours.closes.tzinfo or hours.opens >= hours.closes
    ):
        raise Invalid(("hours",), "need at least one day, and must close later in the day than they open")
    if unknown := [code for code in policy.limits if not is_currency(code)]:
        raise Invalid(("limits", unknown[0]), "is not a currency code, such as EUR")
    if large := next((name for name, value in policy if isinstance(value, int) and value > LARGEST), None):
        raise Invalid((large,), f"can be at most {LARGEST:,}")
    return policy


def differences(before: Policy, after: Policy) -> dict[str, Any]:
    """The fields that changed, as JSON holds them."""
    return after.model_dump(mode="json", include={name for name, value in after if value != getattr(before, name)})


def rebased(base: Policy, edited: Policy, latest: Policy) -> dict[str, Any]:
    """The changes that make one person's edit of `base` on top of `latest`, which a colleague may have saved since."""
    merged = _merged(base.model_dump(), edited.model_dump(), latest.model_dump())
    return differences(latest, Policy.model_validate(merged))


def _merged(base: Any, mine: Any, theirs: Any) -> Any:
    """Field by field and entry by entry. Where both changed one value, mine holds."""
    if mine == base or theirs == base:
        return theirs if mine == base else mine
    if all(isinstance(each, dict) for each in (base, mine, theirs)):
        merged = {name: _merged(base.get(name), mine.get(name), theirs.get(name)) for name in theirs | mine}
        return {name: value for name, value in merged.items() if value is not None}
    if all(isinstance(each, tuple) for each in (base, mine, theirs)):
        kept = [entry for entry in theirs if entry in mine or entry not in base]
        return (*kept, *(entry for entry in mine if entry not in base and entry not in theirs))
    return mine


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
