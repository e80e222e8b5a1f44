"""A small classifier over a text's embedding and its spelling."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from core.agent.understanding import words
from core.knowledge.embeddings import Vector

BUCKETS = 1 << 15
MAX_WORDS = 200
EPOCHS, BATCH, RATE, DECAY = 30, 64, 0.5, 2e-5
MEANING, SPELLING = 1.0, 1.0
"""How much each kind of evidence weighs."""

Grams = NDArray[np.intp]
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[?!$€£]|[\U0001f300-\U0001faff]")


def grams(text: str) -> Grams:
    """The hashed words, pairs of words and runs of letters. The last survive a typo."""
    tokens = ["0" if token.isdigit() else token[:24] for token in _TOKEN.findall(words.fold(text))[:MAX_WORDS]]
    found = {_bucket(f"{first} {second}") for first, second in pairwise(["^", *tokens, "^"])}
    for token in tokens:
        found.update(_word_grams(token))
    return np.fromiter(found, np.intp, len(found))


@lru_cache(maxsize=8192)
def _word_grams(word: str) -> tuple[int, ...]:
    marked = f"<{word}>"
    return (_bucket(word + "="), *(_bucket(marked[at : at + 4]) for at in range(len(marked) - 3)))


def _bucket(gram: str) -> int:
    return crc32(gram.encode(errors="replace")) % BUCKETS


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
    spelling: Vector
    bias: Vector

    def odds(self, vector: Vector | None, spelt: Grams) -> dict[str, float]:
        scores = self.bias
        if len(self.meaning) and vector is not None:
            scores = scores + vector @ self.meaning
        if len(self.spelling):
            scores = scores + self.spelling[spelt].sum(axis=0) / np.float32(len(spelt) ** 0.5)
        return dict(zip(self.labels, _softmax(scores).tolist(), strict=True))


def train(lessons: Sequence[Lesson], vectors: Vector | None, *, spelling: bool = True) -> Head:
    """Adagrad from a fixed seed, so that every process learns the same from the same examples."""
    labels = tuple(sorted({lesson.label for lesson in lessons}))
    wanted = np.eye(len(labels), dtype=np.float32)[[labels.index(lesson.label) for lesson in lessons]]
    weights = np.array([[lesson.weight] for lesson in lessons], np.float32)
    dense = np.zeros((len(lessons), 0), np.float32) if vectors is None else vectors
    width, buckets = dense.shape[1], BUCKETS if spelling else 0
    random = np.random.default_rng(0)
    batches = []
    for rows in np.array_split(random.permutation(len(lessons)), -(-len(lessons) // BATCH)):
        used, sparse = _spelling([grams(lessons[row].text) for row in rows] if spelling else [], len(rows))
        columns = np.concatenate([np.arange(width), width + used, [width + buckets]])
        inputs = np.hstack([MEANING * dense[rows], SPELLING * sparse, np.full((len(rows), 1), 0.1, np.float32)])
        batches.append((rows, columns, inputs))
    learnt = np.zeros((width + buckets + 1, len(labels)), np.float32)
    squares = np.full((len(learnt), 1), 0.01, np.float32)
    for _ in range(EPOCHS):
        for at in random.permutation(len(batches)):
            rows, columns, inputs = batches[at]
            current = learnt[columns]
            slope = inputs.T @ ((_softmax(inputs @ current) - wanted[rows]) * weights[rows]) + DECAY * BATCH * current
            squares[columns] += np.square(slope).mean(axis=1, keepdims=True)
            learnt[columns] = current - RATE * slope / np.sqrt(squares[columns])
    return Head(labels, MEANING * learnt[:width], SPELLING * learnt[width:-1], 0.1 * learnt[-1])


def _spelling(texts: Sequence[Grams], count: int) -> tuple[Grams, Vector]:
    """The buckets that these texts use, and a row of unit length over them for each text."""
    used = np.unique(np.concatenate([*texts, np.zeros(0, np.intp)]))
    rows = np.zeros((count, len(used)), np.float32)
    for row, spelt in enumerate(texts):
        rows[row, np.searchsorted(used, spelt)] = len(spelt) ** -0.5
    return used, rows


def _softmax(scores: Vector) -> Vector:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Vector = raised / raised.sum(axis=-1, keepdims=True)
    return shares
