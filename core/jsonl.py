"""Files with one JSON object per line."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from core.errors import Refused
from core.records import Record

R = TypeVar("R", bound=Record)
LONGEST_LINE = 10_000_000


def read(path: Path, record: type[R]) -> Iterator[R]:
    """Each line as a record. A bad one is refused by its number."""
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(iter(lambda: lines.readline(LONGEST_LINE + 1), ""), 1):
                if len(line) > LONGEST_LINE:
                    raise Refused(f"{path.name}, line {number}: longer than {LONGEST_LINE:,} characters.")
                if line.strip():
                    try:
                        yield record.model_validate_json(line)
                    except ValidationError as error:
                        raise Refused(f"{path.name}, line {number}: {problem(error)}") from None
    except UnicodeDecodeError:
        raise Refused(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None


def problem(error: ValidationError) -> str:
    """The first thing wrong, in one line."""
    first = error.errors()[0]
    field, cause = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
    return f"{field}: {cause}" if field else cause
