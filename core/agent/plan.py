"""Step 1: what the customer's words mean, before anything is known about the customer."""

from dataclasses import dataclass
from typing import Literal

from core.knowledge.embeddings import Vector
from core.knowledge.procedures import Procedure


@dataclass(frozen=True)
class Request:
    """One thing that a message asks for."""

    procedure: Procedure
    sure: bool
    """False when the procedure is only the best guess."""
    confidence: float
    text: str
    """The part of the message that asks for it."""
    vector: Vector


@dataclass(frozen=True)
class Plan:
    text: str
    vector: Vector
    requests: tuple[Request, ...]
    """At least one, the main one first. What is ruled out ("I don't want a refund") is not among them."""
    answer: Literal["yes", "no", "qualified"] | None = None
    """`yes` is a clear yes and nothing else. `qualified` is "yes, but", or a yes with a question or a change."""
    language: str | None = None
    """None when unsure."""
    readable: bool = True
    """False when the embedding model does not know the language, so that the requests mean nothing."""
    angry: bool = False
    urgent: bool = False
    alarms: tuple[Literal["injection", "injury", "legal", "fury"], ...] = ()
    order_numbers: tuple[str, ...] = ()
    cause: Literal["damaged", "wrong", "missing", "unwanted"] | None = None
    """What the customer says is wrong with the goods."""
    claims_promise: bool = False
    address: str | None = None
    email: str | None = None
    code: str | None = None


class Planner:
    procedures: dict[str, Procedure]

    def plan(self, text: str, subject: str | None = None) -> Plan:
        raise NotImplementedError
