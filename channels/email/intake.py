"""Stores a mail that has arrived by SMTP or IMAP, with its original, in one transaction."""

import hashlib
import re
from dataclasses import dataclass, field
from email.message import Message

from channels.email import heap, loops, mime, opening, originals, reading, records, reports, threads
from channels.email.colleagues import Colleagues
from channels.email.opening import Arrival, Opened
from channels.email.pulse import ARRIVING, Pulse
from channels.email.senders import Author
from channels.email.settings import MailSettings
from channels.email.threads import Route
from core import identities
from core.actions.live import LiveOrders
from core.conversations import cases, outside, spam, voice
from core.conversations.inbox import Incoming, Spam
from core.conversations.masking import mask_cards
from core.db.database import Database, Tx
from core.errors import Later
from core.limits import Bucket
from core.shops import orders
from core.shops.orders import ShopDown

NOBODY = "unknown@sender.invalid"
OVER_LIMIT = "this sender is over the limit on mail per hour"
MAX_COPIED = 10
THREAD_INDEX = re.compile(r"[A-Za-z0-9+/=]{20,900}")


@dataclass
class Intake:
    db: Database
    settings: MailSettings
    bucket: Bucket
    live_orders: LiveOrders | None = None
    _pulse: Pulse = field(default_factory=lambda: Pulse(ARRIVING))

    def take(self, raw: bytes, arrival: Arrival) -> None:
        """Raises `Later` if the sender is over their limit and can wait. Whatever the mail holds, it is stored."""
        try:
            self.file(opening.opened(raw, self.settings, arrival), arrival)
        except mime.Unreadable as error:
            if not arrival.from_sent_folder:
                self.set_aside(raw, str(error))
        self._pulse.worked(self.db)
        if len(raw) > heap.LARGE:
            heap.give_back()

    def set_aside(self, raw: bytes, cause: str) -> None:
        """Show the team a mail that cannot be read."""
        mail, original = reading.unreadable(raw, cause), originals.mask_bytes(raw)
        mail = mail.but(
            subject=mask_cards(mail.subject), body=hashlib.sha256(b"".join(original[-4096:].split())[-999:]).hexdigest()
        )
        self._store(Opened(Message(), mail, Author(address=mail.sender), original), mail.robot)

    def file(self, opened: Opened, arrival: Arrival) -> None:
        """Store an opened mail as what it is: a colleague's, a report, a customer's, or one that is held."""
        key = opened.key
        if records.exists(self.db, key):
            return
        if arrival.from_sent_folder:
            self._take_colleagues(opened, arrival)
            return
        if report := reports.about_a_reply(self.db, opened.parsed, opened.mail):
            self.db.transact(lambda tx: reports.record(tx, report, key, opened.original), repeatable=True)
            return
        wait = self.bucket.take(opened.author.address)
        if wait and arrival.can_wait:
            raise Later(wait)
        if (wait and not opened.author.proven) or not self._take_colleagues(opened, arrival):
            self._store(opened, self._spam(opened) or (OVER_LIMIT if wait else self._objection(opened)))

    def _take_colleagues(self, opened: Opened, arrival: Arrival) -> bool:
        """Not what we have sent ourselves, which many servers put in the Sent folder."""
        mail_id = opened.mail.id or ""
        if threads.OUR_ID.fullmatch(mail_id) or (arrival.from_sent_folder and records.named(self.db, [mail_id])):
            return False
        return Colleagues(self.db, self.settings).take(opened, arrival)

    def _spam(self, opened: Opened) -> str | None:
        """Never for someone who has an order. Unless they are blocked, nor for someone whom the shop is talking to."""
        address = opened.author.address
        why = Spam.BLOCKED if spam.blocked_among(self.db, [address]) else opening.spam(opened, self.settings)
        if why is None or (why != Spam.BLOCKED and self._continues(opened)) or self._may_have_order(address):
            return None
        return why.value

    def _continues(self, opened: Opened) -> bool:
        address, earlier = opened.author.address, records.named(self.db, opened.mail.ancestors)
        return any(entry.is_ours and entry.address == address for entry in earlier) or self._is_with_person(address)

    def _may_have_order(self, address: str) -> bool:
        """A connected shop's orders are stored only once they are asked for."""
        customer = identities.find(self.db, identities.email_handle(address))
        if self.live_orders and address and not orders.of_address(self.db, address):
            try:
                self.live_orders(self.db, address, ())
            except ShopDown:
                return True
        return bool(
            orders.of_customer(self.db, customer.id, address) if customer else orders.of_address(self.db, address)
        )

    def _objection(self, opened: Opened) -> str | None:
        address, objection = opened.author.address, opening.objection(opened, self.settings)
        if objection == opening.ONLY_IN_COPY and self._is_with_person(address):
            return None  # it joins their case, where the agent is silent
        if objection:
            return objection
        return "this address reported our mail as spam" if reports.has_complained(self.db, address) else None

    def _is_with_person(self, address: str) -> bool:
        customer = identities.find(self.db, identities.email_handle(address))
        case = cases.current(self.db, customer.id) if customer else None
        return case is not None and case.with_person

    def _store(self, opened: Opened, hold: str | None) -> None:
        mail, address, key = opened.mail, opened.author.address or NOBODY, opened.key
        earlier = records.named(self.db, mail.ancestors)
        own = [entry for entry in earlier if entry.address == address]  # a thread is joined only by its own customer
        rounds = loops.rounds(next((entry for entry in earlier if entry.is_ours), None), address)
        likeness = loops.likeness(mail.text)
        hold = hold or loops.brake(self.db, address, likeness, rounds, self.settings.mail_replies_per_hour)
        route = _route(opened, own[0].thread if own else key, rounds)
        others = (each for each in mail.recipients if each != address and not self.settings.is_ours(each))
        route = route.but(copied=() if opened.author.via == "form" else tuple(dict.fromkeys(others))[:MAX_COPIED])
        incoming = _incoming(opened, key, address, route, own)
        reason = None if hold else _reason_for_a_person(opened, earlier, own)

        def store(tx: Tx) -> None:
            if reason:
                message = outside.for_a_person(tx, incoming.but(subject=mail.subject or None), opened.uploads, reason)
            else:
                message = voice.receive(tx, incoming, opened.uploads, hold=hold)
            if message:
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


def _reason_for_a_person(opened: Opened, earlier: list[records.Entry], own: list[records.Entry]) -> str | None:
    if opened.is_from_marketplace:  # its orders are not ours to see, and it forbids automatic replies
        return "marketplace"
    offer = threads.OUR_ID.fullmatch(earlier[0].mail_id or "") if earlier else None
    if not (offer and offer[1]):
        return None
    if not own:
        return "other_address"
    return "subject_changed" if threads.is_edited(opened.mail.subject, own) else None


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
