"""Plays the customer's side of an imported conversation to the agent, inside a rehearsal.

A stand-in gets the customer's orders and earlier messages as they were then. The customer's own profile would not do:
it already holds the conversation, and all that came after it.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from uuid import uuid4

from core import identities
from core.agent.finish import Result
from core.agent.turn import Agent
from core.agent.turns import Turn
from core.conversations import cases, messages
from core.conversations.inbox import Incoming
from core.conversations.messages import Message
from core.db.database import Reader, Rehearsal
from core.importers.conversations import past
from core.learning import rewind, saved, stage
from core.memory import commitments
from core.nlu.commands import Alarm, Ask, Background, Clarify, StartFlow
from core.records import now
from core.shops import orders
from core.shops.orders import Order

MAX_OPENING, MAX_PLAYED = 5, 10
REMEDIES = ("refund", "return", "cancel_order", "change_address", "missing_order")
"""The intents of requests that nobody makes about an order that is already paid back."""


@dataclass(frozen=True)
class Playback:
    said: tuple[Message, ...]
    results: tuple[Result, ...]
    replies: tuple[str, ...]
    unrefunded: tuple[str, ...]
    """The orders whose refund or cancellation was taken to have come later."""


def play(db: Rehearsal, agent: Agent, conversation: Sequence[Message]) -> Playback:
    """The opening, and then each later message that the customer would also have sent to the agent."""
    opening = list(takewhile(lambda message: message.role == "customer", conversation))
    first, stand_in = conversation[0], f"customer-{conversation[0].id.hex[:12]}@example.org"
    address = first.handle.removeprefix(identities.EMAIL)
    bought = orders.of_address(db, address)
    unrefunded = _refunded_later(db, agent, opening, bought)
    db.transact(stage.lift_pauses)
    _remember(db, agent, first, stand_in)
    said: list[Message] = []
    results: list[Result] = []

    def send(message: Message) -> None:
        if then := list(_as_they_stood(bought, message, unrefunded, stand_in)):
            db.transact(lambda tx: orders.save(tx, *then))
        incoming = Incoming(
            key=str(uuid4()),
            channel="email" if past.is_mail(first) else "api",
            handle=identities.email_handle(stand_in),
            subject=None if said else first.subject,
            text=message.text.replace(address, stand_in),
        )
        said.append(message)
        results.append(agent.respond(db, incoming))

    for message in opening[-MAX_OPENING:]:
        send(message)
    for position, message in enumerate(conversation[len(opening) :], len(opening)):
        if len(said) >= MAX_PLAYED or any(is_handed_over(each.turn) for each in results):
            break
        last = results[-1].turn
        if message.role == "customer" and _would_be_sent(agent, message, conversation[:position], last, bought):
            send(message)
            if last.trace.offered and results[-1].turn.action:  # that yes was meant for staff
                del said[-1], results[-1]
                break
    replies = tuple(result.text.replace(stand_in, address) for result in results)
    return Playback(tuple(said), tuple(results), replies, unrefunded)


def is_handed_over(turn: Turn) -> bool:
    return turn.trace.handed_over or turn.outcome in ("escalated", "proposed")


def _would_be_sent(
    agent: Agent, message: Message, before: Sequence[Message], last: Turn, bought: Sequence[Order]
) -> bool:
    """It answers the agent's question, or asks for something new. What only reacts to staff is left out."""
    background = Background(orders=bought, after_question=last.intent == "question")
    commands = agent.facilities.reader.read(message.text, None, background).commands
    flows = [agent.flows[each.flow] for each in commands if isinstance(each, StartFlow)]
    if last.outcome == "asked" and not last.trace.offered and last.reason != "suggested":
        return len(commands) > 1 or [flow.name for flow in flows] != ["thanks"]
    staff = [each for each in before if each.role == "staff"]
    promised = (promise.kind for each in staff for promise in commitments.find(each, bought))
    if last.outcome == "ignored" or any(kind != "follow_up" for kind in promised):
        return False
    only_greeted = last.intent == "chat" and last.outcome == "answered" and not last.sources
    if "?" in staff[-1].text and "?" not in message.text and not only_greeted:
        return False
    requests = [flow for flow in flows if flow.intent != "chat" and flow.name not in ("unclear", "chase")]
    return bool(requests) or any(isinstance(each, Ask | Clarify | Alarm) for each in commands)


def _as_they_stood(
    bought: Sequence[Order], message: Message, unrefunded: Collection[str], stand_in: str
) -> Iterator[Order]:
    for order in bought:
        if order.placed_at <= message.at:
            yield rewind.order(order, message.at, now() - message.at, order.number in unrefunded).but(email=stand_in)


def _refunded_later(db: Reader, agent: Agent, opening: Sequence[Message], bought: Sequence[Order]) -> tuple[str, ...]:
    """Exports date no refund, so what was said has to tell."""
    first = opening[0]
    refunded = {order.number for order in bought if order.refunded or order.status == "cancelled"}
    if not refunded:
        return ()
    only = bought[0].number if len(bought) == 1 else None

    def subject(message: Message) -> str | None:
        case = cases.get(db, message.case_id) if message.case_id else None
        return (case and case.order_number) or only

    announced = {
        promise.order_number or subject(message): message.at
        for message in messages.timeline(db, first.customer_id, 500)
        if message.role == "staff"
        for promise in commitments.find(message, bought)
        if promise.kind == "refund"
    }
    later = {number for number, at in announced.items() if at > first.at}
    later |= {order.number for order in bought if (order.delivered_at or order.shipped_at or first.at) > first.at}
    if subject(first) not in announced and any(agent.first_request(each)[0] in REMEDIES for each in opening):
        later.add(subject(first))
    return tuple(sorted(number for number in refunded if number in later))


def _remember(db: Rehearsal, agent: Agent, first: Message, stand_in: str) -> None:
    shift = now() - first.at
    earlier = [
        past.PastMessage(
            id=str(said.id),
            conversation=str(said.case_id),
            email=stand_in,
            at=said.at + shift,
            role="customer" if said.role == "customer" else "agent",
            text=said.text,
        )
        for said in saved.history(db, first)
    ]
    if earlier:
        past.store(db, agent.library.embedder, earlier)
