"""Socket Mode: keeps a connection up, says when it is deaf, and fetches what was written while it was."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

import structlog
from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_sdk.errors import SlackApiError

from channels.slack import arrivals
from channels.slack.api import Declined, Json, pages
from channels.slack.workspace import Workspace
from core import health
from core.db import jobs, key_values
from core.db.database import Tx
from core.db.jobs import Job

HEALTH = "Slack Socket Mode"
CATCH_UP = "slack.catch_up"
HEARD = "slack.heard_at"
CHECK_SECONDS = 10
OVERLAP_SECONDS = 120
"""A connection can be deaf for a while before its missing pongs give it away."""
log = structlog.get_logger()


@contextmanager
def listening(workspace: Workspace, app: App) -> Iterator[None]:
    """Connects in the background, so that Slack being down holds nothing up."""
    handler = SocketModeHandler(app, workspace.settings.slack_app_token, concurrency=16)
    stopping = Event()
    Thread(target=_tend, args=(workspace, handler, stopping), daemon=True, name="slack-socket").start()
    try:
        yield
    finally:
        stopping.set()
        handler.close()  # type: ignore[no-untyped-call]


def _tend(workspace: Workspace, handler: SocketModeHandler, stopping: Event) -> None:
    """Once it has connected, the SDK pings and reconnects by itself. It does not retry the first connection."""
    client, db, session = handler.client, workspace.db, None
    while not stopping.is_set():
        try:
            if client.current_session is None:
                client.connect_to_new_endpoint()
            error = None if client.is_connected() else "the connection is down"
        except Exception as failure:
            code = failure.response.get("error") if isinstance(failure, SlackApiError) else type(failure).__name__
            error = f"it cannot connect ({code})"
        try:
            if not stopping.is_set():
                health.report(db, HEALTH, error)
            if not error:
                current = client.session_id()
                db.transact(lambda tx, fresh=current != session: _heard(tx, fresh))  # type: ignore[misc]
                session = current
        except Exception:
            log.warning("slack.socket_unrecorded", exc_info=True)
        stopping.wait(max(0.5, CHECK_SECONDS / workspace.settings.slack_rate_factor))


def _heard(tx: Tx, after_gap: bool) -> None:
    if after_gap and (last := key_values.get(tx, HEARD)):
        jobs.add(tx, CATCH_UP, {"since": last - OVERLAP_SECONDS})
    key_values.put(tx, HEARD, time.time())


def catch_up(workspace: Workspace, job: Job) -> None:
    """Slack does not promise to send what we missed. Reading a message twice is harmless."""
    since = job.payload["since"]
    with suppress(Declined):
        if channel := job.payload.get("channel"):
            _read(workspace, channel, since)
            return
        for page in pages(workspace.api.call, "users.conversations", types="im,public_channel,private_channel"):
            found = [each["id"] for each in page.get("channels", ()) if each["id"] != workspace.team_channel]
            workspace.db.transact(lambda tx, found=found: _queue_reading(tx, found, since))  # type: ignore[misc]


def _queue_reading(tx: Tx, channels: list[str], since: float) -> None:
    for channel in channels:
        jobs.add(tx, CATCH_UP, {"since": since, "channel": channel}, key=f"{CATCH_UP}:{channel}:{since}")


def _read(workspace: Workspace, channel: str, since: float) -> None:
    ours = workspace.people.installation()
    for message in sorted(_written_since(workspace, channel, since), key=lambda each: float(each["ts"])):
        kind = "app_mention" if f"<@{ours.get('user_id')}>" in message.get("text", "") else "message"
        arrivals.store(workspace, message | {"type": kind, "channel": channel}, ours.get("team_id"))


def _written_since(workspace: Workspace, channel: str, since: float) -> list[Json]:
    """Only in a direct message may a bot read threads. One of any age may have a new reply."""

    def listed(method: str, **arguments: str | None) -> list[Json]:
        found = pages(workspace.api.call, method, channel=channel, **arguments)
        return [message for page in found for message in page.get("messages", ())]

    is_direct, oldest = channel.startswith("D"), f"{since:.6f}"
    written = listed("conversations.history", oldest=None if is_direct else oldest)
    threads = [each["ts"] for each in written if is_direct and float(each.get("latest_reply", 0)) > since]
    written += [reply for ts in threads for reply in listed("conversations.replies", ts=ts, oldest=oldest)]
    return [message for message in written if float(message["ts"]) > since]
