"""Tells `core.health` how a way in or out is doing, without a write for every mail."""

from time import monotonic

from core import health
from core.db.database import Database

ARRIVING = "Incoming mail"
FETCHING = "The IMAP mailbox"
SENDING = "Outgoing mail"
EVERY_SECONDS = 20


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
