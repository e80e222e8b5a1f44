"""What resolved cases teach. They are shared between customers, so they hold no text: a category, a resolution, a vector."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from core.db.database import Reader, Tx
from core.knowledge.embeddings import Vector, literal
from core.records import Record

SIMILAR = 0.6
"""The cosine from which two cases are alike."""


class Pattern(Record):
    category: str
    resolution: str
    """The name of the procedure that settled it, or `staff_reply`."""
    similarity: float


def add(tx: Tx, case_id: UUID, category: str, resolution: str, vector: Vector) -> None:
    tx.run(
        """INSERT INTO patterns (case_id, category, resolution, embedding) VALUES (%s, %s, %s, %s::vector)
        ON CONFLICT (case_id) DO UPDATE SET category = excluded.category, resolution = excluded.resolution""",
        [case_id, category, resolution, literal(vector)],
    )


def similar(db: Reader, vector: Vector) -> list[Pattern]:
    """Up to ten, the most alike first."""
    sql = """SELECT category, resolution, 1.0::float8 - (embedding <=> %(vector)s::vector) AS similarity FROM patterns
        ORDER BY embedding <=> %(vector)s::vector LIMIT 10"""
    return [pattern for pattern in db.rows(Pattern, sql, {"vector": literal(vector)}) if pattern.similarity >= SIMILAR]


def usual(cases: Sequence[Pattern]) -> str | None:
    """The resolution of most of these cases, if at least two share it."""
    for resolution, count in Counter(case.resolution for case in cases).most_common(1):
        if count >= 2 and count * 2 > len(cases):
            return resolution
    return None
