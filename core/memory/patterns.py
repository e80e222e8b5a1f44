"""What resolved cases teach. Being shared between customers, they hold no text: only two names and a vector."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from core.db.database import Reader, Tx
from core.knowledge.embeddings import Vector, literal
from core.records import Record

NEAREST_SQL = """SELECT category, resolution, model, embedding <=> %(vector)s::vector FROM patterns
    ORDER BY embedding <=> %(vector)s::vector LIMIT 10"""
SIMILAR = 0.6
"""The cosine from which two cases are alike."""


class Pattern(Record):
    category: str
    resolution: str
    """The name of the procedure that settled it, or `staff_reply`."""
    similarity: float


def add(tx: Tx, case_id: UUID, category: str, resolution: str, vector: Vector, model: str) -> None:
    tx.run(
        """INSERT INTO patterns (case_id, category, resolution, model, embedding) VALUES (%s, %s, %s, %s, %s::vector)
        ON CONFLICT (case_id) DO UPDATE SET category = excluded.category, resolution = excluded.resolution""",
        [case_id, category, resolution, model, literal(vector)],
    )


def similar(db: Reader, vector: Vector, model: str) -> list[Pattern]:
    """Up to ten, the most alike first."""
    return [
        Pattern(category=category, resolution=resolution, similarity=1 - distance)
        for category, resolution, its_model, distance in db.tuples(NEAREST_SQL, {"vector": literal(vector)})
        if its_model == model and 1 - distance >= SIMILAR
    ]


def usual(cases: Sequence[Pattern]) -> str | None:
    """The resolution of most of these cases, if at least two share it."""
    for resolution, count in Counter(case.resolution for case in cases).most_common(1):
        if count >= 2 and count * 2 > len(cases):
            return resolution
    return None
