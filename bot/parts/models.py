from collections.abc import Callable

from bot.service import Service
from core.agent.turn import Reasoner


def reasoner(service: Service) -> Reasoner | None:
    return None


def asker(service: Service) -> Callable[[str, str], str | None] | None:
    return None
