"""How an approved action ends, and all that follows: the order, the promise, the case and a word to the customer."""

from core import audit, identities, money, policy, team, wording
from core.actions import kinds, ledger, promised
from core.conversations import cases, desk, promises
from core.db.database import Tx
from core.records import now
from core.shops import amounts, orders
from core.shops.actions import AGENT, Action


def done(tx: Tx, before: Action, actor: str, reference: str | None = None) -> Action:
    action = before.but(state="done", reference=reference or before.reference, note=None, settled_at=now())
    _record(tx, action, before, "action.done", actor)
    _update_order(tx, action)
    _keep_promises(tx, action)
    instructions = policy.current(tx).return_instructions
    tell(tx, action, "done", order=orders.get(tx, action.order_number), instructions=instructions)
    return action


def failed(tx: Tx, before: Action, actor: str, note: str) -> Action:
    """No money moved, or it came back after the customer was told that it had been paid."""
    action = before.but(state="failed", note=note, settled_at=now())
    _record(tx, action, before, "action.failed", actor)
    if before.state == "done" and action.amount and (order := orders.get(tx, action.order_number)):
        orders.save(tx, order.but(refunded=max(money.ZERO, order.refunded - action.amount)))
    case = cases.get(tx, action.case_id) if action.case_id else None
    if case and case.state in ("open", "resolved"):
        desk.escalate(tx, case.id, "action_failed")
    else:  # the case is in front of a person for another reason, or is gone
        text = f"{kinds.describe(action)} failed: {note}"
        team.alert(tx, f"action:{action.id}", text, customer_id=action.customer_id, case_id=action.case_id)
    tell(tx, action, "bounced" if before.state == "done" and action.amount else "failed")
    return action


def task(tx: Tx, before: Action, note: str) -> Action:
    """Give it to a person. If the shop was called, they must first look whether it happened."""
    action = before.but(manual=True, note=note, state="unknown" if before.attempted_at else "approved")
    _record(tx, action, before, "action.handed_over", AGENT)
    return action


def ask_again(tx: Tx, before: Action, rule: str) -> Action:
    """What it was approved on no longer holds, and the shop has not been called."""
    action = before.but(state="proposed", rule=rule, decided_by=None, decided_by_name=None, decided_at=None, chased=0)
    _record(tx, action, before, "action.proposed", AGENT)
    if before.decided_by == AGENT:
        tell(tx, action, "to_check")
    return action


def tell(tx: Tx, action: Action, sentence: str, **facts: object) -> None:
    if customer := identities.get(tx, action.customer_id):
        locale = policy.current(tx).locale_for(customer.language)
        desk.tell(tx, customer, action.case_id, wording.say(f"outcome.{sentence}", locale, action=action, **facts))


def _record(tx: Tx, action: Action, before: Action, event: str, actor: str) -> None:
    audit.append(tx, action.customer_id, event, actor, action)
    ledger.save(tx, action, before)


def _update_order(tx: Tx, action: Action) -> None:
    if order := orders.get(tx, action.order_number):
        # Not a plain sum: the shop's figure may have been read again since it paid.
        ours = amounts.total([other for other in ledger.on_order(tx, order.number) if other.state == "done"])
        order = order.but(refunded=max(order.refunded, action.refunded_elsewhere + ours))
        orders.save(tx, kinds.KINDS[action.kind].applied(action, order))


def _keep_promises(tx: Tx, action: Action) -> None:
    """The one that it was made for, and any other that is now met."""
    if action.promise_id:
        promises.close(tx, action.promise_id, "kept")
    if action.kind == "replace":
        for promise in promises.of_customer(tx, action.customer_id):
            if (promise.kind, promise.order_number) == ("replacement", action.order_number):
                promises.close(tx, promise.id, "kept")
    if action.amount and (order := orders.get(tx, action.order_number)):
        paid = [other for other in ledger.on_order(tx, order.number) if other.state == "done"]
        for promise in promises.of_customer(tx, action.customer_id):
            if (promise.kind, promise.order_number) == ("refund", order.number) and promised.is_met(
                promise, order, paid
            ):
                promises.close(tx, promise.id, "kept")
