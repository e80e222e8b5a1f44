"""Cuts a message into segments, and says what each does and which of its words are goods and counts.

The network in `kb/reader` reads a whole message at once, so that a sentence is labelled by what it does there.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import pairwise

import numpy as np
import orjson
from numpy.typing import NDArray

from core import onnx_models
from core.nlu import labels
from core.nlu.corpus import Mark
from core.text import sentences

MASK = "item"
"""What the network sees in place of a product's name."""
WINDOW = 200
"""Tokens that are read together."""
Range = tuple[int, int]


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str
    mark: Mark


@dataclass(frozen=True)
class Segment:
    start: int
    end: int
    text: str
    odds: dict[str, float]
    spans: tuple[Span, ...] = ()

    @cached_property
    def ranked(self) -> list[str]:
        """What it may do, the likeliest first."""
        return sorted(labels.ACTS, key=self.odds.__getitem__, reverse=True)

    @property
    def act(self) -> str:
        return self.ranked[0]

    def any_of(self, names: Iterable[str]) -> float:
        return min(1.0, sum(self.odds[name] for name in names))


class Tagger:
    def __init__(self, folder: Traversable | None = None) -> None:
        from tokenizers import Tokenizer

        folder = folder or files("kb") / "reader"
        self.thresholds: dict[str, float] = orjson.loads((folder / "thresholds.json").read_bytes())
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._session = onnx_models.session(str(folder / "tagger.onnx"))

    def tag(self, text: str, masked: Sequence[Range] = ()) -> list[Segment]:
        """The network does not see the words in the `masked` ranges, which must not overlap."""
        return [part for segment in self._read(text, masked) for part in self._with_its_question(segment, masked)]

    def _with_its_question(self, segment: Segment, masked: Sequence[Range]) -> list[Segment]:
        """A story that ends in a question mark asks something, so its last clause is read alone."""
        story, comma, _ = segment.text.rpartition(", ")
        if segment.act != "context" or not comma or not segment.text.endswith("?"):
            return [segment]
        cut = segment.start + len(story) + 1
        hidden = [(start, end) for start, end in masked if cut <= start and end <= segment.end]
        spans = tuple(span for span in segment.spans if span.end <= cut)
        told = replace(segment, end=cut, text=f"{story},", spans=spans)
        return [told, *self._read(" " * cut + segment.text[len(story) + 1 :], hidden)]

    def _read(self, text: str, masked: Sequence[Range]) -> list[Segment]:
        tokens = self._tokenizer.encode(_hidden(text, masked))
        (first, *ids, last), ends = tokens.ids, dict(masked)
        offsets = [(start, max(end, ends.get(start, 0))) for start, end in tokens.offsets[1:-1]]
        if not ids:
            return []
        begins = np.array([start for start, _ in offsets])
        forced = {0, *np.searchsorted(begins, [start for start, _ in sentences.spans(text)]).tolist()} - {len(ids)}
        logits = np.concatenate([self._run([first, *ids[a:b], last]) for a, b in _windows(sorted(forced), len(ids))])
        count = len(labels.ALL)
        learnt = (n for n in np.flatnonzero(logits[:, count] > 0).tolist() if text[offsets[n][0] - 1].isspace())
        marks = logits[:, count + 1 :].argmax(axis=1).tolist()
        return [
            Segment(
                start=offsets[a][0],
                end=offsets[b - 1][1],
                text=text[offsets[a][0] : offsets[b - 1][1]],
                odds=_odds(logits[a:b, :count].mean(0)),
                spans=tuple(_spans(text, offsets[a:b], marks[a:b])),
            )
            for a, b in pairwise([*sorted(forced.union(learnt)), len(ids)])
        ]

    def _run(self, ids: list[int]) -> NDArray[np.float32]:
        logits: NDArray[np.float32] = self._session.run(None, {"ids": np.array([ids], dtype=np.int64)})[0][0, 1:-1]
        return logits


def _odds(logits: NDArray[np.float32]) -> dict[str, float]:
    """An act is likely if it is so by itself, or if it stands out from the other acts."""
    odds, acts = 1 / (1 + np.exp(-logits)), np.exp(logits[: len(labels.ACTS)])
    odds[: len(acts)] = np.maximum(odds[: len(acts)], acts / acts.sum())
    return dict(zip(labels.ALL, odds.tolist(), strict=True))


def _hidden(text: str, masked: Sequence[Range]) -> str:
    """The mask is padded, so that every offset holds."""
    for start, end in masked:
        word = MASK + "s" * (text[end - 1] in "sS")
        if end - start >= len(word):
            text = text[:start] + word.ljust(end - start) + text[end:]
    return text


def _windows(starts: Sequence[int], length: int) -> Iterator[Range]:
    """Whole sentences where they fit."""
    begin = 0
    while length - begin > WINDOW:
        end = max((start for start in starts if begin < start <= begin + WINDOW), default=begin + WINDOW)
        yield begin, end
        begin = end
    yield begin, length


def _spans(text: str, offsets: Sequence[Range], marks: Sequence[int]) -> Iterator[Span]:
    """A word has the mark of its first token, and neighbours with one mark are one span."""
    runs: list[list[int]] = []
    for (start, end), mark in zip(offsets, marks, strict=True):
        continues_word = runs and runs[-1][1] == start and text[start - 1 : start + 1].isalnum()
        if continues_word or (runs and runs[-1][2] == mark):
            runs[-1][1] = end
        else:
            runs.append([start, end, mark])
    for start, end, number in runs:
        if (name := labels.MARKS[number]) is not None:
            yield Span(start, end, text[start:end], name)


def highest(label: str, segments: Sequence[Segment]) -> float:
    return max((segment.odds[label] for segment in segments), default=0)


def share_of(label: str, segments: Sequence[Segment]) -> float:
    """How much of a message, greetings and signatures aside, has this label."""
    said = [segment for segment in segments if segment.act not in labels.COURTESIES]
    return sum(len(each.text) * each.odds[label] for each in said) / (sum(len(each.text) for each in said) or 1)
