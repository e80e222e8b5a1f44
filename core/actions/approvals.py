"""A person's decision on an action. Of any number of simultaneous decisions, one takes effect."""

from decimal import Decimal
from uuid import UUID

from core import audit, wording
from core.actions import amounts, ledger
from core.actions.autonomy import Verdict
from core.actions.records import Action, Proposal
from core.customers import desk, identities, promises
from core.db.database import Tx
from core.errors import Refused
from core.records import now
from core.shops import orders
from core.team import Person


def approve(tx: Tx, action_id: UUID | str, person: Person, amount: Decimal | None = None) -> Action:
    """Approve as proposed, or a refund of another amount. The order is read again, here and before the shop pays."""
    before = _undecided(tx, action_id, person)
    order = orders.get(tx, before.order_number)
    if order is None:
        raise Refused(f"Order {before.order_number} no longer exists.")
    if amount is not None and before.kind != "refund":
        raise Refused("Only a refund's amount can be changed.")
    if before.kind in ("cancel_order", "change_address") and order.status != "paid":
        raise Refused(f"Order {order.number} has been {order.status} since this was asked for. Reject it instead.")
    amount = before.amount if amount is None else amount
    ledger.check_amount(amount, order, ledger.on_order(tx, order.number))
    return _decide(tx, before, before.but(state="approved", amount=amount), person)


def reject(tx: Tx, action_id: UUID | str, person: Person, reason: str | None = None) -> Action:
    """The reason is for the team. The customer hears that it was declined, and a person takes the case from there."""
    before = _undecided(tx, action_id, person)
    action = _decide(tx, before, before.but(state="rejected", note=reason, settled_at=now()), person)
    if action.promise_id:
        promises.close(tx, action.promise_id, "cancelled")
    if customer := identities.get(tx, action.customer_id):
        desk.tell(tx, customer, action.case_id, wording.say("outcome.rejected", customer.language, action=action))
    return action


def start_refund(tx: Tx, case_id: UUID | str, person: Person, order_number: str, amount: Decimal | None) -> Action:
    """A person's own refund, of all that is left unless they name an amount. It waits unless they may approve it."""
    case = desk.existing(tx, case_id)
    order = orders.get(tx, order_number)
    owner = order and identities.find(tx, identities.email_handle(order.email))
    if order is None or owner is None or owner.id != case.customer_id:
        raise Refused(f"This customer has no order {order_number}.")
    actions = ledger.on_order(tx, order.number)
    if any(action.state == "proposed" and action.amount for action in actions):
        raise Refused(f"Order {order.number} has a refund waiting for approval. Decide that one first.")
    if not (left := amounts.left(order, actions)):
        raise Refused(f"Order {order.number} is already refunded in full.")
    amount = left if amount is None else amount
    ledger.check_amount(amount, order, actions)
    proposal = Proposal(
        kind="refund", order_number=order.number, amount=amount, currency=order.currency, lines=amounts.whole(order)
    )
    action = ledger.entry(proposal, Verdict("propose_only", "started_by_staff"), case.customer_id, case.id)
    ledger.add(tx, action)
    audit.append(tx, action.customer_id, "action.proposed", person.id, action)
    return approve(tx, action.id, person) if person.may_approve else action


def _undecided(tx: Tx, action_id: UUID | str, person: Person) -> Action:
    if not person.may_approve:
        raise Refused("Only an approver can decide this.")
    action = ledger.get(tx, action_id)
    if action is None:
        raise Refused("This request no longer exists.")
    if action.state != "proposed":
        raise Refused(f"This was already decided by {action.decided_by_name or action.decided_by}.")
    return action


def _decide(tx: Tx, before: Action, action: Action, person: Person) -> Action:
    action = action.but(decided_by=person.id, decided_by_name=person.name, decided_at=now())
    ledger.save(tx, action, before)
    audit.append(tx, action.customer_id, f"action.{action.state}", person.id, action)
    return action
