from bot.service import Service
from core.agent.turn import Reasoner


def reasoner(service: Service) -> Reasoner | None:
    return None
