"""The one place that puts the program together. Attaching a part starts nothing; `running` does."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial

import structlog

from bot import worker
from bot.console import part as console
from bot.parts import chat, knowledge, learning, mail, memory, models, operations, privacy, runs, shops, slack
from bot.service import Chore, Role, Service
from bot.worker import WorkerPool
from core import team
from core.conversations import desk, inbox
from core.db import jobs

PARTS = (operations, knowledge, memory, models, shops, mail, slack, chat, learning, runs, privacy, console)
ROLES: tuple[Role, ...] = ("web", "worker", "mail", "slack")
log = structlog.get_logger()


def wire(service: Service) -> Service:
    db = service.db
    turns = {inbox.TURN: partial(service.agent.run_job, db)}
    threads = 16 if service.models else 4  # a turn that waits for a model takes seconds, and no processor
    service.pools.append(WorkerPool("turns", turns, threads=threads, attempts=5, give_up=inbox.set_aside))
    service.chores += [
        Chore("cases", 30, partial(desk.tidy, db)),
        Chore("receipts", 600, partial(jobs.forget_receipts, db)),
    ]
    attach_checks(service)
    for part in PARTS:
        part.attach(service)
    # Without Slack nobody needs telling: the console reads the records themselves.
    if unheard := set(team.NEWS).difference(*(pool.handlers for pool in service.pools)):
        service.pools.append(WorkerPool("news", dict.fromkeys(unheard, lambda job: None), threads=1))
    return service


def attach_checks(service: Service) -> None:
    """All that `doctor` needs. It does without `wire`, which a bad setting would stop."""
    service.checks |= {
        "Operations": operations.checks,
        "Knowledge": knowledge.checks,
        "Models": models.checks,
        "Shops": shops.checks,
        "Mail": mail.checks,
        "Slack": slack.checks,
        "Chat": chat.checks,
        "Learning": learning.checks,
        "Console": console.checks,
    }


@contextmanager
def running(service: Service, roles: Collection[Role] = ROLES) -> Iterator[None]:
    """Run these roles in the background. Listeners stop first on the way out, then jobs in hand are finished."""
    with ExitStack() as stack:
        if "worker" in roles:
            lease = timedelta(seconds=service.settings.job_lease_seconds)
            stack.enter_context(worker.working(service.db, service.pools, lease))
            stack.enter_context(_scheduled(service.chores))
        for listener in dict.fromkeys(listener for role in roles for listener in service.listeners[role]):
            stack.enter_context(listener())
        if routers := service.routers if "web" in roles else service.monitoring and [service.monitoring]:
            from bot import web

            stack.enter_context(web.serving(replace(service, routers=routers)))
        yield


@contextmanager
def _scheduled(chores: list[Chore]) -> Iterator[None]:
    from apscheduler.schedulers.background import BackgroundScheduler

    from core.records import now

    scheduler = BackgroundScheduler(timezone="UTC", job_defaults={"coalesce": True, "misfire_grace_time": None})
    for chore in chores:
        first = now() + timedelta(seconds=min(chore.seconds, 2))
        scheduler.add_job(do, "interval", [chore], seconds=chore.seconds, next_run_time=first, name=chore.name)
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown()


def do(chore: Chore) -> None:
    try:
        chore.run()
    except Exception:
        log.warning("chore.failed", chore=chore.name, exc_info=True)
