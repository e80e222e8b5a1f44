"""The links, dates, amounts, periods and numbers in a text, in one form whatever the language."""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from core.text import words
from core.text.words import LANGUAGES

LINK, DAY, YEAR, WEEKDAY, NUMBER = "link", "date", "year", "weekday", "number"

FREE = "free of charge"

_LINK = re.compile(
    r"(?:\b[a-z]{2,12}://|\bwww\.|\b(?:mailto|tel|javascript):)[^\s<>\"]*[^\s<>\".,;:!?)\]]"
    r"|(?<![\w.+-])(?:[\w.+-]{1,64}@)?(?:[\w-]{1,63}\.){1,6}[a-z]{2,24}\b(?:[/?#][^\s<>\"]*[^\s<>\".,;:!?)\]])?"
)
_DIGITS = r"\d{1,3}(?:[,. ]\d{3})+(?:[.,]\d{1,2})?(?!\d)|\d+(?:[.,]\d{1,2})?(?!\d)"


class Figure(NamedTuple):
    unit: str
    """One of this module's names, a currency's sign, or a period such as `days`."""
    value: str

    def __str__(self) -> str:
        return f"{self.value} ({self.unit})"


class Read(NamedTuple):
    figures: frozenset[Figure]
    rest: str
    """The text without them."""


@lru_cache(4096)
def read(text: str, language: str = "en") -> Read:
    """`text` is plain. The language only says whether 3/4 is in March."""
    found: set[Figure] = set()

    def take(figures: Callable[[re.Match[str], str], Iterator[Figure]]) -> Callable[[re.Match[str]], str]:
        def blank(match: re.Match[str]) -> str:
            found.update(figures(match, language))
            return " "

        return blank

    for pattern, figures in _readers():
        text = pattern.sub(take(figures), text)
    return Read(frozenset(found), text)


def amount(value: Decimal, currency: str) -> Figure:
    """A currency with no sign in the guard's list is read as a bare number."""
    return Figure(_kind("currencies", currency.lower()) or NUMBER, _decimal(value))


def is_money(figure: Figure) -> bool:
    return figure.unit == FREE or figure.unit in words.signals("guard")["currencies"]


def of_day(day: date) -> set[Figure]:
    return {Figure(DAY, f"{day:%m-%d}"), Figure(YEAR, str(day.year)), Figure(WEEKDAY, str(day.weekday()))}


def days_meant(text: str, today: date) -> set[Figure]:
    """The dates that "today", "tomorrow" and "yesterday" stand for."""
    away = (days for days, said in words.signals("guard")["days_away"].items() if re.search(rf"\b(?:{said})\b", text))
    return {Figure(DAY, f"{today + timedelta(days=days):%m-%d}") for days in away}


@cache
def _readers() -> list[tuple[re.Pattern[str], Callable[[re.Match[str], str], Iterator[Figure]]]]:
    signals = words.signals("guard")
    month, number = "|".join(_months()), rf"(?:{_DIGITS}|(?:(?:{'|'.join(_numbers())})\b[ -]?){{1,3}})"
    day, year = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er|\.)?", r"(?:,? (?:de )?(?P<year>20\d\d)\b)?"
    sign, unit = ("|".join(signals[name].values()) for name in ("currencies", "units"))
    between = r" ?(?:-|–|to|and|or|a|y|et|bis) ?"
    patterns = [
        (r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b", _date),
        (r"\b(?P<first>\d{1,2})(?:/|\.(?=\d+\.\d))(?P<second>\d{1,2})[/.](?P<year>\d{4}|\d\d)\b", _date),
        (rf"\b{day} (?:de |of )?(?P<month>{month})\b{year}", _date),
        (rf"\b(?P<month>{month})\.? (?:the )?{day}(?!\w){year}", _date),
        (rf"\b(?:{'|'.join(_weekdays())})(?=s?\b)s?", _weekday),
        (rf"(?<![a-z\d])(?<!\d )(?P<unit>{sign}) ?(?P<last>{_DIGITS})", _measure),
        (rf"(?<!\w)(?P<unit>[$€£¥₹])(?P<last>{_DIGITS})", _measure),
        (rf"\b(?:(?P<first>{number}){between})?(?P<last>{number})[ -]?(?P<unit>{sign}|{unit})(?![a-z\d])", _measure),
        (words.pattern("guard.free").pattern, _free),
        (rf"\b(?:{'|'.join(line.split()[1] for line in words.lines(signals['numbers'])[1:])})\b", _spelled),
        (r"\b\d+[.,]\d{1,2}\b|[^\W_]*\d[^\W_]*", _number),
    ]
    return [(_LINK, _link), *((re.compile(pattern), reader) for pattern, reader in patterns)]


def _link(match: re.Match[str], language: str) -> Iterator[Figure]:
    yield Figure(LINK, re.sub(r"^(?:https://|mailto:)", "", match[0]).rstrip("/"))


def _date(match: re.Match[str], language: str) -> Iterator[Figure]:
    parts = match.groupdict()
    if "first" in parts:
        month_first = int(parts["second"]) > 12 or (language == "en" and int(parts["first"]) <= 12)
        month, day = (parts["first"], parts["second"])[:: 1 if month_first else -1]
    else:
        month, day = _months().get(parts["month"], parts["month"]), parts["day"]
    yield Figure(DAY, f"{int(month):02}-{int(day):02}")
    if parts["year"]:
        yield Figure(YEAR, parts["year"].rjust(4, "#").replace("##", "20"))


def _weekday(match: re.Match[str], language: str) -> Iterator[Figure]:
    yield Figure(WEEKDAY, str(_weekdays().get(match[0], _weekdays().get(match[0][:-1]))))


def _measure(match: re.Match[str], language: str) -> Iterator[Figure]:
    unit = _kind("currencies", match["unit"]) or _kind("units", match["unit"])
    assert unit
    for number in filter(None, (match.groupdict().get("first"), match["last"])):
        yield Figure(unit, _value(number))


def _free(match: re.Match[str], language: str) -> Iterator[Figure]:
    yield Figure(FREE, "0")


def _spelled(match: re.Match[str], language: str) -> Iterator[Figure]:
    yield Figure(NUMBER, _value(match[0]))


def _number(match: re.Match[str], language: str) -> Iterator[Figure]:
    yield Figure(NUMBER, match[0] if match[0].isalnum() else _value(match[0]))


def _value(number: str) -> str:
    if not number[0].isdigit():
        total = 0
        for part in (_numbers()[word] for word in words.split(number)):
            total = (total or 1) * part if part >= 100 else part if total < 20 else total + part  # "a five-year"
        return str(total)
    whole, cents = re.fullmatch(r"(.*?)(?:[.,](\d{1,2}))?", number).groups()  # type: ignore[union-attr]
    return _decimal(Decimal(f"{re.sub(r'[,. ]', '', whole)}.{cents or 0}"))


def _decimal(value: Decimal) -> str:
    return f"{value.normalize():f}"


@cache
def _kind(group: str, said: str) -> str | None:
    kinds: dict[str, str] = words.signals("guard")[group]
    return next((kind for kind, pattern in kinds.items() if re.fullmatch(pattern, said)), None)


@cache
def _numbers() -> dict[str, int]:
    lines = map(str.split, words.lines(words.signals("guard")["numbers"]))
    return {word: int(value) for value, *spelled in lines for word in spelled}


@cache
def _months() -> dict[str, int]:
    names = [get_month_names("wide", locale=language) for language in LANGUAGES]
    names.append(get_month_names("abbreviated", locale="en"))
    return {words.fold(name): number for each in names for number, name in each.items()} | {"sept": 9}


@cache
def _weekdays() -> dict[str, int]:
    names = (get_day_names("wide", locale=language) for language in LANGUAGES)
    return {words.fold(name): number for each in names for number, name in each.items()}
