"""The console is loaded by its first visitor, so that it costs `serve` nothing at start-up."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from bot.service import Chore, Service
from bot.worker import WorkerPool
from channels.slack.settings import SlackSettings
from core import staff
from core.actions import reminders
from core.conversations import corrections
from core.health import Finding

if TYPE_CHECKING:
    from starlette.types import ASGIApp, Receive, Scope, Send


def attach(service: Service) -> None:
    from fastapi import APIRouter

    router, console = APIRouter(), _OnDemand(service)
    for path in ("/console", "/console/{rest:path}"):
        router.add_route(path, console, methods=["GET", "POST"], name=path)  # type: ignore[arg-type]
    service.routers.append(router)
    service.pools.append(
        WorkerPool("corrections", {corrections.SEND: partial(corrections.send, service.db)}, threads=1)
    )
    by_mail = service.agent.can_mail and not service.load(SlackSettings).slack_team_channel
    url = f"{service.settings.url}/console" if by_mail else None
    service.chores.append(Chore("reminders", 30, partial(reminders.remind, service.db, url)))


def checks(service: Service) -> Iterator[Finding]:
    leads = [member.name for member in staff.everyone(service.db) if member.may("lead")]
    yield Finding(
        subject="Console",
        ok=bool(leads) or service.practice,
        detail=f"Led by {', '.join(leads)}." if leads else "Nobody can sign in as a lead.",
        fix="" if leads else "Run `throughline staff add YOUR_ADDRESS --role lead` and open the link that it prints.",
    )


class _OnDemand:
    def __init__(self, service: Service) -> None:
        self._service = service

    @cached_property
    def _app(self) -> "ASGIApp":
        from bot.console import app

        return app.application(self._service)

    async def __call__(self, scope: "Scope", receive: "Receive", send: "Send") -> None:
        await self._app(scope, receive, send)
