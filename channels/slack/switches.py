"""Pausing the agent and draft-only mode. Anyone on the team may hold it back; an approver or a lead lets go."""

from channels.slack import blocks, news, posts
from channels.slack.blocks import Card, inline
from channels.slack.workspace import Workspace
from core import policy
from core.db import jobs
from core.db.database import Tx
from core.db.jobs import Job
from core.errors import Refused
from core.policy import Policy
from core.team import Person

SWITCHED = "slack.switched"


def pause(workspace: Workspace, person: Person, what: str, on: bool) -> str:
    whole = {"": "paused", "all": "paused", "refunds": "refunds_paused"}.get(what)
    return _switch(workspace, person, whole or "always_human", None if whole else what, on)


def draft(workspace: Workspace, person: Person, what: str, on: bool) -> str:
    whole = what in ("", "all")
    return _switch(workspace, person, "draft_only" if whole else "draft_procedures", None if whole else what, on)


def _switch(workspace: Workspace, person: Person, field: str, procedure: str | None, on: bool) -> str:
    if not (on or person.may_approve or workspace.people.is_lead(person.id)):
        raise Refused("Only an approver or a lead can give the agent more freedom.")
    known = workspace.procedures()

    def change(tx: Tx) -> Policy:
        before = policy.current(tx)
        value: object = on
        if procedure:
            listed = getattr(before, field)
            if procedure not in known and procedure not in listed:
                raise Refused(f"There is no procedure called {procedure}. There are: {', '.join(sorted(known))}.")
            value = sorted({*listed, procedure} if on else {*listed} - {procedure})
        after = policy.change(tx, person.id, **{field: value})
        if after != before and workspace.team_channel:
            jobs.add(tx, SWITCHED, {"by": person.id}, priority=news.HURRIED)
        return after

    return standing(workspace.db.transact(change))


def announce(workspace: Workspace, job: Job) -> None:
    text = f"<@{job.payload['by']}> changed what the agent may do.\n{standing(policy.current(workspace.db))}"
    posts.once(workspace, posts.place(f"switched:{job.id}", workspace.team_channel), Card(text, [blocks.section(text)]))


def standing(rules: Policy) -> str:
    paused, drafted = (inline(", ".join(names), 800) for names in (rules.always_human, rules.draft_procedures))
    holds = {
        ":double_vertical_bar: *The agent is paused.* Every message goes to a person.": rules.paused,
        ":double_vertical_bar: *Refunds are paused.*": rules.refunds_paused,
        f":double_vertical_bar: *Straight to a person:* {paused}": paused,
        ":memo: *Draft-only.* A person sends every reply.": rules.draft_only,
        f":memo: *Draft-only for:* {drafted}": drafted,
    }
    return (
        "\n".join(line for line, applies in holds.items() if applies) or ":large_green_circle: The agent is answering."
    )
