"""When goods come back, a return's refund or an exchange's new item follows, under the same rules as any other."""

from collections.abc import Sequence

from core import audit, identities, team
from core.actions import autonomy, kinds, ledger, outcomes
from core.actions.kinds import refund
from core.db.database import Tx
from core.records import now
from core.shops import amounts, orders
from core.shops.actions import Action, Proposal
from core.shops.orders import Order


def arrived(tx: Tx, action: Action, actor: str) -> Action | None:
    """What follows, or None if nothing is owed. The caller has seen that the action `awaits_parcel`."""
    audit.append(tx, action.customer_id, "return.arrived", actor, {"action": action.id})
    ledger.save(tx, action.but(arrived_at=now()), action)
    order, customer = orders.get(tx, action.order_number), identities.get(tx, action.customer_id)
    if order is None or customer is None:
        text = f"{kinds.describe(action)} has arrived, but its order or customer is gone. Settle it in the shop."
        team.alert(tx, f"action:{action.id}", text)
        return None
    standing = ledger.standing(tx, customer, order, proven=action.proven)
    proposal = _owed(action, order, standing.actions)
    if proposal is None:
        outcomes.tell(tx, action, "arrived")
        if action.kind == "exchange":
            text = f"{kinds.describe(action)} has arrived, but its items were refunded since. Nothing is sent."
            team.alert(tx, f"action:{action.id}", text, customer_id=customer.id, case_id=action.case_id)
        return None
    owed = ledger.entry(proposal, autonomy.verdict(proposal, standing), customer.id, action.case_id, action.proven)
    ledger.add(tx, owed)
    audit.append(tx, customer.id, f"action.{owed.state}", actor, owed)
    if owed.state == "proposed":
        outcomes.tell(tx, owed, "arrived")
    return owed


def _owed(action: Action, order: Order, actions: Sequence[Action]) -> Proposal | None:
    lines = action.lines or amounts.whole(order)
    proposal = Proposal(
        kind="refund",
        order_number=order.number,
        currency=order.currency,
        lines=lines,
        cause="returned",
        follows=action.id,
    )
    if action.kind == "exchange":
        proposal = proposal.but(kind="replace", variant=action.variant)
    else:
        proposal = proposal.but(amount=refund.still_owed(proposal, order, actions))
    return None if kinds.KINDS[proposal.kind].obstacle(proposal, order, actions) else proposal
