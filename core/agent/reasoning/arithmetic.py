"""Which figures of a draft follow in one step from those that it may use. Whether the step is apt is for the critic.

Only like is combined with like, and one operand must stand in the draft or the customer's words. Otherwise nearly
any number would follow from a long source.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import product

from core.text import exact

MOST_OWN = 12
"""Of a customer who gives more figures than this, none is an operand."""
CENT = Decimal("0.01")
_LENGTHS = {
    "minute": ("minutes", 1),
    "hour": ("minutes", 60),
    "day": ("minutes", 24 * 60),
    "week": ("minutes", 7 * 24 * 60),
    "fortnight": ("minutes", 14 * 24 * 60),
    "month": ("months", 1),
    "year": ("months", 12),
}
"""A month is no fixed number of days, so there are two scales."""
_COUNT = r"(?:\d{1,4}(?:\.\d\d?)?|[a-z]{1,9})"
_PERIOD = re.compile(
    rf"\b((?:{_COUNT} ?(?:[-–]|to|or) ?)?(?:half )?{_COUNT})[ -](?:(?:more|extra|business|working|calendar) )?"
    rf"({'|'.join(_LENGTHS)})s?\b",
    re.I,
)
_PERCENT = re.compile(r"(?<![\d.,])\d{1,3}(?:[.,]\d\d?)? ?(?:%|per ?cent)")
_CLOCK = re.compile(r"\b(\d\d?)(?:[:.]\d\d)? ?p\.?m\b|\b(1[3-9]|2[0-3]):\d\d\b", re.I)

_Period = tuple[str, Decimal]


def sums(draft: str, known: str, asked: str) -> set[Decimal]:
    """The draft's sums of money that are a total, a difference, a multiple or a percentage."""
    theirs = exact.numbers(asked)
    asked, theirs = (asked, theirs) if len(theirs) <= MOST_OWN else ("", set())
    money, written = exact.sums(known) | exact.sums(asked), exact.sums(draft)
    shown = money & (written | theirs)
    rates = exact.figures("; ".join(_PERCENT.findall(known)))
    counts = (exact.numbers(draft) & exact.numbers(known)) - written - rates
    found = {result for a, b in product(shown, money) if a != b for result in (a + b, abs(a - b))}
    found |= {price * n for price, n in (*product(shown, counts), *product(money, theirs - money))}
    for price, rate in product(shown, rates):
        part = price * rate / 100
        found |= {part, price - part, price + part}
    return {each for each in written if any(abs(each - result) < CENT for result in found)}


def times(draft: str, known: str, asked: str) -> set[Decimal]:
    """The draft's periods that are in another unit, added up or what is left, and its hours on the other clock."""
    written, theirs = list(_periods(draft)), {length for _, length in _periods(asked)}
    given = {length for _, length in _periods(known)} | theirs
    shown = given & ({length for _, length in written} | theirs)
    pairs = [(scale, a, b) for (scale, a), (other, b) in product(shown, given) if scale == other and a != b]
    found = given | {(scale, result) for scale, a, b in pairs for result in (a + b, abs(a - b))}
    hours = {hour for _, hour in _afternoon(f"{known}\n{asked}")}
    return {figure for figure, length in written if length in found} | {
        figure for figure, hour in _afternoon(draft) if hour in hours
    }


def _periods(text: str) -> Iterator[tuple[Decimal, _Period]]:
    """Each count as it is written, and the length that it stands for."""
    for said, unit in _PERIOD.findall(text.lower()):
        scale, size = _LENGTHS[unit]
        unspelt = {"a": "1", "an": "1", "first": "1", "half a": "0.5", "half an": "0.5"}.get(said, said)
        for count in exact.numbers(unspelt):
            yield count, (scale, count * size)


def _afternoon(text: str) -> Iterator[tuple[Decimal, int]]:
    for hour in map(int, map("".join, _CLOCK.findall(text))):
        yield Decimal(hour), hour % 12
