"""All that can be known of a mail from its bytes and the settings, without the database."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from email.message import Message

from channels.email import forms, mime, originals, reading, robots, senders, tnef
from channels.email.reading import Mail
from channels.email.senders import Author
from channels.email.settings import MailSettings
from core.conversations.attachments import Upload
from core.records import Record

ONLY_IN_COPY = "it is addressed to someone else, and the shop is only in copy"
FROM_SHOP = "it comes from the shop's own address or site and names no customer (see MAIL_FORM_SENDERS)"
MARKETPLACE = re.compile(
    r"@(?:marketplace\.amazon\.[\w.]+|members\.ebay\.[\w.]+|(?:[\w-]+\.)?convos\.etsy\.com|relay\.walmart\.com)$"
)


class Arrival(Record):
    envelope_sender: str | None = None
    through_own_server: bool = False
    """The topmost `Authentication-Results` is the shop's own server's."""
    can_wait: bool = False
    """The sender will try again if told to."""
    from_sent_folder: bool = False


@dataclass(frozen=True)
class Opened:
    parsed: Message
    mail: Mail
    author: Author
    original: bytes
    uploads: Sequence[Upload] = ()

    @property
    def key(self) -> str:
        """The same by SMTP and by IMAP, whatever headers were added on the way. Senders choose their own
        Message-ID, so that alone would let one mail suppress another."""
        mail = self.mail
        facts = [
            self.author.address,
            mail.id or (mail.date, mail.in_reply_to),
            mail.subject,
            "".join(mail.body.split()),
        ]
        sizes = [len(b"".join(upload.content[:4096].split())) for upload in self.uploads]
        return hashlib.sha256(f"{facts}{sizes}".encode()).hexdigest()

    @property
    def is_marked_spam(self) -> bool:
        """By SpamAssassin, Rspamd or Microsoft 365 on its way in."""
        said = (mime.header(self.parsed, name).lower() for name in ("x-spam-flag", "x-spam-status", "x-spam"))
        level = mime.header(self.parsed, "x-ms-exchange-organization-scl")
        return any(value.startswith("yes") for value in said) or level in ("5", "6", "7", "8", "9")

    @property
    def is_from_marketplace(self) -> bool:
        return MARKETPLACE.search(self.author.address) is not None


def opened(raw: bytes, settings: MailSettings, arrival: Arrival) -> Opened:
    """Raises `mime.Unreadable`."""
    with mime.careful():
        parsed = mime.parse(raw)
        original = mime.as_bytes(parsed) if originals.mask(parsed) else raw
        tnef.unpack(parsed)
        mail = reading.understand(parsed)
        author = senders.author(parsed, mail, settings, arrival.through_own_server)
        mail = mail.but(robot=robots.why(parsed, author.address, mail.text, arrival.envelope_sender, author.via))
        if not mail.robot and senders.is_site(author.address, settings):
            mail = mail.but(robot=FROM_SHOP)
        mail = forms.typed(parsed, mail) if author.via == "form" else mail
        return Opened(parsed, mail, author, original, mime.uploads(parsed))


def objection(opened: Opened, settings: MailSettings) -> str | None:
    """Why the mail gets no automatic reply, whoever its sender turns out to be."""
    mail, address = opened.mail, opened.author.address
    if mail.robot:
        return mail.robot
    if not address:
        return "it names no sender"
    if settings.is_ours(address):
        return FROM_SHOP
    if not (mail.text or mail.subject or opened.uploads):
        return "it is empty"
    if mail.only_quotes and mail.ancestors and not opened.uploads:
        return "no new words were found in it, though they may be inside the quoted text"
    ours = [recipient for recipient in mail.recipients if settings.is_ours(recipient)]
    to_others = len(mail.recipients) > len(mail.copied) and opened.author.via != "form"
    return ONLY_IN_COPY if ours and to_others and set(ours) <= set(mail.copied) else None
