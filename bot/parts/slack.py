from functools import partial
from typing import TYPE_CHECKING

import structlog

from bot.service import Chore, Service
from bot.worker import Crew
from channels.slack.settings import SlackSettings
from core import team
from core.customers import messages

if TYPE_CHECKING:
    from channels.slack.workspace import Workspace

log = structlog.get_logger()


def attach(service: Service) -> None:
    settings = service.load(SlackSettings)
    if not settings.slack_bot_token:
        return
    from channels.slack import app, arrivals, endpoint, pace, replies

    workspace = _workspace(service, settings)
    bolt = app.build(workspace)
    if settings.slack_signing_secret:
        service.routers.append(endpoint.router(bolt))
    delivery = {messages.delivery_job("slack"): partial(replies.deliver, workspace)}
    service.crews += [
        Crew("slack-arrivals", {arrivals.ARRIVED: partial(arrivals.admit, workspace)}, threads=4),
        Crew("slack-replies", delivery, threads=4, give_up=replies.give_up),
    ]
    service.chores.append(Chore("slack-pace", 600, partial(service.db.transact, pace.forget_idle, repeatable=True)))
    if settings.slack_team_channel:
        _attach_team(service, workspace)
    if not settings.slack_approvers:
        log.warning("slack.no_approvers", detail="SLACK_APPROVERS is not set, so nobody can approve in Slack.")


def _attach_team(service: Service, workspace: "Workspace") -> None:
    from channels.slack import news

    handlers = {
        team.ACTION_CHANGED: news.action_changed,
        team.CASE_CHANGED: news.case_changed,
        team.MESSAGE_CHANGED: news.message_changed,
        team.ALERT_RAISED: news.alert_raised,
    }
    # One thread, so that each free slot goes to the most pressing job.
    in_order = {kind: news.in_order(handler, workspace) for kind, handler in handlers.items()}
    service.crews.append(Crew("slack-team", in_order, threads=1))


def _workspace(service: Service, settings: SlackSettings) -> "Workspace":
    from channels.slack.workspace import Workspace

    return Workspace(service.db, settings, service.library, lambda: service.agent.planner.procedures, service.practice)
