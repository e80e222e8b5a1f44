"""All that a person needs to take a case or decide an action. Slack and the console only lay it out."""

from uuid import UUID

from core import wording
from core.actions import autonomy, kinds, ledger
from core.agent import turns
from core.conversations import cases, messages, promises
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.conversations.promises import Promise
from core.customers import directory, signals
from core.customers.signals import Signals
from core.db.database import Reader
from core.dialogue.handover import REASONS
from core.dialogue.state import Checkpoint
from core.errors import Refused
from core.identities import Customer
from core.knowledge.search import Library, Passage
from core.memory import patterns, summaries
from core.memory.patterns import Pattern
from core.records import Record, now
from core.shops import orders
from core.shops.actions import Action, Proposal
from core.shops.orders import Order

STORY = 12
POLICY_QUESTIONS = {
    "damaged": "What if my item arrives damaged?",
    "wrong": "What if I receive the wrong item?",
    "missing": "What if my parcel is lost or never arrives?",
    "refund": "When do I get a refund?",
    "return": "How long do I have to return an item?",
    "cancel_order": "Can I cancel my order?",
    "change_address": "Can I change my delivery address?",
}
"""What to ask the articles for the passage that bears on an action, by its cause or else its kind."""


class Briefing(Record):
    customer: Customer
    signals: Signals
    why: str
    """Why a person is needed."""
    summary: str
    story: tuple[Message, ...]
    """The latest messages on every channel, oldest first, without notes or drafts."""
    order: Order | None
    """The one in question."""
    orders: tuple[Order, ...]
    promises: tuple[Promise, ...]
    """Those still open."""
    actions: tuple[Action, ...]
    """Earlier refunds and the like, newest first."""
    passage: Passage | None = None
    similar: tuple[Pattern, ...] = ()
    usual_resolution: str | None = None
    suggestion: Proposal | None = None
    """What the agent would have offered."""
    suggested_reply: str | None = None


def of_action(db: Reader, library: Library, action: Action) -> Briefing:
    case = cases.get(db, action.case_id) if action.case_id else None
    briefing = _facts(db, action.customer_id, case, action.order_number, autonomy.RULES.get(action.rule, action.rule))
    undelivered = action.cause == "promised" and briefing.order and briefing.order.status == "shipped"
    question = POLICY_QUESTIONS.get("missing" if undelivered else action.cause) or POLICY_QUESTIONS.get(action.kind)
    found = library.search(db, question or kinds.label(action), limit=1)
    others = tuple(other for other in briefing.actions if other.id != action.id)
    return briefing.but(actions=others, passage=found.passages[0] if found.confident else None)


def of_case(db: Reader, library: Library, case: Case) -> Briefing:
    why = REASONS.get(case.reason or "", case.reason or "A person took this case.")
    briefing = _facts(db, case.customer_id, case, case.order_number, why)
    asked = [message.text for message in briefing.story if message.role == "customer" and message.case_id == case.id]
    text = " ".join(asked[-2:])[:1000]
    vector = library.embedder.embed([text])[0]
    found, similar = library.search(db, text, vector, limit=1), patterns.similar(db, vector, library.embedder.name)
    passage = found.passages[0] if found.confident else None
    briefed = next((turn for turn in reversed(turns.of_case(db, case.id)) if turn.trace.summary), None)
    is_answered = briefed and any(each.role == "staff" and each.at > briefed.at for each in briefing.story)
    ready = briefed.trace.ready_reply if briefed and not is_answered else None
    return briefing.but(
        passage=passage,
        similar=tuple(similar),
        usual_resolution=patterns.usual(similar),
        suggestion=Checkpoint.model_validate(case.checkpoint).suggestion,
        summary=briefed.trace.summary if briefed else briefing.summary,
        suggested_reply=ready or (_quoted(briefing, passage) if passage else None),
    )


def _facts(db: Reader, customer_id: UUID, case: Case | None, number: str | None, why: str) -> Briefing:
    customer = directory.named(db, [customer_id]).get(customer_id)
    if customer is None:
        raise Refused("This customer has been erased.")
    said = [m for m in messages.timeline(db, customer.id, 2 * STORY) if m.role != "note"]
    story = [message for message in said if message.state not in ("draft", "discarded")][-STORY:]
    bought = orders.of_customer(db, customer.id, customer.email) if customer.email else []
    actions = ledger.of_customer(db, customer.id)
    owed = [promise for promise in promises.of_customer(db, customer.id) if promise.state == "open"]
    about = [c for c in cases.of_customer(db, customer.id) if (number and c.order_number == number) or c == case]
    contacts = sum(max(1, Checkpoint.model_validate(each.checkpoint).contacts) for each in about)
    angry = case is not None and any(turn.angry for turn in turns.of_case(db, case.id))
    conversation = messages.of_case(db, case.id) if case else story
    return Briefing(
        customer=customer,
        signals=signals.read(customer, bought, actions, owed, contacts, angry, now()),
        why=why,
        summary=summaries.summarise(conversation),
        story=tuple(story),
        order=orders.get(db, number) if number else None,
        orders=tuple(bought),
        promises=tuple(owed),
        actions=tuple(actions),
    )


def _quoted(briefing: Briefing, passage: Passage) -> str:
    """A start for a person to edit, where no model has written one."""
    customer, sorry = briefing.customer, briefing.signals.churn_risk != "low"
    name = wording.first_name(customer.name)
    return wording.say("handover.suggested", customer.language, name=name, sorry=sorry, facts=passage.text)
