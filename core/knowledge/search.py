"""Finds the passages that answer a question."""

import threading
import time
from functools import lru_cache

import numpy as np

from core.db import key_values
from core.db.database import Reader
from core.knowledge import articles, keywords, notices, products, ranking
from core.knowledge.article_index import ArticleIndex
from core.knowledge.embeddings import Embedder, Vector
from core.knowledge.notices import Notice
from core.knowledge.product_index import ProductIndex
from core.records import Record

MAX_QUESTION = 4000
LARGE_LIBRARY_SECONDS = 5
NOTICE_BAR = 0.5


class Passage(Record):
    article: str
    version: int
    title: str
    text: str
    score: float
    """From 0 to 1. An article needs 0.5 to be answered from."""
    url: str | None = None
    label: str = ""
    """What a suggestion is called: short, and unlike that of any other passage of the same answer."""

    @property
    def source(self) -> str:
        """An article's id, `product:HANDLE` or `notice:ID`."""
        return self.article


class Found(Record):
    passages: tuple[Passage, ...] = ()
    """The best passage of each of the best articles, best first."""
    confident: bool = False
    """The first is likely to be the right article."""


class Library:
    def __init__(self, embedder: Embedder) -> None:
        self.embedder = embedder
        self._indexes: dict[tuple[str, bool], ArticleIndex] = {}
        self._products: tuple[object, ProductIndex] | None = None
        self._reading = threading.Lock()
        self._vectors = lru_cache(2 * notices.MAX_STANDING)(embedder.embed)

    def search(self, db: Reader, text: str, vector: Vector | None = None, limit: int = 3, staff: bool = False) -> Found:
        index, text = self.articles(db, staff), text[:MAX_QUESTION]
        if not index.numbers or not keywords.words(text):
            return Found()
        vector = self.embedder.embed([text])[0] if vector is None else vector
        matches = ranking.best(db, index, text, vector, limit, self.embedder.multilingual)
        passages = tuple(
            Passage(
                article=entry.id,
                version=entry.version,
                title=entry.title,
                text=passage,
                score=evidence / (1 + evidence),
                url=entry.url,
            )
            for entry, passage, evidence in matches
        )
        return Found(passages=passages, confident=bool(matches) and matches[0].evidence >= 1)

    def notices(self, db: Reader, text: str, vector: Vector) -> tuple[Passage, ...]:
        """The temporary notices that bear on a message."""
        scored = [(self._bearing(notice, vector), notice) for notice in notices.standing(db)]
        return tuple(
            Passage(article=f"notice:{notice.id}", version=1, title="Notice", text=notice.text, score=score)
            for score, notice in sorted(scored, key=lambda each: -each[0])
            if score >= NOTICE_BAR
        )

    def _bearing(self, notice: Notice, vector: Vector) -> float:
        return float(np.max(self._vectors(notices.cues(notice.text, notice.questions)) @ vector))

    def articles(self, db: Reader, staff: bool = False) -> ArticleIndex:
        """The index of what is published now. It is read again only after a change."""
        key = articles.revision(db), staff
        if index := self._indexes.get(key):
            return index
        with self._reading:
            index = self._indexes.get(key) or self._recent(staff)
            if not index:
                # The last is kept, for live turns beside a rehearsal or a staff search, unless it is large and stale.
                kept = [(old, each) for old, each in self._indexes.items() if each.whole or old[0] == key[0]]
                self._indexes = dict(kept[-1:])
                index = ArticleIndex(db, self.embedder.name, staff)
                self._indexes = self._indexes | {key: index}
            return index

    def products(self, db: Reader) -> ProductIndex:
        """The index of what is on sale now. It is read again only after a change."""
        revision = key_values.get(db, products.REVISION)
        with self._reading:
            if not self._products or self._products[0] != revision:
                self._products = revision, ProductIndex(db)
            return self._products[1]

    def _recent(self, staff: bool) -> ArticleIndex | None:
        """Saves reading a large library again for each file of an import. Its passages are always read afresh."""
        for (_, for_staff), each in self._indexes.items():
            if for_staff == staff and not each.whole and time.monotonic() - each.made < LARGE_LIBRARY_SECONDS:
                return each
        return None
