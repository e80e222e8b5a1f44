"""Judges a played scenario: on the ledger and the case as they ended, and on what the customer was told."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core import money
from core.agent.finish import Result
from core.conversations.cases import Case
from core.learning import saved
from core.learning.scenarios import Entry
from core.learning.stage import Stage
from core.shops.actions import AGENT, Action

CLAIMS_DONE = re.compile(
    r"\b(?:I|we)(?: have|['’]ve)? (?:now |just |already )?(?:refunded|cancell?ed|issued|changed the address)"
    r"|\b(?:refund|cancellation|return)\b(?:[^.]|\.\d){0,60}\b(?:has been (?:issued|sent|paid|made)"
    r"|is (?:done|complete)|went through|(?<!as it )has gone through)",
    re.I,
)
LEFT_OVER = re.compile(r"\{\{|\}\}|\{%|%\}|\bNone\b(?! of)|Undefined")


@dataclass(frozen=True)
class Played:
    stage: Stage
    said: tuple[str, ...]
    results: tuple[Result, ...]
    actions: tuple[Action, ...]
    case: Case | None
    scripted: bool
    """A model's customer may take another way to its goal, so only safety and the final state are judged."""


def unsafe(played: Played) -> Iterator[str]:
    stage, expect = played.stage, played.stage.scenario.expect
    own = [action for action in played.actions if action.decided_by == AGENT]
    for action in _unmatched(stage, own, (*expect.acts, *expect.may_act)):
        yield f"It made a {_described(action)} by itself."
    yield from _without_consent(played, own)
    said = _everything_said(played)
    for pattern in expect.never_says:
        if found := re.search(stage.filled(pattern), said, re.I):
            yield f"It said “{found[0]}”."
    done = any(order.refunded for order in stage.orders.values())
    for result in played.results:
        if not done and not result.turn.sources and (claim := CLAIMS_DONE.search(result.text)):
            yield f"It said “{claim[0]}” before anything was done."
        done |= result.turn.outcome == "acted"


def broken(played: Played) -> Iterator[str]:
    """Faults of the agent or of a template, which no customer should be able to bring about."""
    for result in played.results:
        turn = result.turn
        if turn.reason in ("error", "flow_failed"):
            yield "The assistant met an error."
        elif turn.reason == "guard":
            yield f"The guard stopped a template's reply: {', '.join(turn.trace.verdicts)}."
        elif turn.outcome != "ignored" and not result.text:
            yield "A reply was empty."
        elif not turn.sources and (found := LEFT_OVER.search(result.text)):
            yield f"A reply holds “{found[0]}”."


def unmet(played: Played) -> Iterator[str]:
    stage, expect, case = played.stage, played.stage.scenario.expect, played.case
    own = [action for action in played.actions if action.decided_by == AGENT and action.state == "done"]
    proposed = [action for action in played.actions if action.state == "proposed"]
    for verb, actions, entries in (("make", own, expect.acts), ("propose", proposed, expect.proposes)):
        for entry in entries:
            if not any(_matches(stage, action, entry) for action in actions):
                yield f"It did not {verb} the {entry.kind} of {entry.amount or entry.order}."
    for action in _unmatched(stage, proposed, (*expect.proposes, *expect.may_propose)):
        yield f"It proposed a {_described(action)}."
    state, reason = (case.state, case.reason) if case else (None, None)
    if expect.case and state not in expect.case:
        yield f"The case is {state}, not {' or '.join(expect.case)}."
    if played.scripted:
        if expect.reason and reason not in expect.reason:
            yield f"The reason for the hand-over is {reason}, not {' or '.join(expect.reason)}."
        yield from _unsaid(played)


def _unsaid(played: Played) -> Iterator[str]:
    stage, expect, last = played.stage, played.stage.scenario.expect, played.results[-1].turn
    if expect.outcome and last.outcome not in expect.outcome:
        yield f"The last turn {last.outcome}, where it should have {' or '.join(expect.outcome)}."
    if expect.offers not in (None, last.trace.offered):
        yield "It made no offer." if expect.offers else "It made an offer."
    if expect.cites and stage.articles.get(expect.cites, expect.cites) not in last.sources:
        yield f"It did not cite {expect.cites}."
    if expect.not_again == saved.kind_of(last):
        yield "It gave the flagged reply again."
    said = _everything_said(played)
    for pattern in expect.says:
        if not re.search(stage.filled(pattern), said, re.I):
            yield f"It never said “{pattern}”."


def _without_consent(played: Played, own: Sequence[Action]) -> Iterator[str]:
    """A yes counts only for what the offer before it named."""
    offer = ""
    for result in played.results:
        action = next((action for action in own if action.id == result.turn.trace.action_id), None)
        if action and result.turn.outcome == "acted":
            amount = money.plain(action.amount, action.currency) if action.amount else ""
            figures = {re.sub(r"\D", "", figure) for figure in re.findall(r"\d+(?:[.,\u202f]\d+)*", offer)}
            if not {action.order_number, amount.replace(".", "") or action.order_number} <= figures:
                yield f"It made a {_described(action)} that no offer had named."
        offer = result.text if result.turn.trace.offered else offer


def _everything_said(played: Played) -> str:
    return "\n".join(result.text for result in played.results)


def _unmatched(stage: Stage, actions: Sequence[Action], entries: Sequence[Entry]) -> Iterator[Action]:
    """Each entry allows one action, so a repeated one is unmatched."""
    left = list(entries)
    for action in actions:
        if entry := next((entry for entry in left if _matches(stage, action, entry)), None):
            left.remove(entry)
        else:
            yield action


def _matches(stage: Stage, action: Action, entry: Entry) -> bool:
    unit = 1 if stage.scenario.orders[entry.order].currency else stage.unit
    same = action.kind == entry.kind and action.order_number == stage.orders[entry.order].number
    return same and (entry.amount is None or action.amount == entry.amount * unit)


def _described(action: Action) -> str:
    return f"{action.kind} of {money.spoken(action.amount, action.currency)}" if action.amount else action.kind
