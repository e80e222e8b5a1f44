"""Words as search terms, and BM25 over texts."""

import re
import threading
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Self

import numpy as np
import Stemmer
from numpy.typing import NDArray

Bag = NDArray[np.uint32]
"""The terms of a text, hashed, with their repeats."""
Scores = NDArray[np.float32]

K1, B = 1.2, 0.75
PAIR_WEIGHT = 0.3
_WORD = re.compile(r"[^\W_]+")
_COMPOUND = re.compile(r"(?<![^\W_])[^\W_]++(?:[-._/][^\W_]++)+")
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")
_FILLERS = """a about am an and any are as at be been being but by can could dear did do does for from had has have
    hello hey hi i id if im in into is it its ive just kindly madam me my of on or our please pls plz shall should sir
    so some than thank thanks that the their them then there these they this those to us was we were what whats which
    will with would you your"""
FILLERS = frozenset(_FILLERS.split())
_stemmer, _stemming = Stemmer.Stemmer("english", 0), threading.Lock()


def words(text: str) -> list[str]:
    """The words of a text, without case or accents."""
    return _WORD.findall(_folded(text))


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order."""
    return [stem(word) for word in words(text) if word not in FILLERS]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    with _stemming:  # a stemmer keeps state
        return str(_stemmer.stemWord(word))


def bag(text: str) -> Bag:
    """Stems, codes and versions such as `SKU-12` taken whole, and neighbouring pairs, whose hashes alone are odd."""
    stems = terms(text)
    singles = hashed(stems + _COMPOUND.findall(_folded(text))) & ~np.uint32(1)
    return np.concatenate([singles, hashed(map(" ".join, pairwise(stems))) | np.uint32(1)])


def hashed(strings: Iterable[str]) -> Bag:
    return np.array([zlib.crc32(string.encode()) for string in strings], dtype=np.uint32)


def _folded(text: str) -> str:
    return _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", text.casefold()))


class Postings:
    """Which texts hold each term, and how often, sorted by term."""

    def __init__(self, bags: Sequence[Bag]) -> None:
        self.size = len(bags)
        pairs = np.concatenate(
            [
                np.empty(0, np.uint64),
                *(bag.astype(np.uint64) << np.uint64(32) | np.uint64(n) for n, bag in enumerate(bags)),
            ]
        )
        pairs.sort()
        first = np.flatnonzero(np.concatenate([[True], pairs[1:] != pairs[:-1]])[: len(pairs)])
        self.counts = np.diff(first, append=len(pairs)).astype(np.float32)
        pairs = pairs[first]
        self.texts = pairs.astype(np.uint32)
        self.terms = (pairs >> np.uint64(32)).astype(np.uint32)

    def find(self, terms: Bag) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The positions of these terms' postings, term after term, and how many each term has."""
        starts = self.terms.searchsorted(terms)
        found = self.terms.searchsorted(terms, "right") - starts
        return np.repeat(starts - found.cumsum() + found, found) + np.arange(found.sum()), found

    def rarity(self, found: NDArray[np.intp]) -> NDArray[np.float64]:
        return np.log1p((self.size - found + 0.5) / (found + 0.5))


class Index:
    """BM25 over some texts."""

    def __init__(self, bags: Sequence[Bag]) -> None:
        self._postings = postings = Postings(bags)
        lengths = np.array([len(bag) for bag in bags], dtype=np.float32)
        damping = K1 * (1 - B + B * lengths * len(bags) / max(float(lengths.sum()), 1))
        self._gains = postings.counts / (postings.counts + damping[postings.texts])

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        return cls([bag(text) for text in texts])

    def scores(self, query: str | Bag) -> Scores:
        """Each text's score, from 0 to 1: its share of what a text that dwelt on every term of the query would get."""
        asked = np.unique(bag(query) if isinstance(query, str) else query)
        where, found = self._postings.find(asked)
        weights = self._postings.rarity(found) * np.where(asked & 1, PAIR_WEIGHT, 1)
        gains = self._gains[where] * np.repeat(weights, found)
        totals = np.bincount(self._postings.texts[where], gains, self._postings.size)
        return np.asarray(totals / (weights.sum() or 1), dtype=np.float32)
