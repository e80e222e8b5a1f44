"""Learns from the articles' example questions which article a question asks for.

This is kernel ridge regression. It trains in one step, discounts what the examples of different articles have in
common, and unlike a softmax gives every article a score near zero for a question that is like none of them.
"""

import math
import re
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from core.knowledge import keywords
from core.knowledge.embeddings import Vector
from core.knowledge.keywords import Bag, Numbers, Postings, Scores

MOST = 1500
"""Training takes time with the cube of their number."""
MEANING = 0.66
"""The vectors' share of the likeness of two questions. Shared words and shared letters have half of the rest each."""
RIDGE = 0.2
UNKNOWN_TERM = 0.5
"""The weight of a term that no example has. It counts against a match, but may be only a name or a typo."""
BAR = 0.25
"""The score that an article needs in a library of up to 20."""
UNTAUGHT_NEGATION = 0.7
"""Vectors barely tell "I can't pay" from "Can I pay?", so an article with no such example keeps only this share."""
_NEGATION = re.compile(r"not?|never|unable|cannot|(ca|wo|do|does|did|is|are|was|has|have|could)nt")


class Overlap:
    """The cosine between a text and each example, over their terms weighted by how few articles have them.

    Rarity among examples would discount the very word that all of one article's examples share.
    """

    def __init__(self, texts: Sequence[str], articles: Numbers, split: Callable[[str], list[str]]) -> None:
        self._split = split
        bags = [self._bag(text) for text in texts]
        self._examples = Postings(bags)
        self._articles = Postings(
            np.concatenate([bags[n] for n in np.flatnonzero(articles == article)]) for article in np.unique(articles)
        )
        self._norms = np.array([np.linalg.norm(self._weights(bag)) or 1 for bag in bags])

    def _bag(self, text: str) -> Bag:
        return keywords.hashed(dict.fromkeys(self._split(text)))

    def _weights(self, bag: Bag) -> NDArray[np.float64]:
        holders = self._articles.holders(bag)
        return self._articles.rarity(holders) * np.where(holders, 1, UNKNOWN_TERM)

    def of(self, text: str) -> Scores:
        bag = self._bag(text)
        holders, examples, _ = self._examples.find(bag)
        squares = self._weights(bag) ** 2
        shared = np.bincount(examples, np.repeat(squares, holders), self._examples.size)
        return np.asarray(shared / self._norms / (math.sqrt(squares.sum()) or 1), dtype=np.float32)


class Examples:
    def __init__(self, texts: Sequence[str], vectors: Vector, articles: Sequence[int], size: int) -> None:
        """`articles` gives each example's article, as a number below `size`."""
        self._vectors, self._size = vectors, size
        self._taught, column = np.unique(articles, return_inverse=True)
        self._overlaps = Overlap(texts, column, keywords.terms), Overlap(texts, column, _letter_groups)
        self._if_negated = np.full(size, UNTAUGHT_NEGATION, dtype=np.float32)
        self._if_negated[[article for article, text in zip(articles, texts, strict=True) if _negated(text)]] = 1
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
        return evidence * self._if_negated if text and _negated(text) else evidence


def bar(articles: int) -> float:
    """The more articles there are, the likelier it is that one resembles a question by chance."""
    return BAR * math.pow(min(max(articles / 20, 1), 3), 0.38)


def _negated(text: str) -> bool:
    return any(map(_NEGATION.fullmatch, keywords.words(text)))


def _letter_groups(text: str) -> list[str]:
    """Runs of three and four letters, which survive typos and words run together."""
    padded = [f" {word} " for word in keywords.words(text) if word not in keywords.FILLERS]
    return [word[start : start + size] for word in padded for size in (3, 4) for start in range(len(word) - size + 1)]
