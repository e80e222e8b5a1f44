"""Whole conversations through the real agent, in a transaction that is rolled back."""

from pathlib import Path
from typing import Literal, Self
from uuid import uuid4

from pydantic import Field, model_validator

from core import identities, jsonl
from core.agent import turns
from core.agent.finish import Result
from core.agent.turn import Agent
from core.conversations import messages
from core.conversations.inbox import Incoming
from core.conversations.messages import Message
from core.db.database import Database, rehearse
from core.records import Record, now


class Script(Record):
    id: str | int
    sender: str | None = Field(None, alias="from")
    """A proven address, or None for an anonymous visitor."""
    messages: tuple[str, ...]
    channel: Literal["chat", "email"] = "chat"
    subject: str | None = None

    @model_validator(mode="after")
    def _mail_has_a_sender(self) -> Self:
        if self.channel == "email" and "@" not in (self.sender or ""):
            raise ValueError('a mail needs an address in "from"')
        if self.subject and self.channel != "email":
            raise ValueError('only a mail has a subject: add "channel": "email"')
        return self


def read(path: Path) -> list[Script]:
    return list(jsonl.read(path, Script))


def play(db: Database, agent: Agent, script: Script) -> list[Result]:
    """The conversation starts from the stored state, and sees only its own actions. Mail is played by its channel."""
    handle = identities.email_handle(script.sender) if script.sender else f"visitor:{uuid4()}"

    def converse(rehearsal: Database) -> list[Result]:
        said = (Incoming(key=str(uuid4()), channel="api", handle=handle, text=text) for text in script.messages)
        return [agent.respond(rehearsal, incoming) for incoming in said]

    return rehearse(db, converse)


def answer(db: Database, agent: Agent, received: Message) -> Result:
    """The turn for a message that a channel has stored. One that the channel held back shows as ignored."""
    agent.answer_waiting(db, received.handle)
    stored = messages.get(db, received.id) or received
    if stored.turn_id and (turn := turns.get(db, stored.turn_id)):
        return Result(turn, messages.get(db, turn.reply_id) if turn.reply_id else None)
    held = turns.Turn(
        id=uuid4(),
        customer_id=stored.customer_id,
        case_id=uuid4(),
        message_id=stored.id,
        reply_id=None,
        channel=stored.channel,
        intent="other",
        outcome="ignored",
        reason="held",
        angry=False,
        sources=(),
        action=None,
        trace=turns.Trace(),
        at=now(),
    )
    return Result(held, None)
