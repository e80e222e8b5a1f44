"""Which of a customer's order lines some words name."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from core.knowledge import keywords
from core.knowledge.embeddings import Vector
from core.knowledge.products import Variant
from core.nlu.commands import OrderLine
from core.shops.orders import Order
from core.text import spelling, words

MAX_CHARACTERS = 8000
MOST_COMPARED = 40
SAME_KIND, CLEAR_LEAD = 0.48, 0.07
"""The likeness from which two names may be of one thing, as "boots" and "hiking shoes" are, and its lead."""
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_BREAK = re.compile(r"[.,;:?!]\s|\n")
_MAIN_ENDS = re.compile(r"[,(/|:]| [-–—] | (?:with|for|in) ", re.I)
_REFUSED = re.compile(r"(?:\bnot|n['’]?t) (?:want|like) [^.,;!?]*|\bnot the \w+", re.I)
_GENERAL = keywords.FILLERS | {"set", "pack", "pair", "piece", "size", "one", "ones", "item", "items", "order", "new"}


class _Name(NamedTuple):
    stems: frozenset[str]
    noun: str


def match(phrase: str, orders: Sequence[Order]) -> tuple[OrderLine, ...]:
    """The lines that fit best, by spelling."""
    said = _stems(phrase)
    fits = {}
    for line, title in _titles(orders):
        name = _name(title)
        hits = {typed for typed in said if any(_alike(typed, stem) for stem in name.stems)}
        # The noun counts for more than what describes it: "the desk" is the oak desk before the desk lamp.
        has_noun = any(_alike(typed, name.noun) for typed in hits)
        if has_noun or len(hits) > 1 or (hits and len(hits) == len(said)):
            fits[line] = len(hits) + 0.5 * has_noun + 0.1 * len(hits & name.stems)
    return tuple(line for line, score in fits.items() if score == max(fits.values()))


def akin(phrase: str, orders: Sequence[Order], vector: Callable[[str], Vector]) -> tuple[OrderLine, ...]:
    """The lines that fit best, by meaning."""
    titles = list(_titles(orders))[:MOST_COMPARED]
    likeness = {line: float(np.dot(vector(re.split(" [-–—] ", title)[0]), vector(phrase))) for line, title in titles}
    best = max(likeness.values(), default=0)
    return tuple(line for line, like in likeness.items() if like > best - CLEAR_LEAD) if best >= SAME_KIND else ()


def mentions(text: str, orders: Sequence[Order]) -> Iterator[tuple[int, int]]:
    """Runs of words from one item's name that hold its noun, or two of its words."""
    names = {_name(title) for _, title in _titles(orders)}
    if all(name.stems.isdisjoint(_stems(text[:MAX_CHARACTERS])) for name in names):
        return
    found = [(m.start(), m.end(), words.fold(m[0])) for m in _WORD.finditer(text[:MAX_CHARACTERS])]
    at = 0
    while at < len(found):
        candidates = [name for name in names if keywords.stem(found[at][2]) in name.stems]
        clause = list(takewhile(partial(_is_joined, text, found[at][0]), found[at : at + 10])) if candidates else []
        length = max((_run(clause, name) for name in candidates), default=0)
        if length:
            yield found[at][0], found[at + length - 1][1]
        at += length or 1


def long_names(text: str, orders: Sequence[Order]) -> list[tuple[int, int]]:
    """Where the text spells out a product's name, whose words say nothing of the request."""
    return [(start, end) for start, end in mentions(text, orders) if " " in text[start:end]]


def is_only_a_name(text: str, orders: Sequence[Order]) -> bool:
    """As in "and the lamp?", which asks of other goods what was asked before."""
    found = list(mentions(text, orders)) if len(text) < 80 else []
    rest = words.split(f"{text[: found[0][0]]} {text[found[0][1] :]}") if len(found) == 1 else []
    return rest[:1] in (["and"], ["what"], ["how"], ["the"]) and set(rest) <= {
        "and",
        "what",
        "how",
        "about",
        "the",
        "my",
    }


def lines_in(text: str, orders: Sequence[Order]) -> list[OrderLine]:
    return list(dict.fromkeys(line for a, b in mentions(text, orders) for line in match(text[a:b], orders)))


def orders_in(text: str, known: Sequence[Order]) -> list[Order]:
    """The orders that a text names, by number or else by an item."""
    spoken = set(re.findall(r"\w+(?:-\w+)*", text))
    numbers = {order.number for order in known if order.number.lstrip("#") in spoken}
    numbers = numbers or {number for number, _ in lines_in(text, known)}
    return [order for order in known if order.number in numbers]


def is_generic(phrase: str) -> bool:
    """As "the item" is, which names nothing."""
    return not _stems(phrase)


def is_plural(phrase: str) -> bool:
    return re.search(r"(?<![su'’])s$", _name_ends(phrase)) is not None


def variants(phrase: str, bought: Variant, offered: Sequence[Variant]) -> list[Variant]:
    """The other variants that the words ask for. What they leave unsaid stays as it was bought."""
    spoken = _sized(_REFUSED.sub(" ", phrase))
    wanted = []
    for place, own in enumerate(bought.options):
        values = {variant.options[place] for variant in offered if len(variant.options) > place} - {own}
        whole = {value for value in values if _sized(value) in spoken}
        telling = {value: set(_parts(value)) - set(_parts(own)) for value in values}
        wanted.append(whole or {value for value in values if telling[value] & set(_parts(spoken))} or {own})
    fitting = (v for v in offered if all(value in each for value, each in zip(v.options, wanted, strict=False)))
    return [variant for variant in fitting if variant.options != bought.options]


def _sized(text: str) -> str:
    """With spaces around it, and each size as its letters."""
    spoken = f" {_plain(text)} "
    for short, names in words.signals("reading")["sizes"].items():
        spoken = re.sub(rf" (?<!too )(?<!bit )(?:{names}) (?!for )", f" {short} ", spoken)
    return spoken


def _plain(text: str) -> str:
    """With a size such as 8.5 kept whole."""
    return words.plain(re.sub(r"(?<=\d)[.,](?=\d)", "0point0", text))


def _parts(value: str) -> list[str]:
    return re.findall(r"\d+(?:point\d+)?|[a-z]{3,}", _plain(value))


def _is_joined(text: str, start: int, word: tuple[int, int, str]) -> bool:
    return _BREAK.search(text, start, word[1]) is None


def _run(clause: Sequence[tuple[int, int, str]], name: _Name) -> int:
    """How many of the first words belong to the name. One small word may stand between two of them."""
    length, hits = 0, set[str]()
    for step, (_, _, word) in enumerate(clause):
        if hits and step == length and word in ("and", "of", "the"):
            continue
        if word in _GENERAL or keywords.stem(word) not in name.stems - hits:
            break
        hits.add(keywords.stem(word))
        length = step + 1
    return length if name.noun in hits or sum(len(hit) > 1 for hit in hits) > 1 else 0


def _titles(orders: Sequence[Order]) -> Iterator[tuple[OrderLine, str]]:
    return (((order.number, n), item.name) for order in orders for n, item in enumerate(order.items) if item.quantity)


@lru_cache(maxsize=4096)
def _name(title: str) -> _Name:
    return _Name(_stems(title), keywords.stem(_name_ends(title)))


def _name_ends(title: str) -> str:
    """The noun: the last telling word before any size or colour."""
    main = words.split(_MAIN_ENDS.split(title)[0])
    telling = [word for word in main if word.isalpha() and len(word) > 2 and word not in _GENERAL]
    return "ones" if main[-1:] == ["ones"] else (telling or main or [""])[-1]


@lru_cache(maxsize=256)
def _stems(phrase: str) -> frozenset[str]:
    return frozenset(keywords.stem(word) for word in words.split(phrase) if word not in _GENERAL)


def _alike(typed: str, stem: str) -> bool:
    typed, stem = (re.sub(r"(?:ve?|fe)$", "f", each) for each in (typed, stem))  # scarves, knives
    is_compound = len(typed) >= 3 and len(stem) >= len(typed) + 3 and stem.endswith(typed)
    return typed == stem or is_compound or spelling.is_typo(typed, stem)
