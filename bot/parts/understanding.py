from bot.service import Service
from core.agent.plan import Planner


def planner(service: Service) -> Planner:
    return Planner()
