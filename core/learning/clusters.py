"""Groups questions by meaning, and by what staff answered where both have an answer.

It approximates average linkage: the product of two groups' mean vectors is the mean similarity of their members,
and groups join the nearest larger one under a threshold that falls from round to round.
"""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from core.knowledge.embeddings import Vector

T = TypeVar("T")
Indexes = NDArray[np.intp]

THRESHOLDS = (0.85, 0.72, 0.62, 0.55, 0.5, 0.46)
FIXED_THRESHOLD = 0.5
"""It takes more to join an existing draft, since a rejected one hides whatever joins it."""
BLOCK = 128
LONGEST_REST = 0.5


def group(questions: Vector, answers: Vector, fixed: int = 0) -> list[int]:
    """Each row's group. A row of `answers` is zero where there is none.

    The first `fixed` rows stand for existing drafts. They never join another, and keep their own numbers as groups.
    """
    labels = np.arange(len(questions))
    sizes = np.ones(len(questions), np.float32)
    answered = sizes * answers.any(axis=1)
    for threshold in THRESHOLDS:
        order = np.concatenate([np.arange(fixed), fixed + np.argsort(-sizes[fixed:], kind="stable")])
        means = (questions / sizes[:, None])[order], (answers / np.maximum(answered, 1)[:, None])[order]
        joined = np.empty_like(order)
        joined[order] = _follow_leaders(*means, fixed, threshold)
        questions, answers, sizes, answered = (_sums(rows, joined) for rows in (questions, answers, sizes, answered))
        labels = joined[labels]
    return [int(label) for label in labels]


def gently(steps: Iterable[T]) -> Iterator[T]:
    """Rest after each step for as long as it took, which leaves live turns more room the busier the machine is."""
    for step in steps:
        started = time.monotonic()
        yield step
        time.sleep(min(time.monotonic() - started, LONGEST_REST))


def _follow_leaders(questions: Vector, answers: Vector, fixed: int, threshold: float) -> Indexes:
    """In order, each row joins the most similar leader before it, or becomes one."""
    labels, count = np.arange(len(questions)), fixed
    leading_questions, leading_answers = questions.copy(), answers.copy()
    for start in gently(range(fixed, len(questions), BLOCK)):
        asked, told, known = questions[start : start + BLOCK], answers[start : start + BLOCK], count
        to_leaders = _similarity(asked, told, leading_questions[:known], leading_answers[:known])
        to_leaders[:, :fixed] *= to_leaders[:, :fixed] >= FIXED_THRESHOLD
        within = _similarity(asked, told, asked, told)
        fresh: list[int] = []
        for row in range(len(asked)):
            near = np.concatenate([to_leaders[row], within[row, fresh]])
            if len(near) and near.max() >= threshold:
                labels[start + row] = near.argmax()
            else:
                labels[start + row], leading_questions[count], leading_answers[count] = count, asked[row], told[row]
                fresh.append(row)
                count += 1
    return labels


def _similarity(questions: Vector, answers: Vector, other_questions: Vector, other_answers: Vector) -> Vector:
    similarity: Vector = questions @ other_questions.T
    if len(rows := np.flatnonzero(answers.any(axis=1))):
        others = np.flatnonzero(other_answers.any(axis=1))
        both = np.ix_(rows, others)
        similarity[both] = (similarity[both] + answers[rows] @ other_answers[others].T) / 2
    return similarity


def _sums(rows: Vector, labels: Indexes) -> Vector:
    sums = np.zeros((labels.max(initial=-1) + 1, *rows.shape[1:]), np.float32)
    for row, label in zip(rows, labels, strict=True):  # np.add.at would hold the interpreter throughout
        sums[label] += row
    return sums
