"""One turn's tools, bound to its customer, and all that the model has been shown through them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from zoneinfo import ZoneInfo

from pydantic_core import to_json

from core.agent import errands, handover, memory, retrieve, subject
from core.agent.assess import Situation
from core.agent.checkpoint import Talk
from core.agent.draft import Draft
from core.agent.guard.evidence import Evidence
from core.agent.reasoning.tools import GetOrder, Goods, Mistake, SearchArticles, SearchHistory, StartRequest
from core.knowledge.search import Passage
from core.memory import history, summaries
from core.memory.history import Recalled
from core.shops.actions import Line
from core.shops.orders import Order
from core.text import words

LONGEST_MESSAGE = 4000
LONGEST_PASSAGE = 1500
MOST_PASSAGES = 9
MOST_ITEMS = 20
LANGUAGES = {"en": "English", "es": "Spanish", "fr": "French", "de": "German"}


@dataclass
class Enquiry:
    situation: Situation
    with_live_orders: Callable[[Situation], Situation]
    personal: bool = False
    """Something of the customer's is in view, so the answer is theirs alone."""
    memory: str = ""
    passages: list[Passage] = field(default_factory=list)
    orders: list[Order] = field(default_factory=list)
    recalled: list[Recalled] = field(default_factory=list)
    steps: list[dict[str, str]] = field(default_factory=list)

    def begin(self, personal: bool) -> None:
        """Most questions need just this, and then take one call."""
        situation, plan = self.situation, self.situation.plan
        if personal:
            self._open_records()
            self.memory = memory.working_memory(self.situation)
        if plan.readable:
            self._shelve(situation.library.search(situation.db, plan.text, plan.vector).passages)

    def material(self, **more: object) -> str:
        """Customers' words go in as JSON, and never into the instructions."""
        situation, policy = self.situation, self.situation.context.policy
        shown = {
            "shop": policy.shop_name,
            "today": f"{situation.at.astimezone(ZoneInfo(policy.time_zone)):%Y-%m-%d}",
            "reply_in": LANGUAGES[situation.language],
            "memory": self.memory,
            "articles": [{"id": p.article, "title": p.title, "text": p.text[:LONGEST_PASSAGE]} for p in self.passages],
            "steps": self.steps,
            "subject": (situation.message.subject or "")[:200],
            "message": situation.plan.text[:LONGEST_MESSAGE],
        }
        return to_json({name: part for name, part in (shown | more).items() if part}, indent=1).decode()

    def look_up(self, tool: SearchArticles | GetOrder | SearchHistory) -> str:
        situation = self.situation
        if isinstance(tool, SearchArticles):
            found = situation.library.search(situation.db, tool.query).passages
            self._shelve(found)
            return f"See the articles {', '.join(p.article for p in found)}." if found else "No article matches."
        self._open_records()
        if isinstance(tool, GetOrder):
            order = self._own(tool.number)
            self.orders.append(order)
            prices = [f"{item.name}: {item.price} each." for item in order.items[:MOST_ITEMS]]
            done = [summaries.describe(a) for a in situation.context.actions if a.order_number == order.number]
            return " ".join([f"{memory.describe(order)}.", *prices, *done[:3]])
        recalled = history.search(situation.db, situation.library.embedder, situation.customer.id, tool.query, 4)
        self.recalled += recalled
        lines = (
            f"{r.at:%Y-%m-%d} {r.role}{'' if r.proven else ' (unproven)'}: {summaries.gist(r.text, 240)}"
            for r in recalled
        )
        return "\n".join(lines) or "Nothing was found."

    def start(self, request: StartRequest) -> Draft:
        """The model only points. A cause would lift the ceiling, so it counts only in the customer's own words."""
        self._open_records()
        situation, before = self.situation, self.situation.talk
        procedure = situation.procedures.get(request.kind)
        if procedure is None:
            raise Mistake("This shop has no such procedure.")
        if procedure.does == "hand_over" or procedure.name in situation.context.policy.always_human:
            return handover.to_person(situation, "always_human", procedure)
        if request.address and words.plain(request.address) not in words.plain(situation.plan.text):
            raise Mistake("That address is not in the customer's message.")
        talk = before if before.procedure == procedure.name and not situation.is_stale else Talk()
        talk = talk.but(address=request.address or talk.address)
        if request.order is None or situation.customer.email is None:
            return errands.run(situation, procedure, situation.plan.text, talk)
        order = self._own(request.order)
        lines = {line.item: line for line in (_line(order, goods) for goods in request.items or ())}
        named = tuple(lines[item] for item in sorted(lines)) or subject.lines(order, situation.plan.text, talk)
        talk = talk.but(procedure=procedure.name, order_number=order.number, lines=named, choices=())
        return errands.run(situation, procedure, "", talk)

    def evidence(self, cited: Sequence[Passage], english: frozenset[str], staff_only: frozenset[int]) -> Evidence:
        situation, context = self.situation, self.situation.context
        public = Evidence(
            language=situation.language,
            english=english,
            at=situation.at,
            zone=context.policy.time_zone,
            question=situation.plan.text[:LONGEST_MESSAGE],
            names=(context.policy.shop_name,),
            passages=tuple(cited),
            staff_only=staff_only,
        )
        if not self.personal:
            return public
        orders = (*context.orders, *self.orders, *subject.numbered(situation, situation.plan.text))
        said: tuple[retrieve.Said | Recalled, ...] = (*context.window, *self.recalled)
        return replace(
            public,
            said=(self.memory, *(each.text for each in said)),
            said_at=(*(each.at for each in said), *(earlier.opened_at for earlier in context.earlier)),
            names=(*public.names, situation.customer.name or "", *context.addresses),
            orders=tuple({order.number: order for order in orders}.values()),
            actions=context.actions,
            promises=context.promises,
        )

    def _open_records(self) -> None:
        if not self.personal:
            self.situation, self.personal = self.with_live_orders(self.situation), True

    def _own(self, number: str) -> Order:
        """The answer is the same whether the order is someone else's or nobody's."""
        if self.situation.customer.email is None:
            raise Mistake("The visitor has not proven who they are. start_request will ask them to.")
        if order := subject.own(self.situation, number) or subject.own(self.situation, number.lstrip("#")):
            return order
        raise Mistake("Order not found for this customer. Ask them to check the number.")

    def _shelve(self, passages: Sequence[Passage]) -> None:
        held = {passage.text for passage in self.passages}
        self.passages = [*self.passages, *(p for p in passages if p.text not in held)][-MOST_PASSAGES:]


def _line(order: Order, goods: Goods) -> Line:
    for position, item in enumerate(order.items):
        if words.plain(item.name) == words.plain(goods.name) and item.quantity:
            return Line(item=position, quantity=min(goods.quantity, item.quantity))
    raise Mistake(f"That is not in the order, which has: {', '.join(item.name for item in order.items[:MOST_ITEMS])}.")
