"""Compares the ledger with the shops' own records: it settles what was unknown, and reports each difference."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from core import money, team
from core.actions import kinds, ledger, outcomes, overlaps, returns, settle
from core.actions.live import Live
from core.db import jobs, key_values
from core.db.database import Database, Reader, Tx
from core.db.jobs import Job
from core.errors import Later
from core.records import now
from core.shops import orders
from core.shops.actions import Action
from core.shops.connector import Connector, Outcome
from core.shops.orders import ShopDown

CHECK = "order.check"
"""The job that compares one order."""
WATCHED_FOR = timedelta(days=35)
"""A card refund can still fail 30 days after it succeeded."""
SLOW = timedelta(days=5)
PATIENCE = timedelta(hours=1)


@dataclass(frozen=True)
class Reconciler:
    db: Database
    shops: Mapping[str, Connector]

    def schedule(self) -> None:
        """What is still open is looked at on every round, and what has ended once a day."""
        today = now().date().isoformat()
        daily = key_values.get(self.db, "reconciled") != today
        for number in due(self.db, ended_too=daily):
            self.db.transact(partial(queue, number=number, key=f"check:{number}"), repeatable=True)
        if daily:
            self.db.transact(lambda tx: key_values.put(tx, "reconciled", today), repeatable=True)

    def run_job(self, job: Job) -> None:
        try:
            self.check(job.payload["number"])
        except ShopDown as down:
            if now() - job.created_at > PATIENCE:  # it holds the order's lane, and a later round comes back to it
                return
            raise Later(max(down.retry_in, 5), str(down)) from down

    def check(self, number: str) -> list[str]:
        """The differences on one order, of each of which the team has been told."""
        order = orders.get(self.db, number)
        shop = self.shops.get(order.system or "") if order else None
        differences = []
        for action in ledger.on_order(self.db, number):
            if action.under_way and not action.manual:
                self.db.transact(partial(_keep_going, action=action), repeatable=True)
            elif order and shop and _is_watched(action):
                outcome = shop.look_up(action, order)
                differences.append(self.db.transact(partial(_compare, seen=action, shop=shop, outcome=outcome)))
        Live(self.shops).refresh(self.db, number)
        for action in filter(_is_watched, ledger.on_order(self.db, number)):
            differences.append(self.db.transact(partial(overlaps.report, action=action, just_paid=False)))
        return [difference for difference in differences if difference]


def due(db: Reader, *, ended_too: bool) -> list[str]:
    """The numbers of the orders to compare."""
    sql = (
        "SELECT order_number FROM actions WHERE state IN ('approved', 'unknown') AND (state = 'unknown' OR NOT manual)"
    )
    if ended_too:
        sql += """ UNION SELECT order_number FROM actions a JOIN orders o ON o.number = a.order_number
            WHERE a.decided_at > %(since)s AND a.attempted_at IS NOT NULL AND o.reference IS NOT NULL"""
    return sorted({number for (number,) in db.tuples(sql, {"since": now() - WATCHED_FOR}) if number})


def queue(tx: Tx, number: str, key: str | None = None) -> None:
    jobs.add(tx, CHECK, {"number": number}, lane=ledger.lane(number), key=key)


def _keep_going(tx: Tx, action: Action) -> None:
    ledger.queue(tx, action, key=f"settle:{action.id}")
    if action.attempted_at and now() - action.attempted_at > SLOW:
        _report(tx, action, f"has been pending in the shop for over {SLOW.days} days.")


def _is_watched(action: Action) -> bool:
    if action.attempted_at is None or (action.state == "done" and action.manual):
        return False
    recent = now() - action.attempted_at < WATCHED_FOR
    return action.under_way or action.awaits_parcel or (recent and action.amount is not None)


def _compare(tx: Tx, seen: Action, shop: Connector, outcome: Outcome | None) -> str | None:
    action = ledger.get(tx, seen.id)
    if action is None or action.state != seen.state:
        return None
    state = outcome.state if outcome else None
    if action.under_way:
        if outcome and state in ("done", "refused"):
            settle.record(tx, action, shop.name, outcome)
        return None
    if action.state == "failed":
        if outcome is None or state != "done":
            return None
        outcomes.done(tx, action, shop.name, outcome.reference)
        return _report(tx, action, f"was recorded as failed, but {shop.title} has carried it out. Do not do it again.")
    if outcome is None or state not in ("done", "refused"):
        return _report(tx, action, f"is done in the ledger, but {shop.title} does not confirm it.")
    if state == "refused":
        outcomes.failed(tx, action, shop.name, outcome.note)
        return f"{kinds.describe(action)} has failed since it was reported as done. {outcome.note}"
    if action.amount and outcome.amount is not None and outcome.amount != action.amount:
        return _report(tx, action, f"was paid as {money.spoken(outcome.amount, action.currency)} by {shop.title}.")
    if outcome.arrived and action.awaits_parcel:
        returns.arrived(tx, action, shop.name)
    return None


def _report(tx: Tx, action: Action, difference: str) -> str:
    text = f"{kinds.describe(action)} {difference}"
    if key_values.once(tx, f"difference:{action.id}:{action.state}"):  # or it would come back daily once dismissed
        team.alert(tx, f"difference:{action.id}", text, customer_id=action.customer_id, case_id=action.case_id)
    return text
