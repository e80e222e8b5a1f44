"""Contact forms that were filed under their site's address before it was known as one, and so share a profile."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from channels.email import forms, mime, opening, records, robots, senders
from channels.email.opening import Arrival, Opened
from channels.email.records import Entry
from channels.email.settings import MailSettings
from channels.email.threads import Route
from core.conversations import messages
from core.customers import refiling
from core.db.database import Database, Tx


def find(db: Database, settings: MailSettings) -> list[str]:
    """The addresses of those profiles."""
    return [address for address in _suspects(db, settings) if any(_misfiled(db, settings, address))]


def split(db: Database, settings: MailSettings, address: str) -> int:
    """Move each form's message to its author's own profile. Returns how many."""
    moved = 0
    for entry, opened in _misfiled(db, settings, address):
        db.transact(partial(_refile, entry=entry, opened=opened))
        moved += 1
    return moved


def _suspects(db: Database, settings: MailSettings) -> Iterator[str]:
    for address in records.senders(db):
        if senders.is_site(address, settings) or settings.is_inside(address) or robots.is_unattended(address):
            yield address


def _misfiled(db: Database, settings: MailSettings, address: str) -> Iterator[tuple[Entry, Opened]]:
    for entry in records.received_from(db, address):
        if forms.ORDER_NOTICE.match(entry.subject) or not (raw := records.original(db, entry.message_id)):
            continue
        with suppress(mime.Unreadable):
            opened = opening.opened(raw, settings, Arrival())
            if opened.author.via == "form" and opened.author.address != address:
                yield entry, opened


def _refile(tx: Tx, entry: Entry, opened: Opened) -> None:
    if message := messages.get(tx, entry.message_id):
        route = Route(thread=opened.key).model_dump(exclude_defaults=True)
        typed = message.but(text=opened.mail.text, author=opened.author.name, subject=None, route=route)
        moved = refiling.move(tx, typed, opened.author.address)
        records.refile(tx, entry, opened.key, moved.customer_id, opened.author.address)
