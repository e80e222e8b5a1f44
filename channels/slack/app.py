"""The Bolt app. Listeners run before the acknowledgement, so nothing is acknowledged that was not stored."""

import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial

import orjson
import structlog
from slack_bolt import Ack, App
from slack_bolt.authorization import AuthorizeResult

from channels.slack import (
    alerts,
    arrivals,
    blocks,
    casework,
    command,
    deciding,
    digest,
    forms,
    home,
    lookup,
    options,
    refunding,
)
from channels.slack.api import QUIET, Declined, Json, Unavailable
from channels.slack.presses import Buttons, Click, Forms, Submission
from channels.slack.workspace import Workspace
from core.errors import Refused

BUTTONS: Buttons = {
    **deciding.BUTTONS,
    **casework.BUTTONS,
    **refunding.BUTTONS,
    **digest.BUTTONS,
    **lookup.BUTTONS,
    **alerts.BUTTONS,
    "refresh": lambda click: None,  # any click on the Home tab redraws it
}
FORMS: Forms = deciding.FORMS | casework.FORMS | refunding.FORMS | digest.FORMS
RECORD_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
ANYTHING = re.compile(".*")
DEADLINE = 2.5
"""Slack waits three seconds for an acknowledgement."""
log = structlog.get_logger()


def build(workspace: Workspace, *, finish_first: bool = False) -> App:
    """With `finish_first`, a slow press is acknowledged late, and nothing goes on after an acknowledgement."""
    settings = workspace.settings
    # With a token in place of `authorize`, Bolt would ask Slack about it before it took any request.
    authorized = AuthorizeResult(enterprise_id=None, team_id=None, bot_token=settings.slack_bot_token)
    app = App(
        name="throughline",
        logger=QUIET,
        client=workspace.api.client,
        authorize=lambda: authorized,
        signing_secret=settings.slack_signing_secret or "",
        process_before_response=True,
        ignoring_self_events_enabled=False,
    )
    threads = ThreadPoolExecutor(32, "slack-press")

    def in_time(work: Callable[[Workspace, Json], Json | None], body: Json) -> Json:
        """What takes longer, such as a slow shop, goes on after the acknowledgement."""
        future = threads.submit(work, workspace, body)
        if wait([future], None if finish_first else DEADLINE).done:
            return future.result() or {}
        future.add_done_callback(partial(_finished_late, workspace, body))
        return {}

    @app.event(ANYTHING)
    def on_event(event: Json, body: Json) -> None:
        if event["type"] in ("message", "app_mention"):
            arrivals.store(workspace, event, body.get("team_id"))
        elif event["type"] == "app_home_opened" and event.get("tab") != "messages":
            home.queue_refresh(workspace, event["user"], body.get("team_id"))

    @app.command(ANYTHING)
    def on_command(ack: Ack, body: Json) -> None:
        ack(in_time(command.run, body) or {"text": "That is taking long. Try again in a moment."})

    @app.action(options.ACTION)
    def on_option(ack: Ack, body: Json) -> None:
        arrivals.store_press(workspace, body)
        ack()

    @app.action(ANYTHING)
    def on_click(ack: Ack, body: Json) -> None:
        ack(**in_time(_click, body))

    @app.view(ANYTHING)
    def on_form(ack: Ack, body: Json) -> None:
        ack(**in_time(_submit, body))

    @app.error
    def on_error(error: Exception) -> None:
        log.error("slack.request_failed", exc_info=error)

    return app


def _click(workspace: Workspace, body: Json) -> None:
    action, surface = body["actions"][0], _surface(body)
    try:
        person = workspace.people.colleague(body["user"], _team(body), _channel(body))
        handle = BUTTONS.get(action.get("action_id"))
        subject, _, seen = (action.get("value") or "").partition(" ")
        if handle is None or not RECORD_ID.fullmatch(subject):
            raise Refused("This button no longer does anything.")
        handle(Click(workspace, person, subject, body.get("trigger_id", ""), in_window=surface == "modal", seen=seen))
    except Refused as refusal:
        _whisper(workspace, body, str(refusal))
    if surface == "home":
        home.queue_refresh(workspace, body["user"]["id"], _team(body))


def _submit(workspace: Workspace, body: Json) -> Json | None:
    view = body["view"]
    carried = orjson.loads(view["private_metadata"])
    try:
        # A form is opened only for someone who was let through, and who is now checked again.
        person = workspace.people.colleague(body["user"], _team(body), workspace.team_channel)
        submission = Submission(workspace, person, carried["subject"], forms.values(view), carried)
        if view["callback_id"] not in FORMS:
            raise Refused("This form is out of date. Close it, and start again.")
        following = FORMS[view["callback_id"]](submission)
    except Refused as refusal:
        field = refusal.field if isinstance(refusal, forms.BadField) else next(iter(forms.values(view)), "")
        return {"response_action": "errors", "errors": {field: str(refusal)}}
    return {"response_action": "update", "view": following} if following else None


def _finished_late(workspace: Workspace, body: Json, future: Future[Json | None]) -> None:
    if error := future.exception():
        log.error("slack.request_failed", exc_info=error)
        _whisper(workspace, body, "That did not work. Try again.")
    elif "response_action" in (answer := future.result() or {}):
        why = " ".join(answer.get("errors", {}).values()) or "Try again."
        _whisper(workspace, body | {"channel": {"id": workspace.team_channel}}, f"Nothing was done. {why}")


def _whisper(workspace: Workspace, body: Json, text: str) -> None:
    """Tell only whoever clicked: beside the card, or where there is none, in a window."""
    api, channel = workspace.api, _channel(body)
    with suppress(Declined, Unavailable):
        if channel:
            message = body.get("message") or {}
            thread = message.get("thread_ts") if message.get("thread_ts") != message.get("ts") else None
            user = body["user"]["id"]
            api.ask("chat.postEphemeral", channel=channel, user=user, thread_ts=thread, text=blocks.escape(text, 2000))
            return
    with suppress(Declined, Unavailable):
        api.ask(
            "views.push" if _surface(body) == "modal" else "views.open",
            trigger_id=body.get("trigger_id", ""),
            view=forms.notice("Not done", blocks.words(text)),
        )


def _channel(body: Json) -> str | None:
    channel: str | None = (body.get("channel") or {}).get("id") or (body.get("container") or {}).get("channel_id")
    return channel


def _team(body: Json) -> str | None:
    team: str | None = (body.get("team") or {}).get("id")
    return team


def _surface(body: Json) -> str | None:
    surface: str | None = (body.get("view") or {}).get("type")
    return surface
