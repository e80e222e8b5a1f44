"""Working memory: what matters most of a customer's past, within a fixed number of characters."""

from collections.abc import Iterator
from datetime import datetime

from core.db.database import Reader
from core.dialogue.context import Context
from core.knowledge.embeddings import Embedder
from core.memory import history, summaries
from core.shops.actions import AGENT

MOST_OF_A_KIND = 3


def working_memory(db: Reader, embedder: Embedder, context: Context, text: str, at: datetime) -> list[str]:
    """Facts in order of importance, until the room is used. The conversation in hand is not among them."""
    room, kept = context.policy.memory_characters, []
    for fact in _by_importance(db, embedder, context, text, at):
        if len(fact) <= room:
            room -= len(fact)
            kept.append(fact)
    return kept


def _by_importance(db: Reader, embedder: Embedder, context: Context, text: str, at: datetime) -> Iterator[str]:
    case = context.case
    for promise in [each for each in reversed(context.promises) if each.made_by != AGENT][:MOST_OF_A_KIND]:
        late = " (overdue)" if promise.due_at < at else ""
        yield f"Promised by staff on {promise.made_at:%Y-%m-%d}{late}: {summaries.gist(promise.text)}"
    yield from map(summaries.describe, context.actions[:MOST_OF_A_KIND])
    if context.customer is None:
        return
    past = [said for said in context.window if said.proven and (case is None or said.case_id != case.id)]
    for said in past[:2]:
        yield _line(said.at, said.role, said.text)
    shown = {said.id for said in context.window if said not in past[2:]} | {each.id for each in context.waiting}
    if past or context.earlier:
        recalled = history.search(db, embedder, context.customer.id, text[:1000], len(shown) + MOST_OF_A_KIND)
        for old in [old for old in recalled if old.proven and old.message_id not in shown][:MOST_OF_A_KIND]:
            yield _line(old.at, old.role, old.text)
    for earlier in context.earlier[:MOST_OF_A_KIND]:
        if earlier.summary:
            yield f"Closed conversation of {earlier.opened_at:%Y-%m-%d}: {summaries.gist(earlier.summary, 220)}"


def _line(at: datetime, role: str, text: str) -> str:
    return f"{at:%Y-%m-%d}, {role}: {summaries.gist(text, 240)}"
