"""The jobs that send replies and letters. Whatever cannot be sent ends in front of a person."""

from collections.abc import Callable
from dataclasses import dataclass, field
from email.message import EmailMessage

from channels.email import composing, records, reports
from channels.email.addresses import is_address
from channels.email.composing import Shop
from channels.email.oauth import NoToken
from channels.email.pulse import SENDING, Pulse
from channels.email.sending import NotNow, OutcomeUnknown, Rejected, Sender
from channels.email.settings import MailSettings
from channels.email.threads import Route
from core import identities, letters, policy, team
from core.conversations import attachments, messages
from core.conversations.messages import Message, State
from core.customers import codes
from core.db.database import Database, Tx
from core.db.jobs import Job
from core.letters import Letter
from core.records import now

CODE_ATTEMPTS = 5
"""A visitor is waiting for a code, so its failure is told after about 15 seconds."""
SECOND_COPY = "the mail server twice took the mail without confirming it"


@dataclass
class Delivery:
    db: Database
    settings: MailSettings
    sender: Sender | None
    _pulse: Pulse = field(default_factory=lambda: Pulse(SENDING))

    def send_reply(self, job: Job) -> None:
        """A reply found `sending` may have gone out already. It is sent just once more, under the same id."""
        message = messages.get(self.db, job.payload["id"])
        if message is None or message.state not in ("queued", "sending", "failed"):
            return
        if message.state == "sending" and message.remark == SECOND_COPY:
            self._record(message, "unknown", SECOND_COPY)
            return
        try:
            self._reply(message)
        except Rejected as refusal:
            self._record(message, "failed", str(refusal))
        except NotNow:
            if message.state != "failed":
                self._record(message, message.state, message.remark)
            raise

    def send_letter(self, job: Job) -> None:
        letter = Letter.model_validate(job.payload)
        try:
            self._send(letter.to, lambda: composing.letter(letter, job.id, self._shop()))
        except (Rejected, OutcomeUnknown, NotNow, NoToken) as error:
            is_late = letter.awaited_by and job.failures + 1 >= CODE_ATTEMPTS
            if isinstance(error, NotNow | NoToken) and not is_late:
                raise
            cause = str(error)
            self.db.transact(lambda tx: give_up(tx, job, cause))

    def _reply(self, message: Message) -> None:
        # Replies hold order facts, so they go to the address of the profile and never to one that a mail names.
        to, shop = message.handle.removeprefix(identities.EMAIL), self._shop()
        if message.role == "agent" and reports.has_complained(self.db, to):
            raise Rejected("this address reported our mail as spam, so only a person may write to it")
        language = language_of(self.db, message)
        entry = entry_of(message, shop, language)
        files = attachments.uploads(self.db, message.id) if message.role == "staff" else []

        def begin(tx: Tx) -> None:
            if not _is_wanted(tx, message):
                raise Rejected("it was withdrawn")
            records.add(tx, entry)
            messages.set_state(tx, message, "sending", SECOND_COPY if message.state == "sending" else None)

        def finish(tx: Tx) -> None:
            if provider_id:
                records.set_provider_id(tx, entry.key, provider_id)
            current = messages.get(tx, message.id)
            if current and current.state == "sending":  # a bounce can be quicker than this
                messages.set_state(tx, message, "sent")
                team.clear_alert(tx, f"undelivered:{message.id}")

        provider_id = self._send(
            to,
            lambda: composing.reply(message, to, shop, language, files),
            lambda: self.db.transact(begin, repeatable=True),
        )
        self.db.transact(finish, repeatable=True)

    def _send(
        self, to: str, write: Callable[[], EmailMessage], before_data: Callable[[], object] = lambda: None
    ) -> str | None:
        if self.sender is None:
            raise Rejected("no outgoing mail server is set (SMTP_URL)")
        if not is_address(to):
            raise Rejected("there is no valid address to send it to")
        try:
            provider_id = self.sender.send(write(), to, before_data)
        except (NotNow, NoToken, OutcomeUnknown) as error:
            self._pulse.failed(self.db, str(error))
            raise
        except Rejected:
            self._pulse.refused(self.db)
            raise
        self._pulse.worked(self.db)
        return provider_id

    def _shop(self) -> Shop:
        return Shop(name=policy.current(self.db).shop_name, address=self.settings.address)

    def _record(self, message: Message, state: State, remark: str | None) -> None:
        def record(tx: Tx) -> None:
            if _is_wanted(tx, message):
                messages.set_state(tx, message, state, remark)

        self.db.transact(record, repeatable=True)


def language_of(db: Database, message: Message) -> str | None:
    customer = identities.get(db, message.customer_id)
    return message.route.get("language") or (customer.language if customer else None)


def entry_of(message: Message, shop: Shop, language: str | None) -> records.Entry:
    """The record by which an answer to this reply finds its thread."""
    route = Route.model_validate(message.route)
    return records.Entry(
        key=str(message.id),
        kind="agent" if message.role == "agent" else "staff",
        message_id=message.id,
        customer_id=message.customer_id,
        address=message.handle.removeprefix(identities.EMAIL),
        mail_id=composing.reply_id(message, shop),
        thread=route.thread or str(message.id),
        subject=composing.reply_subject(message, shop, language),
        rounds=route.rounds if message.role == "agent" else 0,
        at=now(),
    )


def _is_wanted(tx: Tx, message: Message) -> bool:
    """An erasure or an unlink may have come since the job read the message."""
    current = messages.get(tx, message.id)
    return current is not None and current.state != "discarded"


def give_up(tx: Tx, job: Job, cause: str) -> None:
    if job.kind == letters.SEND:  # its words are not shown: they may be a code or a sign-in link
        to = job.payload["to"]
        team.alert(tx, f"letter:{to}", f"A mail to {to} may not have been sent: {cause}", customer_id=job.customer_id)
        if handle := job.payload.get("awaited_by"):
            codes.report_unsent(tx, handle, to)
    elif message := messages.get(tx, job.payload["id"]):
        messages.set_state(tx, message, "unknown" if message.state == "sending" else "failed", cause)
