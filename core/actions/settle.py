"""Has the shop carry out an approved action, at most once.

`attempted_at` is committed before the shop is called. Whoever finds it set, after a time-out or a crash, looks the
action up. It is sent again only if the shop has no trace of it and honours its id as an idempotency key.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from core import money, policy
from core.actions import kinds, ledger, outcomes, overlaps
from core.actions.live import Live
from core.db.database import Database, Tx
from core.db.jobs import Job
from core.errors import Later
from core.records import now
from core.shops import amounts, calls, orders, practice
from core.shops.actions import AGENT, Action
from core.shops.connector import Connector, Denied, NoAnswer, Outcome, by_hand
from core.shops.orders import Order, ShopDown

KEY_LIFETIME = timedelta(hours=23)
"""Shopify and Stripe forget a key after 24 hours, and would then pay again."""
FOLLOWED_FOR = timedelta(minutes=10)
"""How long the job itself keeps asking after an attempt. Reconciliation takes over from there."""
LONGEST_WAIT = timedelta(hours=6)
"""After this long without an answer from the shop, a person gets the action."""
LOOK_FIRST = "Look in the shop whether it happened before you do it by hand."


@dataclass(frozen=True)
class Settler:
    db: Database
    shops: Mapping[str, Connector]
    grace: timedelta = timedelta(minutes=1)
    """How long after an attempt the shop may still be working on it."""
    api: calls.Client = field(default_factory=calls.Client)

    def shop_for(self, order: Order) -> Connector | None:
        return practice.PracticeShop() if practice.is_on(self.db) else self.shops.get(order.system or "")

    def run_job(self, job: Job) -> None:
        action = ledger.get(self.db, job.payload["id"])
        if action is None or not action.under_way or action.manual:
            return
        order = orders.get(self.db, action.order_number)
        shop = self.shop_for(order) if order else None
        try:
            if action.kind == "call":
                self._call(action)
            elif order and shop:
                (self._follow_up if action.attempted_at else self._begin)(shop, action, order)
                self._look_back(shop, action)
            else:
                self._hand_over(action, "No shop connection can do this.")
        except ShopDown as down:
            if now() - (action.decided_at or action.created_at) < LONGEST_WAIT or action.reference:
                raise Later(down.retry_in, str(down)) from down
            self._hand_over(action, f"The shop has not answered for hours ({down}).")

    def give_up(self, tx: Tx, job: Job, cause: str) -> None:
        if job.kind == ledger.SETTLE and (action := ledger.get(tx, job.payload["id"])) and action.under_way:
            _task(tx, action, "The shop's answers could not be understood.")

    def _call(self, action: Action) -> None:
        """A shop's own API has no way to look a write up, so one that may have arrived is never sent again."""
        if action.attempted_at:
            if now() - action.attempted_at < self.grace:
                raise Later(min(2, self.grace.total_seconds()), "the call may still be running")
            self._hand_over(action, "The call was interrupted.")
        elif attempt := self.db.transact(lambda tx: _attempt(tx, ledger.get(tx, action.id))):
            try:
                outcome = Outcome(state="done") if practice.is_on(self.db) else self.api.write(attempt)
            except NoAnswer as silence:
                outcome = Outcome(state="unsure", note=f"The shop's API gave no clear answer ({silence}).")
            except Denied as denial:
                outcome = by_hand(f"The shop's API says that {denial}. Check FLOW_API_HEADERS.")
            except ShopDown:
                self._change(attempt, _withdraw)
                raise
            self._conclude("api", attempt, outcome)

    def _begin(self, shop: Connector, action: Action, stored: Order) -> None:
        order = shop.read(stored)
        if order is None:
            self._hand_over(action, f"{shop.title} does not show this order.")
        elif cleared := self.db.transact(lambda tx: _clear(tx, action, None if order is stored else order)):
            self._send(shop, *cleared)

    def _send(self, shop: Connector, action: Action, order: Order) -> None:
        try:
            outcome = shop.perform(action, order)
        except NoAnswer:
            self._change(action, _lose_track)
            raise
        except Denied:  # reading has just worked, so waiting would not help
            outcome = by_hand(f"Our credentials do not allow this in {shop.title}. Run `throughline doctor`.")
        except ShopDown:
            self._change(action, _withdraw)
            raise
        self._conclude(shop.name, action, outcome)

    def _follow_up(self, shop: Connector, action: Action, order: Order) -> None:
        assert action.attempted_at
        age = now() - action.attempted_at
        if action.state == "approved" and not action.reference:  # whoever made the attempt did not live to record it
            self._change(action, _lose_track)
        outcome = shop.look_up(action, order)
        if outcome is None and age < KEY_LIFETIME and not action.reference and shop.can_repeat(action, order):
            outcome = self._send_again(shop, action, order, age)
        if outcome is None or outcome.state == "unsure":
            if age < self.grace:
                raise Later(min(2, self.grace.total_seconds()), "the shop may still be working on it")
            outcome = outcome or Outcome(state="unsure", note=f"{shop.title} gave no answer, and has no record of it.")
        self._conclude(shop.name, action, outcome)

    def _send_again(self, shop: Connector, action: Action, stored: Order, age: timedelta) -> Outcome | None:
        """None if it is still not known what happened."""
        order = shop.read(stored)
        actions = [other for other in ledger.on_order(self.db, stored.number) if other.id != action.id]
        if order is None or _obstacle(action, order, actions) or _refunded_meanwhile(action, order, actions):
            return None
        try:
            outcome = shop.perform(action, orders.reread(stored, order))
        except NoAnswer:
            if age < FOLLOWED_FOR:
                raise
            return None  # Stripe replays a stored 500 for as long as the key lives
        # A refusal now says nothing about the first attempt, which may be its very cause.
        return outcome if outcome.state in ("done", "pending") else None

    def _look_back(self, shop: Connector, action: Action) -> None:
        """Someone may have refunded in the admin since our last read. Reconciliation looks again if this fails."""
        paid = ledger.get(self.db, action.id)
        if paid and paid.state == "done" and paid.amount and shop.name in self.shops:
            with suppress(ShopDown):
                Live(self.shops).refresh(self.db, paid.order_number)
                self.db.transact(partial(overlaps.report, action=paid, just_paid=True), repeatable=True)

    def _conclude(self, actor: str, action: Action, outcome: Outcome) -> None:
        self._change(action, partial(record, actor=actor, outcome=outcome))
        assert action.attempted_at
        if outcome.state == "pending" and (age := now() - action.attempted_at) < FOLLOWED_FOR:
            raise Later(max(0.5, age.total_seconds() / 2), "the shop is working on it")

    def _hand_over(self, action: Action, why: str) -> None:
        self._change(action, lambda tx, row: _task(tx, row, why))

    def _change(self, action: Action, change: Callable[[Tx, Action], object]) -> None:
        """Apply a change to the row as it is now, unless someone else has ended the action."""

        def work(tx: Tx) -> None:
            if (row := ledger.get(tx, action.id)) and row.under_way:
                change(tx, row)

        self.db.transact(work)


def record(tx: Tx, action: Action, actor: str, outcome: Outcome) -> None:
    """Write down what the shop says of an action that is under way."""
    if outcome.state == "done":
        outcomes.done(tx, action, actor, outcome.reference)
    elif outcome.state == "refused":
        outcomes.failed(tx, action, actor, outcome.note)
    elif outcome.state == "by_hand":
        outcomes.task(tx, _withdraw(tx, action), outcome.note)
    elif outcome.state == "unsure":
        _task(tx, action, outcome.note)
    elif (pending := action.but(state="approved", manual=False, note=None, reference=outcome.reference)) != action:
        ledger.save(tx, pending, action)


def _clear(tx: Tx, seen: Action, fresh: Order | None) -> tuple[Action, Order] | None:
    """The last check, against the order as it is now. Exactly one caller is cleared to call the shop."""
    order = ledger.note_order(tx, fresh) if fresh else orders.get(tx, seen.order_number)
    action = ledger.get(tx, seen.id)
    if order is None or action is None or not _is_due(action):
        return None
    others = [other for other in ledger.on_order(tx, order.number) if other.id != action.id]
    if obstacle := _obstacle(action, order, others):
        outcomes.failed(tx, action, AGENT, obstacle)
    elif _refunded_meanwhile(action, order, others):
        known = action.but(refunded_elsewhere=amounts.elsewhere(order, others))
        ledger.save(tx, known, action)
        outcomes.ask_again(tx, known, "refunded_meanwhile")
    elif action.decided_by == AGENT and action.amount and policy.current(tx).refunds_paused:
        outcomes.ask_again(tx, action, "refunds_paused")
    elif attempt := _attempt(tx, action):
        return attempt, order
    return None


def _is_due(action: Action) -> bool:
    return action.state == "approved" and not action.attempted_at and not action.manual


def _attempt(tx: Tx, action: Action | None) -> Action | None:
    if action is None or not _is_due(action):
        return None
    attempt = action.but(attempted_at=now())
    tx.update("actions", attempt, action)
    return attempt


def _obstacle(action: Action, order: Order, others: list[Action]) -> str | None:
    if obstacle := kinds.KINDS[action.kind].obstacle(action, order, others):
        return f"{kinds.explain(obstacle, order)} since this was approved."
    if action.currency != order.currency:
        return f"The order is in {order.currency}, not {action.currency}."
    left = max(money.ZERO, order.total - amounts.paid_back(order, others))
    if action.amount and action.amount > left:
        return f"Only {money.spoken(left, order.currency)} of the order is left to refund."
    return None


def _refunded_meanwhile(action: Action, order: Order, others: list[Action]) -> bool:
    """Someone in the shop's admin may have answered the same complaint."""
    return (
        bool(action.amount or action.kind == "replace") and amounts.elsewhere(order, others) > action.refunded_elsewhere
    )


def _lose_track(tx: Tx, action: Action) -> None:
    if action.state == "approved" and action.attempted_at:
        ledger.save(tx, action.but(state="unknown"), action)


def _withdraw(tx: Tx, action: Action) -> Action:
    """The attempt certainly did nothing. That is so only if nobody has taken it for a lost one and sent it again."""
    withdrawn = action.but(attempted_at=None) if action.state == "approved" and not action.reference else action
    tx.update("actions", withdrawn, action)
    return withdrawn


def _task(tx: Tx, action: Action, why: str) -> None:
    if not action.manual:
        outcomes.task(tx, action, f"{why} {LOOK_FIRST}" if action.attempted_at else why)
