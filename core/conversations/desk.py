"""What people do with a case. Slack and the console both call these, and show a refusal to whoever asked."""

from collections.abc import Collection
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID, uuid4

from core import audit, identities, policy, team
from core.conversations import cases, inbox, messages, promises
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.conversations.promises import Promise
from core.db import jobs
from core.db.database import Database, Tx
from core.errors import Refused
from core.identities import Customer
from core.records import now
from core.shops import orders
from core.shops.actions import AGENT
from core.shops.orders import Order
from core.team import Person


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


def claim(tx: Tx, case_id: UUID | str, person: Person, *, take_over: bool = False) -> Case:
    case = existing(tx, case_id)
    if case.with_person and case.owner != person.id and not take_over:
        raise Refused(f"{case.owner_name} has this case already.")
    return _change(tx, case, "case.claimed", person.id, **_owned(case, person))


def reply(
    tx: Tx,
    case_id: UUID | str,
    person: Person,
    text: str,
    *,
    key: str | None = None,
    copy: Collection[str] | None = None,
) -> Message:
    """Write to the customer on their own channel, which takes the case. A second call with one `key` sends nothing.

    `copy` picks among those who also got the customer's mail. Without it, all of them stay in copy if its sender was
    proven, and otherwise none: a forger could have put themselves there.
    """
    if key and (sent := messages.by_key(tx, f"staff:{key}")):
        return sent
    case = existing(tx, case_id)
    last = messages.last_word(tx, case.customer_id, case.id)
    # A colleague's mail may be all that the case has.
    last = last or next((said for said in messages.of_case(tx, case.id) if said.role == "staff"), None)
    if last is None:
        raise Refused("This customer has no message to reply to.")
    message = messages.answer(last, _words(text), case.id, "staff", person.name).but(key=key and f"staff:{key}")
    if cc := [each for each in last.route.get("copied", ()) if (last.proven if copy is None else each in copy)]:
        message = message.but(route=message.route | {"cc": cc})
    _change(tx, case, "case.replied", person.id, message.id, **_owned(case, person))
    messages.add(tx, message)
    written_by_staff(tx, message, case)
    return message


def step_in(tx: Tx, case: Case, person: Person) -> Case:
    """A person has spoken from outside. The agent's offers end, and the case is theirs unless it is someone's."""
    owned = {} if case.with_person else _owned(case, person)
    return _change(tx, case, "case.replied", person.id, **owned, checkpoint={})


def note(tx: Tx, case_id: UUID | str, person: Person, text: str) -> Message:
    """Talk among the team, which never reaches the customer."""
    case = existing(tx, case_id)
    message = Message(
        id=uuid4(),
        customer_id=case.customer_id,
        handle=case.handle,
        case_id=case.id,
        channel="api",
        role="note",
        author=person.name,
        text=_words(text),
        state="read",
        at=now(),
    )
    messages.add(tx, message)
    return message


def snooze(tx: Tx, case_id: UUID | str, person: Person, until: datetime) -> Case:
    """Put a case aside. It wakes at that time, or when the customer writes."""
    case = existing(tx, case_id)
    changes = _owned(case, person) | {"state": "snoozed", "snoozed_until": until}
    return _change(tx, case, "case.snoozed", person.id, until, **changes)


def resolve(tx: Tx, case_id: UUID | str, person: Person, resolution: str | None = None) -> Case:
    case = existing(tx, case_id)
    if case.state == "resolved":
        raise Refused("This case is already resolved.")
    _settle_drafts(tx, case, person)
    promises.seen_to(tx, case.customer_id)
    changes = _UNOWNED | {"state": "resolved", "resolved_by": person.id, "resolved_at": now(), "resolution": resolution}
    return _change(tx, case, "case.resolved", person.id, **changes)


def hand_back(tx: Tx, case_id: UUID | str, person: Person) -> Case:
    """Let the agent answer the customer's next message, with a clean slate."""
    case = existing(tx, case_id)
    _settle_drafts(tx, case, person)
    return _change(tx, case, "case.handed_back", person.id, **_UNOWNED, state="open", resolved_at=None)


def escalate(tx: Tx, case_id: UUID | str, reason: str) -> Case:
    """Put a case in the queue for a reason that arose outside a turn, such as a failed refund."""
    case = existing(tx, case_id)
    if case.with_person or case.state == "waiting":
        return case
    return _change(tx, case, "case.escalated", AGENT, reason, state="waiting", reason=reason, escalated_at=now())


def rate(tx: Tx, case_id: UUID | str, rating: int) -> Case:
    """The customer's own verdict, from 1 to 5."""
    if not 1 <= rating <= 5:
        raise Refused("A rating is from 1 to 5.")
    return _change(tx, existing(tx, case_id), "case.rated", "customer", rating, rating=rating, confirmed=rating >= 4)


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


def send_draft(tx: Tx, message_id: UUID | str, person: Person, text: str | None = None) -> Message:
    """Send the reply that the agent proposed. An edited one is the person's own, and no longer makes its offer."""
    draft, case = _draft(tx, message_id)
    message = _as_sent(draft)
    if text is not None and text.split() != draft.text.split():
        message = message.but(text=_words(text), role="staff", author=person.name, tokens=())
        written_by_staff(tx, message, case)
    messages.save(tx, message)
    team.message_changed(tx, message.id, case.id, case.customer_id)
    waited_for_this = (
        {"state": "open"} if (case.state, case.reason) == ("waiting", "draft") and not _drafts(tx, case) else {}
    )
    _change(tx, case, "draft.sent", person.id, {"id": draft.id, "edited": message.role == "staff"}, **waited_for_this)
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
    last = messages.last_word(tx, customer.id, case_id)
    if last is None:
        return None
    case = cases.current(tx, customer.id)
    held_back = case is not None and (case.with_person or policy.current(tx).draft_only)
    message = messages.answer(last, text, case.id if case else case_id)
    if case and held_back:
        message = message.but(state="draft")
        case = escalate(tx, case.id, "draft")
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
                _change(tx, case, "case.woken", AGENT, state="owned", snoozed_until=None)
            else:
                _change(tx, case, "case.resolved", AGENT, state="resolved", resolved_by=AGENT, resolved_at=now())
        return len(due)

    while db.transact(next_few, repeatable=True):
        pass


_UNOWNED: dict[str, Any] = {"owner": None, "owner_name": None, "snoozed_until": None, "checkpoint": {}}


def _owned(case: Case, person: Person) -> dict[str, Any]:
    return {
        "state": "owned",
        "owner": person.id,
        "owner_name": person.name,
        "escalated_at": case.escalated_at or now(),
        "snoozed_until": None,
        "resolved_at": None,
    }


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
        messages.save(tx, _as_sent(draft) if is_news else _as_discarded(draft, person))
        team.message_changed(tx, draft.id, case.id, case.customer_id)


def _as_sent(draft: Message) -> Message:
    return draft.but(state="sent" if draft.channel in messages.PULLED else "queued", at=now())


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
