"""Reads a misspelt word as the nearest word that the articles use."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.knowledge import keywords

SHORTEST = 4
ALIKE = 0.74


class Speller:
    def __init__(self, texts: Iterable[str], index: keywords.Index) -> None:
        """Corrects to the words of `texts`, and leaves alone any word that the index holds."""
        self._index = index
        self._by_initial: dict[str, list[str]] = defaultdict(list)  # the first letter is seldom the wrong one
        for word, _ in Counter(word for text in texts for word in keywords.words(text)).most_common():
            if word.isalpha():
                self._by_initial[word[0]].append(word)

    def unknown(self, words: list[str]) -> list[str]:
        held = self._index.holds(words)
        return [word for word, known in zip(words, held, strict=True) if not known and word not in keywords.FILLERS]

    def corrected(self, text: str, unknown: list[str]) -> str:
        text = text.casefold()
        for word in {word for word in unknown if len(word) >= SHORTEST and word.isalpha()}:
            near = self._by_initial.get(word[0], [])
            if match := process.extractOne(word, near, scorer=OSA.normalized_similarity, score_cutoff=ALIKE):
                text = re.sub(rf"\b{word}\b", match[0], text)
        return text
