"""The record of each turn: what the agent did, and why."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal
from uuid import UUID

from core import money
from core.actions import kinds
from core.conversations.messages import Option
from core.db.database import Reader, Tx, as_json
from core.dialogue.draft import Outcome
from core.dialogue.flows import Intent
from core.records import Record, columns
from core.shops.actions import Action, Kind
from core.shops.orders import Order


class Usage(Record):
    """What language models did for a turn."""

    path: Literal["local", "model", "cache", "fallback"] = "local"
    """`fallback`: no model gave a usable reading in time and within the cap. Only stored turns have `cache`."""
    model: str | None = None
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: Decimal = Decimal(0)


class Citation(Record):
    article: str
    version: int


class Trace(Record):
    procedure: str = ""
    confidence: float = 0
    language: str | None = None
    rule: str | None = None
    action_id: UUID | None = None
    offered: bool = False
    """The reply asks for a yes or a no."""
    handed_over: bool = False
    """Some part of the message went to a person."""
    memory: tuple[str, ...] = ()
    """What the agent knew from earlier, and used."""
    citations: tuple[Citation, ...] = ()
    verdicts: tuple[str, ...] = ()
    usage: Usage = Usage()
    milliseconds: dict[str, float] = {}  # noqa: RUF012
    summary: str | None = None
    """A model's, for staff, added after a hand-over."""
    ready_reply: str | None = None


class Taken(Record):
    kind: Kind
    order: str
    amount: str | None

    @classmethod
    def of(cls, action: Action, order: Order | None) -> "Taken":
        amount = kinds.worth(action, order)
        return cls(kind=action.kind, order=action.order_number, amount=amount and money.plain(amount, action.currency))


class Turn(Record):
    id: UUID
    customer_id: UUID
    case_id: UUID
    message_id: UUID
    """The last of the messages that it answered."""
    reply_id: UUID | None
    channel: str
    intent: Intent
    outcome: Outcome
    reason: str
    angry: bool
    sources: tuple[str, ...]
    action: Taken | None
    trace: Trace
    at: datetime

    def public(self, reply: str, options: Sequence[Option] = ()) -> dict[str, Any]:
        """The TURN of `replay` and of the HTTP API."""
        return {
            "intent": self.intent,
            "angry": self.angry,
            "outcome": self.outcome,
            "reason": self.reason,
            "reply": reply,
            "sources": list(self.sources),
            "action": self.action and self.action.model_dump(),
            "options": [option.model_dump() for option in options],
            "handed_over": self.trace.handed_over or self.outcome == "escalated",
        }


COLUMNS = columns(Turn)


def add(tx: Tx, turn: Turn) -> None:
    tx.insert("turns", turn)


def set_trace(tx: Tx, turn_id: UUID, trace: Trace) -> None:
    tx.run("UPDATE turns SET trace = %s WHERE id = %s", [as_json(trace), turn_id])


def get(db: Reader, turn_id: UUID | str) -> Turn | None:
    return db.row(Turn, f"SELECT {COLUMNS} FROM turns WHERE id = %s", [turn_id])


def of_case(db: Reader, case_id: UUID) -> list[Turn]:
    return db.rows(Turn, f"SELECT {COLUMNS} FROM turns WHERE case_id = %s ORDER BY at", [case_id])
