"""What a classifier sees of a text besides its embedding: its spelling, and the kinds of word in it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from core.knowledge.embeddings import Vector
from core.nlu import concerns
from core.text import words

BUCKETS = 1 << 15
MAX_CHARACTERS = 1200
CUE = 0.3
"""The weight of one kind of word, where the embedding and the spelling each weigh 1."""

Grams = NDArray[np.intp]
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[?!$€£]|[\U0001f300-\U0001faff]")


@dataclass(frozen=True)
class Evidence:
    grams: Grams
    """Hashed words, pairs of words and runs of letters. The last survive a typo."""
    cues: Vector
    cause: concerns.Cause | None


def of(text: str) -> Evidence:
    tokens = ["0" if t.isdigit() else t[:24] for t in _TOKEN.findall(words.fold(text[:MAX_CHARACTERS]))]
    grams = {_bucket(f"{first} {second}") for first, second in pairwise(["^", *tokens, "^"])}
    moods = Counter[str]()
    for token in tokens:
        buckets, kinds = _word(token)
        grams.update(buckets)
        for kind in kinds:
            moods[kind] += 1
    cause = concerns.cause(text)
    cues = [min(moods[kind], 3) ** 0.5 for kind in _moods()] + [cause == each for each in concerns.CAUSES]
    return Evidence(np.fromiter(grams, np.intp, len(grams)), CUE * np.array(cues, np.float32), cause)


@lru_cache(maxsize=8192)
def _word(word: str) -> tuple[list[int], list[str]]:
    marked = f"<{word}>"
    buckets = [_bucket(word + "="), *(_bucket(marked[at : at + 4]) for at in range(len(marked) - 3))]
    return buckets, [kind for kind, (whole, stems) in _moods().items() if word in whole or word.startswith(stems)]


def _bucket(gram: str) -> int:
    return crc32(gram.encode()) % BUCKETS


@cache
def _moods() -> dict[str, tuple[set[str], tuple[str, ...]]]:
    return {
        kind: (set(listed.split()), tuple(word[:-1] for word in listed.split() if word.endswith("*")))
        for kind, listed in words.signals("moods").items()
    }
