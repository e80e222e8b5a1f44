"""Stores a mail that has arrived by SMTP or IMAP, with its original, in one transaction."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from email.message import Message

from channels.email import loops, mime, originals, reading, records, reports, robots, senders, threads
from channels.email.pulse import ARRIVING, Pulse
from channels.email.reading import Mail
from channels.email.senders import Author
from channels.email.settings import MailSettings
from channels.email.threads import Route
from core import identities
from core.conversations import voice
from core.conversations.attachments import Upload
from core.conversations.inbox import Incoming
from core.conversations.masking import mask_cards
from core.db.database import Database, Tx
from core.errors import Later
from core.limits import Bucket
from core.records import Record

NOBODY = "unknown@sender.invalid"
THREAD_INDEX = re.compile(r"[A-Za-z0-9+/=]{20,900}")


class Arrival(Record):
    envelope_sender: str | None = None
    through_own_server: bool = False
    """The topmost `Authentication-Results` is the shop's own server's."""
    can_wait: bool = False
    """The sender will try again if told to."""


@dataclass(frozen=True)
class Opened:
    """All that can be known of a mail without the database."""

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


@dataclass
class Intake:
    db: Database
    settings: MailSettings
    bucket: Bucket
    _pulse: Pulse = field(default_factory=lambda: Pulse(ARRIVING))

    def take(self, raw: bytes, arrival: Arrival) -> None:
        """Raises `Later` if the sender is over their limit and can wait. Whatever the mail holds, it is stored."""
        try:
            with mime.careful():
                opened = self.open(raw, arrival)
        except mime.Unreadable as error:
            self.set_aside(raw, str(error))
        else:
            self.file(opened, arrival)
        self._pulse.worked(self.db)

    def set_aside(self, raw: bytes, cause: str) -> None:
        """Show the team a mail that cannot be read."""
        mail, original = reading.unreadable(raw, cause), originals.mask_bytes(raw)
        mail = mail.but(
            subject=mask_cards(mail.subject), body=hashlib.sha256(b"".join(original[-4096:].split())[-999:]).hexdigest()
        )
        self._store(Opened(Message(), mail, Author(address=mail.sender), original), mail.robot)

    def open(self, raw: bytes, arrival: Arrival) -> Opened:
        parsed = mime.parse(raw)
        original = mime.as_bytes(parsed) if originals.mask(parsed) else raw
        mail = reading.understand(parsed)
        author = senders.author(parsed, mail, self.settings, arrival.through_own_server)
        mail = mail.but(robot=robots.why(parsed, author.address, mail.text, arrival.envelope_sender, author.via))
        mail = senders.typed_into_form(mail) if author.via == "form" else mail
        return Opened(parsed, mail, author, original, mime.uploads(parsed))

    def file(self, opened: Opened, arrival: Arrival) -> None:
        """Store an opened mail as what it is: a report, a message for the agent, or one that is held."""
        key = opened.key
        if records.exists(self.db, key):
            return
        if report := reports.about_a_reply(self.db, opened.parsed, opened.mail):
            self.db.transact(lambda tx: reports.record(tx, report, key, opened.original), repeatable=True)
            return
        wait = self.bucket.take(opened.author.address)
        if wait and arrival.can_wait:
            raise Later(wait)
        self._store(opened, "this sender is over the limit on mail per hour" if wait else self._objection(opened))

    def _objection(self, opened: Opened) -> str | None:
        mail, address = opened.mail, opened.author.address
        if mail.robot:
            return mail.robot
        if not address:
            return "it names no sender"
        if senders.is_shop(address, self.settings):
            return "it comes from the shop's own address and names no customer (see MAIL_FORM_SENDERS)"
        if not (mail.text or mail.subject or opened.uploads):
            return "it is empty"
        if mail.only_quotes and mail.ancestors and not opened.uploads:
            return "no new words were found in it, though they may be inside the quoted text"
        return "this address reported our mail as spam" if reports.has_complained(self.db, address) else None

    def _store(self, opened: Opened, hold: str | None) -> None:
        mail, address, key = opened.mail, opened.author.address or NOBODY, opened.key
        earlier = records.named(self.db, mail.ancestors)
        own = [entry for entry in earlier if entry.address == address]  # a thread is joined only by its own customer
        rounds = loops.rounds(next((entry for entry in earlier if entry.is_ours), None), address)
        likeness = loops.likeness(mail.text)
        hold = hold or loops.brake(self.db, address, likeness, rounds, self.settings.mail_replies_per_hour)
        route = _route(opened, own[0].thread if own else key, rounds)
        incoming = _incoming(opened, key, address, route, own)

        def store(tx: Tx) -> None:
            if message := voice.receive(tx, incoming, opened.uploads, hold=hold):
                kept = records.Kept(
                    key=key,
                    kind="held" if hold else "customer",
                    message_id=message.id,
                    customer_id=message.customer_id,
                    address=address,
                    mail_id=mail.id,
                    thread=route.thread,
                    subject=mail.subject,
                    likeness=None if hold else likeness,
                    at=message.at,
                    original=opened.original,
                )
                records.add(tx, kept)

        self.db.transact(store, repeatable=True)


def _route(opened: Opened, thread: str, rounds: int) -> Route:
    if opened.author.via == "form":
        return Route(thread=thread)
    mail, index = opened.mail, mime.header(opened.parsed, "thread-index").replace(" ", "")
    return Route(
        thread=thread,
        subject=mail.subject,
        references=threads.references(mail),
        parent=mail.id,
        thread_index=index if THREAD_INDEX.fullmatch(index) else None,
        rounds=rounds,
    )


def _incoming(opened: Opened, key: str, address: str, route: Route, own: list[records.Entry]) -> Incoming:
    mail, author = opened.mail, opened.author
    tokens = () if author.via == "form" else threads.tokens(mail, own)
    topic = threads.topic(mail.subject)
    # A subject that only comes back with a reply asks for nothing: "Re: Cancel my order" above "No, keep it".
    answers_us = bool(tokens) or any(map(threads.OUR_ID.fullmatch, mail.ancestors))
    echoed = any(threads.topic(entry.subject) in topic for entry in own) or (answers_us and topic != mail.subject)
    return Incoming(
        key=key,
        channel="email",
        handle=identities.email_handle(address),
        text="" if mail.only_quotes and opened.uploads else mail.text,
        subject=None if echoed else topic or None,
        name=author.name,
        proven=author.proven,
        route=route.model_dump(exclude_defaults=True),
        tokens=tokens,
    )
