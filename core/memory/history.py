"""One customer's own messages on every channel, searched by meaning and by keyword."""

from datetime import datetime
from uuid import UUID

import numpy as np
import orjson

from core.conversations.messages import Message
from core.db.database import Reader, Tx
from core.knowledge import keywords
from core.knowledge.embeddings import Embedder, Vector, literal
from core.records import Record

NEAREST_SQL = """SELECT message_id, model, embedding <=> %(vector)s::vector FROM memories
    WHERE customer_id = %(customer)s ORDER BY embedding <=> %(vector)s::vector LIMIT 200"""
"""Any other filter would keep CockroachDB from its index."""
LATEST = 20_000
"""Keyword search reads this many of a customer's messages, newest first."""
KEYWORD_WEIGHT = 0.5
ROUTINE_WEIGHT = 0.45
"""Routine messages are somewhat near to every question about orders, so a query is steered away from them."""
SAMPLE = 200
NEIGHBOUR_WEIGHT = 0.25
"""An answer often repeats nothing of its question, so a message shares in the score of those beside it."""


class Recalled(Record):
    id: str
    """The id that it was imported with, or else ours."""
    message_id: UUID
    score: float
    role: str
    text: str
    proven: bool
    at: datetime


def remember(tx: Tx, message: Message, vector: Vector, model: str) -> None:
    tx.run(
        """INSERT INTO memories (message_id, customer_id, model, embedding) VALUES (%s, %s, %s, %s::vector)
        ON CONFLICT (message_id) DO NOTHING""",
        [message.id, message.customer_id, model, literal(vector)],
    )


def search(
    db: Reader, embedder: Embedder, customer_id: UUID, text: str, limit: int, vector: Vector | None = None
) -> list[Recalled]:
    said = db.tuples(
        """SELECT id, case_id, key, role, left(text, 2000), proven, at FROM messages WHERE customer_id = %s
        AND role <> 'note' AND state NOT IN ('held', 'draft', 'discarded') ORDER BY at DESC LIMIT %s""",
        [customer_id, LATEST],
    )
    if not said or not text.strip():
        return []
    ids, conversations, _, _, texts, _, _ = zip(*said, strict=True)
    vector = embedder.embed([text])[0] if vector is None else vector
    nearest = _nearest(db, embedder.name, customer_id, vector - ROUTINE_WEIGHT * _routine(db, embedder, customer_id))
    floor = min(nearest.values(), default=0.0)
    meaning = np.array([nearest.get(message_id, floor) - floor for message_id in ids])
    own = meaning + KEYWORD_WEIGHT * keywords.Index.of(texts).scores(text)
    together = np.array(conversations[1:]) == np.array(conversations[:-1])
    beside = np.maximum(np.append(own[1:] * together, 0), np.insert(own[:-1] * together, 0, 0))
    scores = own + NEIGHBOUR_WEIGHT * beside
    return [_recalled(said[n], float(scores[n])) for n in np.argsort(-scores, kind="stable")[:limit]]


def _routine(db: Reader, embedder: Embedder, customer_id: UUID) -> Vector:
    """The mean of a sample of the customer's vectors. Message ids are random, so their order draws one."""
    sql = """SELECT embedding::text FROM memories WHERE message_id IN (
        SELECT message_id FROM memories WHERE customer_id = %s AND model = %s ORDER BY message_id LIMIT %s)"""
    sample = [orjson.loads(text) for (text,) in db.tuples(sql, [customer_id, embedder.name, SAMPLE])]
    mean: Vector = np.array(sample or [[0] * embedder.dimensions], dtype=np.float32).mean(axis=0)
    return mean


def _nearest(db: Reader, model: str, customer_id: UUID, vector: Vector) -> dict[UUID, float]:
    """The cosine of each of the nearest messages."""
    rows = db.tuples(NEAREST_SQL, {"vector": literal(vector), "customer": customer_id})
    return {message_id: 1 - distance for message_id, its_model, distance in rows if its_model == model}


def _recalled(row: tuple[UUID, UUID, str | None, str, str, bool, datetime], score: float) -> Recalled:
    message_id, _, key, role, text, proven, at = row
    name = key.partition(" ")[2] if key and key.startswith("import:") else str(message_id)
    return Recalled(id=name, message_id=message_id, score=round(score, 4), role=role, text=text, proven=proven, at=at)
