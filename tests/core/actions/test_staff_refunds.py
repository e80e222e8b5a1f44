from decimal import Decimal

import pytest

from core import team
from core.actions import approvals, kinds, ledger, staff_refunds
from core.errors import Refused
from core.shops.actions import Line
from tests.support import builders
from tests.support.builders import APPROVER, COLLEAGUE
from tests.support.ledger import approve, ask, proposal, told

# Half price: a quilt for 45, four jars for 32, and a torch that costs as much as two jars.
GOODS = (("Quilt", 1, "90"), ("Jar", 4, "16"), ("Torch", 1, "32"))


@pytest.fixture
def order(db):
    return builders.add_order(db, items=GOODS, total=Decimal(93))


@pytest.fixture
def start(db, order):
    case_id = ask(db, order, "change_address").case_id

    def start(units=None, amount=None, person=APPROVER):
        lines = [Line(item=n, quantity=count) for n, count in (units or {}).items()]
        return db.transact(lambda tx: approvals.start_refund(tx, case_id, person, "5001", amount, lines, "Chipped"))

    return start


def test_the_choices_show_what_was_paid_and_leave_out_what_was_paid_back(db, order, start):
    assert (start({0: 1}).amount, start({1: 2}).amount) == (45, 16)
    choices = staff_refunds.choices(order, ledger.on_order(db, "5001"))
    assert [(each.label, list(each.counts.values())) for each in choices] == [
        ("Jar", ["None", "1 for $8.00", "2 for $16.00"]),
        ("Torch", ["None", "1 for $16.00"]),
    ]


def test_the_items_that_were_picked_are_claimed_and_no_others_of_the_same_price(db, order, start):
    start({1: 2})
    assert [ask(db, order, lines=lines).rule for lines in ({2: 1}, {1: 2})] == ["within_policy", "second_claim"]


def test_a_free_amount_is_goodwill_with_its_author_and_reason_and_claims_no_line(db, order, start):
    action = start(amount=Decimal(16))
    assert (action.cause, action.lines, action.author_name, action.reason) == ("goodwill", (), "Approver", "Chipped")
    assert kinds.propose(proposal(order, lines={2: 1}), order, [action]).amount == 16


@pytest.mark.parametrize(
    ("units", "amount", "why"),
    [
        ({}, None, "Pick the items"),
        ({0: 1}, 90, "come to .45"),
        ({1: 5}, None, "refunded already"),
        ({9: 1}, 1, "items"),
    ],
)
def test_a_choice_that_the_order_cannot_bear_is_refused(start, units, amount, why):
    with pytest.raises(Refused, match=why):
        start(units, amount and Decimal(amount))


def test_a_rejection_is_told_to_the_author_and_not_to_the_customer(db, start):
    action = start({0: 1}, person=COLLEAGUE)
    db.transact(lambda tx: approvals.reject(tx, action.id, APPROVER, "Ask for a photo."))
    (alert,) = team.standing_alerts(db)
    assert alert.text.startswith("Colleague: Approver rejected") and "Ask for a photo." in alert.text
    assert told(db, action) == []


def test_a_part_refund_with_no_sum_gets_one_from_its_approver_within_what_the_item_cost(db, order):
    action = ask(db, order, lines={2: 1}, cause="keep", amount=None)
    for amount, why in ((None, "Set the amount"), (Decimal(17), "cost only")):
        with pytest.raises(Refused, match=why):
            approve(db, action, amount)
    assert approve(db, action, Decimal(4)).amount == 4
