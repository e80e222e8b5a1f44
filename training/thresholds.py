"""Sets the reader's thresholds on messages that the network has not seen, and reports how it does on them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.nlu import labels
from core.nlu.tagger import Segment, Tagger, highest, share_of
from training.variations import Message

PRECISION = 0.94
"""Of the segments that the reader is sure of, this share is right."""
FALSE_ALARMS = {"harm": 0.015, "legal": 0.002, "fury": 0.002, "injection": 0.002, "spam": 0.002, "angry": 0.02}
"""The share of other messages that may be taken for each."""
LOWEST = {"harm": 0.08, "spam": 0.7, "fury": 0.35, "angry": 0.1, "sure": 0.45}


def fit(tagger: Tagger, messages: Sequence[Message]) -> tuple[dict[str, float], dict[str, float]]:
    """The thresholds, and figures."""
    tagged = [tagger.tag(text_of(message)) for message in messages]
    pairs = [pair for message, segments in zip(messages, tagged, strict=True) for pair in aligned(message, segments)]
    guesses = sorted(
        ((s.odds[s.act], is_right(s.act, given)) for s, given in pairs if s.act in labels.ASKING), reverse=True
    )
    precision = np.cumsum([right for _, right in guesses]) / np.arange(1, len(guesses) + 1)
    asked = [(segment, given) for segment, given in pairs if set(given) & set(labels.ASKING)]
    chosen = {
        "sure": max(LOWEST["sure"], guesses[max(np.flatnonzero(precision >= PRECISION), default=0)][0]),
    }
    figures: dict[str, Any] = {
        "segments": len(pairs),
        "right": np.mean([is_right(segment.act, given) for segment, given in pairs]),
        "requests_right": np.mean([is_right(segment.act, given) for segment, given in asked]),
        "requests_sure": np.mean([segment.odds[segment.act] >= chosen["sure"] for segment, _ in asked]),
    }
    for flag, allowed in FALSE_ALARMS.items():
        pooled = share_of if flag == "spam" else highest
        odds = np.array([pooled(flag, segments) for segments in tagged])
        named = {flag, "fury", "complaint"} if flag == "angry" else {flag}
        has = np.array([any(named.intersection(example.labels) for example in message) for message in messages])
        chosen[flag] = max(LOWEST.get(flag, 0.5), float(np.quantile(odds[~has], 1 - allowed)))
        figures[f"{flag}_caught"] = np.mean(odds[has] >= chosen[flag]) if has.any() else 0
    return {n: round(float(v), 3) for n, v in chosen.items()}, {n: round(float(v), 3) for n, v in figures.items()}


def text_of(message: Message) -> str:
    """A greeting, subject or signature of a mail has a line of its own."""
    between = "\n\n" if len(message) > 3 else " "
    return "".join(example.text + (" " if example.text[-1] in ".?!," else between) for example in message)


def aligned(message: Message, segments: Sequence[Segment]) -> list[tuple[Segment, tuple[str, ...]]]:
    """Each segment with the labels of those that it overlaps."""
    text, at, ranges = text_of(message), 0, []
    for example in message:
        start = text.index(example.text, at)
        at = start + len(example.text)
        ranges.append((start, at, example.labels))
    pairs = ((s, tuple(n for a, b, given in ranges if a < s.end and s.start < b for n in given)) for s in segments)
    return [(segment, given) for segment, given in pairs if set(given) - set(labels.FLAGS)]


def is_right(act: str, given: Sequence[str]) -> bool:
    """A question's topic is only a hint, and one filler does as well as another."""
    for kind in (labels.QUESTIONS, labels.FILLERS):
        if act in kind:
            return any(label in kind for label in given)
    return act in given
