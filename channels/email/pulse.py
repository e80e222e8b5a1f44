"""Tells `core.health` how a way in or out is doing, without a write for every mail."""

from datetime import timedelta
from functools import partial
from time import monotonic

from channels.email.settings import MailSettings
from core import health
from core.db.database import Database

ARRIVING = "Incoming mail"
FETCHING = "The IMAP mailbox"
SENDING = "Outgoing mail"
EVERY_SECONDS = 20
FAILING_FOR = timedelta(minutes=15)


class Pulse:
    def __init__(self, name: str) -> None:
        self._name, self._next = name, 0.0

    def worked(self, db: Database) -> None:
        if monotonic() >= self._next:
            self._next = monotonic() + EVERY_SECONDS
            health.report(db, self._name)

    def failed(self, db: Database, error: str) -> None:
        self._next = 0
        health.report(db, self._name, error)

    def refused(self, db: Database) -> None:
        self._next = 0
        health.remark(db, self._name, "The server refused the last mail. Attention has its reason.")


def watch(db: Database, settings: MailSettings) -> None:
    """Raise or clear the alarms. A mailbox that answers but gets no mail may have lost its forwarding."""
    silences: dict[str, timedelta | None] = {}
    if settings.smtp_listen or settings.imap_url:
        silences[ARRIVING] = timedelta(hours=settings.mail_silent_hours) or None
    if settings.imap_url:
        silences[FETCHING] = FAILING_FOR + timedelta(seconds=settings.imap_poll_seconds)
    if settings.smtp_url:
        silences[SENDING] = None
    for name, silent_for in silences.items():
        db.transact(partial(health.watch, name=name, silent_for=silent_for, failing_for=FAILING_FOR), repeatable=True)
