from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from uuid import uuid4

import pytest

from core import policy
from core.actions import autonomy, ledger
from core.actions.autonomy import Standing, Verdict
from core.policy import Policy
from core.records import now
from tests.support.builders import add_order, days_ago, order
from tests.support.ledger import ask, proposal

ORDER = order(items=[("Jug", 1, "30.00"), ("Cup", 2, "10.00"), ("Tray", 1, "0.01")])
OTHER = order("5002", items=[("Pan", 1, "25.00")])


def earlier(on, lines=None, kind="refund", state="done", created=1, settled=1, **fields):
    action = ledger.entry(proposal(on, kind, lines, **fields), Verdict("act", ""), uuid4(), None)
    return action.but(state=state, created_at=days_ago(created), settled_at=days_ago(settled))


def rule(on=ORDER, kind="refund", lines=None, cause="damaged", **facts):
    facts = {"policy": Policy(), "orders": (on,), "actions": (), "refunded_today": Decimal(0), "at": now()} | facts
    verdict = autonomy.verdict(proposal(on, kind, lines or {0: 1}, cause=cause), Standing(order=on, **facts))
    assert verdict.rule in autonomy.RULES and (verdict.ceiling == "act") == (verdict.rule == "within_policy")
    return verdict.rule


@pytest.mark.parametrize(
    ("expected", "facts"),
    [
        ("within_policy", {"lines": {0: 1, 1: 2}}),
        ("order_limit", {"lines": {0: 1, 1: 2, 2: 1}}),
        ("order_limit", {"actions": (earlier(ORDER, {1: 2}), earlier(ORDER, {2: 1}, state="unknown"))}),
        ("customer_limit", {"actions": (earlier(OTHER),)}),
        ("customer_limit", {"actions": (earlier(OTHER, created=45),)}),
        ("within_policy", {"actions": (earlier(OTHER, created=45, settled=31),)}),
        ("within_policy", {"actions": (earlier(OTHER, state="failed"), earlier(ORDER, {1: 1}, state="rejected"))}),
        ("second_claim", {"actions": (earlier(ORDER, {0: 1}, state="rejected"),)}),
        ("within_policy", {"actions": (earlier(OTHER.but(currency="EUR")),)}),
        ("customer_limit", {"orders": (ORDER, OTHER.but(refunded=Decimal(21)))}),
        ("within_policy", {"refunded_today": Decimal(470)}),
        ("daily_limit", {"refunded_today": Decimal("470.01")}),
        ("frequent_refunds", {"actions": (earlier(OTHER, created=99, settled=99),) * 3}),
        ("no_limit", {"on": ORDER.but(currency="EUR")}),
        ("within_policy", {"on": ORDER.but(currency="EUR"), "policy": Policy(limits={"EUR": {"order": 30}})}),
        ("second_claim", {"actions": (earlier(ORDER, {1: 1}),), "lines": {1: 1}}),
        ("second_claim", {"actions": (earlier(ORDER, {0: 1}, "return"),)}),
        ("second_claim", {"actions": (earlier(ORDER, {0: 1}),), "kind": "return"}),
        ("within_policy", {"actions": (earlier(ORDER, {0: 1}, "return"),), "cause": "returned"}),
        ("within_policy", {"actions": (earlier(ORDER, None, "change_address"),)}),
        ("unattributed_refund", {"on": ORDER.but(refunded=Decimal(1))}),
        ("within_policy", {"on": ORDER.but(delivered_at=days_ago(30))}),
        ("outside_window", {"on": ORDER.but(delivered_at=days_ago(31))}),
        ("not_delivered", {"on": ORDER.but(status="shipped")}),
        ("lost_parcel", {"cause": "missing"}),
        ("not_damaged", {"cause": "unwanted"}),
        ("needs_approval", {"kind": "cancel_order"}),
        ("new_shop", {"on": ORDER.but(system="shopify"), "kind": "return"}),
        ("risky_customer", {"risky": True}),
        ("unproven_sender", {"proven": False}),
        ("suspected_injection", {"suspect": True}),
        ("draft_only", {"supervised": True}),
        ("refunds_paused", {"policy": Policy(refunds_paused=True)}),
    ],
)
def test_the_ceiling_of_an_action(expected, facts):
    assert rule(**facts) == expected


def allowed_at_once(db, wanted):
    with ThreadPoolExecutor(len(wanted)) as threads:
        asked = list(threads.map(lambda each: ask(db, each[0], lines=each[1]), wanted))
    return sum(action.amount for action in asked if action.state == "approved")


def test_the_daily_limit_holds_when_many_customers_ask_at_once(db):
    db.transact(lambda tx: policy.change(tx, "lead", limits={"USD": {"day": 100}}))
    assert allowed_at_once(db, [(add_order(db, str(n), f"c{n}@example.org"), None) for n in range(12)]) == 96


def test_a_customers_limit_holds_when_they_ask_about_many_orders_at_once(db):
    bought = [add_order(db, str(n)) for n in range(8)]
    ask(db, bought[0], "return")
    assert allowed_at_once(db, [(each, None) for each in bought[1:]]) == 48


def test_one_line_claimed_many_times_at_once_is_paid_once(db):
    bought = add_order(db, items=[("Cup", 4, "8.00"), ("Jug", 1, "9.00")])
    ask(db, bought, "return", {1: 1})
    assert allowed_at_once(db, [(bought, {0: 1})] * 8) == 8
