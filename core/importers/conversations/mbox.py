"""A mailbox file, such as Google Takeout's or Thunderbird's."""

import hashlib
import mailbox
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from datetime import datetime
from email.parser import BytesHeaderParser
from pathlib import Path
from typing import Protocol

from pydantic import ValidationError

from core.errors import Refused
from core.importers.conversations.past import PastMessage
from core.importers.skipped import Skipped

NEVER_SAID = {"draft", "drafts", "spam", "trash"}


class Mail(Protocol):
    """What the mail channel makes of a mail."""

    @property
    def sender(self) -> str: ...
    @property
    def name(self) -> str | None: ...
    @property
    def recipients(self) -> tuple[str, ...]: ...
    @property
    def date(self) -> datetime | None: ...
    @property
    def id(self) -> str | None: ...
    @property
    def ancestors(self) -> tuple[str, ...]: ...
    @property
    def text(self) -> str: ...
    @property
    def only_quotes(self) -> bool: ...
    @property
    def automatic(self) -> bool: ...


Reader = Callable[[bytes], Mail | None]
"""None for a mail that cannot be read."""


def messages(path: Path, read: Reader, staff: Collection[str], skipped: Skipped) -> Iterator[PastMessage]:
    """`staff` holds the team's addresses, and domains written as `@shop.example`."""
    if not staff:
        raise Refused(f"{path.name}: to tell the team's mail from customers', set SUPPORT_ADDRESS or give --staff.")
    with closing(mailbox.mbox(path, create=False)) as box:
        for position, key in enumerate(box.iterkeys(), 1):
            raw = re.sub(rb"(?m)^>(>*From )", rb"\1", box.get_bytes(key))
            found = _message(raw, read, {entry.lower() for entry in staff})
            if isinstance(found, str):
                skipped.add(found, f"{path.name}, mail {position}")
            else:
                yield found


def _message(raw: bytes, read: Reader, staff: set[str]) -> PastMessage | str:
    """The message, or why the mail is left out."""

    def is_staff(address: str) -> bool:
        return address in staff or f"@{address.rpartition('@')[2]}" in staff

    headers = BytesHeaderParser().parsebytes(raw)
    labels = {label.strip() for label in str(headers.get("X-Gmail-Labels", "")).lower().split(",")}
    if labels & NEVER_SAID or "X-Mozilla-Draft-Info" in headers:
        return "drafts, spam and deleted mail"
    mail = read(raw)
    if mail is None or mail.date is None or not mail.sender:
        return "mail without a sender or date, or unreadable"
    if mail.automatic or mail.only_quotes or not mail.text:
        return "automatic and empty mail"
    customer = next((address for address in (mail.sender, *mail.recipients) if not is_staff(address)), None)
    if customer is None:
        return "mail within the team"
    own = mail.id or hashlib.sha256(f"{mail.sender} {mail.date} {mail.text}".encode(errors="replace")).hexdigest()
    try:
        return PastMessage(
            id=own,
            conversation=mail.ancestors[-1] if mail.ancestors else own,
            email=customer,
            at=mail.date,
            role="agent" if is_staff(mail.sender) else "customer",
            text=mail.text,
            author=mail.name,
            channel="email",
        )
    except ValidationError:
        return "mail without a sender or date, or unreadable"
