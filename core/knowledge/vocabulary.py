"""Reads a text as concepts: stems, with the wordings that `kb/vocabulary` calls the same made one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeVar

import yaml

from core.knowledge import keywords
from core.text.spelling import Speller

T = TypeVar("T")
LONGEST_PHRASE = 4
_DERIVED = re.compile(r"(?:un|non)(\w{4,})|(\w{4,})(?:able|less|proof)")
"""Words such as "unlined" and "flushable" answer a question about their root."""


class Term(NamedTuple):
    concept: str
    words: str
    """As they were written."""


@cache
def data(name: str = "questions") -> Any:
    source = (files("kb") / "vocabulary" / "en" / f"{name}.yaml").read_text(encoding="utf-8")
    return yaml.load(source, yaml.CSafeLoader)


@cache
def pattern(*path: str) -> re.Pattern[str]:
    return re.compile(_at(path), re.I)


@cache
def listed(*path: str) -> frozenset[str]:
    """The concepts of a list of words."""
    return frozenset(map(concept, _at(path).split()))


def concept(word: str) -> str:
    stem = keywords.stem(word)
    return _groups().get((stem,), stem)


def wordings(name: str) -> list[str]:
    """All the ways to say a concept, if it has several."""
    return next((group for group in _same() if group[0] == name), [])


def terms(text: str, *, light: bool = False) -> list[Term]:
    """What a text is about, in order. The words that name no subject are left out, unless `light`."""
    words = _words(text)
    found = []
    for start, end, group in phrases([keywords.stem(word) for word in words], _groups()):
        if group or not (words[start] in keywords.FILLERS if light else is_light(words[start])):
            found.append(Term(group or keywords.stem(words[start]), " ".join(words[start:end])))
    return found


def asked_for(question: str) -> list[str]:
    """The kinds of answer that it wants, such as a price or a duration."""
    return [name for name in data()["asks"] if pattern("asks", name).search(question)]


@lru_cache(4096)
def offered(text: str) -> frozenset[str]:
    """Every concept for which a text could be the answer."""
    words = _words(text)
    words += [root[1] or root[2] for word in words if (root := _DERIVED.fullmatch(word))]
    kinds = (name for name in data()["gives"] if pattern("gives", name).search(text))
    return frozenset([*(term.concept for term in terms(text)), *map(concept, words), *kinds])


@cache
def speller() -> Speller:
    return Speller(word for group in _same() for wording in group for word in wording.split())


def is_light(word: str) -> bool:
    return word in keywords.FILLERS or keywords.stem(word) in _light()


def phrases(words: Sequence[str], known: Mapping[tuple[str, ...], T]) -> Iterator[tuple[int, int, T | None]]:
    """Cuts words into the longest known phrases and single other words. Each has its start, its end and its value."""
    start = 0
    while start < len(words):
        ends = range(min(start + LONGEST_PHRASE, len(words)), start, -1)
        end = next((end for end in ends if tuple(words[start:end]) in known), start + 1)
        yield start, end, known.get(tuple(words[start:end]))
        start = end


def _words(text: str) -> list[str]:
    """A number is parted from its unit, and a verb is joined with a particle that stands after its object."""
    for name in data()["parted"]:
        text = pattern("parted", name).sub(rf"{name} \1", text)
    return keywords.words(re.sub(r"(?<=\d)(?=[A-Za-z]{1,3}\b)", " ", text))


def _at(path: Sequence[str]) -> str:
    value: Any = data()
    for name in path:
        value = value[name]
    return str(value)


@cache
def _light() -> frozenset[str]:
    return frozenset(map(keywords.stem, data()["light"].split()))


@cache
def _same() -> list[list[str]]:
    return [line.split(", ") for line in data()["same"]]


@cache
def _groups() -> dict[tuple[str, ...], str]:
    return {tuple(map(keywords.stem, _words(wording))): group[0] for group in _same() for wording in group}
