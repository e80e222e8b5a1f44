"""What happens off the reply's path: remembering staff replies, learning from closed cases and chasing promises."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from core import audit, identities, team
from core.actions import ledger, promised
from core.conversations import cases, messages, promises, translating
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.conversations.promises import Promise
from core.db.database import Database, Reader, Tx
from core.db.jobs import Job
from core.knowledge.embeddings import Embedder
from core.memory import commitments, history, patterns, summaries
from core.records import now
from core.shops import orders
from core.shops.actions import AGENT, Action

CHASE_AGAIN_AFTER = timedelta(days=1)


def remember_reply(db: Database, embedder: Embedder, job: Job) -> None:
    """The job of kind `messages.REMEMBER`."""
    message = messages.get(db, job.payload["id"])
    if message is None:
        return
    message = translating.as_written(db, message)
    vector = embedder.embed([message.text])[0]

    def store(tx: Tx) -> None:
        customer = identities.get(tx, message.customer_id)
        if customer is None:  # erased in the meantime
            return
        case = cases.get(tx, message.case_id) if message.case_id else None
        history.remember(tx, message, vector, embedder.name)
        bought = orders.of_customer(tx, customer.id, customer.email) if customer.email else []
        commitments.take_back(tx, message, bought)
        for promise in commitments.find(message, bought, case.order_number if case else None):
            if not _was_paid(tx, promise):
                promises.add(tx, promise)
                audit.append(tx, customer.id, "promise.found", AGENT, promise)

    db.transact(store)


def close_case(db: Database, classify: Callable[[Message], tuple[str, str]], embedder: Embedder, job: Job) -> None:
    """The job of kind `cases.CLOSED`: a summary for this customer, and a pattern for all.

    `classify` gives a message's intent and category.
    """
    case = cases.get(db, job.payload["id"])
    conversation = messages.of_case(db, case.id) if case else []
    first = next((message for message in conversation if message.role == "customer"), None)
    if case is None or first is None:
        return
    (intent, category), vector = classify(first), embedder.embed([first.text])[0]

    def store(tx: Tx) -> None:
        before = cases.get(tx, case.id)
        if before is None or before.state != "resolved":
            return
        actions = [action for action in ledger.of_customer(tx, case.customer_id) if action.case_id == case.id]
        closed = before.but(summary=summaries.summarise(conversation, actions))
        if closed.channel == "import":
            closed = closed.but(topic=intent, category=category)
        cases.save(tx, closed, before)
        if resolution := _resolution(closed, actions):
            patterns.add(tx, case.id, closed.category, resolution, vector, embedder.name)

    db.transact(store, repeatable=True)


def _resolution(case: Case, actions: list[Action]) -> str | None:
    """One of a fixed set of names, never a person's words."""
    if action := next((action for action in actions if action.stands), None):
        return action.kind
    return case.checkpoint.get("procedure") if case.resolved_by == AGENT else "staff_reply"


def chase_promises(db: Database) -> None:
    """Tell the team of each overdue promise, daily, until it is kept or cancelled."""
    for promise in promises.to_chase(db, now() - CHASE_AGAIN_AFTER):
        db.transact(partial(_chase, promise=promise))


def _chase(tx: Tx, promise: Promise) -> None:
    customer = identities.get(tx, promise.customer_id)
    if customer is None or promises.get(tx, promise.id) != promise:  # another worker has seen to it
        return
    if _was_paid(tx, promise):
        promises.close(tx, promise.id, "kept")
        return
    promises.chased(tx, promise.id)
    case = cases.current(tx, customer.id)
    who = "The assistant" if promise.made_by == AGENT else promise.made_by
    text = f"{who} promised {customer.label} this by {promise.due_at:%Y-%m-%d}, and it is overdue: “{promise.text}”"
    team.clear_alert(tx, f"promise:{promise.id}")
    team.alert(tx, f"promise:{promise.id}", text, customer_id=customer.id, case_id=case.id if case else None)


def _was_paid(db: Reader, promise: Promise) -> bool:
    order = orders.get(db, promise.order_number) if promise.kind == "refund" and promise.order_number else None
    if order is None:
        return False
    granted = [action for action in ledger.on_order(db, order.number) if action.state != "proposed"]
    return promised.is_met(promise, order, granted)
