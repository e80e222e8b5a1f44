"""Finds the passages that answer a question."""

from core.db.database import Reader
from core.knowledge.embeddings import Embedder, Vector
from core.records import Record


class Passage(Record):
    article: str
    version: int
    title: str
    text: str
    score: float
    url: str | None = None


class Found(Record):
    passages: tuple[Passage, ...] = ()
    """The best passage of each of the best articles, best first."""
    confident: bool = False
    """The agent would answer from the first."""


class Library:
    def __init__(self, embedder: Embedder) -> None:
        self.embedder = embedder

    def search(self, db: Reader, text: str, vector: Vector | None = None, limit: int = 3, staff: bool = False) -> Found:
        return Found()

    def notices(self, db: Reader, text: str, vector: Vector) -> tuple[Passage, ...]:
        """The temporary notices that bear on a message."""
        return ()
