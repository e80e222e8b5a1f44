"""Runs one flow from its first step, until it ends or needs the customer."""

import re
import zlib
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, partial
from typing import Any, cast

import structlog
from jinja2 import TemplateError

from core.dialogue import acts, expressions, handover, identity, own_slots, questions, selection
from core.dialogue.draft import Draft, Prompt
from core.dialogue.facts import FAULTS, GoodsFacts, recent_news
from core.dialogue.flows import ASKED, Lookup, Slot, Step, in_language
from core.dialogue.situation import Situation
from core.dialogue.state import Frame
from core.errors import Refused
from core.knowledge.answers import Question
from core.knowledge.products import Variant
from core.knowledge.search import Passage
from core.nlu.commands import Answer, Ask
from core.nlu.requests import is_asking
from core.shops import amounts
from core.shops.actions import Call, Cause, Kind, Line, NewVariant, Proposal
from core.shops.orders import Order
from core.text import words

MOST_SWITCHES = 8
MOST_VARIANTS = 8
QUOTE_ROOM = 420
_OFFERED_REASONS = ("damaged", "wrong_item", "item_missing", "unwanted", "other")
log = structlog.get_logger()

Stop = Draft | Prompt | list[Frame] | Ask
"""How a run ends: with a part of the reply, a question, one frame for each of several orders, or a search."""


@dataclass
class Run:
    situation: Situation
    frame: Frame
    """Afterwards, with what the run has settled."""
    is_optional: bool = False
    _order: Order | None = None
    _lines: tuple[Line, ...] = ()
    _variant: Variant | None = None
    _own: dict[str, Any] = field(default_factory=dict)
    _said: list[str] = field(default_factory=list)
    _passages: list[Passage] = field(default_factory=list)
    _confirm: str = ""
    _is_denied: bool = False

    def __post_init__(self) -> None:
        self._flow = self._origin = self.situation.flows[self.frame.flow]
        self._slots = self.frame.slots
        self._goods: GoodsFacts | None = None

    def result(self) -> Draft | list[Frame] | Ask:
        try:
            stop = self._steps()
        except own_slots.NothingToChoose:
            stop = handover.to_person(self.situation, self._origin, "special_request")
        except (TemplateError, Refused, LookupError, TypeError, ArithmeticError) as error:
            log.warning("flow.failed", flow=self._flow.name, error=type(error).__name__)
            return handover.to_person(self.situation, self._origin, "flow_failed")
        if isinstance(stop, list | Ask):
            return stop
        draft = Draft(self._origin, f"needs_{stop.awaiting}", prompt=stop) if isinstance(stop, Prompt) else stop
        fresh = [text for text in dict.fromkeys(self._said) if not draft.prompt or _sum(text) not in self.frame.said]
        self.frame = self.frame.but(reached=self._flow.name, said=(*self.frame.said, *map(_sum, fresh))[-20:])
        contacts = self._goods.contacts if self._goods and self._order and not draft.prompt else 0
        return replace(
            draft,
            text=_joined([*fresh, draft.text]),
            words=self.frame.words,
            order=self._order,
            passages=tuple(self._passages),
            memory=(f"Contact number {contacts} about order {self._order.number}",)
            if self._order and contacts > 1
            else (),
        )

    def _steps(self) -> Stop:
        for _ in range(MOST_SWITCHES):
            if self._flow.is_among(self.situation.policy.always_human):
                return handover.to_person(self.situation, self._origin, "always_human")
            for step in self._flow.steps:
                if step.condition and not expressions.value(step.condition, self._variables):
                    continue
                if stop := self._step(step):
                    return stop
                if step.switch:
                    self._flow = self.situation.flows[step.switch]
                    break
            else:
                return self._ended("done")
        return handover.to_person(self.situation, self._origin, "flow_failed")

    def _step(self, step: Step) -> Stop | None:
        situation = self.situation
        if step.reason:
            self._slots = self._slots.but(reason=step.reason)
            self._refresh()
        if step.require and situation.customer.email is None:
            return identity.ask(situation, self._origin)
        for name, slot in step.collect.items():
            if stop := self._collect(name, slot):
                self.is_optional = slot.optional
                return stop
        self._said += filter(None, (self._words(text) for text in step.say))
        if step.quote:
            self._quote(step.quote)
        self._confirm = self._words(step.confirm) or self._confirm
        if step.answer:
            return Ask(question=Question(text=self.frame.words, topic=self._flow.topic or "shop"))
        if step.act:
            return self._act(step)
        if step.hand_over:
            handed = handover.to_person(situation, self._origin, step.hand_over)
            return replace(handed, text="") if step.say and self._flow.reply else handed
        return self._ended(step.end) if step.end else None

    def _ended(self, how: str) -> Draft | Prompt:
        if how == "ask":
            return Prompt("request", self._said.pop() if self._said else self.situation.say("chat.unclear"))
        if how == "ignore":
            case, is_released = self.situation.case, self.situation.message.turn_id is not None
            if is_released or (case and case.reason != "spam"):
                return handover.to_person(self.situation, self._origin, "not_understood")
            return Draft(self._origin, "spam")
        if not self._said:
            return handover.to_person(self.situation, self._origin, "special_request")
        reason = "order_facts" if self._order else "small_talk" if self._origin.intent == "chat" else "procedure"
        reason = "article" if self._is_denied else reason
        return Draft(self._origin, "thanks" if how == "close" else reason, closes=how == "close")

    @cached_property
    def _customer(self) -> dict[str, Any]:
        situation = self.situation
        return {
            "name": situation.customer.name,
            "email": situation.customer.email,
            "has_orders": bool(situation.context.orders),
            "news": partial(recent_news, situation),
        }

    @property
    def _variables(self) -> dict[str, Any]:
        situation, slots = self.situation, self._slots
        return (
            {name: None for step in self._flow.steps for name in step.collect}
            | self._own
            | {
                "order": self._order,
                "items": self._lines,
                "goods": self._goods,
                "reason": slots.reason,
                "address": slots.address,
                "variant": self._variant,
                "request": slots,
                "customer": self._customer,
                "policy": situation.policy,
                "zone": situation.policy.time_zone,
                "quoted": bool(self._passages),
                "denied": self._is_denied,
                "reply": in_language(self._flow.reply, situation.language),
            }
        )

    def _words(self, text: dict[str, str]) -> str:
        template = in_language(text, self.situation.language)
        return expressions.words(template, self.situation.locale, self._variables) if template else ""

    def _refresh(self) -> None:
        self._goods = GoodsFacts(self.situation, self._order, self._slots, self._lines) if self._order else None

    def _quote(self, lookup: Lookup) -> None:
        question = Question(
            text=self.frame.words if lookup.question == ASKED else lookup.question,
            topic=lookup.topic or self._flow.topic or "shop",
        )
        answers = (each for each in self.situation.reading.commands if isinstance(each, Answer))
        cited = {passage.article for answer in answers for passage in answer.passages}
        found = [each for each in questions.sure(self.situation, question) if each.article not in cited]
        if found and not self._passages:
            self._said.append(questions.quoted(self.situation, self._flow, found, QUOTE_ROOM).text)
            self._passages += found
            self._is_denied = questions.denies(found[0], question)

    def _collect(self, name: str, slot: Slot) -> Stop | None:
        situation, slots, question = self.situation, self._slots, self._words(slot.ask)
        if name not in ("order", "items", "reason", "address", "variant"):
            read = self._flow.reads.get(slot.source or "")
            options = own_slots.rows(situation, read, self._variables) if read else {o: o for o in slot.options}
            value = own_slots.value(situation, name, slot, slots, question or situation.say("chat.which"), options)
            self._own[name] = value
            return value if isinstance(value, Prompt) else None
        if self._order is None and (stop := self._collect_order(slot)):
            return stop
        assert self._order
        if name != "order" and (stop := self._unless_required()):
            return stop
        if name == "items":
            return self._collect_items(self._order, slot)
        if (
            name == "reason"
            and slots.reason is None
            and situation.dialogue.awaiting == "reason"
            and not situation.has_files
        ):
            self._slots = slots.but(reason="other")  # it was asked for, and an approver can ask again
            self.frame = self.frame.but(slots=self.frame.slots.but(reason="other"))
        elif name == "reason" and slots.reason is None:
            choices = (selection.choice(situation.say("act.option", reason=r), reason=r) for r in _OFFERED_REASONS)
            return Prompt(name, question or situation.say("act.why", order=self._order), tuple(choices))
        if name == "address" and slots.address is None:
            return Prompt(name, question or situation.say("address.which", order=self._order))
        return self._collect_variant() if name == "variant" else None

    def _collect_order(self, slot: Slot) -> Stop | None:
        situation = self.situation
        if situation.customer.email is None:
            return identity.ask(situation, self._origin)

        def suits(order: Order) -> bool:
            known = GoodsFacts(situation, order, self._slots)
            variables = self._variables | {"order": order, "goods": known}
            return all(map(known.meets, self._flow.requires)) and (
                not slot.prefer or bool(expressions.value(slot.prefer, variables))
            )

        found = selection.orders_meant(situation, self._slots, suits)
        if isinstance(found, Prompt):
            is_hopeless = not found.choices and situation.dialogue.awaiting == "order"
            return handover.to_person(situation, self._origin, "no_order") if is_hopeless else found
        if len(found) > 1:
            return [self.frame.but(slots=selection.about(self.frame.slots, order)) for order in found]
        self._order = found[0]
        given = selection.with_last(situation, self.frame.slots.but(orders=(found[0].number,), which=None))
        self.frame, self._slots = self.frame.but(slots=given), given.but(reason=self._slots.reason or given.reason)
        self._refresh()
        return None

    def _collect_items(self, order: Order, slot: Slot) -> Prompt | None:
        assert self._goods
        pool = (self._goods.to_ship if slot.among == "unshipped" else ()) or amounts.whole(order)
        if self._slots.reason in ("not_arrived", "not_received") and slot.among == "all" and not self._goods.unshipped:
            meant: tuple[Line, ...] | Prompt = self._goods.in_missing_parcels
        else:
            meant = selection.units_meant(self.situation, order, self._slots, pool)
        if isinstance(meant, Prompt):
            return meant
        self._lines = meant
        self.frame = self.frame.but(slots=self.frame.slots.but(goods=selection.as_goods(order, meant), spared=()))
        self._refresh()
        return None

    def _collect_variant(self) -> Prompt | None:
        assert self._goods and self._goods.variant
        bought, others, named = self._goods.variant, self._goods.other_variants, self._goods.wanted_variants
        if len(named) == 1 and named[0].in_stock is not False:
            self._variant = named[0]
            return None
        self.frame = self.frame.but(slots=self.frame.slots.but(reason=self._slots.reason or "unwanted"))
        in_stock = [each for each in (named if len(named) > 1 else others) if each.in_stock is not False]
        nearest = sorted(in_stock, key=lambda each: -len(set(each.options) & set(bought.options)))[:MOST_VARIANTS]
        choices = [selection.choice(each.label, values={"variant": each.label}) for each in in_stock if each in nearest]
        choices.append(selection.start(self.situation, "return"))
        text = self.situation.say("exchange.which", order=self._order, items=self._lines, goods=self._goods)
        return Prompt("variant", text, tuple(choices))

    def _unless_required(self) -> Draft | Prompt | None:
        """Says why the flow cannot go on. A late return can, since a person may allow it."""
        known, required = self._goods, (each for each in self._flow.requires if each != "in_return_window")
        unmet = next((each for each in required if known and not known.meets(each)), None)
        if known is None or unmet is None:
            return None
        kind = next((step.act for step in reversed(self._flow.steps) if step.act), None)
        advice = self.situation.say("act.unmet", requirement=unmet, kind=kind, order=self._order)
        self._said = [known.news if unmet == "money_left" else known.status, advice]
        return self._ended("done")

    def _act(self, step: Step) -> Stop:
        situation, order = self.situation, self._order
        if stop := self._unless_required():
            return stop
        if self._goods and "in_return_window" in self._flow.requires and not self._goods.in_return_window:
            days, zone = situation.policy.return_days, situation.policy.time_zone
            self._said.append(situation.say("return.late", order=order, days=days, zone=zone))
            if self._goods.long_past_return and self._only_asks_whether:
                self._said.append(situation.say("return.exception"))
                return self._ended("done")
        wish = self._wish(step)
        if step.cause and not wish.amount:
            return handover.to_person(situation, self._origin, "part_refund")
        proposal = acts.proposed(situation, wish, order)
        if isinstance(proposal, str):
            self._said = [proposal]
            return self._ended("done")
        direct = acts.is_direct(situation, self._flow, proposal, order)
        question = (
            self._confirm
            if proposal.call
            else situation.say(f"act.{proposal.kind}", order=order, proposal=proposal, direct=direct)
        )
        self._said += [self._confirm] if self._confirm and not proposal.call else []
        return Draft(
            self._origin, "needs_consent", prompt=Prompt("consent", question), offer=proposal, acting=self._flow
        )

    @property
    def _only_asks_whether(self) -> bool:
        """Whoever knows the answer and asks all the same wants an exception."""
        last, spoken = self.situation.dialogue.last, words.plain(self.situation.text)
        knows = (last and last.slots.orders == self.frame.slots.orders) or words.pattern("reading.conceding").search(
            spoken
        )
        return (is_asking(self.frame.words) or "?" in self.situation.text) and not knows

    def _cause(self) -> Cause:
        """A fault lifts the ceiling, so it counts only if the customer gave it, and not if a step set it."""
        reason = self._slots.reason or "other"
        return "other" if reason in FAULTS and reason != self.frame.slots.reason else acts.CAUSES.get(reason, "other")

    def _wish(self, step: Step) -> Proposal:
        order, slots, variables = self._order, self._slots, self._variables
        if write := self._flow.writes.get(step.act or ""):
            call = Call(
                name=str(step.act),
                label=expressions.words(write.label, "en", variables),
                method=write.method,
                url=expressions.url(write.url, variables),
                body={name: expressions.field(text, variables) for name, text in write.body.items()},
                needs_approval=write.needs_approval,
            )
            self.situation.facilities.api.check(call.url)
            return Proposal(
                kind="call",
                order_number=order.number if order else "",
                currency=order.currency if order else "",
                call=call,
            )
        if order is None:
            raise Refused("This action needs `collect: order` first.")
        amount = (
            expressions.value(step.amount, variables)
            if step.amount
            else slots.asked_for
            if step.act == "refund"
            else None
        )
        variant = self._variant if step.act == "exchange" else None
        return Proposal(
            kind=cast(Kind, step.act),
            order_number=order.number,
            amount=Decimal(str(amount)) if amount else None,
            currency=order.currency,
            lines=() if step.act == "change_address" else self._lines or amounts.whole(order),
            cause=step.cause or self._cause(),
            address=slots.address if step.act == "change_address" else None,
            variant=variant and NewVariant(label=variant.label, **variant.model_dump(exclude={"options"})),
        )


def _sum(text: str) -> int:
    return zlib.crc32(text.encode())


def _joined(sentences: list[str]) -> str:
    """A list or a quotation is a paragraph of its own."""
    parts = (f"\n\n{text}\n\n" if "\n" in text else f" {text}" for text in sentences if text)
    return re.sub(r"\n\n\s+", "\n\n", "".join(parts)).strip()
