"""How a message's commands change the stack of flows. Corrections, asides and giving up are here, for every flow."""

from dataclasses import dataclass, field

from core.dialogue import acts, selection
from core.dialogue.situation import Situation
from core.dialogue.state import AWAITED, Frame
from core.nlu.commands import SetSlots, Slots, StartFlow


@dataclass
class Stack:
    situation: Situation
    started: list[Frame] = field(default_factory=list)
    """By this message, in its order."""
    dropped: Frame | None = None
    is_answered: bool = False
    """The message gave something to the flow in hand."""

    def __post_init__(self) -> None:
        situation, frames = self.situation, self.situation.dialogue.stack
        self.awaiting = "consent" if situation.offer else situation.dialogue.awaiting
        if situation.offer and situation.dialogue.awaiting != "consent":
            frames = (acts.frame_of(situation, situation.offer), *frames)
        is_in_hand = bool(frames) and self.awaiting not in (None, "suggestion", "request")
        self.current: Frame | None = frames[0] if is_in_hand else None
        self.waiting = list(frames[is_in_hand:])

    def drop(self) -> None:
        self.dropped, self.current = self.current or self.dropped, None

    def answer(self, yes: bool) -> bool:
        """A yes or a no to a question that is no offer. False if none was awaited."""
        if self.current is None or self.awaiting in AWAITED:
            return False
        self._fill(Slots(values={str(self.awaiting): "yes" if yes else "no"}))
        return True

    def resume(self) -> None:
        assert self.current
        self.current, self.is_answered = self.current.but(is_set_aside=False), True

    def set(self, command: SetSlots) -> None:
        slots, last = command.slots, self.dropped or self.situation.dialogue.last
        if self.current:
            is_own = self.awaiting not in AWAITED and self.awaiting not in slots.values
            self._fill(
                slots.but(values=slots.values | {str(self.awaiting): slots.text}) if is_own else slots, command.adds
            )
        elif last and self._may_repeat(last):
            again = selection.merged(
                last.slots.but(goods=()) if slots.orders or slots.which else last.slots, slots, None, (), False
            )
            self.started.append(Frame(flow=last.flow, slots=again, words=command.words))
        elif slots.orders or any(each.lines for each in slots.goods):
            flow = "change_address" if slots.address else "order_status"
            self.started.append(Frame(flow=flow, slots=slots, words=command.words))

    def start(self, command: StartFlow) -> None:
        current, slots = self.current or self.dropped, command.slots
        if current is None or (not self.situation.flows[command.flow].needs_order and command.flow != current.flow):
            self._push(command)
        elif self.current and self._continues(self.current, command):
            adds = command.slots.reason is not None and self.awaiting == "consent"
            self._fill(slots.but(text=command.words), adds)
            if command.is_implied and self.awaiting not in AWAITED:  # a problem, where the flow asked if there is one
                self.current = self.current.but(flow=command.flow)
        elif self.dropped and command.is_implied and not _names_more(current.slots, slots):
            return  # it only explains the no
        elif self._replaces(current, command):
            carried = selection.merged(current.slots, slots, None, (), False)
            self.drop()
            self.started.append(Frame(flow=command.flow, slots=carried, words=command.words))
        else:
            self._push(command)

    def frames(self) -> list[Frame]:
        """In the order in which they are to run. What was in hand comes first only if it has moved on."""
        current = [self.current] if self.current else []
        if self.is_answered or not self.started:
            return [*current, *self.started, *self.waiting]
        is_aside = self.awaiting == "consent" and any(self.situation.flows[f.flow].needs_order for f in self.started)
        return [*self.started, *(frame.but(is_set_aside=is_aside) for frame in current), *self.waiting]

    def _push(self, command: StartFlow) -> None:
        self.waiting = [
            frame for frame in self.waiting if frame.flow != command.flow or _names_more(frame.slots, command.slots)
        ]
        self.started.append(Frame(flow=command.flow, slots=command.slots, words=command.words))

    def _fill(self, slots: Slots, adds: bool = False) -> None:
        assert self.current
        merged = selection.merged(self.current.slots, slots, self.awaiting, self.situation.dialogue.choices, adds)
        self.current, self.is_answered = self.current.but(slots=merged, is_set_aside=False), True

    def _may_repeat(self, last: Frame) -> bool:
        flow = self.situation.flows.get(last.flow)
        return flow is not None and flow.needs_order

    def _continues(self, current: Frame, command: StartFlow) -> bool:
        """It gives more of the request in hand, though it reads like one of its own."""
        flows, slots = self.situation.flows, command.slots
        reached = flows[current.reached or current.flow]
        is_other_matter = (
            slots.reason and current.slots.reason not in (None, slots.reason) and _names_more(current.slots, slots)
        )
        if command.flow in (current.flow, reached.name) or (command.is_implied and reached.acts):
            return not (is_other_matter and self.awaiting == "consent")
        is_bare = not command.is_question and flows[command.flow].intent == "order_status"
        return is_bare and self.awaiting in ("order", "items", "count", "email") and bool(slots.orders or slots.goods)

    def _replaces(self, current: Frame, command: StartFlow) -> bool:
        """Another wish for the same goods takes the place of the first."""
        flows = self.situation.flows
        is_wish = flows[command.flow].intent not in ("order_status", "refund_status")
        is_open = self.awaiting in ("order", "email", "code") or self.awaiting not in AWAITED
        return (is_wish or self.dropped is not None or is_open) and (
            is_open or not _names_more(current.slots, command.slots)
        )


def _names_more(old: Slots, new: Slots) -> bool:
    """The new words are about other goods, another count or another order."""
    known = {line: each.count for each in old.goods for line in each.lines}
    is_elsewhere = bool(old.orders and new.orders) and not any(old.orders[0].endswith(n) for n in new.orders)
    return is_elsewhere or any(
        (
            each.lines
            and known.keys().isdisjoint(each.lines)
            and (known or not dict(each.lines).keys() & set(old.orders))
        )
        or (isinstance(each.count, int) and known and each.count not in known.values())
        for each in new.goods
    )
