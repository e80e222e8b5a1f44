"""A reply as statements, each with the orders that it is about, and the cited passages in the same form."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from core.agent.guard import figures, reading
from core.agent.guard.evidence import Evidence
from core.agent.guard.figures import NUMBER, Figure
from core.shops.orders import Order
from core.text import words


@dataclass(frozen=True)
class Part:
    """A sentence, or a piece of one."""

    text: str
    figures: frozenset[Figure]
    terms: frozenset[str]

    @classmethod
    def of(cls, text: str, language: str = "en") -> "Part":
        found, rest = figures.read(text, language)
        return cls(text, found, reading.terms(rest))

    def says(self, signal: str) -> bool:
        return reading.says(signal, self.text)


@dataclass(frozen=True)
class Statement(Part):
    written: str
    orders: tuple[Order, ...]
    """Those that it names, or else those that the statement before it did."""
    is_personal: bool
    """It speaks of an order itself, whether or not there is one."""

    @property
    def asks(self) -> bool:
        return self.text.endswith("?") and not self.text.startswith(("did you know", "do you know that", "is not it"))

    def claims(self) -> Iterator[str]:
        """Its clauses without what is only asked or supposed. "It was refunded when you wrote" still says so."""
        clauses = reading.clauses(self.text)
        return filter(str.strip, map(reading.before_condition, clauses[:-1] if self.asks else clauses))


@dataclass(frozen=True)
class Source:
    sentences: tuple[Part, ...]
    clauses: tuple[Part, ...]
    phrases: tuple[Part, ...]
    figures: frozenset[Figure]
    terms: frozenset[str]
    counts: Counter[str]
    """In how many clauses each term stands."""

    def weight(self, terms: frozenset[str]) -> float:
        """In an article on shipping, "express" tells two clauses apart and "shipping" does not."""
        return sum(1 / (self.counts[term] or 1) for term in sorted(terms))


def of(text: str, evidence: Evidence) -> Iterator[Statement]:
    """A sentence that is word for word in a cited passage is the shop's own, and is left out."""
    quoted = {sentence.text for sentence in cited(evidence).sentences}
    orders: Sequence[Order] = ()
    for written in reading.sentences(text):
        part = Part.of(reading.plain(written), evidence.language)
        if part.text not in quoted:
            named = numbered(part, evidence.orders) or with_goods(part, evidence.orders)
            is_personal = bool(named) or part.says("their_order")
            orders = named or orders or (evidence.orders if is_personal else ())
            yield Statement(part.text, part.figures, part.terms, written, tuple(orders), is_personal)


def numbered(part: Part, orders: Sequence[Order]) -> list[Order]:
    return [order for order in orders if (number := known(order.number).figures) and number <= part.figures]


def with_goods(part: Part, orders: Sequence[Order]) -> list[Order]:
    return [order for order in orders if any(names(part, item.name) for item in order.items)]


def names(part: Part, item: str) -> bool:
    """By its whole name, or as "your jacket"."""
    terms, spoken = known(item).terms, words.split(item)
    return bool(terms) and (terms <= part.terms or f"your {spoken[-1]}" in part.text)


@lru_cache(4096)
def known(text: str) -> Part:
    return Part.of(reading.plain(text))


def cited(evidence: Evidence) -> Source:
    return source(tuple(f"{passage.title}.\n{passage.text}\n{passage.url or ''}" for passage in evidence.passages))


@lru_cache(256)
def source(texts: tuple[str, ...]) -> Source:
    sentences = tuple(known(sentence) for text in texts for sentence in reading.sentences(text))
    clauses = tuple(Part.of(clause) for sentence in sentences for clause in reading.clauses(sentence.text))
    figured = tuple(_with_units(phrase, sentence) for sentence in sentences for phrase in phrases(sentence))
    return Source(
        sentences=sentences,
        clauses=clauses,
        phrases=figured,
        counts=Counter(term for clause in clauses for term in clause.terms),
        figures=frozenset().union(*(part.figures for part in figured)),
        terms=frozenset().union(*(sentence.terms for sentence in sentences)),
    )


def phrases(sentence: Part, language: str = "en") -> Iterator[Part]:
    """Finer than clauses: each figure with the words that lead up to it, as in "tents and stoves have five years"."""
    for clause in reading.clauses(sentence.text):
        waiting: list[str] = []
        for piece in reading.phrases(clause):
            waiting.append(piece)
            if figures.read(piece, language).figures:
                yield Part.of(", ".join(waiting), language)
                waiting = []
        if waiting:
            yield Part.of(", ".join(waiting), language)


def _with_units(phrase: Part, sentence: Part) -> Part:
    """In "standard takes 5 days, express takes 2", the 2 is days too."""
    units = {figure.unit for figure in sentence.figures}.intersection(words.signals("guard")["units"])
    implied = {Figure(unit, figure.value) for figure in phrase.figures if figure.unit == NUMBER for unit in units}
    return Part(phrase.text, phrase.figures | implied, phrase.terms)
