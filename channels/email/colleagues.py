"""Mail that staff write from their own mail program. It joins the customer's case, and is never answered."""

from collections.abc import Sequence
from dataclasses import dataclass

from channels.email import forwards, mime, opening, records
from channels.email.opening import Arrival, Opened
from channels.email.settings import MailSettings
from channels.email.threads import Route
from core import identities, staff
from core.conversations import desk, inbox, outside
from core.conversations.inbox import Incoming
from core.conversations.messages import Message
from core.db.database import Database, Tx
from core.shops import orders
from core.team import Person


@dataclass(frozen=True)
class Colleagues:
    db: Database
    settings: MailSettings

    def take(self, opened: Opened, arrival: Arrival) -> bool:
        """Store the mail if it is a colleague's word to or about a customer."""
        mail = opened.mail
        person = None if mail.robot or opened.author.via == "form" else self._person(opened)
        if person is None and not (arrival.from_sent_folder and not mail.robot):
            return False
        earlier = records.named(self.db, mail.ancestors)
        if arrival.from_sent_folder:
            # The folder also holds the shop's notices, and may be part of someone's own mailbox.
            if not (earlier or (mail.ancestors and self.settings.is_ours(mail.sender))):
                return False
            person = person or Person(id=mail.sender, name=mail.name or mail.sender)
        assert person
        proven = opened.author.proven or arrival.from_sent_folder
        if customer := self._addressee(opened, earlier):
            by_hand = opening.is_by_hand(mail) or staff.get(self.db, person.id)
            if by_hand:
                thread = next((entry.thread for entry in earlier if entry.address == customer), opened.key)
                self.db.transact(lambda tx: _reply(tx, opened, person, customer, thread, proven), repeatable=True)
            return bool(by_hand)
        with mime.careful():
            forward = forwards.inside(opened)
        if forward and not self.is_one(forward.address):
            self.db.transact(lambda tx: _forward(tx, opened, person, forward, proven), repeatable=True)
            return True
        if earlier and not self.is_one(earlier[0].address):
            self.db.transact(lambda tx: _aside(tx, opened, person, earlier[0], proven), repeatable=True)
            return True
        return False

    def is_one(self, address: str) -> bool:
        if self.settings.is_ours(address) or staff.get(self.db, address):
            return True
        return self.settings.is_inside(address) and not orders.of_address(self.db, address)

    def _person(self, opened: Opened) -> Person | None:
        address = opened.author.address
        if not address or not self.is_one(address):
            return None
        member = staff.get(self.db, address)
        return Person(id=address, name=member.name if member else opened.author.name or address)

    def _addressee(self, opened: Opened, earlier: Sequence[records.Entry]) -> str | None:
        """Of the recipients from outside: the one whose thread it is, else one who has ordered, else the first."""
        outsiders = [address for address in opened.mail.recipients[:20] if not self.is_one(address)]
        in_thread = [entry.address for entry in earlier if entry.address in outsiders]
        buyers = [address for address in outsiders if orders.of_address(self.db, address)]
        return next(iter([*in_thread, *buyers, *outsiders]), None)


def _reply(tx: Tx, opened: Opened, person: Person, customer: str, thread: str, proven: bool) -> None:
    said = _incoming(opened, customer, opened.mail.text, proven).but(route=_route(thread, opened.mail.subject))
    if message := outside.replied(tx, said, person, opened.uploads):
        _record(tx, opened, message, "staff", thread)


def _aside(tx: Tx, opened: Opened, person: Person, about: records.Entry, proven: bool) -> None:
    if message := outside.noted(tx, _incoming(opened, about.address, opened.mail.text, proven), person):
        _record(tx, opened, message, "staff", about.thread)


def _forward(tx: Tx, opened: Opened, person: Person, forward: forwards.Forward, proven: bool) -> None:
    """A person answers it: the colleague's own words may say how, and it may be no customer's mail at all."""
    said = _incoming(opened, forward.address, forward.text, False)
    said = said.but(subject=forward.subject or None, name=forward.name, route=_route(opened.key, forward.subject))
    if message := outside.for_a_person(tx, said, forward.uploads, "forwarded"):
        assert message.case_id
        own = "" if opened.mail.only_quotes else opened.mail.text
        by = f"Forwarded by {person.id}{'' if proven else ' (sender not proven)'}."
        desk.note(tx, message.case_id, person, f"{by}\n\n{own}"[: inbox.MAX_TEXT])
        _record(tx, opened, message, "customer", opened.key)


def _incoming(opened: Opened, customer: str, text: str, proven: bool) -> Incoming:
    handle = identities.email_handle(customer)
    return Incoming(key=opened.key, channel="email", handle=handle, text=text, proven=proven)


def _route(thread: str, subject: str) -> dict[str, object]:
    return Route(thread=thread, subject=subject).model_dump(exclude_defaults=True)


def _record(tx: Tx, opened: Opened, message: Message, kind: records.Kind, thread: str) -> None:
    kept = records.Kept(
        key=opened.key,
        kind=kind,
        message_id=message.id,
        customer_id=message.customer_id,
        address=message.handle.removeprefix(identities.EMAIL),
        mail_id=opened.mail.id,
        thread=thread,
        subject=opened.mail.subject,
        at=message.at,
        original=opened.original,
    )
    records.add(tx, kept)
