"""The base of every stored record and of every group of settings."""

from datetime import UTC, datetime
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict


class Record(BaseModel):
    """A frozen value that loads from a row or from JSON."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


CommaList = Annotated[
    tuple[str, ...], BeforeValidator(lambda v: v.replace(",", " ").split() if isinstance(v, str) else v)
]
"""A setting such as `U01, U02`."""


def columns(record: type[Record]) -> str:
    """The select list that loads a record whose fields are its table's columns."""
    return ", ".join(record.model_fields)


def now() -> datetime:
    return datetime.now(UTC)
