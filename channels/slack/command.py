"""The slash command. Only whoever typed it sees the answer."""

from channels.slack import blocks, lookup, switches
from channels.slack.api import Json
from channels.slack.manifest import COMMAND
from channels.slack.workspace import Workspace
from core import policy
from core.conversations import inbox
from core.errors import Refused
from core.team import Person

USAGE = {
    "customer ADDRESS or NAME": "orders, promises and cases",
    "order NUMBER": "an order and what was done about it",
    "messages WORDS": "what customers and the team have written",
    "search WORDS": "the articles, those for staff too",
    "pause [refunds or PROCEDURE]": "send everything, or just that, to a person",
    "resume [refunds or PROCEDURE]": "undo a pause",
    "drafts on|off [PROCEDURE]": "have a person send each reply",
    "status": "what is paused",
}


def run(workspace: Workspace, body: Json) -> Json:
    try:
        person = workspace.people.colleague({"id": body["user_id"], "name": body.get("user_name")}, body.get("team_id"))
        answer = _answer(
            workspace, person, inbox.storable(body.get("text") or "").split(), body.get("command", COMMAND)
        )
    except Refused as refusal:
        return {"response_type": "ephemeral", "text": blocks.escape(str(refusal), 2000)}
    return {"response_type": "ephemeral", "text": "Throughline", "blocks": answer}


def _answer(workspace: Workspace, person: Person, words: list[str], name: str) -> list[Json]:
    match [word.lower() for word in words]:
        case [kind, _, *_] if kind in lookup.FINDERS:
            return lookup.FINDERS[kind](workspace, " ".join(words[1:]))
        case ["pause" | "resume" as verb, *what]:
            text = switches.pause(workspace, person, "_".join(what), on=verb == "pause")
        case ["drafts" | "draft", "on" | "off" as state, *what]:
            text = switches.draft(workspace, person, "_".join(what), on=state == "on")
        case ["status"]:
            text = switches.standing(policy.current(workspace.db))
        case _:
            text = "\n".join(f"`{blocks.inline(name)} {usage}`  {meaning}" for usage, meaning in USAGE.items())
    return [blocks.section(text)]
