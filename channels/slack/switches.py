"""The commands that pause the assistant or have it draft, and how its standing is told."""

from collections.abc import Callable

from channels.slack import blocks, news, posts
from channels.slack.blocks import Card, inline
from channels.slack.workspace import Workspace
from core import policy, switches
from core.db import jobs
from core.db.database import Tx
from core.db.jobs import Job
from core.policy import Policy
from core.team import Person

SWITCHED = "slack.switched"


def pause(workspace: Workspace, person: Person, what: str, on: bool) -> str:
    if what in ("", "all", "refunds"):
        whole: switches.Switch = "refunds_paused" if what == "refunds" else "paused"
        return _switch(workspace, person, lambda tx: switches.turn(tx, person, whole, on))
    known = workspace.procedures()
    return _switch(workspace, person, lambda tx: switches.turn_for(tx, person, "always_human", what, known, on))


def draft(workspace: Workspace, person: Person, what: str, on: bool) -> str:
    if what in ("", "all"):
        return _switch(workspace, person, lambda tx: switches.turn(tx, person, "draft_only", on))
    known = workspace.procedures()
    return _switch(workspace, person, lambda tx: switches.turn_for(tx, person, "draft_procedures", what, known, on))


def _switch(workspace: Workspace, person: Person, turn: Callable[[Tx], Policy]) -> str:
    def change(tx: Tx) -> Policy:
        before, after = policy.current(tx), turn(tx)
        if after != before and workspace.team_channel:
            jobs.add(tx, SWITCHED, {"by": person.id}, priority=news.HURRIED)
        return after

    return standing(workspace.db.transact(change))


def announce(workspace: Workspace, job: Job) -> None:
    text = f"<@{job.payload['by']}> changed what the assistant may do.\n{standing(policy.current(workspace.db))}"
    posts.once(workspace, posts.place(f"switched:{job.id}", workspace.team_channel), Card(text, [blocks.section(text)]))


def standing(rules: Policy) -> str:
    paused, drafted = (inline(", ".join(names), 800) for names in (rules.always_human, rules.draft_procedures))
    holds = {
        ":double_vertical_bar: *The assistant is paused.* Every message goes to a person.": rules.paused,
        ":double_vertical_bar: *Refunds are paused.*": rules.refunds_paused,
        f":double_vertical_bar: *Straight to a person:* {paused}": paused,
        ":memo: *Draft-only.* A person sends every reply.": rules.draft_only,
        f":memo: *Draft-only for:* {drafted}": drafted,
    }
    return (
        "\n".join(line for line, applies in holds.items() if applies)
        or ":large_green_circle: The assistant is answering."
    )
