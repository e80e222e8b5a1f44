"""What people do with an action. Of any number of simultaneous decisions, one takes effect."""

from collections.abc import Sequence
from decimal import Decimal
from uuid import UUID

from core import audit, money, team
from core.actions import kinds, ledger, outcomes, promised, returns, staff_refunds
from core.actions.autonomy import Verdict
from core.actions.kinds.refund import most
from core.conversations import desk, promises
from core.db.database import Tx
from core.errors import Refused
from core.records import now
from core.shops import amounts, orders
from core.shops.actions import Action, Line
from core.shops.orders import Order
from core.team import Person


def approve(
    tx: Tx, action_id: UUID | str, person: Person, amount: Decimal | None = None, seen: str | None = None
) -> Action:
    """Approve as proposed, or a refund of another amount. The order is read again, here and before the shop pays.

    `seen` is the rule that the person was shown. An action can come back for a second look, and a card or page from
    before that must not approve it unseen.
    """
    before = _undecided(tx, action_id, person)
    if seen and seen != before.rule:
        raise Refused("This request has changed since you opened it. Read it again.")
    if amount is not None and before.kind != "refund":
        raise Refused("Only a refund's amount can be changed.")
    action = before.but(state="approved", amount=before.amount if amount is None else amount)
    action = _decide(tx, before, action if action.kind == "call" else _checked(tx, action), person)
    _warn_rivals(tx, action)
    return action


def reject(tx: Tx, action_id: UUID | str, person: Person, reason: str | None = None) -> Action:
    """The reason is for the team. The customer hears only that it was declined, and nothing of what staff started."""
    before = _undecided(tx, action_id, person)
    action = _decide(tx, before, before.but(state="rejected", note=reason, settled_at=now()), person)
    if action.promise_id:
        promises.close(tx, action.promise_id, "cancelled")
    if not action.by_staff:
        outcomes.tell(tx, action, "rejected")
    elif action.author != person.id:
        text = f"{action.author_name or 'Staff'}: {person.name} rejected what you asked for. {kinds.describe(action)}."
        text += f" {reason}" if reason else ""
        team.alert(tx, f"rejected:{action.id}", text, customer_id=action.customer_id, case_id=action.case_id)
    return action


def give_reason(tx: Tx, action_id: UUID | str, person: Person, reason: str) -> Action:
    """Say afterwards why it was rejected."""
    before = _existing(tx, action_id)
    if not person.may_approve or before.state != "rejected":
        raise Refused("Only an approver can give a reason, and only for a rejection.")
    action = before.but(note=reason)
    ledger.save(tx, action, before)
    audit.append(tx, action.customer_id, "action.explained", person.id, {"action": action.id, "reason": reason})
    return action


def mark_done(tx: Tx, action_id: UUID | str, person: Person) -> Action:
    """The person has done the task in the shop, or found that it had happened. The customer is told."""
    return outcomes.done(tx, _task(tx, action_id), person.id)


def mark_failed(tx: Tx, action_id: UUID | str, person: Person, reason: str | None = None) -> Action:
    """The task could not be done, and no money moved. The reason is for the team."""
    return outcomes.failed(tx, _task(tx, action_id), person.id, reason or f"{person.name} could not do it.")


def return_arrived(tx: Tx, action_id: UUID | str, person: Person) -> Action | None:
    """The goods are back. Returns the refund or replacement that follows, or None if nothing is owed."""
    action = _existing(tx, action_id)
    if action.arrived_at:
        raise Refused("This return has already arrived.")
    if not action.awaits_parcel:
        raise Refused("This is not an open return.")
    return returns.arrived(tx, action, person.id)


def start_refund(
    tx: Tx,
    case_id: UUID | str,
    person: Person,
    order_number: str,
    amount: Decimal | None,
    lines: Sequence[Line] = (),
    reason: str | None = None,
    seen_left: Decimal | None = None,
) -> Action:
    """A person's own refund, of items or of a free amount. It waits unless they may approve it.

    `seen_left` is what their form showed as left of the order. One that is sent twice finds less, and pays nothing.
    """
    case = desk.existing(tx, case_id)
    order = desk.their_order(tx, case, order_number)
    actions = ledger.on_order(tx, order.number)
    if seen_left is not None and seen_left != amounts.left(order, actions):
        raise Refused("This order's refunds have changed since you opened the form. Check them, then try again.")
    proposal = staff_refunds.proposal(order, actions, lines, amount)
    action = ledger.entry(proposal, Verdict("propose_only", "started_by_staff"), case.customer_id, case.id)
    action = action.but(author=person.id, author_name=person.name, reason=(reason or "").strip()[:500] or None)
    ledger.add(tx, action)
    audit.append(tx, action.customer_id, "action.proposed", person.id, action)
    return approve(tx, action.id, person) if person.may_approve else action


def _checked(tx: Tx, action: Action) -> Action:
    """The action as it can be approved on the order as it is now."""
    order = orders.get(tx, action.order_number)
    if order is None:
        raise Refused(f"Order {action.order_number} no longer exists.")
    if action.currency != order.currency:
        raise Refused(f"Order {order.number} is no longer in {action.currency}. Reject this instead.")
    if action.kind == "refund" and action.amount is None:
        raise Refused("The customer named no sum. Set the amount.")
    kind, others = kinds.KINDS[action.kind], [a for a in ledger.on_order(tx, order.number) if a.id != action.id]
    if action.kind in ("cancel_order", "cancel_items"):  # they pay back what no refund has
        action = action.but(amount=kind.complete(action, order, others).amount)
    if action.kind == "refund":
        ledger.check_amount(action.amount, order, others)
    if obstacle := kind.obstacle(action, order, others):
        raise Refused(f"{kinds.explain(obstacle, order)} since this was asked for. Reject it instead.")
    if action.is_part_refund and action.amount and action.amount > (cost := most(action, order, others)):
        raise Refused(f"What this is for cost only {money.spoken(cost, order.currency)}.")
    if action.kind == "refund" and action.cause not in ("postage", "goodwill"):
        _check_not_paid(tx, action, order, others)
    return action


def _warn_rivals(tx: Tx, granted: Action) -> None:
    """Amounts cannot tell that goods were sent again, so whoever decides another claim on them is shown that."""
    order = orders.get(tx, granted.order_number)
    if order is None or not granted.claims_lines:
        return
    for rival in amounts.claims(order, granted.lines, ledger.on_order(tx, order.number)):
        sends_goods = {granted.kind, rival.kind} & {"replace", "exchange"}
        if rival.state == "proposed" and rival.rule != "second_claim" and sends_goods:
            ledger.save(tx, rival.but(rule="second_claim"), rival)


def _check_not_paid(tx: Tx, refund: Action, order: Order, actions: list[Action]) -> None:
    granted = [action for action in actions if action.stands and action.state != "proposed"]
    promise = promises.get(tx, refund.promise_id) if refund.promise_id else None
    unpaid = (
        money.ZERO
        if promise and promised.is_met(promise, order, granted)
        else amounts.unpaid(order, refund.lines, granted)
    )
    if unpaid is not None and refund.amount and refund.amount > unpaid:
        rest = f"Change the amount to {money.spoken(unpaid, order.currency)}, or reject it" if unpaid else "Reject it"
        raise Refused(
            f"This was already refunded. {rest}; to pay more on purpose, start a refund of your own, as goodwill."
        )


def _existing(tx: Tx, action_id: UUID | str) -> Action:
    action = ledger.get(tx, action_id)
    if action is None:
        raise Refused("This request no longer exists.")
    return action


def _task(tx: Tx, action_id: UUID | str) -> Action:
    action = _existing(tx, action_id)
    if not action.is_task:
        raise Refused(f"This is not an open task: it is {action.state}.")
    return action


def _undecided(tx: Tx, action_id: UUID | str, person: Person) -> Action:
    if not person.may_approve:
        raise Refused("Only an approver can decide this.")
    action = _existing(tx, action_id)
    if action.state != "proposed":
        raise Refused(f"This was already decided by {action.decided_by_name or action.decided_by}.")
    return action


def _decide(tx: Tx, before: Action, action: Action, person: Person) -> Action:
    action = action.but(decided_by=person.id, decided_by_name=person.name, decided_at=now())
    ledger.save(tx, action, before)
    audit.append(tx, action.customer_id, f"action.{action.state}", person.id, action)
    return action
