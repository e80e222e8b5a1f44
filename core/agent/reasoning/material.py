"""All that a model is shown of one conversation. Nothing in it is another customer's, or only for staff."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from core import money
from core.agent import memory
from core.agent.reasoning import passages
from core.conversations import messages
from core.conversations.messages import Message
from core.db.database import Reader
from core.dialogue.context import Context
from core.knowledge.search import Library, Passage
from core.nlu import goods
from core.nlu.commands import OrderLine
from core.shops import amounts
from core.shops.orders import Order, Parcel

MOST_ORDERS, MOST_LINES, MOST_SAID = 6, 30, 16
CONVERSATION_ROOM, LONGEST_SAID = 5000, 1800
LONGEST_MESSAGE = 12_000
"""Characters. Of a longer one, the beginning and the end are shown."""


@dataclass(frozen=True)
class Source:
    """What an answer may rest on."""

    text: str
    passage: Passage | None = None
    order: Order | None = None


@dataclass
class Material:
    db: Reader
    library: Library
    context: Context
    at: datetime
    message: str
    conversation: list[Message] = field(default_factory=list)
    """Before the message, oldest first."""
    memory: list[str] = field(default_factory=list)
    sources: dict[str, Source] = field(default_factory=dict)
    lines: dict[str, OrderLine] = field(default_factory=dict)
    """By the names that the model knows them by."""

    @classmethod
    def gather(
        cls,
        db: Reader,
        library: Library,
        context: Context,
        at: datetime,
        text: str,
        *,
        proven: bool,
        named: Iterable[Order] = (),
    ) -> "Material":
        """With `proven`, mail that may be forged is left out. `named` are orders to show, however old."""
        half = LONGEST_MESSAGE // 2
        made = cls(db, library, context, at, text if len(text) <= 2 * half else f"{text[:half]}\n…\n{text[-half:]}")
        made.conversation = [said for said in _conversation(db, context) if said.proven or not proven]
        made.memory = memory.working_memory(db, library.embedder, context, text, at)
        meant = [*named, *goods.orders_in(made.customers_words, context.orders)]
        latest = sorted(context.orders, key=lambda order: (order.placed_at.date(), order.number), reverse=True)
        for order in list({order.number: order for order in (*meant, *latest)}.values())[:MOST_ORDERS]:
            made.sources[f"order {order.number}"] = Source("\n".join(made._described(order)), order=order)
        if steps := context.policy.return_instructions:
            made.sources["how to return"] = Source(steps)
        made.search(passages.queries_in(text), made.earlier)
        return made

    @property
    def today(self) -> str:
        return self._day(self.at)

    @property
    def earlier(self) -> str:
        """The customer's message before this one."""
        return next((said.text for said in reversed(self.conversation) if said.role == "customer"), "")

    @property
    def customers_words(self) -> str:
        own = [said for said in self.conversation if said.role == "customer" and said.proven]
        return "\n\n".join([self.message, *(f"{said.subject or ''}\n{said.text}" for said in reversed(own))])

    def search(self, queries: Sequence[str], earlier: str = "") -> None:
        known = {source.passage for source in self.sources.values() if source.passage}
        found = passages.likely(self.db, self.library, self.context.policy, queries, earlier)
        for number, passage in enumerate((each for each in found if each not in known), len(known) + 1):
            self.sources[f"S{number}"] = Source(f"{passage.title}\n{passage.text}", passage)

    def shown(self) -> dict[str, object]:
        return {
            "today": self.today,
            "sources": {name: source.text for name, source in self.sources.items()},
            "memory": self.memory,
            "conversation": [
                {said.role + ("" if said.proven else " (unproven)"): said.prompt[:LONGEST_SAID]}
                for said in self.conversation
            ],
        }

    def _described(self, order: Order) -> Iterator[str]:
        state = {"cancelled": ", cancelled", "unpaid": ", not paid for yet"}.get(order.status, "")
        sums = {"total": order.total, "of which postage": order.shipping, "refunded so far": order.refunded}
        paid = ", ".join(f"{name} {money.spoken(amount, order.currency)}" for name, amount in sums.items() if amount)
        yield f"Order {order.number}, placed {self._day(order.placed_at)}{state}: {paid}"
        if order.address:
            yield f"Goes to {order.address}"
        parcel, to_ship = None, {line.item: line.quantity for line in amounts.to_ship(order, self.context.actions)}
        for position, item in enumerate(order.items[:MOST_LINES]):
            name, waiting = f"L{len(self.lines) + 1}", to_ship.get(position)
            self.lines[name] = order.number, position
            before, parcel = parcel, order.parcel_of(position)
            fate = [] if parcel is None else ["same parcel" if parcel == before else self._parcel(parcel)]
            fate += [f"{waiting} not shipped yet"] if waiting else []
            price = money.spoken(item.price, order.currency)
            yield f"[{name}] {item.quantity} × {item.name} at {price}: {'; '.join(fate) or 'not sent'}"

    def _parcel(self, parcel: Parcel) -> str:
        facts = [f"shipped {self._day(parcel.shipped_at)}".strip()]
        facts += [f"{parcel.tracking.carrier} {parcel.tracking.number}"] if parcel.tracking else []
        facts += [f"delivered {self._day(parcel.delivered_at)}".strip()] if parcel.delivered else []
        return ", ".join(facts)

    def _day(self, moment: datetime | None) -> str:
        return f"{moment.astimezone(ZoneInfo(self.context.policy.time_zone)):%-d %B %Y}" if moment else ""


def _conversation(db: Reader, context: Context) -> list[Message]:
    """As much as fits, counted from the end."""
    said = messages.of_case(db, context.case.id, MOST_SAID) if context.case else []
    room, kept = CONVERSATION_ROOM, list[Message]()
    for message in reversed(said):
        if message.role != "note" and message.state not in ("waiting", "held", "draft", "discarded"):
            room -= min(len(message.text), LONGEST_SAID)
            if room < 0:
                break
            kept.insert(0, message)
    return kept
