"""The figures of a period, for the digest, Slack and the console.

A ticket is a case, counted on the day on which it opened in the shop's time zone. Imported history is not counted.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from datetime import date, timedelta
from decimal import Decimal
from itertools import accumulate
from zoneinfo import ZoneInfo

from core import money, policy
from core.db.database import Reader
from core.errors import Refused
from core.learning import reviews, tallies
from core.learning.accuracy import Accuracy
from core.learning.scores import DIMENSIONS
from core.learning.tallies import MILLION, Tally
from core.records import Record

LONGEST = timedelta(days=3660)
ENDINGS = ("confirmed", "assumed", "abandoned", "disputed", "by_staff", "open")


class Volume(Record):
    """Tickets, by how they stand now. The six endings add up to `tickets`."""

    tickets: int
    confirmed: int
    """The agent resolved it alone, and the customer said so."""
    assumed: int
    """The agent answered or acted alone, and the customer went quiet."""
    abandoned: int = 0
    """The customer went quiet after a question, a suggestion or a hand-over that nobody answered."""
    disputed: int
    """The agent had it alone, and the customer rated it 1 or 2."""
    by_staff: int
    open: int
    with_agent: int
    """Of the open ones, those that the agent has answered alone. Quiet for `idle_hours`, they are assumed."""
    escalated: int
    """Went to a person, whether resolved since or not."""

    def share(self, count: int) -> float | None:
        """Over all tickets, from 0 to 1."""
        return count / self.tickets if self.tickets else None


class Day(Volume):
    day: date
    by_channel: dict[str, int]


class Spread(Record):
    """Times in seconds. None without tickets."""

    tickets: int
    median: float | None
    p90: float | None


class Times(Record):
    new: Spread
    repeat: Spread
    """The customer had raised the order before."""


class Refunds(Record):
    """Money paid back in the period, for cancellations too."""

    currency: str
    count: int
    amount: Decimal
    automatic: Decimal
    """The part of `amount` that no person approved."""


class Figures(Volume):
    """Every breakdown has its largest count first."""

    first: date
    last: date
    days: tuple[Day, ...]
    by_channel: dict[str, int]
    by_topic: dict[str, int]
    by_category: dict[str, int]
    reasons: dict[str, int]
    """Why tickets were escalated: keys of `assess.REASONS`, or `claimed` when a person took one unasked."""
    repeats: int
    first_reply: Times
    """From the customer's first message, as are the other times."""
    staff_reply: Times
    resolution: Times
    """To a person's Resolve, or to the last word of a ticket that the agent closed."""
    refunds: tuple[Refunds, ...]
    ratings: dict[int, int]
    """How many gave 1, 2, 3, 4 and 5."""
    rating: float | None
    turns: int
    outcomes: dict[str, int]
    scores: dict[str, float]
    """The mean of each of the five, from 0 to 1, over the `graded` replies. Empty if there are none."""
    graded: int = 0
    """Replies that a model has read. Signals alone check none of the five."""
    accuracy: Accuracy = Accuracy()
    """Of the sampled replies that a lead has reviewed."""
    judged_by: dict[str, int]
    low_scores: int
    flags: int
    paths: dict[str, int]
    """Turns by `local`, `model`, `cache` and `fallback`."""
    model_calls: int
    model_tokens: int
    model_cost: Decimal
    """Of turns, in US dollars."""
    memories: int
    """Messages of customers and staff that joined a customer's history."""
    recalled: int
    """Turns that used something from earlier."""
    patterns: int
    """Resolved tickets that were summed up and learned from."""
    articles: int
    """Drafts that were published."""


def recent(db: Reader, days: int = 1) -> Figures:
    """Today so far, and the `days - 1` days before it."""
    today = tallies.today(ZoneInfo(policy.current(db).time_zone))
    return period(db, today - timedelta(min(days - 1, LONGEST.days)), today)


def before(db: Reader, figures: Figures) -> Figures:
    """The period of the same length that ends where this one starts."""
    return period(db, figures.first - timedelta(len(figures.days)), figures.first - timedelta(1))


def period(db: Reader, first: date, last: date) -> Figures:
    """Both days are included."""
    if not timedelta() <= last - first <= LONGEST:
        raise Refused("A period ends after it starts, and lasts at most ten years.")
    zone = ZoneInfo(policy.current(db).time_zone)
    daily = tallies.of_days(db, zone, first, last)
    total: Tally = Counter()
    for tally in daily.values():
        total.update(tally)
    of, by_day = _kinds(total), {day: _kinds(tally) for day, tally in daily.items()}
    graded, ratings = of["count"]["graded"], {stars: of["rating"][str(stars)] for stars in range(1, 6)}
    return Figures(
        **_volume(of),
        first=first,
        last=last,
        days=tuple(Day(**_volume(kinds), day=day, by_channel=kinds["channel"]) for day, kinds in by_day.items()),
        by_channel=dict(of["channel"].most_common()),
        by_topic=dict(of["topic"].most_common()),
        by_category=dict(of["category"].most_common()),
        reasons=dict(of["reason"].most_common()),
        repeats=of["issue"]["repeat"],
        first_reply=_times(of, "first_reply"),
        staff_reply=_times(of, "staff_reply"),
        resolution=_times(of, "resolution"),
        refunds=tuple(_refunds(of, currency) for currency, _ in of["refunds"].most_common()),
        ratings=ratings,
        rating=sum(stars * n for stars, n in ratings.items()) / of["rating"].total() if of["rating"] else None,
        turns=of["outcome"].total(),
        outcomes=dict(of["outcome"].most_common()),
        scores={name: of["grade"][name] / MILLION / graded for name in DIMENSIONS if graded},
        graded=graded,
        accuracy=reviews.accuracy(db, tallies.during(zone, first, last)),
        judged_by=dict(of["judge"].most_common()),
        low_scores=of["count"]["low"],
        flags=of["count"]["flags"],
        paths=dict(of["path"].most_common()),
        model_calls=of["model"]["calls"],
        model_tokens=of["model"]["tokens"],
        model_cost=Decimal(of["model"]["cost"]) / MILLION,
        memories=of["count"]["memories"],
        recalled=of["count"]["recalled"],
        patterns=of["count"]["patterns"],
        articles=of["count"]["articles"],
    )


def _kinds(tally: Tally) -> dict[str, Tally]:
    kinds: dict[str, Tally] = defaultdict(Counter)
    for key, count in tally.items():
        kind, _, name = key.partition(":")
        kinds[kind][name] = count
    return kinds


def _volume(of: dict[str, Tally]) -> dict[str, int]:
    endings = {name: of["ending"][name] for name in (*ENDINGS, "with_agent")}
    endings["open"] += endings["with_agent"]
    return endings | {"tickets": of["ending"].total(), "escalated": of["reason"].total()}


def _times(of: dict[str, Tally], name: str) -> Times:
    return Times(new=_spread(of[f"{name}.new"]), repeat=_spread(of[f"{name}.repeat"]))


def _spread(buckets: Tally) -> Spread:
    ordered, tickets = sorted(buckets, key=int), buckets.total()
    up_to = list(accumulate(buckets[bucket] for bucket in ordered))

    def quantile(share: float) -> float | None:
        return round(tallies.seconds(ordered[bisect_left(up_to, share * tickets)]), 2) if tickets else None

    return Spread(tickets=tickets, median=quantile(0.5), p90=quantile(0.9))


def _refunds(of: dict[str, Tally], currency: str) -> Refunds:
    def amount(kind: str) -> Decimal:
        return money.rounded(Decimal(of[kind][currency]) / MILLION, currency)

    return Refunds(
        currency=currency, count=of["refunds"][currency], amount=amount("refunded"), automatic=amount("automatic")
    )
