"""Memory's background work."""

from functools import partial

from bot.service import Chore, Service
from bot.worker import Crew
from core.customers import aftercare, cases, history


def attach(service: Service) -> None:
    handlers = {
        history.REMEMBER: partial(aftercare.remember_reply, service.db, service.embedder),
        cases.CLOSED: partial(aftercare.close_case, service.db, service.agent.planner, service.embedder.name),
    }
    service.crews.append(Crew("memory", handlers, threads=1))
    service.chores.append(Chore("promises", 60, partial(aftercare.chase_promises, service.db)))
