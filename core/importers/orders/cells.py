"""Amounts, dates and ids as people and spreadsheets write them. What could mean two things is an error."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from typing import TypeVar

from babel.dates import get_month_names

from core.text.words import LANGUAGES

T = TypeVar("T")
SIGN = r"(?:[A-Z]{0,3}[$€£¥₹]|[A-Z]{3}|kr\.?|zł)"
_AMOUNT = re.compile(rf"\+?{SIGN}?\s*([\d.,'’ ]*\d[.,]?)\s*{SIGN}?")
_WITH_MARK = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}(?:[{group}'’ ]\d{{2,3}})*[{group}'’ ]\d{{3}})(?:[{mark}](\d*))?")
    for mark, group in ((".", ","), (",", "."))
}
_EXPONENT = re.compile(r"\d\.\d{1,16}[eE][+-]\d\d")
_CLOCK = r"(?:(?:T|,? (?:at )?)(\d{1,2})(:\d\d(?::\d\d(?:\.\d+)?)?) ?([AP]M)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?"
_DATE = re.compile(rf"(?:[^\W\d]+day, |\w{{3}}, )?(\w+)([-/., ]+)(\w+)[-/., ]+(\d+){_CLOCK}", re.IGNORECASE)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d(?: ?[Z+-][\d:]*)?)?")
_SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
_SERIAL_ZERO = datetime.fromisoformat("1899-12-30")


def text(cell: str) -> str:
    """Without what is put around a value to keep a spreadsheet from changing it."""
    cell = " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell.removeprefix("'")


def unsigned(cell: str) -> str:
    """An amount without the minus or the brackets that mark it as going out."""
    return re.sub("[-−()]", "", cell).strip() if re.fullmatch(r"[^\d]*[\d.,'’ ]+[^\d]*", cell) else cell


def identifier(cell: str) -> str:
    if cell.removeprefix("#").isalnum():
        return cell
    if re.fullmatch(r"\d(?:[.,]\d+)?E\+\d+|\d{1,3}(?:[,. ]\d{3})+", cell, re.IGNORECASE):
        raise ValueError("was turned into a number by a spreadsheet. Format the column as text and export again")
    return re.sub(r"^(\d+)[.,]00?$", r"\1", cell)


@dataclass
class Style:
    """How one file writes numbers and dates. Its clear cells, or the user, settle those that are not."""

    decimal_marks: set[str] = field(default_factory=set)
    date_orders: set[str] = field(default_factory=set)

    def learn_amount(self, cell: str) -> None:
        if len(readings := _amounts(cell)) == 1:
            self.decimal_marks.update(readings)

    def learn_date(self, cell: str) -> None:
        if cell[4:5] != "-" and len(readings := _dates(cell)) == 1:
            self.date_orders.update(readings.keys() & {"dmy", "mdy"})

    def amount(self, cell: str) -> Decimal:
        unclear = "could have decimals or thousands. Give --decimal point or --decimal comma"
        return _choose(_amounts(cell), self.decimal_marks, "an amount of zero or more, such as 1200.50", unclear)

    def date(self, cell: str) -> datetime:
        unclear = "could be day first or month first. Give --dates dmy or --dates mdy"
        return _choose(_dates(cell), self.date_orders, "a date, such as 2026-03-14", unclear)


def _choose(readings: dict[str, T], styles: set[str], expected: str, unclear: str) -> T:
    if not readings:
        raise ValueError(f"is not {expected}")
    first, *others = readings.values()
    if not others or others == [first]:
        return first
    if len(styles) != 1:
        raise ValueError(unclear)
    return readings[next(iter(styles))]


@lru_cache(4096)
def _amounts(cell: str) -> dict[str, Decimal]:
    """What it is worth, by which mark is taken for the decimal one."""
    if _EXPONENT.fullmatch(cell):  # unless its digits reach the cents, a spreadsheet has rounded it
        amount = Decimal(cell)
        return dict.fromkeys(_WITH_MARK, amount) if int(amount.as_tuple().exponent) <= -2 else {}
    digits = _AMOUNT.fullmatch(cell) if len(cell) <= 24 else None
    matches = {mark: form.fullmatch(digits[1].strip()) for mark, form in _WITH_MARK.items()} if digits else {}
    return {
        mark: Decimal((re.sub(r"\D", "", match[1]) or "0") + (f".{match[2]}" if match[2] else ""))
        for mark, match in matches.items()
        if match
    }


def _dates(cell: str) -> dict[str, datetime]:
    """When it is, by the order in which its parts are read."""
    if _ISO.fullmatch(cell):  # what programs write, and so nearly all of a large file
        with suppress(ValueError):
            return {"ymd": datetime.fromisoformat(cell[:19] + cell[19:].lstrip())}
    if _SERIAL.fullmatch(cell):
        return {"serial": _SERIAL_ZERO + timedelta(seconds=round(float(cell.replace(",", ".")) * 86400))}
    match = _DATE.fullmatch(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", cell))
    if match is None or len(cell) > 60:
        return {}
    first, separator, second, third, hour, minutes, half, offset = match.groups("")
    hours = int(hour or 0) % 12 + 12 * (half.upper() == "PM") if half else int(hour or 0)
    clock = f"T{hours:02}{minutes or ':00'}{'Z' if offset.isalpha() else offset}"
    readings = {}
    for order, (year, month, day) in _orders(first, separator, second, third).items():
        try:
            year = f"20{year}" if len(year) == 2 else year
            number = _months().get(month.lower()) or int(month)
            readings[order] = datetime.fromisoformat(f"{year}-{number:02}-{int(day.rstrip('stndrh')):02}{clock}")
        except ValueError:
            continue
    return readings


def _orders(first: str, separator: str, second: str, third: str) -> dict[str, tuple[str, str, str]]:
    if first.isdigit() and len(first) == 4:
        return {"ymd": (first, second, third)}
    if first.isalpha() or second.isalpha():
        return {"named": (third, first, second) if first.isalpha() else (third, second, first)}
    day_first = {"dmy": (third, second, first)}
    return day_first if "." in separator else day_first | {"mdy": (third, first, second)}


@cache
def _months() -> dict[str, int]:
    names = (get_month_names(width, locale=language) for language in LANGUAGES for width in ("wide", "abbreviated"))
    return {name.lower().rstrip("."): number for months in names for number, name in months.items()}
