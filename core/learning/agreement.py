"""Splits a group of like questions where staff's answers show that they are about different things.

Delivery to two countries is asked and answered in nearly the same words, so vectors alone do not keep them apart.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

import numpy as np

from core.knowledge import keywords
from core.knowledge.embeddings import Embedder, Vector
from core.learning import gist

SAME, ALIKE = 0.7, 0.5
"""Mean similarities to a group's answers: at which another says the same, and at which it does if it shares a word."""
COMMON = 0.1
"""A word that this share of the answers to other questions use, such as the shop's trade, says nothing of the topic."""
_DENIAL = re.compile(r"\b(?:\w+n['’]t|no|not|never|cannot|sorry)\b", re.I)
"""That two things were both turned down does not make them one."""
_PRICE = re.compile(r"(?<=[$€£¥])\d+|\d+(?=(?:[.,]\d+)? ?(?:[%€]|percent|dollar|euro|pound))")


@dataclass(frozen=True)
class Told:
    """What staff answered to one question."""

    vector: Vector
    names: frozenset[str]
    terms: frozenset[str]
    asked: frozenset[str]
    """The question's terms."""
    prices: frozenset[str]


def read(embedder: Embedder, question: str, answer: str) -> Told:
    terms, asked = (frozenset(keywords.terms(_DENIAL.sub("", text))) for text in (answer, question))
    return Told(embedder.embed([answer])[0], names_in(answer), terms, asked, frozenset(_PRICE.findall(answer)))


def names_in(answer: str) -> frozenset[str]:
    """The places, brands and products that it speaks of: what is capitalised inside a sentence."""
    inside = (word for sentence in gist.sentences(answer) for word in re.findall(r"[^\W\d_]+", sentence)[1:])
    return frozenset(word.lower().removesuffix("s") for word in inside if word[0].isupper() and len(word) > 1)


def differ(one: Told, other: Told) -> bool:
    """Whether they are about different things.

    An answer repeats the subject of its question. Two subjects may be one thing in other words, but then the answers
    say the same of it.
    """
    if _conflict(one.names, other.names):
        return True
    if not all(a.asked & a.terms - b.asked - b.terms for a, b in ((one, other), (other, one))):
        return False
    return _conflict(one.prices, other.prices) or not one.terms & other.terms - one.asked - other.asked


def _conflict(these: frozenset[str], those: frozenset[str]) -> bool:
    return bool(these and those and not these & those)


def split(members: Sequence[UUID], asked: Mapping[UUID, Vector], told: Mapping[UUID, Told]) -> list[list[UUID]]:
    """A question without an answer stays with those that are most like it."""
    answered = [member for member in members if member in told]
    if len(answered) < 2:
        return [list(members)]
    centre = np.mean([told[member].vector for member in answered], axis=0)
    others = told.keys() - set(answered)
    uses = Counter(term for other in others for term in told[other].terms)
    common = {term for term, count in uses.items() if count > max(1, COMMON * len(others))}
    parts: list[list[UUID]] = []
    for member in sorted(answered, key=lambda member: -float(told[member].vector @ centre)):
        fits = [_fit(told[member], [told[other] for other in part], common) for part in parts]
        if fits and max(fits) >= ALIKE:
            parts[int(np.argmax(fits))].append(member)
        else:
            parts.append([member])
    questions = np.array([np.mean([asked[member] for member in part], axis=0) for part in parts])
    for member in members:
        if member not in told:
            parts[int(np.argmax(questions @ asked[member]))].append(member)
    return parts


def _fit(answer: Told, others: Sequence[Told], common: set[str]) -> float:
    named = frozenset().union(*(other.names for other in others))
    if _conflict(answer.names, named) or all(differ(answer, other) for other in others):
        return 0
    similarity = float(np.mean([other.vector for other in others], axis=0) @ answer.vector)
    return similarity if similarity >= SAME or any(answer.terms & other.terms - common for other in others) else 0
