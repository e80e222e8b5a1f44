"""Reads a mistyped word as the known word that was meant. Words are given folded."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

SHORTEST = 4
ALIKE = 0.74


def is_typo(typed: str, word: str) -> bool:
    """Whether `typed` is a likely slip for `word`. The caller knows best whether it is a word in its own right."""
    if min(len(typed), len(word)) < SHORTEST or typed[0] != word[0] or typed == word:
        return False
    if OSA.distance(typed, word) > (2 if len(word) > 8 else 1):
        return False
    # One changed letter makes another short word ("lamp", "lump"), where a swapped or dropped one seldom does.
    return len(word) > 6 or sorted(typed) == sorted(word) or len(typed) != len(word)


class Speller:
    def __init__(self, vocabulary: Iterable[str]) -> None:
        """Of words that are equally near, the earlier in `vocabulary` is chosen."""
        self._known = dict.fromkeys(vocabulary)
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in filter(str.isalpha, self._known):
            self._by_initial[word[0]].append(word)

    def correct(self, typed: str, *, loosely: bool = False) -> str:
        """The known word that was meant, or else the word as it is. `loosely` suits a search, where a guess is free."""
        if typed in self._known or len(typed) < SHORTEST or not typed.isalpha():
            return typed
        known = self._by_initial.get(typed[0], [])
        near = process.extract(typed, known, scorer=OSA.normalized_similarity, score_cutoff=ALIKE)
        return next((word for word, _, _ in near if loosely or is_typo(typed, word)), typed)
