"""Splits a typed address into a shop's fields. A parcel depends on it, so whatever is in doubt goes to a person."""

import re

from babel import Locale

from core.records import Record
from core.text.words import LANGUAGES

UNCLEAR = "The new address is abroad, or could not be split into the shop's fields with certainty."

_CITY = r"(?P<city>[^\d,]+?)"
_LAST_LINE = {
    "US": rf"{_CITY},? (?P<region>[A-Z]{{2}}),? (?P<postcode>\d{{5}}(?:-\d{{4}})?)",
    "CA": rf"{_CITY},? (?P<region>[A-Z]{{2}}),? (?P<postcode>[A-Z]\d[A-Z] ?\d[A-Z]\d)",
    "AU": rf"{_CITY},? (?P<region>ACT|NSW|NT|QLD|SA|TAS|VIC|WA),? (?P<postcode>\d{{4}})",
    "GB": rf"{_CITY},? (?P<postcode>[A-Z]{{1,2}}\d[A-Z\d]? ?\d[A-Z]{{2}})",
    "NL": rf"(?P<postcode>\d{{4}} ?[A-Z]{{2}}) {_CITY}",
    **dict.fromkeys(("DE", "FR"), rf"(?P<postcode>\d{{5}}) {_CITY}"),
    **dict.fromkeys(("AT", "BE", "CH", "DK", "NO"), rf"(?P<postcode>\d{{4}}) {_CITY}"),
}
_SHORT_NAMES = {"US": ("us", "usa"), "GB": ("uk", "england", "scotland", "wales")}
_STREET = r"(?P<street>(?=[^,]*\d)(?=[^,]*[^\W\d])[^,]+)(?:, (?P<unit>(?=[^,]*\d)[^,]+))?"


class Postal(Record):
    street: str
    unit: str = ""
    city: str
    region: str = ""
    postcode: str


def split(text: str, country: str) -> Postal | None:
    """An address in the country that the order already goes to. Another would change its tax and shipping."""
    parts = [" ".join(part.split()) for part in re.split(r"[,\n]", text.strip(" .")) if part.strip()]
    if country not in _LAST_LINE or not parts or len(text) > 300:
        return None
    names = [Locale(language).territories[country].lower() for language in LANGUAGES]
    if parts[-1].lower() in (*names, *_SHORT_NAMES.get(country, ())):
        parts.pop()
    match = re.fullmatch(f"{_STREET}, {_LAST_LINE[country]}", ", ".join(parts), re.IGNORECASE)
    if match is None:
        return None
    postal = Postal(**match.groupdict(""))
    return postal.but(region=postal.region.upper(), postcode=postal.postcode.upper())


def joined(*parts: str | None) -> str | None:
    return ", ".join(part for part in parts if part) or None
