"""All that can be known of a mail from its bytes and the settings, without the database."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from email.message import Message
from functools import cached_property

from channels.email import forms, mime, originals, reading, robots, senders, spam_headers, threads, tnef
from channels.email.reading import Mail
from channels.email.senders import Author
from channels.email.settings import MailSettings
from core.conversations.attachments import Upload
from core.conversations.inbox import Spam
from core.records import Record

ONLY_IN_COPY = "it is addressed to someone else, and the shop is only in copy"
FROM_SHOP = "it comes from the shop's own address or site and names no customer (see MAIL_FORM_SENDERS)"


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

    @cached_property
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
    def is_from_marketplace(self) -> bool:
        return self.author.via == "marketplace"


def opened(raw: bytes, settings: MailSettings, arrival: Arrival) -> Opened:
    """Raises `mime.Unreadable`."""
    with mime.careful():
        parsed = mime.parse(raw)
        original = mime.as_bytes(parsed) if originals.mask(parsed) else raw
        tnef.unpack(parsed)
        mail = reading.understand(parsed)
        author = senders.author(parsed, mail, settings, arrival.through_own_server)
        # A colleague's word to a customer must silence the agent, however much it sounds like a machine's.
        judged = mail.but(text="", body="") if is_outgoing(mail, settings) and is_by_hand(mail) else mail
        mail = mail.but(robot=robots.why(parsed, judged, author.address, arrival.envelope_sender, author.via))
        if mail.robot in (None, robots.BULK) and senders.is_notice(parsed, mail, author.address, settings):
            mail = mail.but(robot=FROM_SHOP)
        mail = forms.typed(parsed, mail) if author.via == "form" else mail
        return Opened(parsed, mail, author, original, mime.uploads(parsed))


def is_outgoing(mail: Mail, settings: MailSettings) -> bool:
    """From someone at the shop to someone outside it."""
    return settings.is_inside(mail.sender) and not all(map(settings.is_inside, mail.recipients))


def is_by_hand(mail: Mail) -> bool:
    """A reply, which the shop's own programs do not write."""
    return bool(mail.ancestors) or threads.topic(mail.subject) != mail.subject


def spam(opened: Opened, settings: MailSettings) -> Spam | None:
    """Why the mail is for the spam list, if its sender is a stranger. A marketplace's buyers have orders there."""
    if opened.is_from_marketplace:
        return None
    if spam_headers.say_spam(opened.parsed):
        return Spam.BY_SERVER
    return Spam.BULK if opened.mail.robot == robots.BULK and not settings.is_inside(opened.author.address) else None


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
    if not ours and opened.author.via is None and is_outgoing(mail, settings):
        return ONLY_IN_COPY
    to_others = len(mail.recipients) > len(mail.copied) and opened.author.via != "form"
    return ONLY_IN_COPY if ours and to_others and set(ours) <= set(mail.copied) else None
