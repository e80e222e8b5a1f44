"""One transaction writes the reply, the checkpoint, the action, the audit link and the outbox."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import get_args
from uuid import uuid4

from core import audit, identities, team
from core.actions import autonomy, ledger
from core.agent import priority, turns
from core.agent.turns import Citation, Taken, Trace, Turn
from core.conversations import cases, inbox, messages, promises
from core.conversations.cases import Case
from core.conversations.messages import Message, Option
from core.customers import codes
from core.db.database import Tx
from core.dialogue import handover, state
from core.dialogue.draft import Draft
from core.dialogue.situation import Situation
from core.dialogue.state import Checkpoint, Dialogue, Offer
from core.errors import Refused
from core.knowledge.embeddings import Vector
from core.memory import history
from core.nlu.commands import Danger
from core.records import now
from core.shops import orders
from core.shops.actions import AGENT, Action
from core.shops.orders import Order

OFFER_LIFETIME = timedelta(days=3)
MAX_OFFERS = 20
SHOP_RETRY = timedelta(seconds=5)


class Stale(Exception):
    """The facts changed while the agent was thinking. The turn starts again."""


@dataclass(frozen=True)
class Result:
    turn: Turn
    reply: Message | None

    @property
    def text(self) -> str:
        """What the customer gets to read now."""
        return self.reply.text if self.reply and self.reply.state not in ("draft", "discarded") else ""

    def public(self) -> dict[str, object]:
        return self.turn.public(self.text, self.reply.options if self.reply and self.text else ())


def commit(tx: Tx, situation: Situation, draft: Draft, vector: Vector, trace: Trace) -> Result:
    """`vector` is the message's, for the customer's history. `trace` holds what only the caller knows."""
    context, customer = situation.context, situation.customer
    offer = _offer(situation, draft)
    supervised = bool(draft.text) and any(map(situation.is_supervised, (draft.flow, draft.acting or draft.flow)))
    case = _case(situation, draft, offer, supervised)
    turn_id, reply = uuid4(), None
    if draft.text:
        options = tuple(Option(label=each.label, source=each.source) for each in draft.dialogue.choices)
        reply = messages.answer(situation.message, draft.text + messages.listed(options), case.id)
        reply = reply.but(
            options=options,
            turn_id=turn_id,
            tokens=(offer.token,) if offer else (),
            route=reply.route | {"language": situation.language},
        )
        reply = reply.but(state="draft") if supervised else reply
    action = draft.action and draft.action.but(case_id=case.id)
    turn = Turn(
        id=turn_id,
        customer_id=customer.id,
        case_id=case.id,
        message_id=situation.message.id,
        reply_id=reply.id if reply else None,
        channel=situation.message.channel,
        intent=draft.flow.intent,
        outcome=draft.outcome,
        reason=draft.reason,
        angry=situation.reading.angry,
        sources=tuple(dict.fromkeys(passage.article for passage in draft.passages)),
        action=Taken.of(action, draft.order) if action else None,
        trace=_trace(situation, draft, trace),
        at=situation.at,
    )

    # First, because this is the lock: it fails if anyone has touched the customer since they were read.
    facts = {"turn": turn.id, "outcome": turn.outcome, "reason": turn.reason, "reply": draft.text, "action": action}
    audit.append(tx, customer.id, "turn", AGENT, facts, after=context.head)
    _save_profile(tx, situation)
    cases.save(tx, case, context.case)
    _save_messages(tx, situation, draft, case, turn, reply)
    history.remember(tx, situation.message, vector, situation.library.embedder.name)
    turns.add(tx, turn)
    for promise_id in draft.kept:
        promises.close(tx, promise_id, "kept")
    if action:
        _enter(tx, situation, draft, action, draft.order)
    if draft.promise:
        promises.add(tx, draft.promise.but(message_id=turn.reply_id))
    if draft.code_to:
        codes.send(tx, situation.message.handle, draft.code_to, situation.language, context.policy.shop_name)
    return Result(turn, reply)


def _save_profile(tx: Tx, situation: Situation) -> None:
    customer, message = situation.customer, situation.message
    if message.proven:
        language = situation.reading.language or customer.language
        customer = customer.but(name=customer.name or message.author, language=language)
    if situation.context.customer is None:
        identities.add(tx, message.handle, customer)
    else:
        tx.update("customers", customer, situation.customer)


def _save_messages(tx: Tx, situation: Situation, draft: Draft, case: Case, turn: Turn, reply: Message | None) -> None:
    stored = {message.id for message in situation.context.waiting}
    for before in situation.batch:
        message = before.but(case_id=case.id, turn_id=turn.id, state="waiting" if draft.holding else "read")
        message = message.but(state="held", remark=inbox.Spam.BY_WORDING.value) if draft.reason == "spam" else message
        if message.id in stored:
            tx.update("messages", message, before)
        else:
            messages.add(tx, message)
    if reply:
        messages.add(tx, reply)
    if draft.holding:
        inbox.queue_turn(tx, situation.message, SHOP_RETRY)
    # A new card tells the story so far. After that, the thread follows it.
    followed = situation.case is not None and situation.case.escalated_at is not None
    for message in (*situation.batch, *([reply] if reply else [])):
        if followed or message.state == "draft":
            team.message_changed(tx, message.id, case.id, case.customer_id)


def _enter(tx: Tx, situation: Situation, draft: Draft, action: Action, order: Order | None) -> None:
    """The rules are applied again to what this transaction sees, so that limits hold under concurrency."""
    try:
        fresh = order and (orders.get(tx, order.number) or order)
        ledger.check_amount(action.amount, fresh, ledger.on_order(tx, action.order_number))
    except Refused as refusal:
        raise Stale from refusal
    if action.state == "approved":  # only these read the day's total, which conflicts with every other refund
        supervised = situation.is_supervised(draft.flow)
        standing = ledger.standing(
            tx, situation.customer, order, proven=action.proven, suspect=situation.suspect, supervised=supervised
        )
        if autonomy.verdict(action, standing).ceiling != "act":
            raise Stale
    ledger.add(tx, action)


def _offer(situation: Situation, draft: Draft) -> Offer | None:
    if draft.offer is None:
        return None
    return Offer(
        token=secrets.token_hex(12),
        proposal=draft.offer,
        procedure=(draft.acting or draft.flow).name,
        thread=state.thread(situation.message),
        made_at=now(),  # a yes that came while the agent was thinking is not a yes to this
        expires_at=situation.at + OFFER_LIFETIME,
    )


def _checkpoint(situation: Situation, draft: Draft, offer: Offer | None) -> Checkpoint:
    before, here = situation.checkpoint, state.thread(situation.message)
    if draft.holding:
        return before.but(holding_since=before.holding_since or situation.at)
    # Whatever a proven customer says next ends the offer made to them. Unproven mail ends only one whose token it has.
    spent = situation.offer.token if situation.offer else None
    offers = [o for o in before.offers if o.token != spent and o.expires_at > situation.at]
    offers = [o for o in offers if not (situation.message.proven and o.thread == here)]
    dialogues = {
        thread: each for thread, each in (before.dialogues | {here: draft.dialogue}).items() if each != Dialogue()
    }
    return Checkpoint(
        dialogues=dialogues,
        offers=(*offers[: MAX_OFFERS - 1], *([offer] if offer else [])),
        contacts=before.contacts + (situation.is_new_contact and draft.flow.intent != "chat"),
        suggestion=draft.suggestion or (None if draft.action else before.suggestion),
        procedure=draft.flow.name if draft.order or draft.passages else before.procedure,
        suspect=situation.suspect,
        follow_up=draft.follow_up,
    )


def _case(situation: Situation, draft: Draft, offer: Offer | None, supervised: bool) -> Case:
    message, at, flow = situation.message, situation.at, draft.flow
    case = situation.case or Case(
        id=uuid4(),
        customer_id=situation.customer.id,
        handle=message.handle,
        channel=message.channel,
        opened_at=at,
        updated_at=at,
    )
    case = case.but(
        updated_at=at, checkpoint=_checkpoint(situation, draft, offer).model_dump(mode="json", exclude_none=True)
    )
    if draft.reason == "spam":
        return case.but(state="resolved", resolved_at=at, reason="spam")
    case = case.but(reason=None) if case.reason == "spam" else case
    if case.with_person:
        return _alarmed(situation, case.but(state="owned", snoozed_until=None))
    if flow.intent not in ("chat", "human", "other") or case.topic == "other":
        case = case.but(topic=flow.intent, category=flow.category)
    proven_so_far = any(s.role == "customer" and s.proven and s.case_id == case.id for s in situation.context.window)
    may_steer = message.proven or not (case.order_number and proven_so_far)
    if draft.order and draft.order.number != case.order_number and may_steer:
        raised_before = any(earlier.order_number == draft.order.number for earlier in situation.context.earlier)
        case = case.but(order_number=draft.order.number, repeated=case.repeated or raised_before)
    if case.state == "resolved" and not draft.closes:
        case = case.but(state="open", resolved_at=None, confirmed=False, reopenings=case.reopenings + 1)
    if draft.hand_over or supervised:
        return _handed_over(situation, case, draft.reason if draft.hand_over else "draft")
    if draft.closes and case.state == "open":
        return case.but(state="resolved", resolved_by=AGENT, resolved_at=at, confirmed=True)
    return case.but(confirmed=True) if draft.closes and case.state == "resolved" else case


def _alarmed(situation: Situation, case: Case) -> Case:
    """The agent is silent on a person's case, but still marks the gravest danger that it reads there."""
    raised = {*situation.reading.dangers, case.alarm}
    alarm = next((danger for danger in get_args(Danger) if danger in raised), None)
    if alarm is None or alarm == case.alarm:
        return case
    return case.but(alarm=alarm, priority=max(case.priority, priority.of(situation, alarm)))


def _handed_over(situation: Situation, case: Case, reason: str) -> Case:
    points = priority.of(situation, reason)
    if case.state != "waiting":
        return case.but(state="waiting", reason=reason, priority=points, escalated_at=situation.at)
    keeps_its_reason = reason == "draft" or (case.reason in handover.STANDING and points <= case.priority)
    return case.but(reason=case.reason if keeps_its_reason else reason, priority=max(points, case.priority))


def _trace(situation: Situation, draft: Draft, trace: Trace) -> Trace:
    return trace.but(
        procedure=draft.flow.name,
        confidence=round(situation.reading.confidence, 3),
        language=situation.reading.language,
        rule=draft.action.rule if draft.action else None,
        action_id=draft.action.id if draft.action else None,
        offered=draft.offer is not None,
        handed_over=draft.hand_over,
        memory=(*draft.memory, *trace.memory),
        citations=tuple(Citation(article=passage.article, version=passage.version) for passage in draft.passages),
    )
