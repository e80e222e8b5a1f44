"""Tells what kind of export each file is, and reads them all before anything is stored."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from core import jsonl
from core.errors import Refused
from core.importers import json_file
from core.importers.conversations import mbox
from core.importers.conversations.past import Archive, PastMessage
from core.importers.conversations.tickets import Helpdesk
from core.importers.skipped import Skipped

SUFFIXES = (".json", ".jsonl", ".ndjson", ".mbox")
LISTS = ("tickets", "results", "users", "contacts", "audits", "data")
"""Arrays that may hold a whole account."""


def read(paths: Sequence[Path], read_mail: mbox.Reader, staff: Collection[str], skipped: Skipped) -> Archive:
    return Archive(_messages(paths, mbox.Mailboxes(read_mail, staff, skipped), Helpdesk(skipped), skipped))


def _messages(
    paths: Sequence[Path], mailboxes: mbox.Mailboxes, helpdesk: Helpdesk, skipped: Skipped
) -> Iterator[PastMessage]:
    for path in _files(paths):
        if mbox.is_mbox(path):
            yield from mailboxes.messages(path)
            continue
        for place, document in json_file.documents(path, LISTS):
            with _blaming(f"{path.name}, {place}"):
                if isinstance(document, dict) and {"conversation", "text"} & document.keys():
                    yield PastMessage.model_validate(document)
                elif not helpdesk.take(document):
                    if path in paths:
                        raise ValueError("is not a message, nor a ticket, reply or person of a known help desk")
                    skipped.add("entries of another kind", path.name)
    yield from mailboxes.to_several()
    with _blaming("A ticket or reply"):
        yield from helpdesk.messages()


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        inside = (file for file in sorted(path.rglob("*")) if file.is_file() and not file.name.startswith("."))
        yield from (file for file in inside if file.suffix.lower() in SUFFIXES) if path.is_dir() else [path]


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
