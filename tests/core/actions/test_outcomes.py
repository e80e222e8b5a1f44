from decimal import Decimal

import pytest

from core import policy, wording
from core.actions import approvals, ledger
from core.actions.settle import Settler
from core.conversations import cases, desk, promises
from core.db import jobs
from core.errors import Refused
from core.records import now
from core.shops import orders, practice
from tests.support.builders import APPROVER, COLLEAGUE, add_order
from tests.support.ledger import ask, grant, told

TWO_ITEMS = (("Jug", 1, "30.00"), ("Bowl", 2, "12.50"))


@pytest.fixture
def settle(db):
    def run(action):
        job = jobs.Job.model_construct(payload={"id": action.id})
        Settler(db, {}).run_job(job)
        return ledger.get(db, action.id)

    return run


@pytest.fixture
def practising(db):
    db.transact(practice.turn_on)


def test_the_practice_shop_pays_once_and_the_customer_is_told_once(db, practising, settle):
    action = grant(db, add_order(db, items=TWO_ITEMS, refunded=Decimal(5)), lines={0: 1})
    assert settle(action).state == settle(action).state == "done"
    assert orders.get(db, "5001").refunded == 35
    (word,) = told(db, action)
    assert "refunded $30.00 for order 5001" in word


def test_a_cancellation_and_an_address_change_show_on_the_order(db, practising, settle):
    order = add_order(db, status="paid")
    settle(grant(db, order, "change_address", address="2 Elm Road, Leeds, LS1 4AB"))
    settle(grant(db, order, "cancel_order"))
    order = orders.get(db, "5001")
    assert (order.status, order.refunded, order.address) == ("cancelled", 24, "2 Elm Road, Leeds, LS1 4AB")


def test_without_a_connection_it_is_a_task_and_nothing_is_claimed_until_a_person_has_done_it(db, settle):
    action = settle(grant(db, add_order(db)))
    assert ledger.awaiting_people(db) == [action] and action.is_task and not told(db, action)
    db.transact(lambda tx: approvals.mark_done(tx, action.id, COLLEAGUE))
    assert orders.get(db, "5001").refunded == 24 and len(told(db, action)) == 1
    with pytest.raises(Refused, match="it is done"):
        db.transact(lambda tx: approvals.mark_done(tx, action.id, COLLEAGUE))


def test_a_task_that_the_shop_already_shows_is_not_counted_twice(db, settle):
    order = add_order(db, items=TWO_ITEMS)
    action = settle(grant(db, order, lines={0: 1}))
    db.transact(lambda tx: orders.save(tx, order.but(refunded=Decimal(30))))
    db.transact(lambda tx: approvals.mark_done(tx, action.id, COLLEAGUE))
    assert orders.get(db, "5001").refunded == 30


def test_a_task_that_cannot_be_done_goes_to_the_queue_and_its_reason_stays_with_the_team(db, settle):
    action = settle(grant(db, add_order(db)))
    db.transact(lambda tx: approvals.mark_failed(tx, action.id, COLLEAGUE, "card closed"))
    case = cases.get(db, action.case_id)
    assert (case.state, case.reason, orders.get(db, "5001").refunded) == ("waiting", "action_failed", 0)
    (word,) = told(db, action)
    assert "did not go through" in word and "card closed" not in word


@pytest.mark.parametrize(("promised", "state"), [("30", "kept"), ("55", "open")])
def test_a_refund_keeps_the_promises_that_it_covers(db, practising, settle, promised, state):
    action = grant(db, add_order(db, items=TWO_ITEMS), lines={0: 1})
    words = ("refund", "We will refund you.", now(), "5001", Decimal(promised))
    promise = db.transact(lambda tx: desk.record_promise(tx, action.case_id, APPROVER, *words))
    settle(action)
    assert promises.get(db, promise.id).state == state


def test_pausing_refunds_also_stops_those_that_the_agent_has_queued(db, practising, settle):
    action = grant(db, add_order(db))
    db.transact(lambda tx: policy.change(tx, "lead", refunds_paused=True))
    assert (settle(action).state, settle(action).rule) == ("proposed", "refunds_paused")
    assert "has to check" in told(db, action)[0]


@pytest.mark.parametrize(("price", "state"), [("24.00", "approved"), ("80.00", "proposed")])
def test_the_refund_of_a_return_follows_once_under_the_usual_limits(db, practising, settle, price, state):
    action = settle(grant(db, add_order(db, items=[("Apron", 1, price), ("Jug", 1, "9")]), "return", {0: 1}))
    assert ledger.awaiting_parcels(db) == [action]
    refund = db.transact(lambda tx: approvals.return_arrived(tx, action.id, COLLEAGUE))
    assert (refund.state, refund.amount, refund.cause) == (state, Decimal(price), "returned")
    with pytest.raises(Refused, match="already arrived"):
        db.transact(lambda tx: approvals.return_arrived(tx, action.id, COLLEAGUE))


def test_the_return_of_a_refunded_item_does_not_pay_again_by_itself(db, practising, settle):
    order = add_order(db, items=TWO_ITEMS)
    settle(grant(db, order, lines={1: 1}))
    action = settle(grant(db, order, "return", {1: 1}))
    refund = db.transact(lambda tx: approvals.return_arrived(tx, action.id, COLLEAGUE))
    assert (refund.state, refund.rule) == ("proposed", "second_claim")


@pytest.mark.parametrize(("early", "rest"), [(30, None), (20, 10)])
def test_a_return_that_staff_refunded_early_gets_only_the_rest(db, practising, settle, early, rest):
    action = settle(grant(db, add_order(db, items=TWO_ITEMS), "return", {0: 1}))
    start = ("5001", Decimal(early), action.lines)
    settle(db.transact(lambda tx: approvals.start_refund(tx, action.case_id, APPROVER, *start)))
    refund = db.transact(lambda tx: approvals.return_arrived(tx, action.id, COLLEAGUE))
    assert (refund and refund.amount) == rest


@pytest.mark.parametrize("language", wording.LANGUAGES)
def test_every_outcome_names_the_order_in_every_language(db, language):
    order = add_order(db)
    for kind in ("refund", "return", "cancel_order", "change_address"):
        action = ask(db, order, kind, address="2 Elm Road")
        for sentence in ("done", "rejected", "failed", "to_check", "arrived", *["bounced"] * bool(action.amount)):
            assert "5001" in wording.say(f"outcome.{sentence}", language, action=action)


def test_an_outcome_writes_money_in_the_shops_locale(db, practising, settle):
    db.transact(lambda tx: policy.change(tx, "lead", locale="en_AU"))
    (word,) = told(db, settle(grant(db, add_order(db, currency="AUD"))))
    assert "refunded $24.00" in word


def test_a_replacement_keeps_the_promise_of_one(db, practising, settle):
    action = grant(db, add_order(db), "replace")
    words = ("replacement", "A new apron is coming.", now(), "5001")
    promise = db.transact(lambda tx: desk.record_promise(tx, action.case_id, APPROVER, *words))
    settle(action)
    assert promises.get(db, promise.id).state == "kept"
