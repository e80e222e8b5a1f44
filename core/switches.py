"""Pausing the agent and draft-only mode. Anyone on the team may hold it back; an approver or a lead lets go."""

from collections.abc import Collection
from typing import Literal

from core import policy
from core.db.database import Tx
from core.errors import Refused
from core.policy import Policy
from core.team import Person

Switch = Literal["paused", "refunds_paused", "draft_only"]
ProcedureSwitch = Literal["always_human", "draft_procedures"]


def may_release(person: Person) -> bool:
    return person.may_approve or person.is_lead


def turn(tx: Tx, person: Person, switch: Switch, on: bool) -> Policy:
    _check(person, on)
    return policy.change(tx, person.id, **{switch: on})


def turn_for(
    tx: Tx, person: Person, switch: ProcedureSwitch, procedure: str, known: Collection[str], on: bool
) -> Policy:
    _check(person, on)
    listed = {*getattr(policy.current(tx), switch)}
    if procedure not in known and procedure not in listed:
        raise Refused(f"There is no procedure called {procedure}. There are: {', '.join(sorted(known))}.")
    return policy.change(tx, person.id, **{switch: sorted(listed | {procedure} if on else listed - {procedure})})


def _check(person: Person, on: bool) -> None:
    if not (on or may_release(person)):
        raise Refused("Only an approver or a lead can give the assistant more freedom.")
