"""One customer's own messages on every channel, searched by meaning and by keyword."""

import re
from collections import Counter
from collections.abc import Sequence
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
KEYWORD_WEIGHT = 0.8
ROUTINE_WEIGHT = 0.45
"""Routine messages are somewhat near to every question about orders, so a query is steered away from them."""
SAMPLE = 200
NEIGHBOUR_WEIGHT = 0.25
"""An answer often repeats nothing of its question, so a message shares in the score of those beside it."""
SUBSTANCE_WEIGHT = 0.05
"""A message of a few words seldom holds a fact, however near it is."""
SPEAKER_WEIGHT = 0.1
HABITUAL = 0.03
"""A name that this share of one side's messages call the other by is that other's."""


class Recalled(Record):
    id: str
    """The id that it was imported with, or else ours."""
    message_id: UUID
    score: float
    role: str
    text: str
    proven: bool
    at: datetime


def move(tx: Tx, message: Message) -> None:
    """To the customer whose message it now is."""
    tx.run("UPDATE memories SET customer_id = %s WHERE message_id = %s", [message.customer_id, message.id])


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
    ids, conversations, _, roles, texts, _, _ = zip(*said, strict=True)
    unnamed, by_whom = _without_speakers(text, roles, texts)
    vector = embedder.embed([unnamed])[0] if vector is None or unnamed != text else vector
    nearest = _nearest(db, embedder.name, customer_id, vector - ROUTINE_WEIGHT * _routine(db, embedder, customer_id))
    floor = min(nearest.values(), default=0.0)
    meaning = np.array([nearest.get(message_id, floor) - floor for message_id in ids])
    index = keywords.Index.of(texts)
    own = meaning + KEYWORD_WEIGHT * index.scores(unnamed)
    together = np.array(conversations[1:]) == np.array(conversations[:-1])
    beside = np.maximum(np.append(own[1:] * together, 0), np.insert(own[:-1] * together, 0, 0))
    scores = own + NEIGHBOUR_WEIGHT * beside + SPEAKER_WEIGHT * by_whom
    scores += SUBSTANCE_WEIGHT * np.log(np.clip(index.lengths / 50, 0.02, 1))
    return [_recalled(said[n], float(scores[n])) for n in np.argsort(-scores, kind="stable")[:limit]]


def _without_speakers(text: str, roles: Sequence[str], texts: Sequence[str]) -> tuple[str, Vector]:
    """A query without the names of those who talk, and 1 for each message of the one that it names.

    What Ana said holds no "Ana". It is every greeting to her that does, and a name outweighs the rest of a short text.
    """
    by_whom, unnamed = np.zeros(len(texts), np.float32), text
    customers = np.array([role == "customer" for role in roles])
    for name in list(dict.fromkeys(re.findall(r"\b[A-Z][a-z]{2,}\b", text)))[:8]:
        calling = re.compile(
            rf"(?:\b(?:[Hh]i|[Hh]ey|[Hh]ello|[Dd]ear|[Tt]hanks|[Tt]hank you|[Cc]ongrats)|,) {name}[,.!?]"
        )
        callers = Counter(
            bool(by) for by, said in zip(customers, texts, strict=True) if name in said and calling.search(said)
        )
        for by_customer, count in callers.most_common(1):
            if count >= max(3, HABITUAL * np.sum(customers == by_customer)):
                by_whom[customers != by_customer] = 1
                unnamed = re.sub(rf"\b{name}\b(?:['’]s)? ?", "", unnamed)
    return unnamed if keywords.terms(unnamed) else text, by_whom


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
