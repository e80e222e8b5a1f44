"""Slack: customers' messages, and the team's desk."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

import structlog

from bot.service import Chore, Service
from bot.worker import WorkerPool
from channels.slack.settings import SlackSettings
from core import health, team
from core.conversations import messages
from core.db.database import Tx
from core.health import Finding

if TYPE_CHECKING:
    from slack_bolt import App

    from channels.slack.workspace import Workspace

ALARM_AFTER = timedelta(minutes=5)
log = structlog.get_logger()


def attach(service: Service) -> None:
    workspace = _workspace(service)
    if workspace is None:
        return
    from channels.slack import api, app, arrivals, endpoint, erasure, home, pace, replies, typing_mark

    settings, bolt = workspace.settings, app.build(workspace, finish_first=service.is_frozen_between_requests)
    if settings.slack_signing_secret:
        service.routers.append(endpoint.router(bolt))
    if settings.slack_app_token:
        _attach_socket(service, workspace, bolt)
    if settings.slack_team_channel:
        _attach_team(service, workspace)
    if not settings.slack_approvers:
        log.warning("slack.no_approvers", detail="SLACK_APPROVERS is not set, so nobody can approve in Slack.")

    def upkeep(tx: Tx) -> None:
        pace.forget_idle(tx)
        health.watch(tx, api.HEALTH, silent_for=None, failing_for=ALARM_AFTER)

    delivery = {messages.delivery_job("slack"): partial(replies.deliver, workspace)}
    marker = typing_mark.Marker(workspace)
    service.pools += [
        WorkerPool("slack-typing", {typing_mark.SHOW: marker.show, typing_mark.CLEAR: marker.clear}, threads=4),
        WorkerPool("slack-arrivals", {arrivals.ARRIVED: partial(arrivals.admit, workspace)}, threads=4),
        WorkerPool("slack-replies", delivery, threads=4, give_up=replies.give_up),
        WorkerPool("slack-home", {home.OPENED: partial(home.publish, workspace)}, threads=1, attempts=3),
        WorkerPool("slack-erasure", {team.CUSTOMER_ERASED: partial(erasure.remove, workspace)}, threads=1),
    ]
    service.chores += [
        Chore("slack", 60, partial(service.db.transact, upkeep, repeatable=True)),
        Chore("slack-retention", 600, partial(service.db.transact, erasure.forget_expired, repeatable=True)),
    ]


def _attach_socket(service: Service, workspace: "Workspace", bolt: "App") -> None:
    from channels.slack import socket_mode

    def watch(tx: Tx) -> None:
        health.watch(tx, socket_mode.HEALTH, silent_for=ALARM_AFTER, failing_for=ALARM_AFTER)

    service.listeners["slack"].append(partial(socket_mode.listening, workspace, bolt))
    service.pools.append(
        WorkerPool("slack-catch-up", {socket_mode.CATCH_UP: partial(socket_mode.catch_up, workspace)}, 1)
    )
    service.chores.append(Chore("slack-socket", 60, partial(service.db.transact, watch, repeatable=True)))


def _attach_team(service: Service, workspace: "Workspace") -> None:
    from channels.slack import alerts, digest, files, news, switches

    handlers = {
        team.ACTION_CHANGED: news.action_changed,
        team.CASE_CHANGED: news.case_changed,
        team.MESSAGE_CHANGED: news.message_changed,
        team.ALERT_RAISED: alerts.raised,
        team.DIGEST_READY: digest.ready,
        digest.DRAFT_CHANGED: digest.draft_changed,
        switches.SWITCHED: switches.announce,
    }
    # One thread, so that each free slot goes to the most pressing job.
    in_order = {kind: partial(news.in_order, handler, workspace) for kind, handler in handlers.items()}
    service.pools.append(WorkerPool("slack-team", in_order, threads=1))
    service.pools.append(
        WorkerPool("slack-files", {files.SHARE: partial(files.share, workspace)}, threads=1, attempts=6)
    )


def checks(service: Service) -> Iterator[Finding]:
    if workspace := _workspace(service):
        from channels.slack import checkup

        yield from checkup.findings(workspace)


def _workspace(service: Service) -> "Workspace | None":
    settings = service.load(SlackSettings)
    if not settings.slack_bot_token:
        return None
    from bot.parts import shops
    from channels.slack.workspace import Workspace

    return Workspace(
        db=service.db,
        settings=settings,
        library=service.library,
        procedures=lambda: service.agent.flows,
        refresh_order=shops.order_refresher(service),
        live_orders=service.live_orders,
        practice=service.practice,
        has_model="LLM_MODELS" in service.env,
    )
