"""One turn's view of the world. The engine reads it, and only the commit writes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from core import wording
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.db.database import Reader
from core.dialogue import state
from core.dialogue.context import Context
from core.dialogue.flows import Flow
from core.dialogue.state import Checkpoint, Dialogue, Offer
from core.identities import Customer
from core.knowledge.search import Library
from core.nlu.commands import Ask, Background, Reading, StartFlow
from core.nlu.local import LocalReader
from core.nlu.slots import is_number_of
from core.policy import Policy
from core.shops import orders
from core.shops.calls import Client
from core.shops.orders import Order

DIALOGUE_LASTS = timedelta(days=3)
NEW_CONTACT_AFTER = timedelta(hours=4)
RECENT = timedelta(days=21)


@dataclass(frozen=True)
class Facilities:
    """What is the same for every turn."""

    library: Library
    flows: Mapping[str, Flow]
    reader: LocalReader
    """For what earlier messages say."""
    api: Client
    """The shop's own."""
    can_mail: bool = False


@dataclass(frozen=True)
class Situation:
    db: Reader
    facilities: Facilities
    context: Context
    customer: Customer
    batch: tuple[Message, ...]
    """The messages that were waiting together."""
    checkpoint: Checkpoint
    at: datetime
    reading: Reading = Reading()  # noqa: RUF009

    @property
    def flows(self) -> Mapping[str, Flow]:
        return self.facilities.flows

    @property
    def library(self) -> Library:
        return self.facilities.library

    @property
    def policy(self) -> Policy:
        return self.context.policy

    @property
    def message(self) -> Message:
        return self.batch[-1]

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.batch)

    @property
    def has_files(self) -> bool:
        """The message is a file, or a file with words that ask for nothing new."""
        is_attached = any(message.id in self.context.with_files for message in self.batch)
        started = (self.flows[each.flow] for each in self.reading.commands if isinstance(each, StartFlow))
        asks = any(not flow.is_small_talk for flow in started) or any(isinstance(c, Ask) for c in self.reading.commands)
        return (is_attached and not asks) or not (self.text.strip() or self.message.subject)

    @property
    def case(self) -> Case | None:
        return self.context.case

    @cached_property
    def dialogue(self) -> Dialogue:
        """After a long break, a message is not read as an answer to what was last said."""
        is_stale = self.case is None or self.at - self.case.updated_at > DIALOGUE_LASTS
        stored = self.checkpoint.dialogues.get(state.thread(self.message))
        if is_stale or stored is None or any(frame.flow not in self.flows for frame in stored.stack):
            return Dialogue()
        if stored.awaiting == "consent" and self.offer is None:
            return Dialogue(last=stored.stack[0] if stored.stack else None)
        return stored

    @property
    def language(self) -> str:
        return wording.spoken(self.reading.language or self.customer.language)

    @property
    def locale(self) -> str:
        return self.policy.locale_for(self.language) or self.language

    @cached_property
    def offer(self) -> Offer | None:
        """The offer that this message can accept or decline: one that was sent before it, and not by forgery."""
        seen = {token for said in self.context.window if said.role == "agent" for token in said.tokens}
        staff_spoke = max((said.at for said in self.context.window if said.role == "staff"), default=None)
        live = [
            offer
            for offer in self.checkpoint.offers
            if offer.made_at < self.batch[0].at < offer.expires_at
            and offer.procedure in self.flows
            and not (staff_spoke and staff_spoke > offer.made_at)
        ]
        for token in self.message.tokens:
            if offer := next((offer for offer in live if offer.token == token), None):
                return offer
        if self.message.tokens or not self.message.proven:  # a yes to an offer that has lapsed is no yes to a later one
            return None
        here = state.thread(self.message)
        return next((offer for offer in reversed(live) if offer.thread == here and offer.token in seen), None)

    @property
    def background(self) -> Background:
        dialogue, offer = self.dialogue, self.offer
        own = (said for said in self.context.window if said.role == "customer" and said.proven)
        return Background(
            orders=self.context.orders,
            flow=offer.procedure if offer else dialogue.stack[0].flow if dialogue.stack else None,
            awaiting="consent" if offer else dialogue.awaiting,
            takes_text=dialogue.takes_text and not offer,
            after_question=bool(dialogue.question) and not dialogue.stack,
            choices=dialogue.choices,
            offer=offer.proposal if offer else None,
            said=[said.text for said in own if self.at - said.at < RECENT],
            never_answer=self.policy.never_answer,
        )

    @property
    def suspect(self) -> bool:
        return self.checkpoint.suspect or "injection" in self.reading.dangers

    @property
    def is_new_contact(self) -> bool:
        """The customer has come back after a break, or on another channel."""
        last = next((said for said in self.context.window if said.role == "customer"), None)
        return last is None or last.channel != self.message.channel or self.at - last.at > NEW_CONTACT_AFTER

    def resuming(self, dialogue: Dialogue) -> "Situation":
        dialogues = self.checkpoint.dialogues | {state.thread(self.message): dialogue}
        return replace(self, checkpoint=self.checkpoint.but(dialogues=dialogues))

    def own(self, number: str | None) -> Order | None:
        """Only the customer's own orders are ever looked at."""
        if not number:
            return None
        known = self.context.orders
        order = next((order for order in known if order.number == number), None)
        order = order or next((order for order in known if is_number_of(order, number)), None)
        order = order or orders.get(self.db, number)
        return order if order and order.email.lower() in self.context.addresses else None

    def is_supervised(self, flow: Flow) -> bool:
        """A person sends this flow's replies."""
        return self.policy.draft_only or flow.is_among(self.policy.draft_procedures)

    def say(self, name: str, /, **facts: Any) -> str:
        return wording.say(name, self.locale, **facts)
