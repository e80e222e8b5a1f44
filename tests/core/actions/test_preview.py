from datetime import time
from decimal import Decimal

from core.actions import ledger, preview
from core.policy import Hours, Limits, Policy
from core.shops import orders
from tests.support import builders, tickets
from tests.support import ledger as actions


def effects(db, before=None, **changes):
    found = preview.compare(db, before or Policy(), Policy(**changes)).differences
    return {effect: [one.rule or one.procedure for one in differences] for effect, differences in found.items()}


def refund(db, number, price, **fields):
    order = builders.add_order(db, number, f"{number}@example.org", items=(("Vase", 1, price),), **fields)
    return order, actions.ask(db, order)


def test_limits_move_refunds_both_ways(db):
    refund(db, "1", "24.00")
    refund(db, "2", "80.00")
    assert effects(db) == {}
    assert effects(db, limits={"USD": Limits(order=20)}) == {"needs_approval": ["order_limit"]}
    assert effects(db, limits={"USD": Limits(order=100, customer=100)}) == {"automatic": ["order_limit"]}


def test_a_refund_that_was_paid_is_judged_on_the_order_as_it_was(db):
    order, action = refund(db, "1", "24.00")
    db.transact(lambda tx: ledger.save(tx, action.but(state="done"), action))
    db.transact(lambda tx: orders.save(tx, order.but(refunded=Decimal("24.00"))))
    assert effects(db, refund_days=1) == {"needs_approval": ["outside_window"]}


def test_the_daily_cap_stops_only_the_refunds_that_come_after_it(db):
    for number in "123":
        refund(db, number, "40.00")
    db.transact(lambda tx: tx.run("UPDATE actions SET created_at = (SELECT min(created_at) FROM actions)"))
    assert effects(db, limits={"USD": Limits(day=100)}) == {"needs_approval": ["daily_limit"]}


def test_trusting_a_shop_shows_what_it_would_have_paid(db):
    refund(db, "1", "24.00", system="shopify")
    assert effects(db, trusted_systems=("shopify",)) == {"automatic": ["new_shop"]}


def test_topics_and_modes_change_who_answers(db):
    tickets.ticket(db, trace={"procedure": "question"})
    tickets.ticket(db, trace={"procedure": "order_status"})
    tickets.ticket(db, trace={"procedure": "question"}, **tickets.UNANSWERED)
    tickets.ticket(db, trace={"procedure": "question"}, at=builders.days_ago(31))
    assert effects(db, always_human=("question",)) == {"handed_over": ["question"]}
    assert effects(db, draft_only=True) == {"drafted": ["order_status", "question"]}
    assert effects(db, Policy(draft_procedures=("order_status",))) == {"answered": ["order_status"]}


def test_hours_change_what_a_hand_over_says(db):
    noon = builders.days_ago(1).replace(hour=12)
    tickets.ticket(db, trace={"procedure": "question"}, at=noon, **tickets.UNANSWERED)
    assert effects(db, hours=Hours(days=range(7), closes=time(11))) == {"team_away": ["question"]}


def test_a_shorter_wait_counts_a_parcel_as_lost(db):
    builders.add_order(db, status="shipped", age=9)
    tickets.ticket(db, intent="order_status", trace={"procedure": "order_status"}, case={"order_number": "5001"})
    assert effects(db, lost_after_days=7) == {"lost": ["order_status"]}
