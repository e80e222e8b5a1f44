"""Turns a question's vector into that of the answer which it expects.

A question seldom resembles its answer, but every shop is asked the same few hundred things. A small network learns the
step from `kb/corpus/answers`. The articles' stored vectors stay as they are.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from core.knowledge.embeddings import DEFAULT_MODEL, Vector

FILE = "adapter.npz"
SHARPNESS = 20
OF_A_LISTING = (
    "price of a product",
    "whether a product is in stock or sold",
    "which sizes, colours or versions there are",
)
"""The topics that a product's listing answers."""


@dataclass(frozen=True)
class Expected:
    vector: Vector
    odds: Vector | None = None
    """Of each topic in the corpus."""

    def agreement(self, sentences: Vector) -> Vector:
        """For each, from 0 to 1, how far it is on the question's topic."""
        if self.odds is None:
            return np.full(len(sentences), 0.5, np.float32)
        theirs = _softmax(1.5 * SHARPNESS * sentences @ _directions().T)
        return np.asarray(np.sqrt(theirs * self.odds).sum(axis=1))

    @property
    def is_of_another_topic(self) -> bool:
        """It plainly asks for something else than a price, stock or the choice of variants."""
        return self.odds is not None and self.odds[np.isin(_weights()["topics"], OF_A_LISTING)].sum() < 0.03


def expected(model: str, question: Vector) -> Expected:
    """It was trained for the default model. With another, a question stands for its own answer."""
    if model != DEFAULT_MODEL:
        return Expected(question)
    weights = _weights()
    hidden = np.maximum(weights["inner"] @ question + weights["inner_bias"], 0)
    vector = question + weights["outer"] @ hidden + weights["outer_bias"]
    vector /= np.linalg.norm(vector)
    return Expected(vector, _softmax(SHARPNESS * weights["answers"] @ vector))


def _softmax(scores: Vector) -> Vector:
    raised = np.exp(scores)
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


@cache
def _directions() -> Vector:
    return np.asarray(_weights()["answers"] / np.linalg.norm(_weights()["answers"], axis=1, keepdims=True))


@cache
def _weights() -> dict[str, Vector]:
    with (files("kb") / "reader" / FILE).open("rb") as file, np.load(file) as stored:
        return {name: each.astype(np.float32) if each.dtype.kind == "f" else each for name, each in stored.items()}
