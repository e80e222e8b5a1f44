"""Memory's background work."""

from functools import partial

from bot.service import Chore, Service
from bot.worker import WorkerPool
from core.conversations import cases, messages
from core.memory import upkeep


def attach(service: Service) -> None:
    handlers = {
        messages.REMEMBER: partial(upkeep.remember_reply, service.db, service.embedder),
        cases.CLOSED: partial(upkeep.close_case, service.db, service.agent.first_request, service.embedder),
    }
    service.pools.append(WorkerPool("memory", handlers, threads=1))
    service.chores.append(Chore("promises", 60, partial(upkeep.chase_promises, service.db)))
