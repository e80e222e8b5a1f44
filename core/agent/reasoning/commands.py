"""Turns what a model gave into the engine's commands, keeping only what the customer's words and orders bear out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from core.agent.reasoning.material import Material
from core.agent.reasoning.output import Given, Pass, Pick, Raise, Reply, Request, Written
from core.dialogue.flows import BUILT_IN_SLOTS, Flow, Slot
from core.dialogue.situation import Situation
from core.knowledge.answers import Question
from core.nlu import entities, labels
from core.nlu.commands import (
    Agree,
    Alarm,
    Answer,
    Ask,
    Clarify,
    Command,
    Decline,
    Goods,
    HandOver,
    Hesitate,
    Identify,
    SetSlots,
    Slots,
    StartFlow,
    Withdraw,
)
from core.text import exact

REASONS = ("special_request", "paid_elsewhere", "never_answer", "claimed_promise", "not_understood")
"""Those for which a model may hand over."""
LONGEST_ADDRESS = 200
_REPLIES: dict[str, Command] = {
    "no": Decline(),
    "hesitate": Hesitate(),
    "haggle": Hesitate(has_terms=True),
    "withdraw": Withdraw(),
    "arrived": Withdraw(arrived=True),
}


class Unusable(Exception):
    """The model gave something that does not exist, so the rest of its reading is not relied on either."""


@dataclass(frozen=True)
class Converter:
    situation: Situation
    """With the local reading."""
    material: Material

    def commands(self, given: Sequence[Given], answers: Mapping[Written, Answer | Ask]) -> tuple[Command, ...]:
        """`answers` holds what becomes of each of the model's own answers. Raises `Unusable`."""
        local = self.situation.reading.commands
        objects = any(each.do in ("set", "pick", *_REPLIES) for each in given)
        agreed = next((each for each in local if isinstance(each, Agree) and not objects), None)
        read = [command for each in given for command in self._converted(each, answers, agreed)]
        if not read:
            return tuple(Hesitate() if isinstance(each, Agree) else each for each in local)
        started = {each.flow for each in read if isinstance(each, StartFlow)}
        kept = [each for each in local if self._stands(each, started)]
        if any(isinstance(each, HandOver) and each.reason == "never_answer" for each in (*kept, *read)):
            read = [each for each in read if not isinstance(each, Answer | Ask)]
        return _joined([*kept, *(each for each in read if each not in kept)])

    def question(self, written: Written) -> Question:
        return Question(text=self._words(written.words), topic="safety" if written.safety else "shop")

    def _stands(self, local: Command, started: set[str]) -> bool:
        """What the local reader found, and no model can take away."""
        if isinstance(local, StartFlow):
            return (
                self.situation.flows[local.flow].is_among(self.situation.policy.always_human)
                and local.flow not in started
            )
        return isinstance(local, Alarm | Identify) or (isinstance(local, HandOver) and local.reason == "never_answer")

    def _converted(
        self, given: Given, answers: Mapping[Written, Answer | Ask], agreed: Agree | None
    ) -> Iterator[Command]:
        match given:
            case Request(do="set"):
                slots = self._slots(given, self.situation.background.flow)
                yield SetSlots(slots=slots, adds=given.also, words=self._words(given.words))
            case Request():
                starts = [self._start(given, name) for name in dict.fromkeys((given.flow, *given.maybe[:2]))]
                yield starts[0] if len(starts) == 1 else Clarify(between=tuple(starts), words=starts[0].words)
            case Written():
                question = self.question(given)
                yield answers.get(given) or Ask(question=question, words=question.text, is_unanswerable=True)
            case Reply(do="yes"):
                yield agreed or self._unconfirmed_yes()
            case Reply():
                yield _REPLIES[given.do]
            case Pick():
                choices = self.situation.dialogue.choices
                if not 1 <= given.option <= len(choices):
                    raise Unusable("an option that was not offered")
                for each in choices[given.option - 1].commands:
                    yield (agreed or Hesitate()) if isinstance(each, Agree) else each
            case Raise():
                yield Alarm(danger=given.danger)
            case Pass():
                yield HandOver(reason=given.reason if given.reason in REASONS else "special_request")

    def _unconfirmed_yes(self) -> Command:
        """It can answer a flow's question, after which the flow still makes its offer. It accepts none."""
        background = self.situation.background
        if background.awaiting == "resume":
            return SetSlots(slots=Slots())
        slot = own_slots(self.situation.flows, background.flow).get(background.awaiting or "")
        if slot and slot.type == "boolean" and not background.offer:
            return SetSlots(slots=Slots(values={str(background.awaiting): "yes"}))
        return Hesitate()

    def _start(self, given: Request, name: str) -> StartFlow:
        flow = self.situation.flows.get(name)
        if flow is None:
            raise Unusable("a flow that does not exist")
        return StartFlow(
            flow=name,
            slots=self._slots(given, name).but(is_whole=name == "cancel_order"),
            words=self._words(given.words),
            is_implied=bool(flow.labels) and set(flow.labels) <= set(labels.PROBLEMS),
        )

    def _slots(self, given: Request, flow: str | None) -> Slots:
        words, goods = self._words(given.words), tuple(self._goods(given))
        address = exact.quotation(given.address[:LONGEST_ADDRESS], self.material.customers_words)
        numbers = {number for each in goods for number, _ in each.lines}
        # A flow's own slot may be filled from `text`, which must then be the customer's.
        variant = "" if own_slots(self.situation.flows, flow) else " ".join(given.variant.split())[:200]
        return Slots(
            orders=self._order(given.order) or (tuple(numbers) if len(numbers) == 1 else ()),
            goods=goods,
            reason=given.reason,
            address=address
            and ", ".join(filter(None, (" ".join(r.split()).strip(" ,") for r in address.splitlines()))),
            text=variant or words[:500],
            amounts=entities.sums(words) or entities.sums(self.material.message),
            asked_for=self._stated(given.amount),
            percent=self._stated(given.percent),
            is_postage=given.postage,
            promised=given.promised,
            values=dict(self._values(given, flow)) | ({"variant": variant} if variant else {}),
        )

    def _order(self, number: str | None) -> tuple[str, ...]:
        """A number that is not theirs is repeated to them, so it must be one that they wrote."""
        number = (number or "").removeprefix("order ").lstrip("#")
        if order := self.situation.own(number):
            return (order.number,)
        written = exact.quotation(number[:30], self.material.customers_words)
        return (written,) if written and any(map(str.isdigit, written)) else ()

    def _goods(self, given: Request) -> Iterator[Goods]:
        for item in given.items:
            if not set(item.lines) <= self.material.lines.keys():
                raise Unusable("an order line that does not exist")
            lines = tuple(self.material.lines[name] for name in dict.fromkeys(item.lines))
            names = (order.items[n].name for number, n in lines if (order := self.situation.own(number)))
            yield Goods(words=next(names, self._words(given.words)[:80]), lines=lines, count=item.count or "some")

    def _values(self, given: Request, flow: str | None) -> Iterator[tuple[str, str]]:
        """The engine holds a value to its slot's options or limits. Free text has none, so must be the customer's."""
        slots = own_slots(self.situation.flows, flow)
        for name, value in given.values.items():
            value = {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
            if (slot := slots.get(name)) is None:
                continue
            is_free = slot.type == "text" and not (slot.options or slot.source)
            if kept := exact.quotation(value, self.material.customers_words) if is_free else value[:200]:
                yield name, kept

    def _stated(self, figure: Decimal | None) -> Decimal | None:
        return figure if figure in exact.numbers(self.material.customers_words) else None

    def _words(self, claimed: str) -> str:
        """A reply may repeat them, so they are the customer's own."""
        found = exact.quotation(claimed, self.material.customers_words)
        return (found or self.material.message)[:1000]


def own_slots(flows: Mapping[str, Flow], name: str | None) -> dict[str, Slot]:
    """Those that a flow declares for itself."""
    steps = flows[name].steps if name in flows and name else ()
    return {name: slot for step in steps for name, slot in step.collect.items() if name not in BUILT_IN_SLOTS}


def _joined(commands: Sequence[Command]) -> tuple[Command, ...]:
    """Answers that follow each other are one, so that each source is named once."""
    joined: list[Command] = []
    for command in commands:
        last = joined[-1] if joined else None
        if isinstance(command, Answer) and isinstance(last, Answer) and command.text and last.text:
            joined[-1] = last.but(text=f"{last.text}\n\n{command.text}", passages=last.passages + command.passages)
        elif command not in joined:
            joined.append(command)
    return tuple(joined)
