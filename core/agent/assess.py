"""Step 3: where the case stands, and whether the agent may go on at all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Self

from core import wording
from core.agent import checkpoint, retrieve
from core.agent.checkpoint import Checkpoint, Offer, Talk
from core.agent.retrieve import Context
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.customers import signals
from core.db.database import Database, Reader
from core.identities import Customer
from core.knowledge.search import Library
from core.nlu.plan import Plan, Planner, Request
from core.nlu.procedures import Procedure

REASONS = {
    "injury": "The customer reports an injury or a safety risk.",
    "legal": "The customer mentions legal action or a chargeback.",
    "injection": "The message tries to instruct the agent.",
    "fury": "The customer is furious.",
    "human": "The customer asked for a person.",
    "privacy": "This is a privacy request.",
    "billing_dispute": "This is a billing dispute.",
    "subscription": "This is about a subscription.",
    "always_human": "The shop sends this topic to a person.",
    "repeat_contact": "The customer has had to write about this several times.",
    "claimed_promise": "The customer speaks of a promise that is not on record.",
    "overdue_promise": "A promise to this customer is overdue.",
    "off_topic": "The message does not seem to be about the shop.",
    "no_answer": "No article answers the question.",
    "not_understood": "The agent did not understand.",
    "language": "The agent cannot read this language.",
    "no_order": "No order was found for this customer.",
    "unproven": "A visitor asks about an order, and could not prove an address.",
    "cannot_act": "The order is long overdue for shipping.",
    "replacement": "The customer wants a replacement.",
    "special_request": "The customer asks for something that the agent cannot offer.",
    "withdrawn": "The customer has taken back a request that is waiting or under way.",
    "attachment": "The customer sent a file for a person to look at.",
    "too_long": "The message is too long for the agent.",
    "shop_down": "The shop could not be reached.",
    "guard": "The reply did not pass the guard.",
    "action_failed": "An action failed at the shop.",
    "error": "The agent met an error.",
    "paused": "The agent is paused.",
    "draft": "A reply is waiting to be sent.",
}
"""Why a case goes to a person, as explained to staff."""

PASSING = {
    "off_topic",
    "no_answer",
    "not_understood",
    "language",
    "no_order",
    "replacement",
    "special_request",
    "attachment",
    "guard",
    "draft",
    "paused",
    "error",
    "shop_down",
    "unproven",
}
"""Hand-overs of one message only. While these wait for a person, the agent still helps with anything else."""

LIKELY = 0.4
"""The confidence from which an unsure guess may be followed, given some other sign."""
TALK_LASTS = timedelta(days=3)
NEW_CONTACT_AFTER = timedelta(hours=4)


LiveOrders = Callable[[Database, str, Sequence[str]], bool]
"""Stores an address's orders, and those with the given numbers, as the shop has them now. True if any changed."""


@dataclass(frozen=True)
class Situation:
    """One turn's view of the world. The later steps read it, and only `finish` writes."""

    db: Reader
    library: Library
    planner: Planner
    can_mail: bool
    context: Context
    customer: Customer
    batch: tuple[Message, ...]
    """The messages that were waiting together."""
    plan: Plan
    checkpoint: Checkpoint
    at: datetime

    @property
    def procedures(self) -> dict[str, Procedure]:
        return self.planner.procedures

    @property
    def message(self) -> Message:
        return self.batch[-1]

    @property
    def case(self) -> Case | None:
        return self.context.case

    @property
    def talk(self) -> Talk:
        return self.checkpoint.talks.get(checkpoint.thread(self.message)) or Talk()

    @property
    def is_stale(self) -> bool:
        """So long has passed that the message is not read as an answer to what was last said."""
        return self.case is None or self.at - self.case.updated_at > TALK_LASTS

    @property
    def language(self) -> str:
        return wording.spoken(self.plan.language or self.customer.language)

    @cached_property
    def offer(self) -> Offer | None:
        """The offer that this message can accept or decline: one that was sent before it, and not by forgery."""
        seen = {token for said in self.context.window if said.role == "agent" for token in said.tokens}
        live = [o for o in self.checkpoint.offers if o.made_at < self.batch[0].at < o.expires_at]
        for token in self.message.tokens:
            if offer := next((offer for offer in live if offer.token == token), None):
                return offer
        if self.message.tokens or not self.message.proven:  # a yes to an offer that has lapsed is no yes to a later one
            return None
        here = checkpoint.thread(self.message)
        return next((offer for offer in reversed(live) if offer.thread == here and offer.token in seen), None)

    @property
    def suspect(self) -> bool:
        return self.checkpoint.suspect or "injection" in self.plan.alarms

    @property
    def is_new_contact(self) -> bool:
        """The customer has come back after a break, or on another channel."""
        last = next((said for said in self.context.window if said.role == "customer"), None)
        return last is None or last.channel != self.message.channel or self.at - last.at > NEW_CONTACT_AFTER

    def with_orders_from(self, db: Database, shop: LiveOrders) -> Self:
        """With the customer's orders as the shop has them now. Raises ShopDown."""
        changed = [shop(db, address, self.plan.order_numbers) for address in self.context.addresses]
        if not any(changed):
            return self
        return replace(self, context=self.context.but(orders=retrieve.context(db, self.message.handle).orders))

    def is_supervised(self, procedure: Procedure) -> bool:
        """A person sends this procedure's replies."""
        policy = self.context.policy
        return policy.draft_only or procedure.name in policy.draft_procedures

    def say(self, name: str, /, **facts: Any) -> str:
        return wording.say(name, self.language, **facts)


def is_substantial(request: Request) -> bool:
    """Sure enough, and enough of a request, to change the subject."""
    return (
        request.sure and request.procedure.intent != "chat" and request.procedure.name not in ("unclear", "off_topic")
    )


def reason_to_stop(situation: Situation) -> str | None:
    """Why the ceiling is `escalate`, whatever is asked for."""
    plan, case = situation.plan, situation.case
    if plan.alarms:
        return min(plan.alarms, key=list(REASONS).index)
    if plan.answer in ("yes", "no") and situation.offer:  # whatever has come since by another way, which may be forged
        return None
    if not plan.readable:
        return "language"
    if case and case.state == "waiting" and case.reason not in PASSING and not _only_asks_for_facts(situation):
        return case.reason
    return None


def wants_person(situation: Situation) -> bool:
    """The case goes to a person whatever the orders say."""
    asked = any(r.sure and r.procedure.does == "hand_over" for r in situation.plan.requests)
    return asked or reason_to_stop(situation) is not None


def priority(situation: Situation, reason: str) -> int:
    plan, context = situation.plan, situation.context
    points = {"injury": 60, "legal": 45, "fury": 35, "privacy": 25, "human": 15, "repeat_contact": 20}.get(reason, 10)
    contacts = (
        situation.checkpoint.contacts + situation.is_new_contact + sum(not e.confirmed for e in context.earlier[:2])
    )
    profile = signals.read(
        situation.customer, context.orders, context.actions, context.promises, contacts, plan.angry, situation.at
    )
    return min(100, points + 10 * plan.angry + 10 * plan.urgent + profile.points)


def _only_asks_for_facts(situation: Situation) -> bool:
    reports = ("report_order", "report_refund", "answer")
    return not situation.plan.angry and all(r.sure and r.procedure.does in reports for r in situation.plan.requests)
