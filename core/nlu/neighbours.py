"""Labels a text by the examples nearest to it in meaning, where the tagger has not been taught.

That is a shop's own flows, and other languages under a multilingual embedding model.
"""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from core.errors import Refused
from core.knowledge.embeddings import Embedder, Vector
from core.nlu import corpus, labels

VOTERS, SHARPNESS = 12, 25
CAUTION = 1.5
"""Divides the scores of acts, which few examples make too sure."""
PER_LABEL = 32
"""Examples taken from the corpus, which keeps a first run within a minute."""
LONGEST = 100
_UNTAUGHT = frozenset({"foreign", "order_details"})
"""The second is too like `order_status`, whose answer names the goods too."""


class Neighbours:
    def __init__(self, embedder: Embedder, examples: Sequence[tuple[str, tuple[str, ...]]], cache: Path) -> None:
        """Each example is a text and its labels."""
        self._labels = [given for _, given in examples]
        self._vectors = _vectors(embedder, [text for text, _ in examples], cache)

    def nearest(self, vector: Vector) -> tuple[str, float]:
        """A label, and its example's cosine."""
        likeness = self._vectors @ vector
        return self._labels[int(likeness.argmax())][0], float(likeness.max())

    def odds(self, vector: Vector) -> dict[str, float]:
        """Acts by linear discriminant analysis, and flags such as harm by the votes of the nearest examples."""
        likeness = self._vectors @ vector
        voters = np.argsort(-likeness)[:VOTERS]
        odds = dict.fromkeys(labels.ALL, 0.0)
        for voter, weight in zip(voters, _softmax(SHARPNESS * likeness[voters]), strict=True):
            for label in self._labels[voter]:
                odds[label] += weight
        acts, weights, biases = self._discriminants
        return odds | dict(zip(acts, _softmax((vector @ weights + biases) / CAUTION), strict=True))

    @cached_property
    def _discriminants(self) -> tuple[list[str], Vector, Vector]:
        groups = {act: self._vectors[[act in given for given in self._labels]] for act in labels.ACTS}
        groups = {act: group for act, group in groups.items() if len(group)}
        means = np.array([group.mean(0) for group in groups.values()])
        spread = np.cov(np.concatenate([group - group.mean(0) for group in groups.values()]).T)
        weights = np.linalg.solve(spread + np.eye(len(spread)) * spread.diagonal().mean(), means.T)
        return list(groups), weights, -0.5 * (means * weights.T).sum(1)


def _softmax(scores: NDArray[np.floating[Any]]) -> list[float]:
    raised = np.exp(scores - scores.max())
    return list(map(float, raised / raised.sum()))


def sample() -> list[tuple[str, tuple[str, ...]]]:
    """Short segments of the corpus, about as many for each label. Those that stand alone come first."""
    by_label: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    messages = sorted((message for file in corpus.load().values() for message in file), key=len)
    for example in (each for message in messages for each in message):
        if len(example.text) <= LONGEST and _UNTAUGHT.isdisjoint(example.labels):
            by_label["harm" if "harm" in example.labels else example.labels[0]][example.text] = example.labels
    plainest = (list(found.items())[: 4 * PER_LABEL] for found in by_label.values())
    return [example for found in plainest for example in found[:: max(1, len(found) // PER_LABEL)][:PER_LABEL]]


def _vectors(embedder: Embedder, texts: Sequence[str], cache: Path) -> Vector:
    path = cache / f"{hashlib.sha256(repr((embedder.name, texts)).encode()).hexdigest()[:20]}.npy"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                print(f"Learning from {len(texts):,} examples. This happens once.", file=sys.stderr)
                np.save(path.with_suffix(".draft.npy"), embedder.embed(texts))
                path.with_suffix(".draft.npy").replace(path)
    except OSError as error:
        raise Refused(f"Cannot write to {cache} ({error.strerror}). Set XDG_CACHE_HOME to another folder.") from None
    vectors: Vector = np.load(path)
    return vectors
