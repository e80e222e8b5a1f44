"""From the bytes of a mail to what it says. Nothing here needs settings or the database."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.message import Message
from email.utils import parsedate_to_datetime

from channels.email import mime
from core.records import Record


class Mail(Record):
    sender: str = ""
    """In lower case, and empty if the mail names none."""
    name: str | None = None
    recipients: tuple[str, ...] = ()
    date: datetime | None = None
    id: str | None = None
    """Like the other ids, without angle brackets."""
    in_reply_to: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    """Oldest first."""
    subject: str = ""
    text: str = ""
    """The sender's new words, or the whole body if none can be told from what it quotes."""
    body: str = ""
    only_quotes: bool = False
    robot: str | None = None
    """Why it is taken for automatic."""

    @property
    def automatic(self) -> bool:
        return self.robot is not None

    @property
    def ancestors(self) -> tuple[str, ...]:
        """The mails that it answers, nearest first."""
        return tuple(dict.fromkeys((*self.in_reply_to, *reversed(self.references))))[:100]


def read(raw: bytes) -> Mail:
    """Raises `mime.Unreadable` for a mail that is past the limits on parts and nesting."""
    return understand(mime.parse(raw))


def understand(mail: Message) -> Mail:
    name, sender = next(iter(mime.mailboxes(mail, "from")), ("", ""))
    body = "\n".join(map(mime.text, mime.body_parts(mail, "text/plain"))).strip()
    words = re.sub(r"(?m)^(>.*|On .* wrote:)$", "", body).strip()
    return Mail(
        sender=sender,
        name=name[:200] or None,
        recipients=tuple(address for _, address in mime.mailboxes(mail, "to", "cc")),
        date=_date(mail),
        id=next(iter(mime.ids(mail, "message-id")), None),
        in_reply_to=tuple(mime.ids(mail, "in-reply-to")),
        references=tuple(mime.ids(mail, "references")),
        subject=mime.header(mail, "subject"),
        text=words or body,
        body=body,
        only_quotes=bool(body) and not words,
        robot="it is marked as automatic" if mime.header(mail, "auto-submitted") not in ("", "no") else None,
    )


def _date(mail: Message) -> datetime | None:
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(mime.header(mail, "date"))
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    return None
