"""Finds the passages that answer a question."""

import threading
import time
from functools import lru_cache

import numpy as np

from core.db.database import Reader
from core.knowledge import articles, keywords, notices, ranking
from core.knowledge.catalogue import Catalogue
from core.knowledge.embeddings import Embedder, Vector
from core.knowledge.notices import Notice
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


class Found(Record):
    passages: tuple[Passage, ...] = ()
    """The best passage of each of the best articles, best first."""
    confident: bool = False
    """The agent would answer from the first."""


class Library:
    def __init__(self, embedder: Embedder) -> None:
        self.embedder = embedder
        self._catalogues: dict[tuple[str, bool], Catalogue] = {}
        self._reading = threading.Lock()
        self._vectors = lru_cache(2 * notices.MAX_STANDING)(embedder.embed)

    def search(self, db: Reader, text: str, vector: Vector | None = None, limit: int = 3, staff: bool = False) -> Found:
        catalogue, text = self.catalogue(db, staff), text[:MAX_QUESTION]
        if not catalogue.numbers or not keywords.words(text):
            return Found()
        vector = self.embedder.embed([text])[0] if vector is None else vector
        matches = ranking.best(db, catalogue, text, vector, limit, self.embedder.multilingual)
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

    def catalogue(self, db: Reader, staff: bool = False) -> Catalogue:
        """The catalogue of what is published now. It is read again only after a change."""
        key = articles.revision(db), staff
        if catalogue := self._catalogues.get(key):
            return catalogue
        with self._reading:
            catalogue = self._catalogues.get(key) or self._recent(staff)
            if not catalogue:
                # The last is kept, for live turns beside a rehearsal or a staff search, unless it is large and stale.
                kept = [(old, each) for old, each in self._catalogues.items() if each.whole or old[0] == key[0]]
                self._catalogues = dict(kept[-1:])
                catalogue = Catalogue(db, self.embedder.name, staff)
                self._catalogues = self._catalogues | {key: catalogue}
            return catalogue

    def _recent(self, staff: bool) -> Catalogue | None:
        """Saves reading a large library again for each file of an import. Its passages are always read afresh."""
        for (_, for_staff), each in self._catalogues.items():
            if for_staff == staff and not each.whole and time.monotonic() - each.made < LARGE_LIBRARY_SECONDS:
                return each
        return None
