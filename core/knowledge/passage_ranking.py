"""Ranks the passages of the articles for one question, by meaning and by how much of the question each speaks of."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from core.db.database import Reader
from core.knowledge import adapter, chunking, places, usual, vocabulary
from core.knowledge.adapter import Expected
from core.knowledge.article_index import Entry
from core.knowledge.chunking import Piece
from core.knowledge.embeddings import Embedder, Vector, packed
from core.knowledge.queries import Query, QueryReader
from core.knowledge.search import Passage
from core.knowledge.usual import Usual

ARTICLES, PASSAGES = 14, 40
"""How many of each get a close look."""
LONGEST_PATH = 70
STORY = 0.22
BACKGROUND, LIGHT = 0.5, 0.15
"""What a concept counts that is only in the earlier question, and a word that names no subject."""


class Reach(Enum):
    """How a passage stands to the place that is asked about, and what that adds to its score."""

    NAMED = 0.1
    WITHIN = 0.065
    ELSEWHERE = 0.055
    ANYWHERE = 0.0
    UNSAID = 0.03
    ABROAD = -0.05
    """It is about other countries, and no place is asked about."""
    OTHER = -0.07


@dataclass
class Candidate:
    entry: Entry
    number: int
    """Among its article's passages."""
    meaning: float
    expected: Vector
    """The cosine of the answer that the question expects with the heading, and then with each part."""
    story: float
    """The best cosine of those with what else was said."""
    taught: float
    """What the article's example questions say. 1 is enough to answer."""
    described: Passage | None = None
    """Set if it is no article's, but the description of a product that the question names."""
    prior: float = 0
    agreement: float = 0
    coverage: float = 0
    focus: float = 0
    """The coverage of its best part alone."""
    missing: frozenset[str] = frozenset()
    reach: Reach = Reach.ANYWHERE
    typical: float = 0
    """How much it resembles an answer, if the question is one of the usual."""
    is_typical: bool = False

    @property
    def piece(self) -> Piece:
        return self.entry.pieces[self.entry.lead + self.number]

    @cached_property
    def headings(self) -> str:
        return "\n".join([self.entry.title, self.piece.above, self.piece.heading])

    @cached_property
    def concepts(self) -> frozenset[str]:
        return vocabulary.offered(self.headings) | vocabulary.offered(self.piece.text)

    @property
    def is_opening(self) -> bool:
        """A few words before the first heading, with no figure in them, are mostly a welcome."""
        piece, more = self.piece, len(self.entry.pieces) > self.entry.lead + 1
        return more and not piece.heading and len(piece.text) < 130 and not any(map(str.isdigit, piece.text))

    @property
    def vectors(self) -> Vector:
        return self.entry.detail_vectors[slice(*self.entry.detail_starts[self.number : self.number + 2])]

    @property
    def score(self) -> float:
        """The weights are a fit to the questions of twelve model-written shops, rounded."""
        likeness = 0.45 * self.meaning + 0.35 * float(self.expected.max()) + 0.07 * float(self.expected.mean())
        words = 0.15 * self.coverage + 0.07 * self.focus
        shape = 0.15 * self.agreement + 0.3 * self.typical + 0.25 * self.is_typical - 0.07 * self.is_opening
        place = self.reach.value * (0.3 + 0.7 * self.coverage if self.reach.value > 0 else 1)
        return likeness + words + shape + place + self.prior + STORY * self.story + 0.2 * min(self.taught, 1.5)

    def passage(self, query: Query) -> Passage:
        if self.described:
            return self.described.but(score=min(max(self.score / 1.5, 0), 1))
        entry, heading = self.entry, self.piece.heading
        alone = heading.endswith("?") or len(entry.title + heading) > LONGEST_PATH
        return Passage(
            article=entry.id,
            version=entry.version,
            title=entry.title,
            text=_narrowed(self.piece, query).quoted(entry.title),
            score=min(max(self.score / 1.5, 0), 1),
            url=entry.url,
            label=heading if heading and alone else ": ".join(filter(None, [entry.title, heading])),
        )


class Vectors(NamedTuple):
    asked: Vector
    expected: Expected
    story: Vector | None

    @property
    def sought(self) -> Vector:
        return _unit(self.asked + self.expected.vector)


def vectors_of(reader: QueryReader, query: Query) -> Vectors:
    # A page on sizes or returns seldom names the product, whose name would outweigh the rest of the question.
    wording, embedder = reader.wording(query), reader.embedder
    readings = [reader.unnamed(query), wording, reader.without_product(query, wording)]
    distinct = list(dict.fromkeys(readings))
    embedded = embedder.embed(distinct)[[distinct.index(each) for each in readings]]
    story = embedder.embed([query.story])[0] if query.story else None
    return Vectors(_unit(embedded[-2:].sum(axis=0)), adapter.expected(embedder.name, embedded[0]), story)


def rank(
    db: Reader, reader: QueryReader, query: Query, vectors: Vectors, home: str | None, described: Sequence[Passage] = ()
) -> list[Candidate]:
    """Best first. `home` is the shop's country, and the `described` products are ranked with the articles."""
    index, wording, common = reader.articles, reader.wording(query), usual.of(query, home)
    there = " ".join(name for place in query.places for name in places.names(place))
    count = ARTICLES if index.whole else ARTICLES // 2  # a large library gives that many by each of two searches
    taught = index.by_examples(query.text, vectors.asked)
    promise = index.words.scores(f"{wording} {there}") + taught
    promise += 0 if vectors.story is None else 0.5 * index.nearness(vectors.story)
    found = [
        candidate
        for entry, cosines in index.candidates(db, vectors.sought, promise, count)
        for candidate in _candidates(entry, cosines[entry.lead :], vectors, index.taught(entry, cosines, taught))
    ]
    if common:
        answer = reader.embedder.embed([common.like])[0]
        for candidate in found:
            candidate.typical = _typicality(candidate, common, answer) * (0.7 if query.products else 1)
            candidate.is_typical = candidate.typical >= common.enough and not query.products
    found = _shortlist(found, f"{wording} {there}")
    for passage in described:
        entry = _entry_of(reader.embedder, passage.source, passage.title, passage.text)
        (candidate,) = _candidates(entry, _unit(entry.detail_vectors.sum(axis=0))[None] @ vectors.sought, vectors, 0)
        found.append(
            replace(candidate, described=passage, prior=0.15 * query.of_goods - 0.17 * query.of_service - 0.12)
        )
    weights = _weights(query, found)
    for candidate in found:
        heading = vocabulary.offered(candidate.headings)
        parts = (vocabulary.offered(candidate.piece.text[start:end]) for start, end in candidate.piece.parts)
        candidate.coverage = _share(weights, candidate.concepts)
        candidate.focus = max(_share(weights, heading | part) for part in parts)
        candidate.missing = query.concepts - candidate.concepts
        candidate.reach = _reach(candidate, query, home)
        candidate.agreement = float(vectors.expected.agreement(candidate.vectors).max())
    return sorted(found, key=lambda candidate: -candidate.score)


def _candidates(entry: Entry, cosines: Vector, vectors: Vectors, taught: float) -> Iterator[Candidate]:
    expected = entry.detail_vectors @ vectors.expected.vector
    story = np.zeros_like(expected) if vectors.story is None else entry.detail_vectors @ vectors.story
    for number, piece in enumerate(entry.pieces[entry.lead :]):
        if not piece.aside:
            own = slice(*entry.detail_starts[number : number + 2])
            yield Candidate(entry, number, float(cosines[number]), expected[own], float(story[own].max()), taught)


@lru_cache(256)
def _entry_of(embedder: Embedder, source: str, title: str, text: str) -> Entry:
    """A catalogue may be very large, so a description is embedded only when it is asked about."""
    piece = chunking.passage(text.removeprefix(f"{title}\n"))
    details = packed(embedder.embed(piece.details(title)))
    return Entry(id=source, version=1, title=title, url=None, pieces=(piece,), details=details)


def _unit(vector: Vector) -> Vector:
    return np.asarray(vector / np.linalg.norm(vector, axis=-1, keepdims=True))


def _shortlist(found: list[Candidate], wording: str) -> list[Candidate]:
    """Reading a passage's concepts is the slow step, so its stems stand in for them here."""
    stems = {term.words[:5] for term in vocabulary.terms(wording)}

    def promise(candidate: Candidate) -> float:
        text = f"{candidate.piece.heading} {candidate.piece.text}".lower()
        return candidate.score + 0.4 * sum(stem in text for stem in stems) / (len(stems) or 1)

    return sorted(found, key=promise, reverse=True)[:PASSAGES]


def _weights(query: Query, found: Sequence[Candidate]) -> dict[str, float]:
    """A concept counts for more the fewer of the passages have it."""
    light = {
        term.concept: LIGHT for term in vocabulary.terms(query.text, light=True) if vocabulary.is_light(term.words)
    }
    background = {term.concept: BACKGROUND for term in vocabulary.terms(query.background)}
    shares = light | background | dict.fromkeys(query.concepts, 1.0)
    holders = {concept: sum(concept in candidate.concepts for candidate in found) for concept in shares}
    return {concept: share * math.log(2 + PASSAGES / (1 + holders[concept])) for concept, share in shares.items()}


def _share(weights: dict[str, float], concepts: frozenset[str]) -> float:
    return sum(weight for concept, weight in weights.items() if concept in concepts) / (sum(weights.values()) or 1)


def _reach(candidate: Candidate, query: Query, home: str | None) -> Reach:
    text = f"{candidate.headings}\n{candidate.piece.text}"
    abroad = "international" in vocabulary.offered(candidate.headings)
    asked = query.places
    if not asked:
        countries = {place.country for place in places.named(candidate.piece.heading)} - {None}
        abroad |= bool(home and countries) and home not in countries
        abroad |= any(place.country == home for place in places.named(candidate.headings.partition(" outside ")[2]))
        return Reach.ABROAD if abroad and not query.concepts & {"international", "customs"} else Reach.ANYWHERE
    named = {place.within[0] for place in places.named(text)}
    place = next((place for place in asked if place.country != home), asked[0])
    if place.within[0] in named or (place.country in named and place.country != home):
        return Reach.NAMED
    if named.intersection(place.within) and not (abroad and place.country == home):
        return Reach.WITHIN if place.country != home or named.intersection(place.within) - {home} else Reach.ANYWHERE
    if place.country == home:
        return Reach.OTHER if abroad else Reach.ANYWHERE
    if places.speaks_of_elsewhere(text):
        return Reach.ELSEWHERE
    return Reach.UNSAID if "international" in candidate.concepts else Reach.OTHER


def _typicality(candidate: Candidate, usual: Usual, answer: Vector) -> float:
    piece, cosines = candidate.piece, candidate.vectors[1:] @ answer
    meeting = (cosine for cosine, (a, b) in zip(cosines, piece.parts, strict=True) if usual.is_met_by(piece.text[a:b]))
    return float(max(meeting, default=0))


def _narrowed(piece: Piece, query: Query) -> Piece:
    """Without the rows of a table that are about other places than the one asked for."""
    asked = {name for place in query.places for name in place.within}
    lines = [(line, {place.within[0] for place in places.named(line)}) for line in piece.text.split("\n")]
    rows = [(line, named) for line, named in lines if line.startswith("- ") and named]
    if len(rows) < 2 or not any(named & asked for _, named in rows):
        return piece
    others = {line for line, named in rows if not named & asked}
    return piece.but(text="\n".join(line for line, _ in lines if line not in others))
