"""What can be said of a message's commands before any flow has run."""

from collections.abc import Mapping, Sequence

from core.dialogue import handover
from core.dialogue.flows import Flow
from core.dialogue.situation import Situation
from core.nlu.commands import Answer, Ask, Clarify, Command, SetSlots, StartFlow

_INFORMING = ("order_status", "refund_status", "question")


def started(situation: Situation) -> list[Flow]:
    return [situation.flows[each.flow] for each in situation.reading.commands if isinstance(each, StartFlow)]


def main_flow(situation: Situation) -> Flow:
    """The one by which the turn is reported."""
    has_number = situation.reading.order_numbers and not situation.dialogue.last
    in_hand = situation.background.flow or ("order_status" if has_number else "unclear")
    return first_flow(situation.reading.commands, situation.flows) or situation.flows[in_hand]


def first_flow(commands: Sequence[Command], flows: Mapping[str, Flow]) -> Flow | None:
    starts = (each.between[0] if isinstance(each, Clarify) and each.between else each for each in commands)
    first = next((flows[each.flow] for each in starts if isinstance(each, StartFlow)), None)
    return first or (flows["question"] if any(isinstance(each, Ask | Answer) for each in commands) else None)


def needs_orders(situation: Situation) -> bool:
    is_in_hand = situation.background.flow or situation.context.promises
    may_name_one = any(isinstance(each, SetSlots | Clarify) for each in situation.reading.commands)
    return bool(is_in_hand or may_name_one) or any(f.needs_order or f.name == "spam" for f in started(situation))


def is_for_people(situation: Situation) -> bool:
    """The message goes to a person whatever the orders say."""
    return any(flow.is_for_people for flow in started(situation)) or reason_to_stop(situation) is not None


def reason_to_stop(situation: Situation) -> str | None:
    """Why the whole message is for a person, whatever else it asks."""
    reading, flows = situation.reading, started(situation)
    if reading.dangers:
        return min(reading.dangers, key=list(handover.REASONS).index)
    if flow := next((flow for flow in flows if flow.takes_over), None):
        return "no_answer" if situation.dialogue.awaiting == "suggestion" else flow.name
    asks = [each for each in reading.commands if isinstance(each, StartFlow | Ask | Answer)]
    only_answers = situation.background.awaiting and reading.commands and not asks
    wants_facts = asks and len(asks) == len(reading.commands) and all(flow.intent in _INFORMING for flow in flows)
    return None if only_answers or (wants_facts and not reading.angry) else handover.standing(situation)
