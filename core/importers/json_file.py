"""JSON as exports have it: a value on each line, an array, or pages that wrap one. Only one entry is held at a time."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

import ijson

from core.errors import Refused
from core.importers import encoding

PIECE = 65_536
LARGEST_ENTRY = 30_000_000
DEEPEST = 200


def is_json(path: Path) -> bool:
    with encoding.open_text(path) as file:
        return re.match(r"\s*(\{|\[\s*[\[\]{]|\Z)", file.read(PIECE)) is not None


def documents(path: Path, lists: Collection[str] = ()) -> Iterator[tuple[str, Any]]:
    """Each entry, and where it starts. Arrays under these names in a top-level object are taken apart too."""
    events = ijson.sendable_list()
    parser, builder = ijson.basic_parse_coro(events, multiple_values=True), _Builder(lists)
    line, size, is_empty = 1, 0, True
    try:
        with encoding.open_text(path) as file:
            for piece in iter(lambda: file.readline(PIECE), ""):
                parser.send(piece.encode())
                size, is_empty = size + len(piece), is_empty and piece.isspace()
                for start, entry in builder.take(events, line):
                    size = 0
                    yield f"line {start}", entry
                events.clear()
                if size > LARGEST_ENTRY:
                    raise ValueError(f"an entry is longer than {LARGEST_ENTRY:,} characters")
                line += piece[-1] in "\r\n"
        if not is_empty:
            parser.close()
    except (ijson.JSONError, ValueError, ArithmeticError) as error:
        cause = str(error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error)
        where = f"line {line}" + (f", in the entry from line {builder.start}" if 0 < builder.start < line else "")
        cause = cause.splitlines()[0].rstrip(".")
        raise Refused(f"{path.name}, {where}: cannot be read as JSON ({cause}). Nothing was imported.") from None


@dataclass
class _Builder:
    """Builds values from the parser's events. An array that is taken apart stands on the stack as None."""

    lists: Collection[str]
    start: int = 0
    _stack: list[Any] = field(default_factory=list)
    _key: str = ""
    _was_split: bool = False

    def take(self, events: list[tuple[str, Any]], line: int) -> Iterator[tuple[int, Any]]:
        stack = self._stack
        for event, value in events:
            if event == "map_key":
                self._key = value
                continue
            if event in ("end_map", "end_array"):
                value = stack.pop()
                if value is not None and (not stack or stack[-1] is None) and not self._is_husk(value):
                    yield self.start or line, value
                    self.start = 0
                continue
            if isinstance(value, Decimal) and str(value).endswith(".0"):  # an id, as a data frame writes it
                value = int(value)
            parent = stack[-1] if stack else None
            opens = event in ("start_map", "start_array")
            if opens:
                value = {} if event == "start_map" else []
            if parent is not None:
                parent.append(value) if isinstance(parent, list) else parent.__setitem__(self._key, value)
            elif not opens:
                yield line, value
            elif event == "start_map":
                self.start, self._was_split = line, self._was_split and bool(stack)
            wrapped = len(stack) == 1 and isinstance(parent, dict) and self._key in self.lists
            if event == "start_array" and (parent is None or wrapped):
                value, self._was_split = None, True
            if opens:
                stack.append(value)
                if len(stack) > DEEPEST:
                    raise ValueError("it is nested too deeply")

    def _is_husk(self, value: dict[str, Any]) -> bool:
        """What is left of a page whose entries have been handed over, if it holds nothing else."""
        is_page = self._was_split and not self._stack
        return is_page and not any(part and isinstance(part, dict | list) for part in value.values())
