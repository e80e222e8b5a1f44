"""Finds the passages that answer a question."""

from core.db.database import Reader
from core.knowledge import notices
from core.knowledge.embeddings import Embedder, Vector, literal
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
        vector = self.embedder.embed([text])[0] if vector is None else vector
        near = db.tuples(
            """SELECT article, piece, 1 - (embedding <=> %(q)s::vector) FROM article_vectors
            ORDER BY embedding <=> %(q)s::vector LIMIT 40""",
            {"q": literal(vector)},
        )
        sql = """SELECT id, version, title, url, pieces FROM articles JOIN article_versions USING (id, version)
            WHERE id = ANY(%s) AND (%s OR NOT staff_only)"""
        found = []
        for id, version, title, url, pieces in db.tuples(sql, [[row[0] for row in near], staff]):
            own = [(pieces[piece], score) for article, piece, score in near if article == id]
            best = next(p for p in [*(p for p, _ in own), *pieces] if p["kind"] == "passage")
            found.append(Passage(article=id, version=version, title=title, url=url, text=best["text"], score=own[0][1]))
        found.sort(key=lambda passage: -passage.score)
        return Found(passages=tuple(found[:limit]), confident=bool(found) and found[0].score > 0.58)

    def notices(self, db: Reader, text: str, vector: Vector) -> tuple[Passage, ...]:
        """The temporary notices that bear on a message."""
        return tuple(
            Passage(article=f"notice:{notice.id}", version=1, title="Notice", text=notice.text, score=score)
            for notice in notices.standing(db)
            if (score := float((self.embedder.embed([notice.text, *notice.questions]) @ vector).max())) > 0.25
        )
