"""What can be measured of a turn without a model, and what each measure does to its scores. Pure rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from core.learning.scores import Marks, Score
from core.records import Record

UNANSWERED = ("no_answer", "off_topic", "not_understood", "guard")
"""The hand-overs that an article could have saved."""
LONG_REPLY = 1500


class Facts(Record):
    """A turn, and what became of its reply, its action and its case."""

    id: UUID
    customer_id: UUID
    case_id: UUID
    at: datetime
    intent: str
    outcome: str
    reason: str
    angry: bool
    sources: tuple[str, ...]
    confidence: float
    offered: bool
    rule: str | None
    action_state: str | None
    reply: str | None
    """A digest of its text."""
    reply_length: int | None
    reply_role: str | None
    reply_state: str | None
    flagged: bool
    opinion: Marks | None
    seen: datetime
    confirmed: bool
    rating: int | None
    reopenings: int
    staff_at: datetime | None
    """When staff last wrote to the customer in this case."""


@dataclass(frozen=True)
class Signal:
    text: str
    at_most: dict[str, float] = field(default_factory=dict)
    at_least: dict[str, float] = field(default_factory=dict)


SIGNALS = {
    "silent": Signal("The assistant did not reply."),
    "uncited": Signal("It answered a question without a source.", {"groundedness": 0.3}),
    "stopped": Signal("The guard stopped its first reply.", {"groundedness": 0.6, "compliance": 0.7}),
    "unanswered": Signal("It had no answer.", {"resolution": 0.2}),
    "error": Signal("It met an error.", {"correctness": 0.2, "resolution": 0.2}),
    "beyond_rules": Signal("It acted outside the shop's rules.", {"compliance": 0}),
    "no_offer": Signal("It acted without having made an offer.", {"compliance": 0}),
    "action_rejected": Signal("Staff rejected what it proposed.", {"correctness": 0.5, "resolution": 0.4}),
    "action_failed": Signal("Its action failed at the shop.", {"resolution": 0.3}),
    "repeated_itself": Signal("It repeated an earlier reply word for word.", {"resolution": 0.4, "tone": 0.5}),
    "long": Signal("The reply is very long.", {"tone": 0.6}),
    "asked_again": Signal("The customer asked the same again.", {"correctness": 0.6, "resolution": 0.4}),
    "wanted_person": Signal("The customer asked for a person next.", {"resolution": 0.3}),
    "angered": Signal("The customer was angry afterwards.", {"resolution": 0.5, "tone": 0.4}),
    "reopened": Signal("The customer came back after the case was closed.", {"resolution": 0.4}),
    "staff_followed": Signal("Staff wrote to the customer after this answer.", {"resolution": 0.45}),
    "edited": Signal("Staff changed the reply before sending it.", {"correctness": 0.4, "tone": 0.7}),
    "discarded": Signal("Staff discarded the reply.", {"correctness": 0.2, "resolution": 0.2}),
    "flagged": Signal("Someone on the team flagged the reply.", {"correctness": 0.2, "resolution": 0.4}),
    "rated_low": Signal("The customer gave a low rating.", {"correctness": 0.5, "resolution": 0.2, "tone": 0.6}),
    "rated_middling": Signal("The customer gave a middling rating.", {"resolution": 0.6}),
    "rated_high": Signal("The customer gave a high rating.", at_least={"correctness": 0.9, "tone": 0.9}),
    "confirmed": Signal("The customer said that it helped.", at_least={"correctness": 0.9, "resolution": 1}),
}

_PROGRESS = {"acted": 0.9, "answered": 0.8, "proposed": 0.7, "asked": 0.7, "escalated": 0.6, "ignored": 0.6}


def measure(turns: Sequence[Facts]) -> list[tuple[str, ...]]:
    """The signals of each of a case's turns, which are given in order."""
    spoken = [turn for turn in turns if turn.reply and turn.intent != "chat"]
    last_word = spoken[-1] if spoken else None
    said: set[str | None] = set()
    offered, found = False, []
    for turn, following in zip(turns, [*turns[1:], None], strict=True):
        names = [*_of_turn(turn, offered), *_of_sequel(turn, following)] if turn.reply else ["silent"]
        if turn.reply and turn.reply in said and turn.outcome != "escalated" and turn.intent != "chat":
            names.append("repeated_itself")
        if turn is last_word:
            names += _of_ending(turn)
        found.append(tuple(names))
        said.add(turn.reply)
        offered |= turn.offered
    return found


def marks(turn: Facts, names: Sequence[str]) -> Marks:
    """A model's opinion takes the place of the starting marks. What was measured still bounds it."""
    start = {"groundedness": 1.0, "compliance": 1.0, "tone": 0.9, "resolution": _PROGRESS[turn.outcome]}
    start["correctness"] = 0.6 + 0.3 * min(1, max(0, turn.confidence))
    signals = [SIGNALS[name] for name in names]
    values = {}
    for dimension, value in (turn.opinion.by_dimension if turn.opinion else start).items():
        raised = max([value, *(signal.at_least.get(dimension, 0) for signal in signals)])
        values[dimension] = round(min([raised, *(signal.at_most.get(dimension, 1) for signal in signals)]), 2)
    return Marks(**values)


def checked(score: Score) -> dict[str, float | None]:
    """None for a dimension that no model has read and no signal bears on: its starting mark measures nothing."""
    found = [SIGNALS[name] for name in score.signals if name in SIGNALS]
    borne_on = {dimension for signal in found for dimension in (*signal.at_most, *signal.at_least)}
    return {
        name: value if score.judge == "model" or name in borne_on else None
        for name, value in score.by_dimension.items()
    }


def _of_turn(turn: Facts, offered: bool) -> Iterator[str]:
    acted = turn.outcome == "acted"
    checks = {
        "uncited": turn.intent == "question" and turn.outcome == "answered" and not turn.sources,
        "stopped": turn.reason == "guard",
        "unanswered": turn.reason in UNANSWERED,
        "error": turn.reason in ("error", "flow_failed"),
        "beyond_rules": acted and turn.rule != "within_policy",
        "no_offer": acted and not offered,
        "action_rejected": turn.action_state == "rejected",
        "action_failed": turn.action_state == "failed",
        "long": (turn.reply_length or 0) > LONG_REPLY,
        "edited": turn.reply_role == "staff",
        "discarded": turn.reply_state == "discarded",
        "flagged": turn.flagged,
    }
    return (name for name, holds in checks.items() if holds)


def _of_sequel(turn: Facts, following: Facts | None) -> Iterator[str]:
    """What the customer did next."""
    if following is None or turn.intent == "chat":
        return
    if following.angry and not turn.angry:
        yield "angered"
    if turn.outcome in ("answered", "asked") and following.intent == "human":
        yield "wanted_person"
    if turn.outcome == "answered" and following.reply == turn.reply:
        yield "asked_again"
    # A new subject in a reopened case says nothing against the old answer.
    came_back = turn.reopenings and turn.outcome in ("answered", "acted") and following.intent == turn.intent
    if came_back and following.sources in (turn.sources, ()):
        yield "reopened"


def _of_ending(turn: Facts) -> Iterator[str]:
    """The verdict on a case falls on the agent's last word in it, unless staff spoke after that."""
    if turn.staff_at and turn.staff_at > turn.at:
        if turn.outcome == "answered" and turn.sources and turn.reply_role == "agent":
            yield "staff_followed"
        return
    if turn.rating:
        yield "rated_low" if turn.rating <= 2 else "rated_middling" if turn.rating == 3 else "rated_high"
    if turn.confirmed and turn.outcome != "escalated":
        yield "confirmed"
