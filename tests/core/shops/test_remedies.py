"""Exchanges, replacements, part cancellations and part refunds on every connector, counted in the shop's own books."""

from decimal import Decimal

import pytest

from bot.parts import shops
from core import policy, team
from core.actions import approvals, first_limits, kinds, ledger
from core.errors import Refused
from core.shops import amounts
from core.shops.actions import NewVariant
from tests.support import builders
from tests.support.builders import APPROVER, COLLEAGUE
from tests.support.ledger import approve, ask, grant, proposal, told
from tests.support.shops.desk import only

BASKET = (("Rain hat", 4, "10.00", "4.00", "2.88"), ("Wellingtons", 1, "30.00"))
SPLIT = {"status": "shipped", "parcels": [({0: 1}, False), ({1: 1}, False)]}
with_orders = only("shopify", "woocommerce", "http")
lost_answers = pytest.mark.parametrize("fault", [None, 429, "paid, no answer", "paid, 502"])


def large(sale, **fields):
    line = sale.lines[0]
    return NewVariant(**{"label": "Large", "sku": line.variants[1][1], "price": line.price, "in_stock": True} | fields)


def arrive(desk, sale):
    """The goods come back, and what follows from it."""
    sale.returns[-1].arrived = True
    desk.reconcile()
    desk.reconcile()
    return ledger.on_order(desk.db, sale.number)[-1]


@only("shopify", "woocommerce")
def test_what_was_taken_off_an_order_in_the_admin_is_not_said_to_follow(desk):
    sale = desk.shop.sell(items=BASKET, status="shipped", parcels=[({0: 4}, False)])

    def status(channel):
        return desk.service.agent.respond(desk.db, builders.incoming("Where is order 5001?", channel=channel)).text

    assert "Wellingtons: not shipped yet" in status("api")
    sale.lines[1].cancelled = 1
    sale.refund_in_admin(30)
    assert amounts.to_ship(desk.order(sale), []) == ()
    assert "Order 5001 has shipped" in (said := status("chat")) and "Wellingtons" not in said


@with_orders
def test_a_split_order_is_read_by_line(desk):
    sale = desk.shop.sell(items=(*BASKET, ("Umbrella", 1, "9")), shipping=Decimal("4.50"), **SPLIT)
    order = desk.order(sale)
    assert (order.status, order.shipping) == ("shipped", Decimal("4.50"))
    assert [item.sku for item in order.items] == [line.sku for line in sale.lines]
    assert [order.unshipped(n) for n in range(3)] == [3, 0, 1] and order.parcel_of(2) is None
    assert [order.parcel_of(n).tracking.number for n in range(2)] == [f"1Z{sale.id}", f"1Z{sale.id + 1}"]


@only("shopify", "http")
def test_a_line_that_has_arrived_is_refunded_while_the_rest_is_to_come(desk):
    desk.trust()
    order = desk.order(desk.shop.sell(items=BASKET, status="shipped", parcels=[({1: 1}, True)]))
    assert [ask(desk.db, order, lines={n: 1}).rule for n in (1, 0)] == ["within_policy", "not_delivered"]


@with_orders
@pytest.mark.parametrize("gateway", ["card", "cash"])
def test_an_unpaid_order_is_reported_and_nothing_of_it_is_refunded_even_once_cancelled(desk, gateway):
    sale = desk.shop.sell(status="paid", unpaid=True, gateway=gateway)
    order = desk.order(sale)
    assert (order.status, order.unshipped(0), kinds.propose(proposal(order), order, [])) == ("unpaid", 1, "unpaid")
    cancellation = desk.settle(grant(desk.db, order, "cancel_order", amount=None))
    if cancellation.is_task:
        sale.status = "cancelled"
        desk.db.transact(lambda tx: approvals.mark_done(tx, cancellation.id, COLLEAGUE))
    assert told(desk.db, cancellation) == ["Order 5001 has been cancelled."]
    assert (desk.order(sale).status, amounts.left(desk.order(sale), []), sale.payouts) == ("cancelled", 0, [])


@with_orders
@lost_answers
def test_a_replacement_is_sent_once_and_costs_nothing(desk, fault):
    sale = desk.shop.sell(items=BASKET)
    desk.shop.faults.append(fault)
    action = desk.settle(grant(desk.db, desk.order(sale), "replace", {0: 2}))
    assert (action.state, sale.resent, sale.payouts) == ("done", [{sale.lines[0].sku: 2}], [])
    assert told(desk.db, action) == ["We have arranged a replacement for order 5001 (2 × Rain hat), at no charge."]


@only("shopify", "woocommerce")
def test_a_replacement_that_left_no_trace_goes_to_a_person_where_there_is_no_key(desk):
    desk.shop.faults.append("lost")
    action = desk.settle(grant(desk.db, desk.order(desk.shop.sell()), "replace"))
    assert (action.state, action.is_task, len(desk.shop.writes)) == ("unknown", True, 1)


@with_orders
def test_a_replacement_that_is_sold_out_goes_to_a_person(desk):
    sale = desk.shop.sell()
    desk.shop.sold_out.add(sale.lines[0].sku)
    action = desk.settle(grant(desk.db, desk.order(sale), "replace"))
    assert action.is_task and "out of stock" in action.note and not sale.resent


@with_orders
def test_a_replacement_is_checked_again_after_a_refund_in_the_admin(desk):
    sale = desk.shop.sell(items=BASKET)
    action = grant(desk.db, desk.order(sale), "replace", {1: 1})
    sale.refund_in_admin("30")
    assert desk.settle(action).rule == "refunded_meanwhile" and not sale.resent


@with_orders
@lost_answers
@pytest.mark.parametrize("progress", [{"status": "paid"}, SPLIT])
def test_unshipped_units_are_cancelled_and_paid_back_once(desk, fault, progress):
    sale = desk.shop.sell(items=BASKET, **progress)
    desk.shop.faults.append(fault)
    action = desk.settle(grant(desk.db, desk.order(sale), "cancel_items", {0: 2}))
    assert (action.state, sale.lines[0].cancelled, sale.payouts) == ("done", 2, [Decimal("19.44")])
    assert "cancelled (2 × Rain hat). We have refunded $19.44" in told(desk.db, action)[0]
    assert amounts.to_ship(desk.order(sale), [action])[0].quantity == sale.unsent(sale.lines[0]) - 2
    assert desk.reconcile() == []


@with_orders
def test_units_that_shipped_after_approval_are_not_cancelled(desk):
    sale = desk.shop.sell(items=BASKET, status="paid")
    action = grant(desk.db, desk.order(sale), "cancel_items", {0: 2})
    sale.status, sale.parcels = "shipped", [({0: 3}, False)]
    assert desk.settle(action).state == "failed" and not desk.shop.writes


@pytest.mark.parametrize("cause", ["postage", "price_drop"])
def test_a_part_refund_pays_its_sum_and_marks_no_item(desk, cause):
    sale = desk.shop.sell(items=[("Peg", 1, "5"), ("Rail", 1, "80")], shipping=Decimal(5))
    action = ask(desk.db, desk.order(sale), lines={0: 1}, cause=cause)
    assert (action.rule, desk.settle(approve(desk.db, action)).state, sale.payouts) == ("part_refund", "done", [5])
    if desk.shop.name == "shopify":
        (sent,) = desk.shop.refund_inputs
        assert (sent["refundLineItems"], bool(sent["shipping"])) == ([], cause == "postage")
    if desk.shop.name == "http":
        assert desk.shop.writes[0].json["items"] == []


@only("shopify", "http")
@lost_answers
def test_an_exchange_sends_the_new_variant_once_when_the_old_one_is_back(desk, fault):
    desk.trust()
    desk.db.transact(lambda tx: policy.change(tx, "lead", return_instructions="Use the label in the box."))
    sale = desk.shop.sell(items=BASKET)
    desk.shop.faults.append(fault)
    exchange = desk.settle(ask(desk.db, desk.order(sale), "exchange", {0: 1}, variant=large(sale)))
    assert (exchange.awaits_parcel, len(sale.returns), sale.resent) == (True, 1, [])
    assert told(desk.db, exchange)[0].endswith("\n\nHow to send it back: Use the label in the box.")
    desk.shop.faults.append(fault)
    assert desk.settle(arrive(desk, sale)).state == "done"
    assert (sale.resent, sale.payouts) == ([{large(sale).sku: 1}], [])
    assert ask(desk.db, desk.order(sale), lines={0: 1}).rule == "second_claim"


@only("woocommerce")
def test_after_an_exchange_by_hand_a_person_decides_whether_the_new_item_is_still_to_send(desk):
    desk.trust()
    sale = desk.shop.sell(items=BASKET)
    exchange = desk.settle(ask(desk.db, desk.order(sale), "exchange", {0: 1}, variant=large(sale, sku=None)))
    desk.db.transact(lambda tx: approvals.mark_done(tx, exchange.id, COLLEAGUE))
    owed = desk.db.transact(lambda tx: approvals.return_arrived(tx, exchange.id, COLLEAGUE))
    assert (owed.state, owed.rule) == ("proposed", "exchange_by_hand")
    assert desk.settle(approve(desk.db, owed)).state == "done" and sale.resent == [{large(sale).sku: 1}]


@only("shopify")
@pytest.mark.parametrize(("change", "why"), [("sold_out", "out of stock"), ("dearer", "another price")])
def test_shopify_is_asked_for_the_stock_and_price_before_an_exchange(desk, change, why):
    sale = desk.shop.sell()
    getattr(desk.shop, change).add(large(sale).sku)
    exchange = desk.settle(grant(desk.db, desk.order(sale), "exchange", variant=large(sale)))
    assert exchange.is_task and why in exchange.note and not desk.shop.writes


@only("shopify")
def test_an_exchange_keeps_its_discount_and_is_not_sent_again_after_staff_processed_it(desk):
    desk.trust()
    sale = desk.shop.sell(items=BASKET)
    desk.settle(ask(desk.db, desk.order(sale), "exchange", {0: 1}, variant=large(sale)))
    assert sale.returns[0].exchange["appliedDiscount"]["value"] == {"percentage": 10}
    sale.returns[0].released = True
    assert desk.settle(arrive(desk, sale)).state == "done" and len(desk.shop.writes) == 1


@only("shopify")
@lost_answers
def test_the_refund_of_a_shopify_return_processes_it_so_that_staff_cannot_pay_it_again(desk, fault):
    desk.trust()
    sale = desk.shop.sell(items=BASKET)
    desk.settle(ask(desk.db, desk.order(sale), "return", {0: 2}))
    refund = arrive(desk, sale)
    desk.shop.faults.append(fault)
    assert (desk.settle(refund).state, sale.payouts) == ("done", [Decimal("19.44")])
    assert sale.returns[0].processed == sale.returns[0].units and not desk.shop.refund_inputs
    assert desk.reconcile() == []


@only("shopify")
def test_processing_a_return_is_never_repeated_blind(desk):
    sale = desk.shop.sell(items=BASKET)
    desk.settle(grant(desk.db, desk.order(sale), "return", {0: 2}))
    early = grant(desk.db, desk.order(sale), lines={0: 1})
    desk.shop.faults.append("lost")
    assert desk.settle(early).is_task and len(desk.shop.writes) == 2


@only("http")
def test_a_shop_that_does_not_list_a_new_kind_is_never_sent_it(desk):
    desk.shop.kinds = ("refund",)
    assert desk.settle(grant(desk.db, desk.order(desk.shop.sell()), "replace")).is_task and not desk.shop.writes


@only("stripe")
@pytest.mark.parametrize("kind", ["replace", "exchange", "cancel_items"])
def test_stripe_leaves_goods_to_a_person(desk, kind):
    sale = desk.shop.sell(status="paid" if kind == "cancel_items" else "delivered")
    assert desk.settle(grant(desk.db, desk.order(sale), kind)).is_task and not desk.shop.writes


@pytest.mark.parametrize(("first", "second"), [("refund", "replace"), ("replace", "refund")])
def test_granting_one_remedy_warns_whoever_decides_the_other(db, first, second):
    order = builders.add_order(db, items=[("Rain hat", 2, "90")])
    waiting = ask(db, order, first, {0: 1})
    grant(db, order, second, {0: 1})
    with pytest.raises(Refused, match="has changed"):
        db.transact(lambda tx: approvals.approve(tx, waiting.id, APPROVER, seen=waiting.rule))
    assert ledger.get(db, waiting.id).rule == "second_claim"


def test_a_refund_made_in_the_admin_during_our_write_raises_one_alert(desk):
    sale = desk.shop.sell(items=BASKET)
    refund = grant(desk.db, desk.order(sale), lines={0: 1})
    desk.shop.on_step = lambda step: step == "write" and sale.refund_in_admin("10")
    desk.settle(refund)
    (alert,) = team.standing_alerts(desk.db)
    assert "so was $10.00 in the shop's admin" in alert.text
    assert desk.reconcile() == [alert.text] and len(team.standing_alerts(desk.db)) == 1


@only("woocommerce")
@pytest.mark.parametrize(("later", "differences"), [("9.72", 1), ("30", 0)])
def test_reconciliation_suspects_a_later_refund_in_the_admin_only_of_the_same_sum(desk, later, differences):
    sale = desk.shop.sell(items=BASKET)
    desk.settle(grant(desk.db, desk.order(sale), lines={0: 1}))
    sale.refund_in_admin(later)
    assert len(desk.reconcile()) == differences


@only("woocommerce")
def test_a_refund_made_in_the_admin_just_before_our_write_stops_it(desk):
    sale = desk.shop.sell(items=BASKET)
    refund, reads = grant(desk.db, desk.order(sale), lines={0: 1}), iter([False, True])
    desk.shop.on_step = lambda step: next(reads, False) and sale.refund_in_admin("9.72")
    assert desk.settle(refund).rule == "refunded_meanwhile" and not desk.shop.writes


@only("shopify")
def test_doctor_reads_a_real_order_and_so_finds_a_plan_that_hides_customers(desk):
    desk.shop.sell()
    desk.shop.hides_customers = True
    assert [each.subject for each in shops.checks(desk.service) if not each.ok] == ["Shopify: customers' data"]


def test_doctor_finds_a_shop_whose_currency_has_no_limits(db, make_service):
    builders.add_order(db, currency="GBP")
    service = make_service()
    assert ["GBP" in each.detail for each in shops.checks(service) if not each.ok] == [True]
    db.transact(lambda tx: policy.change(tx, "lead", limits={"GBP": {}}))
    assert all(each.ok for each in shops.checks(service))


@pytest.mark.parametrize(("currency", "rule"), [("GBP", "within_policy"), ("JPY", "no_limit")])
def test_a_new_shop_gets_the_default_limits_in_a_currency_that_they_suit(db, throughline, tmp_path, currency, rule):
    order = builders.order(currency=currency)
    (tmp_path / "orders.jsonl").write_text(order.model_dump_json())
    throughline("import", "orders", tmp_path / "orders.jsonl")
    assert ask(db, order).rule == rule


def test_a_shop_that_has_been_running_is_given_no_new_limits(db):
    ask(db, builders.add_order(db, currency="GBP"))
    assert db.transact(first_limits.adopt) is None
