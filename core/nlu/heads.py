"""A small classifier over a text's embedding and its wording."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.knowledge.embeddings import Vector
from core.nlu.evidence import BUCKETS, Evidence, Grams

EPOCHS, BATCH, RATE = 20, 64, 0.5
CONSTANT = 0.1
"""The input that every text has, whose weights are the bias."""


@dataclass(frozen=True)
class Lesson:
    text: str
    label: str
    weight: float = 1.0


@dataclass(frozen=True)
class Head:
    """Softmax regression. A head that was trained without one kind of evidence has no rows for it."""

    labels: tuple[str, ...]
    meaning: Vector
    cues: Vector
    spelling: Vector
    bias: Vector

    def odds(self, vector: Vector | None, seen: Evidence) -> dict[str, float]:
        scores = self.bias
        if vector is not None:
            scores = scores + vector @ self.meaning
        if len(self.spelling):
            spelt = self.spelling.take(seen.grams, axis=0).sum(axis=0) / np.float32(len(seen.grams) ** 0.5)
            scores = scores + spelt + seen.cues @ self.cues
        return dict(zip(self.labels, _softmax(scores).tolist(), strict=True))

    def nearest(self, vector: Vector) -> tuple[str, float]:
        likeness = vector @ self.meaning
        return self.labels[likeness.argmax()], float(likeness.max())


def train(lessons: Sequence[Lesson], vectors: Sequence[Vector], seen: Sequence[Evidence], decay: float = 0.001) -> Head:
    """Adagrad from a fixed seed, so that the same examples teach the same. `vectors` or `seen` may be empty."""
    labels = tuple(sorted({lesson.label for lesson in lessons}))
    wanted = np.eye(len(labels), dtype=np.float32)[[labels.index(lesson.label) for lesson in lessons]]
    weights = np.array([[lesson.weight] for lesson in lessons], np.float32)
    meaning = np.array(vectors, np.float32).reshape(len(lessons), -1)
    cues = np.array([each.cues for each in seen], np.float32).reshape(len(lessons), -1)
    dense = np.hstack([np.full((len(lessons), 1), CONSTANT, np.float32), meaning, cues])
    width = dense.shape[1]
    learnt = np.zeros((width + (BUCKETS if seen else 0), len(labels)), np.float32)
    squares = np.full((len(learnt), 1), 0.01, np.float32)
    random = np.random.default_rng(0)
    batches = []
    for rows in np.array_split(random.permutation(len(lessons)), -(-len(lessons) // BATCH)):
        used, spelling = _spelling([seen[row].grams for row in rows] if seen else [], len(rows))
        batches.append((rows, np.concatenate([np.arange(width), width + used]), np.hstack([dense[rows], spelling])))
    for _ in range(EPOCHS):
        for at in random.permutation(len(batches)):
            rows, columns, inputs = batches[at]
            current = learnt[columns]
            slope = inputs.T @ ((_softmax(inputs @ current) - wanted[rows]) * weights[rows]) + decay * current
            squares[columns] += np.square(slope).mean(axis=1, keepdims=True)
            learnt[columns] = current - RATE * slope / np.sqrt(squares[columns])
    cues_at = 1 + meaning.shape[1]
    return Head(labels, learnt[1:cues_at], learnt[cues_at:width], learnt[width:], CONSTANT * learnt[0])


def memorise(lessons: Sequence[Lesson], vectors: Sequence[Vector]) -> Head:
    """A head with a label for each example, to be asked for the `nearest`."""
    nothing = np.zeros(0, np.float32)
    return Head(tuple(lesson.label for lesson in lessons), np.array(vectors, np.float32).T, nothing, nothing, nothing)


def _spelling(texts: Sequence[Grams], count: int) -> tuple[Grams, Vector]:
    """The buckets that these texts use, and a row of unit length over them for each text."""
    used = np.unique(np.concatenate([*texts, np.zeros(0, np.intp)]))
    rows = np.zeros((count, len(used)), np.float32)
    for row, grams in enumerate(texts):
        rows[row, np.searchsorted(used, grams)] = len(grams) ** -0.5
    return used, rows


def _softmax(scores: Vector) -> Vector:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Vector = raised / raised.sum(axis=-1, keepdims=True)
    return shares
