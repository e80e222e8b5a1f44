"""From the bytes of a mail to what it says. Nothing here needs settings or the database."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import parsedate_to_datetime

from channels.email import boilerplate, markup, mime, quotes, signatures
from core.conversations.inbox import MAX_STORED
from core.records import Record


class Mail(Record):
    sender: str = ""
    """In lower case, and empty if the mail names none."""
    name: str | None = None
    recipients: tuple[str, ...] = ()
    copied: tuple[str, ...] = ()
    """Those of the recipients who are only in Cc."""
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


def unreadable(raw: bytes, cause: str) -> Mail:
    return headers_only(raw).but(robot=f"it could not be read, as {cause}")


def headers_only(raw: bytes) -> Mail:
    """Never fails: a mail that cannot be read must still be set aside."""
    with suppress(mime.Unreadable), mime.careful():
        return _headed(BytesHeaderParser().parsebytes(raw[: 2**16]))
    return Mail()


def understand(parsed: Message) -> Mail:
    """All but `robot`, which depends on the way that the mail came."""
    mail, body = _headed(parsed), _body(parsed)
    body = "" if boilerplate.names_a_device(body) else body  # the request is then all in the subject
    words = new_words(body)
    return mail.but(text=words or body, body=body, only_quotes=bool(body) and not words)


def _headed(parsed: Message) -> Mail:
    name, sender = next(iter(mime.mailboxes(parsed, "from")), ("", ""))
    addressed = {address for _, address in mime.mailboxes(parsed, "to")}
    return Mail(
        sender=sender,
        name=name[:200] or None,
        recipients=tuple(address for _, address in mime.mailboxes(parsed, "to", "cc")),
        copied=tuple(address for _, address in mime.mailboxes(parsed, "cc") if address not in addressed),
        date=_date(parsed),
        id=next(iter(mime.ids(parsed, "message-id")), None),
        in_reply_to=tuple(mime.ids(parsed, "in-reply-to")),
        references=tuple(mime.ids(parsed, "references")),
        subject=mime.header(parsed, "subject"),
    )


def new_words(body: str) -> str:
    own = ("\n".join(signatures.strip(passage, at > 0)) for at, passage in enumerate(quotes.passages(body)))
    return "\n\n".join(filter(None, own))


def _body(mail: Message) -> str:
    return "\n".join(map(_plain, mime.body_parts(mail, "text/plain"))).strip()


def ends(text: str, length: int) -> str:
    """Of a text more than twice this long, the beginning and the last whole lines."""
    if len(text) <= 2 * length:
        return text
    return "\n".join([text[:length], text[-length:].partition("\n")[2]])


def _plain(part: Message) -> str:
    if part.get_content_type() == "text/html":
        return ends(markup.to_text(mime.text(part)), MAX_STORED)
    text = ends(mime.text(part), MAX_STORED)
    if str(part.get_param("format")).lower() == "flowed":  # RFC 3676: a line that ends in a space goes on
        space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        return "\n".join(_unwrapped(text.split("\n"), space))
    return text


def _unwrapped(lines: list[str], space: str) -> Iterator[str]:
    pieces: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if line.endswith(" ") and line.strip(" -") and following and ">" not in (line[0], following[0]):
            pieces.append(line[:-1])
        else:
            yield space.join([*pieces, line])
            pieces = []


def _date(mail: Message) -> datetime | None:
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(mime.header(mail, "date"))
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    return None
