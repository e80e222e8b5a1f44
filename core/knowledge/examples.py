"""Learns from the articles' example questions which article a question asks for.

This is kernel ridge regression. It trains in one step, discounts what the examples of different articles have in
common, and unlike a softmax gives every article a score near zero for a question that is like none of them.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from core.knowledge import keywords
from core.knowledge.embeddings import Vector
from core.knowledge.keywords import Bag, Postings, Scores

MOST = 1500
"""Training takes time with the cube of their number."""
MEANING = 0.66
"""The vectors' share of the likeness of two questions. Shared words and shared letters have half of the rest each."""
RIDGE = 0.2
UNKNOWN_TERM = 0.5
"""The weight of a term that no example has. It counts against a match, but may be only a name or a typo."""
BAR = 0.25
"""The score that an article needs in a library of up to 20."""


class Overlap:
    """The cosine between a text and each of some others, over their terms weighted by rarity."""

    def __init__(self, texts: Sequence[str], split: Callable[[str], list[str]]) -> None:
        self._split = split
        bags = [self._bag(text) for text in texts]
        self._postings = Postings(bags)
        self._norms = np.array([np.linalg.norm(self._postings.rarity(self._postings.find(b)[0])) or 1 for b in bags])

    def _bag(self, text: str) -> Bag:
        return keywords.hashed(dict.fromkeys(self._split(text)))

    def of(self, text: str) -> Scores:
        holders, texts, _ = self._postings.find(self._bag(text))
        squares = (self._postings.rarity(holders) * np.where(holders, 1, UNKNOWN_TERM)) ** 2
        shared = np.bincount(texts, np.repeat(squares, holders), self._postings.size)
        return np.asarray(shared / self._norms / (math.sqrt(squares.sum()) or 1), dtype=np.float32)


class Examples:
    def __init__(self, texts: Sequence[str], vectors: Vector, articles: Sequence[int], size: int) -> None:
        """`articles` gives each example's article, as a number below `size`."""
        self._vectors, self._size = vectors, size
        self._overlaps = Overlap(texts, keywords.terms), Overlap(texts, _letter_groups)
        self._taught, column = np.unique(articles, return_inverse=True)
        kernel = np.empty((len(texts), len(texts)), dtype=np.float32)
        for row, text in enumerate(texts):
            kernel[row] = self._likeness(text, vectors[row])
            kernel[row, row] += RIDGE
        wanted = np.eye(len(self._taught), dtype=np.float32)[column]
        self._weights = np.linalg.solve(kernel, wanted) / bar(len(self._taught))

    def _likeness(self, text: str | None, vector: Vector) -> Scores:
        meaning = self._vectors @ vector
        wording = sum(overlap.of(text) for overlap in self._overlaps) / 2 if text else meaning * abs(meaning)
        return np.asarray((MEANING * meaning + (1 - MEANING) * wording) ** 2, dtype=np.float32)

    def evidence(self, text: str | None, vector: Vector) -> Scores:
        """For each article. 1 is just enough to answer. Without a text, meaning alone decides."""
        evidence = np.zeros(self._size, dtype=np.float32)
        evidence[self._taught] = np.maximum(self._likeness(text, vector) @ self._weights, 0)
        return evidence


def bar(articles: int) -> float:
    """The more articles there are, the likelier it is that one resembles a question by chance."""
    return BAR * math.pow(min(max(articles / 20, 1), 3), 0.38)


def _letter_groups(text: str) -> list[str]:
    """Runs of three and four letters, which survive typos and words run together."""
    padded = [f" {word} " for word in keywords.words(text) if word not in keywords.FILLERS]
    return [word[start : start + size] for word in padded for size in (3, 4) for start in range(len(word) - size + 1)]
