"""When the goods of a return come back, their refund follows under the same rules as any other."""

from core import audit, identities, team
from core.actions import autonomy, ledger, outcomes
from core.db.database import Tx
from core.records import now
from core.shops import amounts, orders
from core.shops.actions import Action, Proposal


def arrived(tx: Tx, action: Action, actor: str) -> Action | None:
    """The refund, or None if there is nothing to pay. The caller has seen that the return `awaits_parcel`."""
    audit.append(tx, action.customer_id, "return.arrived", actor, {"action": action.id})
    ledger.save(tx, action.but(arrived_at=now()), action)
    order, customer = orders.get(tx, action.order_number), identities.get(tx, action.customer_id)
    if order is None or customer is None:
        text = f"{outcomes.describe(action)} has arrived, but its order or customer is gone. Refund it in the shop."
        team.alert(tx, f"action:{action.id}", text)
        return None
    standing = ledger.standing(tx, customer, order, proven=action.proven)
    lines = action.lines or amounts.whole(order)
    amount = min(amounts.worth(order, lines), amounts.left(order, standing.actions))
    if (unpaid := amounts.unpaid(order, lines, standing.actions)) is not None:
        amount = min(amount, unpaid)
    if not amount:
        outcomes.tell(tx, action, "arrived")
        return None
    proposal = Proposal(
        kind="refund", order_number=order.number, amount=amount, currency=order.currency, lines=lines, cause="returned"
    )
    refund = ledger.entry(proposal, autonomy.verdict(proposal, standing), customer.id, action.case_id, action.proven)
    ledger.add(tx, refund)
    audit.append(tx, customer.id, f"action.{refund.state}", actor, refund)
    if refund.state == "proposed":
        outcomes.tell(tx, refund, "arrived")
    return refund
