"""What every connector must do. Money is counted in the stand-in shop's own books."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal

import pytest

from bot.parts import shops
from core import policy, team
from core.actions import approvals, ledger
from core.conversations import cases
from core.shops import link, orders
from core.shops.orders import ShopDown
from tests.support.builders import COLLEAGUE
from tests.support.ledger import approve, ask, grant, told
from tests.support.processes import wait_until
from tests.support.shops.desk import only

BASKET = (("Cup & saucer", 4, "10.00", "4.00", "2.88"), ("Teapot", 1, "30.00", "3.00", "2.16"))
NEW_ADDRESS = "12 Oak Street, Apt 3, Portland, OR 97205"
with_orders = only("shopify", "woocommerce", "http")


@pytest.fixture
def sale(desk):
    return desk.shop.sell(items=BASKET, shipping=Decimal("5.00"))


@pytest.fixture
def refund(desk, sale):
    """An approved refund of one cup: 9.72 after its discount and with its tax."""
    return grant(desk.db, desk.order(sale), lines={0: 1})


@with_orders
def test_an_order_is_read_with_its_tracking_and_what_each_line_cost(desk, sale):
    order = desk.order(sale)
    assert (order.status, order.total, order.system) == ("delivered", Decimal("73.04"), desk.shop.name)
    assert [(item.name, str(item.paid)) for item in order.items] == [("Cup & saucer", "38.88"), ("Teapot", "29.16")]
    assert (order.tracking.carrier, order.tracking.number) == ("UPS", f"1Z{sale.id}")
    assert not desk.service.live_orders(desk.db, sale.email, []) and not desk.shop.writes


@with_orders
def test_only_the_orders_of_exactly_that_address_are_found(desk):
    desk.shop.sell("1", "Ana@Example.org")
    desk.shop.sell("2", "ana@example.org", unpaid=True)
    other = desk.shop.sell("3", "diana@example.org")
    desk.service.live_orders(desk.db, "ana@example.org", ["3", str(other.id)])
    assert sorted(orders.numbered(desk.db, ["1", "2", "3"])) == ["1", "2"]


def test_a_new_shop_sends_everything_for_approval_until_a_lead_turns_autonomy_on(desk, sale):
    first = ask(desk.db, desk.order(sale), lines={0: 1})
    assert (desk.settle(first).state, first.rule, sale.payouts) == ("proposed", "new_shop", [])
    desk.trust()
    assert ask(desk.db, desk.order(sale), lines={1: 1}).state == "approved"


def test_a_refund_pays_once_however_many_workers_take_it(desk, sale, refund):
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(lambda _: desk.settle(refund, grace=timedelta(minutes=1)), range(4)))
    assert (desk.settle(refund).state, sale.payouts) == ("done", [Decimal("9.72")])
    assert desk.order(sale).refunded == Decimal("9.72") and len(told(desk.db, refund)) == 1
    assert desk.reconcile() == []


def test_a_whole_order_is_refunded_with_its_shipping(desk, sale):
    assert desk.settle(grant(desk.db, desk.order(sale))).state == "done" and sale.left == 0


def test_yen_are_not_multiplied_by_a_hundred(desk):
    sale = desk.shop.sell(items=[("Bowl", 3, "1000", "1")], currency="JPY")
    desk.settle(grant(desk.db, desk.order(sale), lines={0: 1}))
    assert sale.payouts == [999]


@pytest.mark.parametrize("fault", [429, "paid, no answer", "paid, 502"])
def test_a_refund_whose_answer_goes_wrong_is_settled_without_paying_twice(desk, sale, refund, fault):
    desk.shop.faults.append(fault)
    assert desk.settle(refund, rounds=1).under_way and not told(desk.db, refund)
    assert (desk.settle(refund).state, sale.payouts) == ("done", [Decimal("9.72")])
    assert len(desk.shop.writes) == (2 if fault == 429 else 1)


@pytest.mark.parametrize("fault", [503, "lost"])
def test_a_refund_that_left_no_trace_is_sent_again_only_under_an_idempotency_key(desk, sale, refund, fault):
    desk.shop.faults.append(fault)
    refund = desk.settle(refund)
    if desk.shop.name == "woocommerce":
        assert (refund.state, refund.is_task, len(desk.shop.writes)) == ("unknown", True, 1)
        assert "Look in the shop" in refund.note
    else:
        assert (refund.state, sale.payouts) == ("done", [Decimal("9.72")])


def test_a_refund_is_not_sent_again_once_the_shop_may_have_forgotten_its_key(desk, sale, refund):
    desk.shop.faults.append("lost")
    desk.settle(refund, rounds=1)
    desk.age(refund, hours=24)
    assert desk.settle(refund).is_task and len(desk.shop.writes) == 1


def test_a_lost_refund_is_not_sent_again_after_someone_made_it_in_the_admin(desk, sale, refund):
    desk.shop.faults.append("lost")
    desk.settle(refund, rounds=1)
    sale.refund_in_admin("9.72")
    assert desk.settle(refund).is_task and sale.payouts == [Decimal("9.72")]


def test_reconciliation_settles_a_refund_that_turned_up_after_it_went_to_a_person(desk, sale, refund):
    desk.shop.faults.append("lost")
    desk.settle(refund, rounds=1)
    desk.age(refund, hours=24)
    desk.settle(refund)
    desk.shop.answer(desk.shop.writes[0])
    desk.reconcile()
    assert ledger.get(desk.db, refund.id).state == "done" and not ledger.awaiting_people(desk.db)


def test_a_refund_made_in_the_admin_since_the_request_sends_it_back_for_approval(desk, sale, refund):
    sale.refund_in_admin("9.72")
    again = desk.settle(refund)
    assert (again.state, again.rule, len(sale.payouts)) == ("proposed", "refunded_meanwhile", 1)
    assert desk.settle(approve(desk.db, again)).state == "done"
    assert orders.get(desk.db, sale.number).refunded == sum(sale.payouts) == Decimal("19.44")


def test_an_order_refunded_in_full_in_the_admin_is_not_paid_again(desk, sale, refund):
    sale.refund_in_admin(sale.total)
    assert desk.settle(refund).state == "failed" and not desk.shop.writes


def test_a_click_reads_the_order_again_and_works_while_the_shop_is_down(desk, sale):
    action, refresh = ask(desk.db, desk.order(sale)), shops.order_refresher(desk.service)
    sale.refund_in_admin("5")
    desk.shop.down = True
    refresh(action.id)
    desk.shop.down = False
    refresh(action.id)
    assert wait_until(lambda: orders.get(desk.db, sale.number).refunded) == 5


def test_refunds_in_the_admin_count_towards_the_customer_and_the_day(desk, sale):
    desk.trust()
    desk.db.transact(lambda tx: policy.change(tx, "lead", limits={"USD": {"day": 55}}))
    own, strangers = desk.shop.sell("5002"), desk.shop.sell("5003", "bo@example.org", [("Jug", 1, "20")])
    for each in (own, strangers, sale):
        desk.order(each)
    sale.refund_in_admin("40")
    assert ask(desk.db, desk.order(own)).rule == "customer_limit"
    assert ask(desk.db, desk.order(strangers)).rule == "daily_limit"


@only("shopify", "stripe", "http")
def test_the_customer_hears_of_a_refund_only_once_the_gateway_has_paid(desk, sale, refund):
    desk.shop.new_refunds = "pending"
    assert desk.settle(refund).under_way and not told(desk.db, refund)
    sale.refunds[0].status = "paid"
    assert (desk.settle(refund).state, len(desk.shop.writes)) == ("done", 1)


def test_a_declined_refund_is_put_in_front_of_a_person(desk, sale, refund):
    desk.shop.new_refunds = "failed"
    refund = desk.settle(refund)
    assert refund.is_task or cases.get(desk.db, refund.case_id).reason == "action_failed"
    assert not sale.payouts and not any("have refunded" in word for word in told(desk.db, refund))


@only("shopify", "stripe", "http")
def test_a_refund_that_fails_later_is_taken_back_and_the_customer_is_told(desk, sale, refund):
    desk.settle(refund)
    sale.refunds[0].status = "failed"
    assert "has failed since" in desk.reconcile()[0]
    assert (ledger.get(desk.db, refund.id).state, orders.get(desk.db, sale.number).refunded) == ("failed", 0)
    assert "has not reached you" in told(desk.db, refund)[-1]


def test_reconciliation_reports_a_different_amount_once(desk, sale, refund):
    desk.settle(refund)
    sale.refunds[0].amount = Decimal("19.72")
    assert desk.reconcile() == desk.reconcile()
    (alert,) = team.standing_alerts(desk.db)
    assert "$9.72 for order 5001 was paid as $19.72" in alert.text


@only("shopify", "woocommerce", "stripe")
def test_reconciliation_reports_a_refund_that_the_shop_does_not_have(desk, sale, refund):
    desk.settle(refund)
    sale.refunds.clear()
    assert "does not confirm it" in desk.reconcile()[0]


@with_orders
def test_a_payment_in_cash_is_refunded_by_a_person(desk):
    sale = desk.shop.sell(gateway="cash")
    refund = desk.settle(grant(desk.db, desk.order(sale)))
    assert (refund.state, refund.is_task, sale.payouts) == ("approved", True, [])


@pytest.mark.parametrize("kind", ["return", "cancel_order", "change_address"])
@pytest.mark.parametrize("fault", [None, "paid, no answer"])
def test_every_other_action_is_done_once_or_becomes_a_task(desk, kind, fault):
    sale = desk.shop.sell(status="delivered" if kind == "return" else "paid")
    desk.shop.faults.append(fault)
    action = grant(desk.db, desk.order(sale), kind, address=NEW_ADDRESS)
    desk.settle(action, rounds=1)
    desk.shop.finish_jobs()
    action = desk.settle(action)
    if kind not in desk.shop.kinds:
        assert action.is_task and not desk.shop.writes and not told(desk.db, action)
        assert desk.db.transact(lambda tx: approvals.mark_done(tx, action.id, COLLEAGUE)).state == "done"
        return
    assert action.state == "done" and len(told(desk.db, action)) == 1
    assert len(sale.returns) == (kind == "return")
    assert sale.payouts == ([24] if kind == "cancel_order" else [])
    assert (desk.order(sale).status == "cancelled") == (kind == "cancel_order")
    assert (sale.street == "12 Oak Street") == (kind == "change_address")


@with_orders
@pytest.mark.parametrize("kind", ["cancel_order", "change_address"])
def test_an_order_that_shipped_after_approval_is_left_alone(desk, kind):
    sale = desk.shop.sell(status="paid")
    action = grant(desk.db, desk.order(sale), kind, address=NEW_ADDRESS)
    sale.status = "shipped"
    assert desk.settle(action).state == "failed" and not desk.shop.writes


@with_orders
def test_a_cancellation_pays_only_what_a_refund_has_not(desk):
    sale = desk.shop.sell(items=BASKET, status="paid")
    order = desk.order(sale)
    cancellation = ask(desk.db, order, "cancel_order")
    desk.settle(grant(desk.db, order, lines={1: 1}))
    assert desk.settle(approve(desk.db, cancellation)).state == "done"
    assert sale.payouts == [Decimal("29.16"), Decimal("38.88")]


@only("shopify", "http")
def test_when_the_shop_says_that_a_return_has_arrived_its_refund_follows(desk, sale):
    desk.trust()
    desk.settle(grant(desk.db, desk.order(sale), "return", {0: 2}))
    desk.reconcile()
    assert len(ledger.on_order(desk.db, sale.number)) == 1
    sale.returns[0].arrived = True
    desk.reconcile()
    desk.reconcile()
    _, refund = ledger.on_order(desk.db, sale.number)
    assert (desk.settle(refund).state, sale.payouts) == ("done", [Decimal("19.44")])


def test_the_breaker_spares_a_shop_that_is_down_and_nothing_is_attempted(desk, sale, refund):
    desk.shop.down, before = True, len(desk.shop.calls)
    assert desk.settle(refund, rounds=20).attempted_at is None
    assert len(desk.shop.calls) - before == link.FAILURES_TO_TRIP
    with pytest.raises(ShopDown):
        desk.order(sale)


def test_an_answer_past_the_size_limit_counts_as_none(desk, sale, monkeypatch):
    desk.order(sale)
    monkeypatch.setattr(desk.shop, "answer", lambda call: (200, " " * (link.LARGEST_ANSWER + 1)))
    with pytest.raises(ShopDown, match="larger than 50,000,000 bytes"):
        desk.connector.ping()


def test_after_hours_of_outage_a_person_gets_the_action(desk, refund):
    desk.shop.down = True
    desk.age(refund, hours=7)
    assert desk.settle(refund).is_task


def test_doctor_finds_a_missing_permission_and_the_refund_becomes_a_task(desk, sale, refund):
    assert all(finding.ok for finding in shops.checks(desk.service)) and not desk.shop.writes
    desk.shop.read_only = True
    assert desk.shop.name == "http" or not all(finding.ok for finding in shops.checks(desk.service))
    refund = desk.settle(refund)
    assert (refund.state, refund.is_task) == ("approved", True)


def test_doctor_finds_wrong_credentials_and_does_not_print_them(desk, make_service):
    wrong = {name: value.replace("right", "wrong") for name, value in desk.shop.env.items()}
    (finding,) = shops.checks(make_service(**wrong))
    assert not finding.ok and "refused" in finding.detail and "wrong" not in finding.detail
