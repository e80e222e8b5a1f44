"""Weighs the evidence that an article answers a question, and picks the passage that does.

There are two kinds: the article's text resembles the question, in meaning and in words, or its example questions do.
Each is scaled so that 1 is just enough to answer, so articles with and without examples can be compared.
"""

import math
import re
from typing import NamedTuple

import numpy as np

from core.db.database import Reader
from core.knowledge import keywords
from core.knowledge.article_index import ArticleIndex, Entry
from core.knowledge.embeddings import Vector
from core.knowledge.keywords import Bag, Scores

SHORTLIST = 10
TEXT_FLOOR, TEXT_BAR = 0.2, 0.62
"""The cosine plus the BM25 score that is no evidence at all, and that is just enough."""
SHORT_QUESTION = 20
"""Terms, pairs of words among them."""
FOREIGN = 0.6
"""With this share of unknown words a question is in another language, and its words say nothing."""
FEW_CHARACTERS = 100
PASSAGE_WORDS, LEAD_BONUS = 0.6, 0.03


class Match(NamedTuple):
    entry: Entry
    passage: str
    evidence: float


def best(db: Reader, index: ArticleIndex, text: str, vector: Vector, limit: int, multilingual: bool) -> list[Match]:
    words = keywords.words(text)
    unknown = index.unknown(words)
    foreign = multilingual and len(words) >= 3 and len(unknown) > FOREIGN * len(words)
    text = "" if foreign else _corrected(index, text, unknown)
    asked = keywords.bag(text)
    by_words, by_examples = index.words.scores(asked) * _wordiness(asked), index.by_examples(text, vector)
    weighed = []
    for entry, cosines in index.candidates(db, vector, by_words + by_examples, max(limit, SHORTLIST)):
        number = index.numbers.get(entry.id)
        shared, taught = 0.0 if number is None else float(by_words[number]), index.taught(entry, cosines, by_examples)
        weighed.append(
            (math.hypot(_by_text(entry, cosines, vector, None if foreign else shared), taught), entry, cosines)
        )
    weighed.sort(key=lambda each: -each[0])
    return [Match(entry, _passage(entry, cosines, asked), evidence) for evidence, entry, cosines in weighed[:limit]]


def _corrected(index: ArticleIndex, text: str, unknown: list[str]) -> str:
    meant = {word: index.speller.correct(word, loosely=True) for word in unknown}
    return re.sub(r"\w+", lambda word: meant.get(word[0], word[0]), text.casefold())


def _wordiness(asked: Bag) -> float:
    """No article has all the words of a long question, so a smaller share of them means as much."""
    return min(max(math.sqrt(len(np.unique(asked)) / SHORT_QUESTION), 1), 2)


def _by_text(entry: Entry, cosines: Scores, vector: Vector, shared_words: float | None) -> float:
    passages: list[float] = cosines[entry.lead :].tolist()
    closest = float((entry.detail_vectors @ vector).max())
    meaning = 0.35 * closest + 0.35 * passages[0] + 0.2 * sum(passages) / len(passages) + 0.1 * float(cosines[0])
    likeness = meaning + (meaning / 3 if shared_words is None else shared_words)
    # Where the title is among the examples, a text of a few words adds little to them.
    substance = min(entry.length / FEW_CHARACTERS, 1) if entry.lead > 1 else 1
    return substance * max(likeness - TEXT_FLOOR, 0) / (TEXT_BAR - TEXT_FLOOR)


def _passage(entry: Entry, cosines: Scores, asked: Bag) -> str:
    """An article opens with its general answer, so a later passage must fit clearly better."""
    fit = cosines[entry.lead :]
    if len(fit) > 1:
        fit = fit + PASSAGE_WORDS * entry.passage_words.scores(asked)
        fit[0] += LEAD_BONUS
        fit -= [piece.aside for piece in entry.pieces[entry.lead :]]
    return entry.pieces[entry.lead + int(np.argmax(fit))].quoted(entry.title)
