"""Tells what kind of export each file is, and reads them all before anything is stored."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from core import jsonl
from core.errors import Refused
from core.importers.conversations import mbox
from core.importers.conversations.past import PastMessage
from core.importers.conversations.tickets import Helpdesk
from core.importers.skipped import Skipped

SUFFIXES = (".json", ".jsonl", ".ndjson", ".mbox")
_SPACE = re.compile(r"\s*")


def read(paths: Sequence[Path], read_mail: mbox.Reader, staff: Collection[str], skipped: Skipped) -> list[PastMessage]:
    helpdesk = Helpdesk(skipped)
    said: list[PastMessage] = []
    for path in _files(paths):
        with path.open("rb") as file:
            is_mbox = file.read(5) == b"From "
        if is_mbox:
            said += mbox.messages(path, read_mail, staff, skipped)
            continue
        for line, document in _documents(path):
            with _blaming(f"{path.name}, line {line}"):
                if isinstance(document, dict) and {"conversation", "text"} & document.keys():
                    said.append(PastMessage.model_validate(document))
                elif not helpdesk.take(document):
                    if path in paths:
                        raise ValueError("is not a message, nor a ticket, reply or person of Zendesk or Freshdesk")
                    skipped.add("files of another kind", path.name)
    with _blaming("A ticket or reply"):
        return [*said, *helpdesk.messages()]


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        inside = (file for file in sorted(path.rglob("*")) if file.is_file() and not file.name.startswith("."))
        yield from (file for file in inside if file.suffix.lower() in SUFFIXES) if path.is_dir() else [path]


def _documents(path: Path) -> Iterator[tuple[int, Any]]:
    """One JSON value, or one after another, each with the line on which it starts."""
    decoder, line, end = json.JSONDecoder(), 1, 0
    try:
        text = path.read_text("utf-8-sig")
        counted = 0
        while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
            line, counted = line + text.count("\n", counted, start), start
            document, end = decoder.raw_decode(text, start)
            yield line, document
    except UnicodeDecodeError:
        raise Refused(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise Refused(f"{path.name}, line {error.lineno}: is neither JSON nor mbox ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise Refused(f"{path.name}, line {line}: is nested too deeply, or holds too long a number.") from None


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Refused(f"{place}: {jsonl.problem(error)}. Nothing was imported.") from None
    except KeyError as error:
        raise Refused(f"{place}: has no {error}. Nothing was imported.") from None
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        cause = error if isinstance(error, ValueError) else "has a field of an unexpected type"
        raise Refused(f"{place}: {cause}. Nothing was imported.") from None
