"""A gazetteer: the places that a text names, and what they lie in."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_global

from core.knowledge import keywords, vocabulary

_CONTINENTS = ("Europe", "Asia", "Africa")
_NO_COUNTRIES = {"EU", "EZ", "UN", "QO", "ZZ", "XA", "XB"}
_BEFORE_A_PLACE = {"to", "in", "from", "on"}


class Place(NamedTuple):
    within: tuple[str, ...]
    """Itself, then ever larger places that hold it. A country is its ISO code, and all else a name in lower case."""
    words: str

    @property
    def country(self) -> str | None:
        return next(filter(str.isupper, self.within), None)


@lru_cache(4096)
def named(text: str) -> tuple[Place, ...]:
    words = keywords.words(re.sub(r"\bUS\b(?! ?(?:\$|size|dollar|dress))", "USA", text))
    ambiguous = vocabulary.data("places")["ambiguous"].split(", ")
    return tuple(
        Place(within, " ".join(words[start:end]))
        for start, end, within in vocabulary.phrases(words, _gazetteer())
        if within and (words[start] not in ambiguous or _BEFORE_A_PLACE.intersection(words[start - 1 : start]))
    )


def names(place: Place) -> list[str]:
    """What a page may call it, or the places that hold it."""
    others, countries = vocabulary.data("places")["countries"], Locale("en").territories
    return [f"{countries.get(name, name)} {others.get(name, '').partition(',')[0]}" for name in place.within]


def speaks_of_elsewhere(text: str) -> bool:
    """Whether a text says what holds for the countries that it does not name."""
    return re.search(vocabulary.data("places")["elsewhere"], text, re.I) is not None


@cache
def _gazetteer() -> dict[tuple[str, ...], tuple[str, ...]]:
    data, zones = vocabulary.data("places"), get_global("zone_territories")
    countries = {code: name for code, name in Locale("en").territories.items() if code.isalpha()}
    chains = {code: [code] for code in countries.keys() - _NO_COUNTRIES}
    found: dict[str, list[str]] = {}
    for names, members in data["regions"].items():
        region = names.split(", ")[0]
        found |= dict.fromkeys(names.split(", "), [region, "europe"] if "DK" in members else [region])
        for code in members.split():
            chains[code].append(region)
    for zone, code in zones.items():
        area, _, city = zone.partition("/")
        if area in _CONTINENTS and code in chains and area.lower() not in chains[code]:
            chains[code].append(area.lower())
            found[area] = [area.lower()]
    for zone, code in zones.items():
        area, _, city = zone.replace("_", " ").lower().partition("/")
        peopled = area.title() in (*_CONTINENTS, "America", "Australia") or code == "NZ"
        if peopled and code in chains and city and "/" not in city:
            found[city] = [city, *chains[code]]
    for code, chain in chains.items():
        others = data["countries"].get(code, "").split(", ")
        found |= dict.fromkeys([countries[code].lower().replace("&", "and"), *filter(None, others)], chain)
    for code, parts in data["within"].items():
        for part, names in parts.items():
            above = [*filter(None, [part]), *chains[code]]
            found |= {name: [name, *above] for name in names.split(", ")} | ({part: above} if part else {})
    return {tuple(keywords.words(name)): tuple(chain) for name, chain in found.items()}
