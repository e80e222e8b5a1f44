"""A reaction on a customer's message while a model reads it.

Slack's Web API has no typing indicator. `assistant.threads.setStatus` shows only in a thread, and replies start none.
"""

import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from channels.slack.api import Declined
from channels.slack.workspace import Workspace
from core.conversations import cases, messages
from core.db import jobs
from core.db.database import Reader, Tx
from core.db.jobs import Job
from core.errors import Later
from core.records import now

SHOW, CLEAR = "slack.typing.show", "slack.typing.clear"
"""The kinds of job."""
EMOJI = "hourglass_flowing_sand"
LOOK_AGAIN_SECONDS = 0.5
LONGEST_SHOWN = timedelta(minutes=5)
SECONDS_WITHOUT_SCOPE = 600


def queue(tx: Tx, kind: str, key: str, customer_id: UUID | None) -> None:
    """`key` is the arrival's. A reaction is cleared only after the job that shows it has ended."""
    jobs.add(tx, kind, {"key": key}, customer_id=customer_id, lane=f"slack.typing:{key}", key=f"{kind}:{key}")


@dataclass
class Marker:
    workspace: Workspace
    _no_scope_until: float = float("-inf")

    def show(self, job: Job) -> None:
        db, key = self.workspace.db, job.payload["key"]
        if self._has_scope and _is_being_read(db, key):
            # First, since Slack may add it without saying so.
            db.transact(lambda tx: queue(tx, CLEAR, key, job.customer_id), repeatable=True)
            with suppress(Later):  # it is of no use later
                self._call("reactions.add", key)

    def clear(self, job: Job) -> None:
        """It follows the message's state, because a turn may end without a reply."""
        key = job.payload["key"]
        if not self._has_scope:
            return
        if now() - job.created_at < LONGEST_SHOWN and _is_being_read(self.workspace.db, key):
            raise Later(LOOK_AGAIN_SECONDS, "the message is being read")
        self._call("reactions.remove", key)

    @property
    def _has_scope(self) -> bool:
        return time.monotonic() >= self._no_scope_until

    def _call(self, method: str, key: str) -> None:
        channel, _, ts = key.partition(":")
        try:
            self.workspace.api.call(method, channel=channel, timestamp=ts, name=EMOJI)
        except Declined as error:  # otherwise it is already as wanted, or the message is gone
            if str(error) == "missing_scope":
                self._no_scope_until = time.monotonic() + SECONDS_WITHOUT_SCOPE


def _is_being_read(db: Reader, key: str) -> bool:
    # In this order, because one commit turns the arrival into the message.
    arrived = db.tuples("SELECT customer_id FROM slack_arrivals WHERE key = %s", [key])
    message = messages.by_key(db, f"slack:{key}")
    if not (message.state == "waiting" and message.turn_id is None if message else arrived):
        return False
    customer_id = message.customer_id if message else arrived[0][0]
    case = cases.current(db, customer_id) if customer_id else None
    return not (case and case.with_person)
