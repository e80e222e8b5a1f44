"""A mailbox file, such as Google Takeout's or Thunderbird's."""

import hashlib
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import datetime
from email.parser import BytesHeaderParser
from pathlib import Path
from typing import Protocol

from pydantic import ValidationError

from core.errors import Refused
from core.importers.conversations.past import PastMessage
from core.importers.conversations.spool import Spool
from core.importers.skipped import Skipped

NEVER_SAID = {"draft", "drafts", "spam", "trash"}
LARGEST_MAIL = 10 * 2**20
"""Only the start of a larger one is read. The rest is attachments, which are not imported."""
_ESCAPED = re.compile(rb">+From ")


class Mail(Protocol):
    """What the mail channel makes of a mail."""

    @property
    def sender(self) -> str: ...
    @property
    def name(self) -> str | None: ...
    @property
    def recipients(self) -> tuple[str, ...]: ...
    @property
    def copied(self) -> tuple[str, ...]: ...
    @property
    def date(self) -> datetime | None: ...
    @property
    def id(self) -> str | None: ...
    @property
    def ancestors(self) -> tuple[str, ...]: ...
    @property
    def subject(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def only_quotes(self) -> bool: ...
    @property
    def automatic(self) -> bool: ...


Reader = Callable[[bytes], Mail | None]
"""None for a mail that cannot be read."""


def is_mbox(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4096).removeprefix(BOM_UTF8).lstrip().startswith(b"From ")


class Mailboxes:
    def __init__(self, read: Reader, staff: Collection[str], skipped: Skipped) -> None:
        """`staff` holds the team's addresses, and domains written as `@shop.example`."""
        self._read, self._staff, self._skipped = read, {entry.lower() for entry in staff}, skipped
        self._customers: Spool[str] = Spool()
        self._undecided: Spool[tuple[PastMessage, Mail, str]] = Spool()

    def messages(self, path: Path) -> Iterator[PastMessage]:
        if not self._staff:
            raise Refused(f"{path.name}: to tell the team's mail from customers', set SUPPORT_ADDRESS or give --staff.")
        for position, raw in enumerate(_mails(path), 1):
            where, found = f"{path.name}, mail {position}", self._message(raw)
            if isinstance(found, str):
                self._skipped.add(found, where)
            elif found[0].role == "agent" and len(self._outsiders(found[1].recipients)) > 1:
                self._undecided.add("", (*found, where), None)
            else:
                self._customers.add(found[0].id, found[0].email)
                yield found[0]

    def to_several(self) -> Iterator[PastMessage]:
        """Once all is read: staff's mail to several belongs to whoever began its thread, or is alone in To."""
        for message, mail, where in self._undecided:
            addressed = self._outsiders(address for address in mail.recipients if address not in mail.copied)
            in_thread = (self._customers.first(mail_id) for mail_id in reversed(mail.ancestors))
            customer = next((address for address in in_thread if address in mail.recipients), None)
            if customer or len(addressed) == 1:
                yield message.but(email=customer or addressed[0])
            else:
                self._skipped.add("staff's mail to several people, of whom none began its thread", where)

    def _outsiders(self, addresses: Iterable[str]) -> list[str]:
        return [each for each in dict.fromkeys(addresses) if not self._staff & {each, f"@{each.rpartition('@')[2]}"}]

    def _message(self, raw: bytes) -> tuple[PastMessage, Mail] | str:
        """The message, or why the mail is left out."""
        headers = BytesHeaderParser().parsebytes(raw[: 2**16])
        labels = {label.strip() for label in str(headers.get("X-Gmail-Labels", "")).lower().split(",")}
        if labels & NEVER_SAID or "X-Mozilla-Draft-Info" in headers:
            return "drafts, spam and deleted mail"
        mail = self._read(raw)
        if mail is None or mail.date is None or not mail.sender:
            return "mail without a sender or date, or unreadable"
        if mail.automatic or mail.only_quotes or not mail.text:
            return "automatic and empty mail"
        if not (outsiders := self._outsiders((mail.sender, *mail.recipients))):
            return "mail within the team"
        own = mail.id or hashlib.sha256(f"{mail.sender} {mail.date} {mail.text}".encode(errors="replace")).hexdigest()
        try:
            message = PastMessage(
                id=own,
                conversation=mail.ancestors[-1] if mail.ancestors else own,
                email=outsiders[0],
                at=mail.date,
                role="customer" if outsiders[0] == mail.sender else "agent",
                subject=mail.subject,
                text=mail.text,
                author=mail.name,
                channel="email",
            )
        except ValidationError:
            return "mail without a sender or date, or unreadable"
        return message, mail


def _mails(path: Path) -> Iterator[bytes]:
    """Python's own `mailbox` would lose the first mail to a byte order mark."""
    mail = bytearray()
    with path.open("rb") as file:
        for line in iter(lambda: file.readline(LARGEST_MAIL), b""):
            if line.removeprefix(BOM_UTF8).startswith(b"From "):
                if mail.removeprefix(BOM_UTF8).strip():
                    yield bytes(mail)
                mail.clear()
            elif len(mail) < LARGEST_MAIL:
                mail += line[1:] if _ESCAPED.match(line) else line
    if mail:
        yield bytes(mail)
