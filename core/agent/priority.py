"""Where a case stands in the team's queue."""

from core.customers import signals
from core.dialogue.situation import Situation

TOP = 100
POINTS = {"legal": 45, "fury": 35, "safety": 30, "privacy": 25, "repeat_contact": 20, "human": 15}


def of(situation: Situation, reason: str) -> int:
    if reason == "injury":
        return TOP
    reading, context = situation.reading, situation.context
    unsettled = sum(not earlier.confirmed for earlier in context.earlier[:2])
    contacts = situation.checkpoint.contacts + situation.is_new_contact + unsettled
    profile = signals.read(
        situation.customer, context.orders, context.actions, context.promises, contacts, reading.angry, situation.at
    )
    return min(TOP - 1, POINTS.get(reason, 10) + 10 * reading.angry + 10 * reading.urgent + profile.points)
