"""A turn's five scores, from 0 to 1, and the signals behind them."""

from collections.abc import Collection
from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from core.db.database import Reader
from core.records import Record, columns

DIMENSIONS = ("groundedness", "correctness", "compliance", "resolution", "tone")
LOW = 0.5
"""A turn with any score below this needs a look."""

Share = Annotated[float, Field(ge=0, le=1)]


class Marks(Record):
    groundedness: Share
    correctness: Share
    compliance: Share
    resolution: Share
    tone: Share

    @property
    def by_dimension(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in DIMENSIONS}

    @property
    def low(self) -> bool:
        return min(self.by_dimension.values()) < LOW


class Score(Marks):
    turn_id: UUID
    customer_id: UUID
    at: datetime
    """When the turn was."""
    judge: Literal["signals", "model"]
    signals: tuple[str, ...]
    """Keys of `signals.SIGNALS`, each of which has a `text` for staff."""
    seen: datetime
    scored_at: datetime


COLUMNS = columns(Score)


def get(db: Reader, turn_id: UUID | str) -> Score | None:
    """None for about a minute after the turn, until the judge has been round."""
    return db.row(Score, f"SELECT {COLUMNS} FROM scores WHERE turn_id = %s", [turn_id])


def of_turns(db: Reader, turn_ids: Collection[UUID]) -> dict[UUID, Score]:
    found = db.rows(Score, f"SELECT {COLUMNS} FROM scores WHERE turn_id = ANY(%s)", [list(turn_ids)])
    return {score.turn_id: score for score in found}
