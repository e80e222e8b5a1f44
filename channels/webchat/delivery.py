"""What becomes of a chat reply. Sockets show it without any job; the job is for a reply that nobody has seen."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from core import identities, letters, policy, wording
from core.conversations import attachments, cases, desk, messages
from core.conversations.messages import Message
from core.db.database import Database, Tx
from core.db.jobs import Job
from core.errors import Later
from core.identities import Customer
from core.records import now

MAIL_TO = "mail_to"
"""In a route: an address that a guest typed on leaving. It proves nothing, so only a person's reply goes to it."""
NO_ADDRESS = "Not seen yet. The visitor has left and has proven no address, so it waits for their return."
NO_MAIL = "Not seen yet. The customer has left and outgoing mail is not set up, so it waits for their return."


def mark_seen(db: Database, ids: Collection[str]) -> None:
    def mark(tx: Tx) -> None:
        sql = f"SELECT {messages.COLUMNS} FROM messages WHERE id = ANY(%s::uuid[]) AND state = 'queued'"
        for message in tx.rows(Message, sql, [list(ids)]):
            messages.set_state(tx, message, "sent")

    db.transact(mark, repeatable=True)


def visitor_left(tx: Tx, case_id: UUID, typed: str | None, can_mail: bool) -> None:
    """Tell the team, if the case is theirs, and say where an answer can still reach the customer."""
    case = cases.get(tx, case_id)
    customer = identities.get(tx, case.customer_id) if case else None
    if case is None or customer is None or case.state in ("open", "resolved"):
        return
    last = messages.last_word(tx, customer.id, case.id)
    if not can_mail:
        reach = "Outgoing mail is not set up, so a reply " + (
            "waits for their return." if customer.email else "will not reach them."
        )
    elif customer.email:
        reach = f"A reply will be mailed to {customer.email}."
    elif typed and last:
        tx.update("messages", last.but(route=last.route | {MAIL_TO: typed}), last)
        reach = f"A reply will be mailed to {typed}. They only typed that address, so give no details of an order."
    else:
        reach = "They gave no address on leaving, so a reply in the chat will not reach them."
    desk.report(tx, case, "Chat", f"The visitor ended the chat. {reach}")


@dataclass(frozen=True)
class Courier:
    db: Database
    patience: timedelta
    can_mail: bool

    def deliver(self, job: Job) -> None:
        """The job ends even if the reply goes on waiting, so it never blocks the replies behind it."""
        reply = messages.get(self.db, job.payload["id"])
        if reply is None or reply.state != "queued":
            return
        if (left := reply.at + self.patience - now()) > timedelta():
            raise Later(left.total_seconds(), "the visitor may yet see it")
        self.db.transact(lambda tx: self._forward(tx, job.payload["id"]), repeatable=True)

    def _forward(self, tx: Tx, reply_id: str) -> None:
        reply = messages.get(tx, reply_id)
        customer = identities.get(tx, reply.customer_id) if reply else None
        if reply is None or customer is None or reply.state != "queued":
            return
        left = reply.route.get(MAIL_TO) if reply.role == "staff" else None
        address = identities.address_in(reply.handle) or customer.email or left
        if not address or not self.can_mail:
            messages.set_state(tx, reply, "queued", NO_MAIL if address else NO_ADDRESS)
            return
        unseen = tx.rows(
            Message,
            f"""SELECT {messages.COLUMNS} FROM messages
            WHERE customer_id = %s AND handle = %s AND channel = 'chat' AND state = 'queued' ORDER BY at""",
            [customer.id, reply.handle],
        )
        has_files = bool(attachments.of_messages(tx, [message.id for message in unseen]))
        letters.send(tx, _letter(address, customer, unseen, policy.current(tx).shop_name, has_files), customer.id)
        for message in unseen:
            messages.set_state(tx, message, "sent", f"Not seen in the chat, so passed to outgoing mail for {address}.")


def _letter(address: str, customer: Customer, replies: list[Message], shop: str, has_files: bool) -> letters.Letter:
    def say(sentence: str, **facts: object) -> str:
        return wording.say(f"widget.{sentence}", customer.language, **facts)

    parts = [say("mail_opening")]
    for reply in replies:
        author = reply.signed_by or say("team" if reply.role == "staff" else "assistant")
        parts.append(f"{say('mail_from', person=author)}\n{reply.text}")
    if has_files:
        parts.append(say("mail_files"))
    parts.append(say("mail_offer" if replies[-1].tokens else "mail_closing"))
    return letters.Letter(to=address, subject=say("mail_subject", shop=shop), text="\n\n".join(parts))
