from decimal import Decimal

import pytest

from core import identities, team
from core.actions import autonomy, ledger, live
from core.customers import privacy
from core.importers.orders import load
from core.importers.orders.sheet import Hints
from core.shops import orders
from core.shops.actions import Line, Proposal
from tests.support import builders

ANA, BEN = "ana@example.org", "ben@example.org"
RUG = (("Rug", 1, "40.00"),)


def refund_of(order):
    lines = (Line(item=0, quantity=1),)
    return Proposal(
        kind="refund", order_number=order.number, amount=Decimal(40), currency="USD", lines=lines, cause="damaged"
    )


def customer(db, email):
    return db.transact(lambda tx: identities.find_or_add(tx, identities.email_handle(email)))


def refunded(db, number):
    order = builders.add_order(db, number, ANA, RUG, address="3 Quay Street")
    action = ledger.entry(refund_of(order), autonomy.Verdict("act", "within_policy"), customer(db, ANA).id, None)
    db.transact(lambda tx: tx.insert("actions", action.but(state="done", settled_at=action.created_at)))
    return order


def in_shop(number, email, system="shopify"):
    return builders.order(number, email, (("Lamp", 1, "15.00"),), system=system, reference=f"{system}/{number}")


@pytest.fixture
def import_orders(db, tmp_path):
    def run(*listed):
        (tmp_path / "orders.jsonl").write_text("\n".join(order.model_dump_json() for order in listed))
        load.load(db, tmp_path / "orders.jsonl", Hints(), lambda *_: None)

    return run


def erase(db, email):
    who = customer(db, email)
    db.transact(lambda tx: privacy.erase(tx, who.id, "lead"))


def test_a_connected_shop_that_reuses_an_imported_number_inherits_nothing(db):
    earlier, fresh = refunded(db, "1001"), in_shop("1001", BEN)
    live.store(db, [fresh])
    assert (orders.get(db, "1001"), ledger.on_order(db, "1001")) == (fresh, [])
    assert orders.of_address(db, ANA) == [earlier.but(number="1001-old")]
    assert len(ledger.on_order(db, "1001-old")) == 1


def test_an_order_keeps_its_refunds_when_its_shop_writes_the_number_with_zeros(db):
    order = refunded(db, "977")
    live.store(db, [order.but(number="0977", system="shopify", reference="r")])
    assert ([each.number for each in orders.of_address(db, ANA)], len(ledger.on_order(db, "0977"))) == (["0977"], 1)


def test_of_two_connected_shops_the_first_keeps_a_number_and_the_team_is_told(db):
    live.store(db, [first := in_shop("12", ANA)])
    live.store(db, [in_shop("12", BEN, "woocommerce")])
    assert orders.get(db, "12") == first
    assert "Two connected shops have an order 12" in team.standing_alerts(db)[0].text


def test_only_an_orders_own_shop_can_move_it_to_another_address(db):
    live.store(db, [order := in_shop("12", ANA)])
    live.store(db, [order.but(email=BEN)])
    assert (orders.get(db, "12").email, orders.of_address(db, ANA)) == (BEN, [])


@pytest.mark.parametrize("number", ["0977", "977"])
def test_erasure_and_a_new_import_do_not_reset_a_customers_limit(db, import_orders, number):
    first, second = refunded(db, "0977"), builders.order("2000", ANA, RUG)
    erase(db, ANA)
    import_orders(first.but(number=number), second)
    standing = ledger.standing(db, customer(db, ANA), second)
    assert autonomy.verdict(refund_of(second), standing).rule == "customer_limit"


def test_an_erased_orders_refund_is_not_shown_to_the_next_holder_of_its_number(db, import_orders):
    refunded(db, "1001")
    erase(db, ANA)
    import_orders(builders.order("1001", BEN))
    assert (orders.get(db, "1001").email, ledger.on_order(db, "1001")) == (BEN, [])
