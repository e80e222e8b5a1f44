"""Whole conversations through the real agent, in a transaction that is rolled back."""

from pathlib import Path
from uuid import uuid4

from pydantic import Field

from core import identities, jsonl
from core.agent.finish import Result
from core.agent.turn import Agent
from core.conversations.inbox import Incoming
from core.db.database import Database, rehearse
from core.records import Record


class Script(Record):
    id: str | int
    sender: str | None = Field(None, alias="from")
    """A proven address, or None for an anonymous visitor."""
    messages: tuple[str, ...]


def read(path: Path) -> list[Script]:
    return list(jsonl.read(path, Script))


def play(db: Database, agent: Agent, script: Script) -> list[Result]:
    """The conversation starts from the stored state, and sees only its own actions."""
    handle = identities.email_handle(script.sender) if script.sender else f"visitor:{uuid4()}"

    def converse(rehearsal: Database) -> list[Result]:
        said = (Incoming(key=str(uuid4()), channel="api", handle=handle, text=text) for text in script.messages)
        return [agent.respond(rehearsal, incoming) for incoming in said]

    return rehearse(db, converse)
