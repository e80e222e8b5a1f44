from decimal import Decimal
from uuid import uuid4

import pytest

from core import wording
from core.actions import autonomy, kinds, ledger
from core.actions.autonomy import Standing, Verdict
from core.policy import Policy
from core.records import now
from core.shops.actions import Call, Line, NewVariant, Proposal
from core.shops.orders import Parcel
from tests.support import builders

GOODS = (("Wool scarf", 1, "40.00"), ("Egg cup", 4, "5.00"))
DELIVERED = builders.order(items=GOODS, total=Decimal(66), shipping=Decimal(6))
WAITING = builders.order(items=GOODS, status="paid", total=Decimal(66), shipping=Decimal(6))
SPLIT = WAITING.but(
    status="shipped",
    items=(
        WAITING.items[0].but(parcel=Parcel(delivered=True, delivered_at=builders.days_ago(1))),
        WAITING.items[1].but(unshipped=3),
    ),
)
GREEN = NewVariant(label="Wool scarf, green", sku="SC-G", price=Decimal(40), in_stock=True)
PAUSE = Call(name="pause", label="Pause the tea box", url="/boxes/7/pause", body={"months": 2})


def wish(kind, lines=None, **fields):
    lines = tuple(Line(item=n, quantity=count) for n, count in (lines or {}).items())
    return Proposal(**{"kind": kind, "order_number": "5001", "currency": "USD", "lines": lines} | fields)


def row(proposal, state="done"):
    return ledger.entry(proposal, Verdict("propose_only", "needs_approval"), uuid4(), None).but(state=state)


def rule(proposal, order=DELIVERED, actions=()):
    return autonomy.verdict(proposal, Standing(Policy(), order, (), tuple(actions), Decimal(0), now())).rule


OFFERS = [
    (wish("refund", {1: 2}, cause="damaged"), DELIVERED, "10", "within_policy"),
    (wish("refund", {1: 9}, cause="damaged", amount=7), DELIVERED, "7", "within_policy"),
    (wish("refund", {0: 1}, cause="damaged"), SPLIT, "40", "within_policy"),
    (wish("refund", {0: 1}, cause="price_drop", amount=8), DELIVERED, "8", "part_refund"),
    (wish("refund", {1: 1}, cause="keep", amount=30), DELIVERED, "5", "part_refund"),
    (wish("refund", cause="forgotten_code"), DELIVERED, None, "part_refund"),
    (wish("refund", cause="postage"), DELIVERED, "6", "part_refund"),
    (wish("refund", cause="postage", amount=20), DELIVERED.but(shipping=None), "6", "part_refund"),
    (wish("return", {0: 1}), DELIVERED, None, "within_policy"),
    (wish("return", {1: 2}), SPLIT, None, "not_delivered"),
    (wish("exchange", {0: 1}, variant=GREEN), DELIVERED, None, "within_policy"),
    (wish("exchange", {0: 1}, variant=GREEN.but(in_stock=None)), DELIVERED, None, "stock_unknown"),
    (wish("exchange", {0: 1}, variant=GREEN.but(price=Decimal(45))), DELIVERED, None, "price_differs"),
    (wish("replace", {1: 1}, cause="damaged"), DELIVERED, None, "replacement"),
    (wish("cancel_order"), WAITING, "66", "needs_approval"),
    (wish("cancel_items", {1: 2}), WAITING, "10", "needs_approval"),
    (wish("cancel_items"), SPLIT, "15", "needs_approval"),
    (wish("change_address", address="1 Elm Row"), WAITING, None, "needs_approval"),
    (wish("call", call=PAUSE, order_number=""), None, None, "flow_needs_approval"),
    (wish("call", call=PAUSE.but(needs_approval=False), order_number=""), None, None, "within_policy"),
]


@pytest.mark.parametrize(("wanted", "order", "amount", "ruling"), OFFERS)
def test_a_wish_gets_its_amount_and_rule_and_is_stable_until_it_is_in_the_ledger(wanted, order, amount, ruling):
    offer = kinds.propose(wanted, order, [])
    assert (offer.amount, rule(offer, order)) == (amount and Decimal(amount), ruling)
    assert kinds.propose(Proposal.model_validate_json(offer.model_dump_json()), order, []) == offer
    waiting = row(offer, "proposed")
    assert kinds.propose(wanted, order, [waiting]) == waiting
    assert kinds.propose(wanted, order, [waiting.but(state="failed")]) == offer


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_every_offer_has_its_own_words_at_each_stage(language):
    names = {}
    for wanted, order, _, _ in OFFERS:
        action = row(kinds.propose(wanted, order, []))
        about = order.number if order else PAUSE.label
        said = [wording.say(f"progress.{s}", language, order=order, action=action) for s in ("started", "asked")]
        for state in ("proposed", "approved", "done", "rejected", "failed"):
            said.append(wording.say(f"progress.{state}", language, order=order, action=action, zone="UTC"))
        said += [wording.say(f"outcome.{s}", language, action=action) for s in ("rejected", "failed", "to_check")]
        assert all(about in text and "None" not in text for text in said)
        assert names.setdefault(said[0], action.kind) == action.kind


@pytest.mark.parametrize(
    ("wanted", "order", "obstacle"),
    [
        (wish("cancel_items", {0: 1}), SPLIT, "shipped"),
        (wish("cancel_items", {1: 4}), SPLIT, "shipped"),
        (wish("cancel_items"), DELIVERED, "shipped"),
        (wish("cancel_order"), SPLIT, "shipped"),
        (wish("cancel_order"), WAITING.but(status="cancelled"), "cancelled"),
        (wish("refund"), WAITING.but(status="unpaid"), "unpaid"),
        (wish("replace", {0: 1}), DELIVERED.but(refunded=Decimal(66)), "nothing_left"),
        (wish("refund", {7: 1}), DELIVERED, "nothing_left"),
        (wish("refund", cause="postage"), DELIVERED.but(shipping=Decimal(0)), "nothing_left"),
        (wish("exchange", {0: 1}, variant=GREEN.but(in_stock=False)), DELIVERED, "out_of_stock"),
    ],
)
def test_what_cannot_be_done_names_its_obstacle(wanted, order, obstacle):
    assert kinds.propose(wanted, order, []) == obstacle


def test_a_part_refund_only_lowers_a_later_full_one():
    earlier = [
        row(wish("refund", {0: 1}, cause="price_drop", amount=8)),
        row(wish("refund", cause="postage", amount=6)),
    ]
    offer = kinds.propose(wish("refund", {0: 1}, cause="damaged"), DELIVERED, earlier)
    assert (offer.amount, rule(offer, actions=earlier)) == (32, "within_policy")
    assert kinds.propose(wish("refund", {1: 4}, cause="damaged"), DELIVERED, earlier).amount == 20
    paid = row(offer)
    assert kinds.propose(wish("refund", {0: 1}, cause="damaged"), DELIVERED, [*earlier, paid]) == paid


def test_money_off_one_unit_is_taken_from_the_first_refund_and_not_from_the_next():
    earlier = [row(wish("refund", {1: 1}, cause="keep", amount=2))]
    first = kinds.propose(wish("refund", {1: 1}, cause="damaged"), DELIVERED, earlier)
    second = kinds.propose(wish("refund", {1: 1}, cause="damaged"), DELIVERED, [*earlier, row(first)])
    assert (first.amount, second.amount) == (3, 5)


@pytest.mark.parametrize("remedy", [wish("replace", {0: 1}), wish("exchange", {0: 1}, variant=GREEN)])
@pytest.mark.parametrize("cause", ["damaged", "returned"])
def test_a_replaced_or_exchanged_line_is_not_also_refunded_without_a_person(remedy, cause):
    assert rule(wish("refund", {0: 1}, cause=cause, amount=40), actions=[row(remedy)]) == "second_claim"


def test_units_are_cancelled_only_once():
    first = row(kinds.propose(wish("cancel_items", {1: 2}), SPLIT, []))
    rest = kinds.propose(wish("cancel_items", {1: 2}), SPLIT, [first])
    assert (rest.lines, rest.amount) == ((Line(item=1, quantity=1),), 5)
    assert kinds.propose(wish("cancel_items", {1: 1}), SPLIT, [first, row(rest)]) == first


def test_an_action_on_items_is_worth_what_they_were_paid():
    discounted = DELIVERED.but(total=Decimal(30), shipping=None)
    assert kinds.worth(wish("return", {0: 1}), discounted) == 20
    assert kinds.worth(wish("change_address"), discounted) is None
    assert kinds.worth(wish("call", call=PAUSE), None) is None


@pytest.mark.parametrize(
    ("order", "stored"),
    [
        (DELIVERED, {"kind": "refund", "amount": "10.00", "lines": [{"item": 1, "quantity": 2}], "cause": "wrong"}),
        (DELIVERED, {"kind": "return", "lines": [{"item": 1, "quantity": 1}, {"item": 0, "quantity": 1}]}),
        (
            WAITING,
            {
                "kind": "cancel_order",
                "amount": "66.00",
                "lines": [{"item": 0, "quantity": 1}, {"item": 1, "quantity": 4}],
            },
        ),
        (WAITING, {"kind": "change_address", "address": "1 Elm Row"}),
    ],
)
def test_an_offer_stored_without_the_newer_fields_still_holds(order, stored):
    offer = Proposal.model_validate({"order_number": "5001", "currency": "USD"} | stored)
    assert kinds.propose(offer, order, []) == offer
