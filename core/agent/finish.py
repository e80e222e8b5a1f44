"""Step 6: one transaction writes the reply, the checkpoint, the action, the audit link and the outbox."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from uuid import uuid4

from core import audit, identities, team
from core.actions import autonomy, ledger
from core.agent import assess, checkpoint, turns
from core.agent.assess import Situation
from core.agent.checkpoint import Checkpoint, Offer, Talk
from core.agent.draft import Draft
from core.agent.turns import Citation, Taken, Trace, Turn
from core.conversations import cases, inbox, messages, promises
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.customers import codes
from core.db.database import Tx
from core.errors import Refused
from core.memory import history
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
        return self.turn.public(self.text)


def commit(tx: Tx, situation: Situation, draft: Draft, milliseconds: dict[str, float]) -> Result:
    context, customer = situation.context, situation.customer
    offer = _offer(situation, draft)
    supervised = bool(draft.text) and situation.is_supervised(draft.procedure)
    case = _case(situation, draft, offer, supervised)
    turn_id, reply = uuid4(), None
    if draft.text:
        reply = messages.answer(situation.message, draft.text, case.id)
        reply = reply.but(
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
        intent=draft.procedure.intent,
        outcome=draft.outcome,
        reason=draft.reason,
        angry=situation.plan.angry,
        sources=tuple(dict.fromkeys(passage.article for passage in draft.passages)),
        action=Taken.of(action) if action else None,
        trace=_trace(situation, draft, milliseconds),
        at=situation.at,
    )

    # First, because this is the lock: it fails if anyone has touched the customer since they were read.
    facts = {"turn": turn.id, "outcome": turn.outcome, "reason": turn.reason, "reply": draft.text, "action": action}
    audit.append(tx, customer.id, "turn", AGENT, facts, after=context.head)
    _save_profile(tx, situation)
    cases.save(tx, case, context.case)
    _save_messages(tx, situation, draft, case, turn, reply)
    turns.add(tx, turn)
    if action and draft.order:
        _enter(tx, situation, draft, action, draft.order)
    if draft.promise:
        promises.add(tx, draft.promise.but(message_id=turn.reply_id))
    if draft.code_to:
        codes.send(tx, situation.message.handle, draft.code_to, situation.language, context.policy.shop_name)
    return Result(turn, reply)


def _save_profile(tx: Tx, situation: Situation) -> None:
    customer, message = situation.customer, situation.message
    if message.proven:
        language = situation.plan.language or customer.language
        customer = customer.but(name=customer.name or message.author, language=language)
    if situation.context.customer is None:
        identities.add(tx, message.handle, customer)
    else:
        tx.update("customers", customer, situation.customer)


def _save_messages(tx: Tx, situation: Situation, draft: Draft, case: Case, turn: Turn, reply: Message | None) -> None:
    stored = {message.id for message in situation.context.waiting}
    for before in situation.batch:
        message = before.but(case_id=case.id, turn_id=turn.id, state="waiting" if draft.holding else "read")
        if message.id in stored:
            tx.update("messages", message, before)
        else:
            messages.add(tx, message)
    history.remember(tx, situation.message, situation.plan.vector, situation.library.embedder.name)
    if reply:
        messages.add(tx, reply)
    if draft.holding:
        inbox.queue_turn(tx, situation.message, SHOP_RETRY)
    # A new card tells the story so far. After that, the thread follows it.
    followed = situation.case is not None and situation.case.escalated_at is not None
    for message in (*situation.batch, *([reply] if reply else [])):
        if followed or message.state == "draft":
            team.message_changed(tx, message.id, case.id, case.customer_id)


def _enter(tx: Tx, situation: Situation, draft: Draft, action: Action, order: Order) -> None:
    """The rules are applied again to what this transaction sees, so that limits hold under concurrency."""
    try:
        ledger.check_amount(action.amount, orders.get(tx, order.number) or order, ledger.on_order(tx, order.number))
    except Refused as refusal:
        raise Stale from refusal
    if action.state == "approved":  # only these read the day's total, which conflicts with every other refund
        supervised = situation.is_supervised(draft.procedure)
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
        procedure=draft.offer_procedure or draft.procedure.name,
        thread=checkpoint.thread(situation.message),
        made_at=now(),  # a yes that came while the agent was thinking is not a yes to this
        expires_at=situation.at + OFFER_LIFETIME,
    )


def _checkpoint(situation: Situation, draft: Draft, offer: Offer | None) -> Checkpoint:
    before, here = situation.checkpoint, checkpoint.thread(situation.message)
    if draft.holding:
        return before.but(holding_since=before.holding_since or situation.at)
    # Whatever a proven customer says next ends the offer made to them. Unproven mail ends only one whose token it has.
    spent = situation.offer.token if situation.offer else None
    offers = [o for o in before.offers if o.token != spent and o.expires_at > situation.at]
    offers = [o for o in offers if not (situation.message.proven and o.thread == here)]
    talks = {thread: talk for thread, talk in (before.talks | {here: draft.talk}).items() if talk != Talk()}
    return Checkpoint(
        talks=talks,
        offers=(*offers[: MAX_OFFERS - 1], *([offer] if offer else [])),
        contacts=before.contacts + (situation.is_new_contact and draft.procedure.intent != "chat"),
        suggestion=draft.suggestion or (None if draft.action else before.suggestion),
        procedure=draft.procedure.name if draft.order or draft.passages else before.procedure,
        suspect=situation.suspect,
    )


def _case(situation: Situation, draft: Draft, offer: Offer | None, supervised: bool) -> Case:
    message, at, procedure = situation.message, situation.at, draft.procedure
    case = situation.case or Case(
        id=uuid4(),
        customer_id=situation.customer.id,
        handle=message.handle,
        channel=message.channel,
        opened_at=at,
        updated_at=at,
    )
    case = case.but(updated_at=at, checkpoint=_checkpoint(situation, draft, offer).model_dump(exclude_defaults=True))
    if case.with_person:
        return case.but(state="owned", snoozed_until=None)
    if procedure.intent not in ("chat", "human", "other") or case.topic == "other":
        case = case.but(topic=procedure.intent, category=procedure.category)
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


def _handed_over(situation: Situation, case: Case, reason: str) -> Case:
    priority = assess.priority(situation, reason)
    if case.state != "waiting":
        return case.but(state="waiting", reason=reason, priority=priority, escalated_at=situation.at)
    keeps_its_reason = reason == "draft" or (case.reason not in assess.PASSING and priority <= case.priority)
    return case.but(reason=case.reason if keeps_its_reason else reason, priority=max(priority, case.priority))


def _trace(situation: Situation, draft: Draft, milliseconds: dict[str, float]) -> Trace:
    return Trace(
        procedure=draft.procedure.name,
        confidence=round(situation.plan.requests[0].confidence, 3),
        language=situation.plan.language,
        rule=draft.action.rule if draft.action else None,
        action_id=draft.action.id if draft.action else None,
        offered=draft.offer is not None,
        memory=draft.memory,
        citations=tuple(Citation(article=passage.article, version=passage.version) for passage in draft.passages),
        verdicts=draft.verdicts,
        usage=draft.usage,
        milliseconds=milliseconds,
    )
