"""From the bytes of a mail to what it says. Nothing here needs settings or the database."""

from contextlib import suppress
from datetime import UTC, datetime
from email.message import Message
from email.utils import parsedate_to_datetime

from channels.email import markup, mime, quotes, robots, signatures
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
    body = _body(mail)
    words = new_words(body)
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
        robot=robots.why(mail, sender),
    )


def new_words(body: str) -> str:
    own = ("\n".join(signatures.strip(passage)) for passage in quotes.passages(body))
    return "\n\n".join(filter(None, own))


def _body(mail: Message) -> str:
    return "\n".join(map(_plain, mime.body_parts(mail, "text/plain"))).strip()


def _plain(part: Message) -> str:
    text = mime.text(part)
    return markup.to_text(text) if part.get_content_type() == "text/html" else text


def _date(mail: Message) -> datetime | None:
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(mime.header(mail, "date"))
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    return None
