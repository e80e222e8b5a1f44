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
Numbers = NDArray[np.int64]

K1, B = 1.5, 0.75
PAIR_WEIGHT = 0.4
_WORD = re.compile(r"[^\W_]+")
_COMPOUND = re.compile(r"(?<![^\W_])[^\W_]++(?:[-._/][^\W_]++)+")
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")
_FILLERS = """a about am an and any are as at be been being but by can could dear did do does for from had has have
    hello hey hi i id if im in into is it its ive just kindly madam me my of on or our please pls plz shall should sir
    so some than thank thanks that the their them then there these they this those to us was we were what whats which
    who will with would you your"""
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
    singles = _even(stems + _COMPOUND.findall(_folded(text)))
    return np.concatenate([singles, hashed(map(" ".join, pairwise(stems))) | np.uint32(1)])


def packed(text: str) -> bytes:
    """Its bag, as it is stored."""
    return bag(text).astype("<u4").tobytes()


def hashed(strings: Iterable[str]) -> Bag:
    return np.array([zlib.crc32(string.encode()) for string in strings], dtype=np.uint32)


def _even(strings: Iterable[str]) -> Bag:
    return hashed(strings) & ~np.uint32(1)


def _folded(text: str) -> str:
    return _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", text.casefold()))


class Postings:
    """Which texts hold each term, and how often.

    A large library has millions, so each is one sorted integer: 32 bits of term, 24 of text and 8 of count.
    """

    def __init__(self, bags: Iterable[Bag]) -> None:
        packed, lengths = bytearray(), []
        for number, each in enumerate(bags):
            distinct, counts = np.unique(each, return_counts=True)
            packed += (distinct.astype(np.int64) << 32 | number << 8 | np.minimum(counts, 255)).tobytes()
            lengths.append(len(each))
        self._packed = np.frombuffer(packed, np.int64)
        self._packed.sort()
        self.size = len(lengths)
        self.lengths = np.array(lengths, dtype=np.float32)

    def find(self, terms: Bag) -> tuple[Numbers, Numbers, Numbers]:
        """How many texts hold each term; then, term after term, those texts and their counts."""
        starts, holders = self._spans(terms)
        found = self._packed[np.repeat(starts - holders.cumsum() + holders, holders) + np.arange(holders.sum())]
        return holders, found >> 8 & 0xFFFFFF, found & 0xFF

    def holders(self, terms: Bag) -> Numbers:
        return self._spans(terms)[1]

    def _spans(self, terms: Bag) -> tuple[Numbers, Numbers]:
        lowest = terms.astype(np.int64) << 32
        starts = self._packed.searchsorted(lowest)
        return starts, self._packed.searchsorted(lowest | 0xFFFFFFFF) - starts

    def rarity(self, holders: Numbers) -> NDArray[np.float64]:
        return np.log1p((self.size - holders + 0.5) / (holders + 0.5))


class Index:
    """BM25 over some texts."""

    def __init__(self, bags: Iterable[Bag]) -> None:
        self._postings = Postings(bags)
        lengths = self.lengths = self._postings.lengths
        self._damping = K1 * (1 - B + B * lengths * len(lengths) / max(float(lengths.sum()), 1))

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        return cls(map(bag, texts))

    def scores(self, query: str | Bag) -> Scores:
        """Each text's score, from 0 to 1: its share of what a text that dwelt on every term of the query would get."""
        asked = np.unique(bag(query) if isinstance(query, str) else query)
        holders, texts, counts = self._postings.find(asked)
        weights = self._postings.rarity(holders) * np.where(asked & 1, PAIR_WEIGHT, 1)
        gains = counts / (counts + self._damping[texts]) * np.repeat(weights, holders)
        return np.asarray(np.bincount(texts, gains, self._postings.size) / (weights.sum() or 1), dtype=np.float32)

    def has(self, phrase: str) -> bool:
        """Whether any text has its words, side by side."""
        asked = bag(phrase)
        return len(asked) > 0 and bool(self._postings.holders(asked).all())

    def holds(self, words: Sequence[str]) -> list[bool]:
        """Whether any text has each of these words, in some form."""
        return [bool(count) for count in self._postings.holders(_even(map(stem, words)))]
