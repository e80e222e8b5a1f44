"""The labelled messages in `kb/corpus`, whose README gives the format."""

import re
from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal

Mark = Literal["target", "other", "count"]
MARKS: dict[str, Mark] = {"[": "target", "{": "other", "<": "count"}

_MARKED = re.compile(r"(\[[^\[\]]+\]|\{[^{}]+\}|<[^<>]+>)")
_LABELLED = re.compile(r"([a-z_]+(?:\+[a-z_]+)*): (.+)")


@dataclass(frozen=True)
class Example:
    """One segment of a message."""

    labels: tuple[str, ...]
    parts: tuple[tuple[str, Mark | None], ...]

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)


def load(folder: Traversable | None = None) -> dict[str, list[tuple[Example, ...]]]:
    """The messages of each file, under names such as `trades/books`."""
    folder = folder or files("kb") / "corpus"
    return {
        f"{part}/{file.name.removesuffix('.txt')}": [
            parse(line) for line in file.read_text("utf-8").splitlines() if line.strip() and line[0] != "#"
        ]
        for part in ("general", "trades")
        for file in sorted((folder / part).iterdir(), key=str)
    }


def parse(line: str) -> tuple[Example, ...]:
    examples = []
    for segment in line.strip().split(" | "):
        match = _LABELLED.fullmatch(segment)
        if match is None:
            raise ValueError(f"a segment has no labels: {line}")
        pieces = enumerate(_MARKED.split(match[2]))
        parts = tuple((piece[1:-1], MARKS[piece[0]]) if n % 2 else (piece, None) for n, piece in pieces if piece)
        examples.append(Example(tuple(match[1].split("+")), parts))
    return tuple(examples)
