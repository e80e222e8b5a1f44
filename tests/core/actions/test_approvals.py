import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from core import audit
from core.actions import approvals, export, ledger
from core.conversations import desk
from core.errors import Refused
from core.records import now
from core.shops import orders
from core.shops.actions import Line
from tests.support.builders import APPROVER, COLLEAGUE, add_order
from tests.support.ledger import approve, ask, grant, told

COAT_AND_HAT = (("Coat", 1, "200.00"), ("Hat", 1, "300.00"))


@pytest.fixture
def order(db):
    return add_order(db, items=COAT_AND_HAT)


def refusal(call, *args):
    try:
        call(*args)
    except Refused as refused:
        return str(refused)


def test_of_twenty_simultaneous_clicks_one_takes_effect(db, order):
    action = ask(db, order)
    with ThreadPoolExecutor(20) as threads:
        refusals = list(threads.map(lambda _: refusal(approve, db, action), range(20)))
    assert sorted(refusals, key=bool) == [None, *["This was already decided by Approver."] * 19]
    assert db.value("SELECT count(*) FROM jobs WHERE kind = %s", [ledger.SETTLE]) == 1


def test_a_click_takes_effect_though_a_turn_commits_in_the_middle_of_it(db, order):
    action = ask(db, order)
    turns = [audit.head(db, action.customer_id)]

    def click(tx):
        ledger.get(tx, action.id)
        if turns:
            head = turns.pop()
            db.transact(lambda turn: audit.append(turn, action.customer_id, "turn", "agent", after=head))
        return approvals.approve(tx, action.id, APPROVER)

    assert db.transact(click).state == "approved"


def test_only_an_approver_decides(db, order):
    action = ask(db, order)
    for decide in (approvals.approve, approvals.reject):
        assert "Only an approver" in refusal(db.transact, lambda tx, decide=decide: decide(tx, action.id, COLLEAGUE))
    own = db.transact(lambda tx: approvals.reject(tx, action.id, APPROVER))
    assert (
        db.transact(lambda tx: approvals.start_refund(tx, own.case_id, COLLEAGUE, "5001", Decimal(5))).state
        == "proposed"
    )


@pytest.mark.parametrize("amount", ["0", "-5", "NaN", "Infinity", "500.01", "1.001", "1e400"])
def test_an_amount_that_the_order_cannot_bear_is_refused(db, order, amount):
    assert refusal(approve, db, ask(db, order), Decimal(amount))


def test_one_complaint_on_two_cards_is_not_paid_twice_by_two_approvers(db, order):
    cards = [ask(db, order, lines={0: 1}), ask(db, order, lines={0: 1})]
    with ThreadPoolExecutor(2) as threads:
        refusals = list(threads.map(lambda card: refusal(approve, db, card), cards))
    assert ["already refunded" in refused for refused in refusals if refused] == [True]


def test_a_promise_is_paid_once(db, order):
    case_id, words = ask(db, order, "return").case_id, ("refund", "We will refund $20.", now(), "5001", Decimal(20))
    promise = db.transact(lambda tx: desk.record_promise(tx, case_id, APPROVER, *words))
    first, second = (ask(db, order, amount="20", promise_id=promise.id) for _ in range(2))
    approve(db, first)
    assert "already refunded" in refusal(approve, db, second)


def test_a_gesture_of_goodwill_does_not_block_a_later_claim(db, order):
    case_id = ask(db, order, "change_address").case_id
    db.transact(lambda tx: approvals.start_refund(tx, case_id, APPROVER, "5001", Decimal(5)))
    assert grant(db, order, lines={0: 1}).state == "approved"


def test_a_staff_refund_of_an_item_is_not_paid_again_on_a_claim(db, order):
    case_id = ask(db, order, "change_address").case_id
    db.transact(lambda tx: approvals.start_refund(tx, case_id, APPROVER, "5001", None, [Line(item=0, quantity=1)]))
    assert "already refunded" in refusal(approve, db, ask(db, order, lines={0: 1}))


def test_a_refund_cannot_follow_a_cancellation(db):
    order = add_order(db, items=COAT_AND_HAT, status="paid")
    refund = ask(db, order, lines={0: 1})
    grant(db, order, "cancel_order")
    assert refusal(approve, db, refund) == "Only $0.00 is left of order 5001."


def test_an_order_that_has_shipped_since_cannot_be_cancelled(db):
    order = add_order(db, status="paid")
    action = ask(db, order, "cancel_order")
    db.transact(lambda tx: orders.save(tx, order.but(status="shipped")))
    assert "has been shipped" in refusal(approve, db, action)


def test_the_reason_for_a_rejection_stays_with_the_team(db, order):
    action = ask(db, order)
    db.transact(lambda tx: approvals.reject(tx, action.id, APPROVER))
    assert db.transact(lambda tx: approvals.give_reason(tx, action.id, APPROVER, "looks forged")).note == "looks forged"
    (word,) = told(db, action)
    assert "has not approved" in word and "forged" not in word


@pytest.mark.parametrize("words", ["=HYPERLINK(1)", " +1", "-1", "@SUM(1)", "\t=1"])
def test_in_the_export_for_finance_text_stays_text(db, order, words):
    action = ask(db, order)
    db.transact(lambda tx: approvals.reject(tx, action.id, APPROVER, words))
    export.write_csv(ledger.everything(db), out := io.StringIO(newline=""))
    (row,) = csv.DictReader(io.StringIO(out.getvalue(), newline=""))
    assert (row["note"], row["amount"], row["state"]) == (f"'{words}", "500.00", "rejected")


def test_the_export_for_programs_has_one_object_per_action(db, throughline):
    action = grant(db, add_order(db, items=[("Bowl", 1, "1800")], currency="JPY"))
    facts = {"kind": "refund", "order": "5001", "amount": "1800", "currency": "JPY", "state": "approved"}
    listed = json.loads(throughline("export", "actions", "--json").stdout)
    assert listed == facts | {"id": str(action.id), "decided_by": APPROVER.id}
