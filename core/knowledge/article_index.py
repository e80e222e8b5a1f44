"""What a process keeps of the published articles between searches.

A small library is held whole, vectors included. Of a large one only the words are held, and the database's vector
index is asked.
"""

import time
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
import orjson

from core.db.database import Reader
from core.knowledge import examples, keywords
from core.knowledge.chunking import Piece
from core.knowledge.embeddings import Vector, literal, unpacked
from core.knowledge.examples import Examples
from core.knowledge.keywords import Scores
from core.records import Record
from core.text.spelling import Speller

MOST_HELD = 4000
"""Pieces."""
_PAGE = 200
_VISIBLE = """FROM articles AS a JOIN article_versions AS v ON v.id = a.id AND v.version = a.version
    WHERE a.model = %(model)s AND a.details IS NOT NULL AND (%(staff)s OR NOT v.staff_only)"""
NEAREST_SQL = "SELECT article FROM article_vectors ORDER BY embedding <=> %(vector)s::vector LIMIT 40"


class Entry(Record):
    """A published article."""

    id: str
    version: int
    title: str
    url: str | None
    pieces: tuple[Piece, ...]
    """Its title, then its questions, then its passages."""
    details: bytes

    @cached_property
    def lead(self) -> int:
        """Where the passages start."""
        return sum(piece.kind != "passage" for piece in self.pieces)

    @cached_property
    def length(self) -> int:
        return sum(len(piece.text) for piece in self.pieces[self.lead :])

    @cached_property
    def detail_starts(self) -> list[int]:
        """Where each passage's details start, and where the last end."""
        return [0, *accumulate(1 + len(piece.parts) for piece in self.pieces[self.lead :])]

    @cached_property
    def detail_vectors(self) -> Vector:
        return unpacked(self.details, len(self.details) // self.detail_starts[-1])

    @cached_property
    def passage_words(self) -> keywords.Index:
        return keywords.Index.of(f"{piece.heading or self.title}\n{piece.text}" for piece in self.pieces[self.lead :])


Candidate = tuple[Entry, Scores]
"""With the cosine between the question and each of its pieces."""


class ArticleIndex:
    def __init__(self, db: Reader, model: str, staff: bool) -> None:
        self._visible = {"model": model, "staff": staff}
        self.numbers: dict[str, int] = {}
        self._questions: dict[str, list[str]] = {}
        self._titles: list[str] = []
        self._pieces = 0
        self.words = keywords.Index(self._read_words(db))
        self._ids = list(self.numbers)
        self.whole = self._pieces <= MOST_HELD
        self.learnt = sum(len(asked) + 1 for asked in self._questions.values()) <= examples.MOST
        wanted = self._ids if self.whole else list(self._questions) if self.learnt else []
        held = [
            (entry, np.array([orjson.loads(vector) for vector in vectors], dtype=np.float32))
            for entry, vectors in self._entries(db, wanted, "embedding::text")
        ]
        self._held = held if self.whole else []
        self._examples = self._learn([each for each in held if each[0].lead > 1]) if self.learnt else None
        texts = [piece.text for entry, _ in held for piece in entry.pieces]
        self.speller = Speller(
            word for word, _ in Counter(keywords.words(" ".join(self._titles + texts))).most_common()
        )
        self.made = time.monotonic()

    def _read_words(self, db: Reader) -> Iterator[keywords.Bag]:
        sql = f"""SELECT a.id, title, questions, jsonb_array_length(pieces), words {_VISIBLE} AND a.id > %(after)s
            ORDER BY a.id LIMIT {_PAGE}"""
        after = ""
        while rows := db.tuples(sql, self._visible | {"after": after}):
            after = rows[-1][0]
            for id, title, questions, pieces, words in rows:
                self.numbers[id] = len(self.numbers)
                self._titles.append(title)
                self._pieces += pieces
                if questions:
                    self._questions[id] = questions
                yield np.frombuffer(words, "<u4")

    def _entries(self, db: Reader, ids: list[str], of_each_piece: str, **more: str) -> list[tuple[Entry, list[Any]]]:
        """One statement reads an article and its vectors, so that they are of the same version."""
        sql = f"""SELECT a.id, a.version, title, url, pieces, details,
            ARRAY(SELECT {of_each_piece} FROM article_vectors WHERE article = a.id ORDER BY piece)
            {_VISIBLE} AND a.id = ANY(%(ids)s) ORDER BY a.id"""
        return [
            (Entry(id=id, version=version, title=title, url=url, pieces=pieces, details=details), values)
            for id, version, title, url, pieces, details, values in db.tuples(sql, self._visible | more | {"ids": ids})
        ]

    def _learn(self, taught: list[tuple[Entry, Vector]]) -> Examples | None:
        if not taught:
            return None
        texts = [piece.text for entry, _ in taught for piece in entry.pieces[: entry.lead]]
        vectors = np.concatenate([vectors[: entry.lead] for entry, vectors in taught])
        articles = [self.numbers[entry.id] for entry, _ in taught for _ in range(entry.lead)]
        return Examples(texts, vectors, articles, len(self.numbers))

    def unknown(self, words: list[str]) -> list[str]:
        """Those of these that no article has, in any form."""
        held = self.words.holds(words)
        return [word for word, known in zip(words, held, strict=True) if not known and word not in keywords.FILLERS]

    def by_examples(self, text: str | None, vector: Vector) -> Scores:
        return self._examples.evidence(text, vector) if self._examples else np.zeros(len(self.numbers), np.float32)

    def taught(self, entry: Entry, cosines: Scores, by_examples: Scores) -> float:
        """The evidence of one article's examples."""
        if not self.learnt and entry.lead > 1:  # the nearest example stands in for what all would teach
            return float(cosines[: entry.lead].max()) ** 4 / examples.bar(len(self.numbers))
        return float(by_examples[self.numbers[entry.id]]) if entry.id in self.numbers else 0.0

    def nearness(self, vector: Vector) -> Scores:
        """Each article's best cosine, where the library is held."""
        best = np.zeros(len(self.numbers), np.float32)
        if self._held:
            vectors, starts, numbers = self._shelf
            best[numbers] = np.maximum.reduceat(vectors @ vector, starts[:-1])
        return best

    def candidates(self, db: Reader, vector: Vector, promise: Scores, count: int) -> list[Candidate]:
        """The articles worth a close look: the nearest, and those that `promise` most on other grounds."""
        if self.whole:
            return self._held_candidates(vector, promise, count)
        near = dict.fromkeys(article for (article,) in db.tuples(NEAREST_SQL, {"vector": literal(vector)}))
        promising = np.argsort(-promise)[:count]
        ids = [*list(near)[:count], *(self._ids[number] for number in promising)]
        found = self._entries(db, ids, "1 - (embedding <=> (SELECT %(q)s::vector))", q=literal(vector))
        return [(entry, np.array(cosines, dtype=np.float32)) for entry, cosines in found]

    @cached_property
    def _shelf(self) -> tuple[Vector, list[int], list[int]]:
        """All vectors, where each article's start, and each article's number."""
        starts = np.cumsum([0, *(len(vectors) for _, vectors in self._held)]).tolist()
        numbers = [self.numbers[entry.id] for entry, _ in self._held]
        return np.concatenate([vectors for _, vectors in self._held]), starts, numbers

    def _held_candidates(self, vector: Vector, promise: Scores, count: int) -> list[Candidate]:
        if not self._held:
            return []
        vectors, starts, numbers = self._shelf
        cosines = vectors @ vector
        rough = np.maximum.reduceat(cosines, starts[:-1]) + promise[numbers]
        return [(self._held[n][0], cosines[starts[n] : starts[n + 1]]) for n in np.argsort(-rough)[:count]]
