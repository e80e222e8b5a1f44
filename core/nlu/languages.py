"""Which language a message is in, by its script and its commonest words."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from core.nlu.procedures import Procedure
from core.text import words


@dataclass(frozen=True)
class Tongue:
    language: str | None = None
    foreign: bool = False
    """Not English, even if we cannot say what it is."""


def english(procedures: Mapping[str, Procedure]) -> frozenset[str]:
    """Every word of the examples, less those that a shop's own examples may have brought from other languages."""
    known = {word for procedure in procedures.values() for word in words.split(" ".join(procedure.examples))}
    known.update(words.split(" ".join(words.signals("tone").values())))
    return frozenset(known.difference(_speakers()).union(words.split(words.signals("languages")["also_english"])))


def detect(text: str, english: frozenset[str]) -> Tongue:
    """A word in no list, such as a typo or a name, is no evidence."""
    text = text[:1000]
    if not text.isascii() and (tongue := _by_script(text)):
        return tongue
    spoken = {word for word in words.split(text) if word.isalpha()}
    ours = spoken & english
    if text.isascii() and _speakers().keys().isdisjoint(spoken - ours):
        return _english(ours, spoken)
    votes = Counter[str]()
    for word in spoken:
        for language in _speakers().get(word, ()):
            votes[language] += 1 if word in english else 3
    for mark, language in words.signals("languages")["marks"].items():
        votes[language] += 2 * (mark in text)
    (best, lead), (_, second) = votes.most_common(2)
    shared = sum(best in _speakers().get(word, ()) for word in ours)
    if lead > 3 * (len(ours) - shared) and lead >= 3 and (lead > 3 or len(spoken) == 1):
        return Tongue(best if lead > second and lead > 3 else None, foreign=True)
    accented = sum(not word.isascii() for word in text.split() if word.isalpha() and word.islower())  # not names
    if accented >= 2 and len(ours) < len(spoken) / 4:
        return Tongue(foreign=True)
    return _english(ours, spoken)


def _english(ours: set[str], spoken: set[str]) -> Tongue:
    return Tongue("en" if len(ours) >= 3 and len(ours) >= len(spoken) / 2 else None)


def _by_script(text: str) -> Tongue | None:
    letters = (letter for letter in unicodedata.normalize("NFKC", text) if letter.isalpha())
    scripts = Counter(unicodedata.name(letter, "LATIN").split()[0] for letter in letters)
    if scripts.pop("LATIN", 0) >= scripts.total():
        return None
    script = "HIRAGANA" if "HIRAGANA" in scripts else scripts.most_common(1)[0][0]
    return Tongue(words.signals("languages")["scripts"].get(script), foreign=True)


@cache
def _speakers() -> dict[str, list[str]]:
    speakers: dict[str, list[str]] = {}
    for language, common in words.signals("languages")["words"].items():
        for word in set(words.split(common)):
            speakers.setdefault(word, []).append(language)
    return speakers
