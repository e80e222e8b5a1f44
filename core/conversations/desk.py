"""What people do with a case. Slack and the console both call these, and show a refusal to whoever asked."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID, uuid4

from core import audit, identities, policy, staff, team
from core.conversations import (
    attachments,
    cases,
    inbox,
    messages,
    offer_edits,
    outgoing,
    promises,
    saved_replies,
    translating,
)
from core.conversations.attachments import Upload
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.conversations.promises import Promise
from core.db import jobs
from core.db.database import Database, Reader, Tx
from core.errors import Refused
from core.identities import Customer
from core.records import now
from core.shops import orders
from core.shops.actions import AGENT
from core.shops.orders import Order
from core.team import Person

MOST_TAGS, LONGEST_TAG = 12, 30


class Unseen(Refused):
    """The customer or a colleague has said something that the person was not shown."""


def existing(tx: Tx, case_id: UUID | str) -> Case:
    case = cases.get(tx, case_id)
    if case is None:
        raise Refused("This case no longer exists.")
    return case


def their_order(tx: Tx, case: Case, number: str) -> Order:
    order = orders.get(tx, number)
    owner = identities.find(tx, identities.email_handle(order.email)) if order else None
    if order is None or owner is None or owner.id != case.customer_id:
        raise Refused(f"This customer has no order {number}.")
    return order


def live_case(tx: Tx, customer_id: UUID, person: Person) -> Case:
    """The case that the customer's next message would join. If there is none, the person opens one."""
    case, customer = cases.current(tx, customer_id), identities.get(tx, customer_id)
    if case:
        return case
    if customer is None or not (theirs := identities.of_customer(tx, customer_id)):
        raise Refused("This customer no longer exists.")
    handle = identities.email_handle(customer.email) if customer.email else theirs[0].handle
    last, at = messages.last_word(tx, customer_id, None), now()
    channel = "email" if customer.email or last is None else last.channel
    case = Case(id=uuid4(), customer_id=customer_id, handle=handle, channel=channel, opened_at=at, updated_at=at)
    cases.save(tx, case, None)
    return _change(tx, case, "case.opened", person.id, **_owned(case, person))


def workable(tx: Tx, case_id: UUID | str, person: Person) -> Case:
    """The case in which work goes on. An imported one is history, and an old one never reopens beside a live one."""
    case = existing(tx, case_id)
    if case.state != "resolved":
        return case
    if case.channel == "import":
        return live_case(tx, case.customer_id, person)
    current = cases.current(tx, case.customer_id)
    return current if current and current.state != "resolved" else case


def claim(tx: Tx, case_id: UUID | str, person: Person, *, take_over: bool = False) -> Case:
    case = workable(tx, case_id, person)
    if not take_over:
        _check_not_a_colleagues(case, person)
    return _change(tx, case, "case.claimed", person.id, **_owned(case, person))


def assign(tx: Tx, case_id: UUID | str, person: Person, to: Person) -> Case:
    case = workable(tx, case_id, person)
    changes = _owned(case, to) | {"nudge": None if to.id == person.id else "assigned"}
    return _change(tx, case, "case.assigned", person.id, to.id, **changes)


def unassign(tx: Tx, case_id: UUID | str, person: Person) -> Case:
    """Put a case back in the queue, for anyone to take."""
    case = existing(tx, case_id)
    if not case.with_person:
        raise Refused("Nobody has this case.")
    return _change(tx, case, "case.unassigned", person.id, **_queued(case))


def remove_colleague(tx: Tx, email: str, actor: str = staff.COMMAND_LINE) -> int:
    """Their cases go back to the queue. Returns how many."""
    staff.remove(tx, email, actor)
    theirs = cases.owned_by(tx, staff.address(email), limit=10_000)
    for case in theirs:
        _change(tx, case, "case.unassigned", actor, **_queued(case))
    return len(theirs)


def tag(tx: Tx, case_id: UUID | str, person: Person, add: str = "", remove: Collection[str] = ()) -> Case:
    """`add` is as typed: tags with commas between them."""
    case = existing(tx, case_id)
    added = {" ".join(inbox.storable(each).lower().split()) for each in add.split(",")} - {""}
    tags = tuple(sorted({*case.tags} - {*remove} | added))
    if len(tags) > MOST_TAGS or any(len(each) > LONGEST_TAG for each in tags):
        raise Refused(f"A case has at most {MOST_TAGS} tags, of up to {LONGEST_TAG} characters each.")
    return _change(tx, case, "case.tagged", person.id, tags, tags=tags)


def reply(
    tx: Tx,
    case_id: UUID | str,
    person: Person,
    text: str,
    *,
    key: str | None = None,
    copy: Collection[str] = (),
    seen: int | None = None,
    subject: str | None = None,
    uploads: Sequence[Upload] = (),
    translate: bool = False,
) -> Message:
    """Write to the customer on their own channel, which takes the case. A second call with one `key` sends nothing.

    `copy` picks among those who also got the customer's mail. `seen` is `messages.count_said` as the person was
    shown it. A `subject` starts a new thread by mail. With `translate`, a model first puts it into the customer's
    language.
    """
    if key and (sent := messages.by_key(tx, f"staff:{key}")):
        return sent
    case = workable(tx, case_id, person)
    _check_seen(tx, case, seen)
    message = outgoing.addressed(tx, case.customer_id, case.id, _words(text), copy=copy, subject=subject)
    if message is None:
        raise Refused("This customer has no message to reply to, and no address.")
    saved_replies.check_filled(text)
    outgoing.check_files(message, uploads)
    message = outgoing.signed(message, person).but(key=key and f"staff:{key}")
    message = translating.hold(tx, message) if translate else message
    _change(tx, case, "case.replied", person.id, message.id, **_owned(case, person), alarm=None)
    messages.add(tx, message)
    for upload in uploads:
        attachments.add(tx, message.id, upload)
    written_by_staff(tx, message, case)
    return message


def step_in(tx: Tx, case: Case, person: Person) -> Case:
    """A person has spoken from outside. The agent's offers end, and the case is theirs unless it is someone's."""
    owned = {} if case.with_person else _owned(case, person)
    return _change(tx, case, "case.replied", person.id, **owned, checkpoint={}, alarm=None)


def note(tx: Tx, case_id: UUID | str, person: Person, text: str) -> Message:
    """Talk among the team, which never reaches the customer."""
    case = existing(tx, case_id)
    return _add_note(tx, case.customer_id, case.handle, case.id, person.name, text)


def note_on_customer(tx: Tx, customer_id: UUID, person: Person, text: str) -> Message:
    """It opens no case, so the agent goes on answering."""
    if not (theirs := identities.of_customer(tx, customer_id)):
        raise Refused("This customer no longer exists.")
    latest = next(iter(cases.of_customer(tx, customer_id, 1)), None)
    return _add_note(tx, customer_id, theirs[0].handle, latest.id if latest else None, person.name, text)


def report(tx: Tx, case: Case, source: str, text: str) -> None:
    """A channel's own note to the team, such as that a visitor has left."""
    message = _add_note(tx, case.customer_id, case.handle, case.id, source, text)
    team.message_changed(tx, message.id, case.id, case.customer_id)


def snooze(tx: Tx, case_id: UUID | str, person: Person, until: datetime) -> Case:
    """Put a case aside. It wakes at that time, or when the customer writes."""
    case = workable(tx, case_id, person)
    _check_not_a_colleagues(case, person)
    changes = _owned(case, person) | {"state": "snoozed", "snoozed_until": until}
    return _change(tx, case, "case.snoozed", person.id, until, **changes)


def resolve(
    tx: Tx, case_id: UUID | str, person: Person, resolution: str | None = None, *, seen: int | None = None
) -> Case:
    return _close(tx, existing(tx, case_id), "case.resolved", person, seen, resolution=resolution)


def close_as_spam(tx: Tx, case_id: UUID | str, person: Person, *, seen: int | None = None) -> Case:
    return _close(tx, existing(tx, case_id), "case.marked_spam", person, seen, reason="spam")


def hand_back(tx: Tx, case_id: UUID | str, person: Person, *, seen: int | None = None) -> Case:
    """Let the agent answer the customer's next message, with a clean slate.

    The agent does not go back to what was said before, so a case that still awaits an answer also stays in the queue.
    """
    case = existing(tx, case_id)
    _check_seen(tx, case, seen)
    is_owed = awaits_answer(tx, case)
    _settle_drafts(tx, case, person)
    changes = _queued(case) | {"reason": "unanswered"} if is_owed else _UNOWNED | {"state": "open", "alarm": None}
    return _change(tx, case, "case.handed_back", person.id, **changes, resolved_at=None)


def awaits_answer(db: Reader, case: Case) -> bool:
    """The customer has had the last word, or the case came to the team and nobody has written to them since."""
    if case.state in ("open", "resolved"):
        return False
    said = [m for m in messages.of_case(db, case.id) if m.role != "note" and m.state not in ("draft", "discarded")]
    if said and said[-1].role == "customer":
        return True
    since = case.escalated_at
    is_for_people = case.reason not in (None, "draft", "paused")
    return is_for_people and not any(m.role == "staff" and since and m.at >= since for m in said)


def escalate(tx: Tx, case_id: UUID | str, reason: str) -> Case:
    """Put a case in the queue for a reason that arose outside a turn, such as a failed refund."""
    case = existing(tx, case_id)
    if case.with_person or case.state == "waiting":
        return case
    changes = {"state": "waiting", "reason": reason, "escalated_at": now(), "resolved_at": None}
    return _change(tx, case, "case.escalated", AGENT, reason, **changes)


def rate(tx: Tx, case_id: UUID | str, rating: int) -> Case:
    """The customer's own verdict, from 1 to 5."""
    if not 1 <= rating <= 5:
        raise Refused("A rating is from 1 to 5.")
    changes = {"rating": rating, "rated_at": now(), "confirmed": rating >= 4}
    return _change(tx, existing(tx, case_id), "case.rated", "customer", rating, **changes)


def record_promise(
    tx: Tx,
    case_id: UUID | str,
    person: Person,
    kind: promises.Kind,
    text: str,
    due_at: datetime,
    order_number: str | None = None,
    amount: Decimal | None = None,
) -> Promise:
    case = existing(tx, case_id)
    if order_number:
        their_order(tx, case, order_number)
    promise = Promise(
        id=uuid4(),
        customer_id=case.customer_id,
        kind=kind,
        order_number=order_number or case.order_number,
        amount=amount,
        text=_words(text),
        made_by=person.name,
        made_at=now(),
        due_at=due_at,
    )
    promises.add(tx, promise)
    audit.append(tx, case.customer_id, "promise.made", person.id, promise)
    return promise


def send_draft(
    tx: Tx,
    message_id: UUID | str,
    person: Person,
    text: str | None = None,
    *,
    seen: int | None = None,
    keep_offer: bool | None = None,
) -> Message:
    """Send the reply that the agent proposed. An edited one is the person's own, unless it still makes its offer.

    An edit that touches the offer is refused until `keep_offer` says what a yes should do. If the offer ends, the
    person takes the case, so that the customer's answer comes to them.
    """
    draft, case = _draft(tx, message_id)
    _check_seen(tx, case, seen)
    message, offer = _as_sent(draft), offer_edits.offer_in(draft, case)
    is_edited = text is not None and text.split() != draft.text.split()
    text = _words(text) if text is not None and is_edited else draft.text
    keeps_offer = offer is not None and offer_edits.stands(offer, draft.text, text, keep_offer)
    if is_edited:
        still_listed = text.endswith(messages.listed(draft.options))
        message = message.but(text=text, options=draft.options if still_listed else ())
    changes: dict[str, Any] = {}
    if is_edited and keeps_offer:
        message = message.but(remark=f"Edited by {person.name}")
    elif is_edited or (offer and not keeps_offer):
        message = outgoing.signed(message, person).but(tokens=(), options=())
        written_by_staff(tx, message, case)
        changes = _owned(case, person) if offer else {}
    message = translating.hold_if_needed(tx, message) if draft.turn_id is None else message
    messages.save(tx, message)
    team.message_changed(tx, message.id, case.id, case.customer_id)
    if not changes and (case.state, case.reason) == ("waiting", "draft") and not _drafts(tx, case):
        changes = {"state": "open"}
    _change(tx, case, "draft.sent", person.id, {"id": draft.id, "edited": is_edited}, **changes)
    return message


def discard_draft(tx: Tx, message_id: UUID | str, person: Person) -> Message:
    """The case stays in the queue, because the customer still has no answer."""
    draft, case = _draft(tx, message_id)
    message = _as_discarded(draft, person)
    messages.save(tx, message)
    team.message_changed(tx, message.id, case.id, case.customer_id)
    _change(tx, case, "draft.discarded", person.id, draft.id)
    return message


def tell(tx: Tx, customer: Customer, case_id: UUID | None, text: str) -> Message | None:
    """Send the agent's word outside a turn, such as the result of a refund.

    While a person has the case, or every reply needs one, it becomes a draft for them to send.
    """
    message = outgoing.addressed(tx, customer.id, case_id, text)
    if message is None:
        return None
    case = cases.current(tx, customer.id)
    held_back = case is not None and (case.with_person or policy.current(tx).draft_only)
    message = message.but(case_id=case.id if case else case_id)
    if case and held_back:
        message = message.but(state="draft")
        case = _wake(tx, case) if case.state == "snoozed" else escalate(tx, case.id, "draft")
    else:
        message = translating.hold_if_needed(tx, message)
    messages.add(tx, message)
    if case and case.escalated_at:
        team.message_changed(tx, message.id, case.id, case.customer_id)
    return message


def tidy(db: Database) -> None:
    """Wake the cases whose snooze is over, and close those that the customer has let rest."""
    idle_since = now() - timedelta(hours=policy.current(db).idle_hours)

    def next_few(tx: Tx) -> int:
        due = cases.lapsed(tx, idle_since, limit=20)
        for case in due:
            if case.state == "snoozed":
                _wake(tx, case)
            elif case.checkpoint.get("follow_up"):  # silence after a mere suggestion settles nothing
                waiting = {"state": "waiting", "reason": "unconfirmed", "escalated_at": now(), "priority": 10}
                _change(
                    tx, case, "case.handed_over", AGENT, checkpoint=case.checkpoint | {"follow_up": False}, **waiting
                )
            else:
                _change(tx, case, "case.resolved", AGENT, state="resolved", resolved_by=AGENT, resolved_at=now())
        return len(due)

    while db.transact(next_few, repeatable=True):
        pass


_UNOWNED: dict[str, Any] = {"owner": None, "owner_name": None, "snoozed_until": None, "nudge": None, "checkpoint": {}}


def _owned(case: Case, person: Person) -> dict[str, Any]:
    return {
        "state": "owned",
        "owner": person.id,
        "owner_name": person.name,
        "escalated_at": case.escalated_at or now(),
        "snoozed_until": None,
        "resolved_at": None,
        "nudge": None,
        "reason": None if case.is_spam else case.reason,
    }


def _close(tx: Tx, case: Case, event: str, person: Person, seen: int | None, **changes: Any) -> Case:
    if case.state == "resolved":
        raise Refused("This case is already resolved.")
    _check_seen(tx, case, seen)
    _settle_drafts(tx, case, person)
    promises.seen_to(tx, case.customer_id)
    changes |= _UNOWNED | {"state": "resolved", "resolved_by": person.id, "resolved_at": now(), "alarm": None}
    return _change(tx, case, event, person.id, **changes)


def _queued(case: Case) -> dict[str, Any]:
    return _UNOWNED | {
        "state": "waiting",
        "reason": case.reason or "unanswered",
        "escalated_at": case.escalated_at or now(),
    }


def _wake(tx: Tx, case: Case) -> Case:
    return _change(tx, case, "case.woken", AGENT, state="owned", snoozed_until=None, nudge="woken")


def _check_not_a_colleagues(case: Case, person: Person) -> None:
    if case.with_person and case.owner != person.id:
        raise Refused(f"{case.owner_name} has this case already.")


def _check_seen(tx: Tx, case: Case, seen: int | None) -> None:
    if seen is not None and messages.count_said(tx, case.customer_id) > seen:
        raise Unseen("A new message has come in. Read it, then try again.")


def _add_note(tx: Tx, customer_id: UUID, handle: str, case_id: UUID | None, author: str, text: str) -> Message:
    message = Message(
        id=uuid4(),
        customer_id=customer_id,
        handle=handle,
        case_id=case_id,
        channel="api",
        role="note",
        author=author,
        text=_words(text),
        state="read",
        at=now(),
    )
    messages.add(tx, message)
    return message


def _change(tx: Tx, case: Case, event: str, actor: str, detail: object = None, /, **changes: Any) -> Case:
    changed = case.but(updated_at=now(), **changes)
    cases.save(tx, changed, case)
    audit.append(tx, case.customer_id, event, actor, {"case": case.id, "detail": detail})
    tx.ring(f"customer:{case.customer_id}")
    return changed


def _drafts(tx: Tx, case: Case) -> list[Message]:
    return [draft for draft in messages.in_state(tx, case.customer_id, "draft") if draft.case_id == case.id]


def _settle_drafts(tx: Tx, case: Case, person: Person) -> None:
    """When a person lets go of a case, news of an action is still owed to the customer. Other drafts are past."""
    for draft in _drafts(tx, case):
        is_news = draft.turn_id is None
        if is_news and policy.current(tx).draft_only:
            raise Refused("A draft tells the customer how their request ended. Send or discard it first.")
        messages.save(tx, translating.hold_if_needed(tx, _as_sent(draft)) if is_news else _as_discarded(draft, person))
        team.message_changed(tx, draft.id, case.id, case.customer_id)


def _as_sent(draft: Message) -> Message:
    return draft.but(state=messages.ready(draft.channel), at=now())


def _as_discarded(draft: Message, person: Person) -> Message:
    return draft.but(state="discarded", remark=f"Discarded by {person.name}")


def _draft(tx: Tx, message_id: UUID | str) -> tuple[Message, Case]:
    draft = messages.get(tx, message_id)
    if draft is None or draft.state != "draft" or draft.case_id is None:
        raise Refused("This draft was already sent or discarded.")
    return draft, existing(tx, draft.case_id)


def written_by_staff(tx: Tx, message: Message, case: Case) -> None:
    team.message_changed(tx, message.id, case.id, case.customer_id)
    promises.followed_up(tx, case.customer_id)
    jobs.add(tx, messages.REMEMBER, {"id": message.id}, customer_id=case.customer_id)


def _words(text: str) -> str:
    if not text.strip():
        raise Refused("Write something first.")
    if len(text) > inbox.MAX_TEXT:
        raise Refused(f"That is longer than {inbox.MAX_TEXT:,} characters.")
    return inbox.storable(text.strip(), mask=True)
