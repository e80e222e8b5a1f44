"""What the engine makes of each kind of command that a model gives."""

from dataclasses import replace

import pytest

from core.knowledge import products
from core.knowledge.products import Product, Variant
from core.records import now
from core.shops.orders import Tracking
from tests.support import builders
from tests.support.models import SOUND, answering, reading, start

CY = "cy@example.org"
SHIRT, SOCKS = {"lines": ["L1"], "count": 1}, {"lines": ["L2"], "count": "all"}


@pytest.fixture
def talk(shop, server, db):
    """`talk(text, command, ...)` is a turn of Cy's, who bought a shirt and two pairs of socks."""
    service = shop()
    sizes = [Variant(sku=size, options=(size, "Red"), price=30, in_stock=True) for size in ("M", "L", "XL")]
    shirt = Product(handle="shirt", title="Flannel shirt", option_names=("Size", "Colour"), variants=sizes)
    products.save(db, [shirt], now(), "test")

    def talk(text, *commands):
        server.will(reading(*commands))
        return service.say(text, CY)

    return talk


def bought(db, **more):
    items = [("Flannel shirt - M / Red", 1, "30.00"), ("Wool socks", 2, "8.00")]
    builders.add_order(db, "7001", CY, items, **more)


@pytest.mark.parametrize(
    ("order", "command", "expected"),
    [
        ({}, start("exchange", items=[SHIRT], variant="L / Red"), "for L / Red."),
        ({}, start("exchange", items=[SHIRT], variant="XL"), "for XL / Red."),
        ({}, start("return", items=[SHIRT, SOCKS]), "Flannel shirt - M / Red and 2 × Wool socks"),
        ({}, start("return", items=[{"lines": ["L1", "L2"]}]), "1. Flannel shirt"),
        ({}, start("faulty_goods", items=[SOCKS], reason="wrong_item"), "refund $16.00"),
        ({"status": "paid"}, start("cancel_order"), "cancel order 7001"),
        ({"status": "paid"}, start("cancel_items", items=[SOCKS]), "cancel 2 × Wool socks"),
        ({"shipping": 4, "total": 50}, start("part_refund", postage=True), "$4.00 for the postage"),
        ({}, start("order_status", order="#7001"), "Order 7001"),
        ({}, start("order_status", order="6002"), "can't find order 6002"),
    ],
)
def test_a_request_reaches_its_flow_with_its_slots(talk, db, order, command, expected):
    bought(db, **order)
    assert expected in talk("A word about 6002, if I may", command).text


def test_goods_that_were_never_bought_get_no_offer(talk, db):
    bought(db, status="paid")
    result = talk("Take the hat off my order", start("cancel_items", items=[{"lines": []}], words="the hat"))
    assert result.turn.outcome == "asked" and not result.turn.trace.offered


def test_an_offer_can_be_corrected_added_to_and_declined(talk, db):
    bought(db)
    assert "$16.00" in talk("Holes in the socks", start("refund", items=[SOCKS], reason="damaged")).text
    assert "$8.00" in talk("just the one pair", {"do": "set", "items": [{"lines": ["L2"], "count": 1}]}).text
    assert "$38.00" in talk("and that shirt", {"do": "set", "items": [SHIRT], "also": True}).text
    assert "leave everything" in talk("I shall mend them myself", {"do": "no"}).text


def test_a_models_yes_can_answer_a_flows_question_and_leads_only_to_an_offer(talk, db):
    bought(db, status="shipped", age=30, tracking=Tracking(carrier="DHL", number="JD01"))
    assert "still missing?" in talk("Any news?", start("order_status")).text
    turn = talk("It most certainly is", {"do": "yes"}).turn
    assert turn.trace.offered and turn.action is None


def test_an_answer_can_rest_on_the_catalogue_or_on_an_order(shop, talk, server, db):
    bought(db, status="shipped", tracking=Tracking(carrier="DHL", number="JD01"))
    server.will(answering("Yes, it's in stock at $30.", "$30.00, in stock"), SOUND)
    server.will(answering("It's with DHL.", "DHL JD01"), SOUND)
    stock, carrier = (shop().say(text, CY) for text in ("Got the flannel shirt in XL?", "Who carries my parcel?"))
    assert (stock.turn.sources, carrier.turn.sources, carrier.text) == (("product:shirt",), (), "It's with DHL.")


def test_a_visitors_request_is_read_again_with_their_orders_once_they_have_proven_an_address(shop, server, db):
    service = shop()
    service.agent.facilities = replace(service.agent.facilities, can_mail=True)
    broken = start("refund", items=[{"lines": ["L1"]}], reason="damaged")
    server.will(reading(start("refund", reason="damaged")), reading(), reading(broken))
    for text in ("My pinny came with a rip", "ana@example.org"):
        service.say(text, handle="visitor:1", channel="chat")
    assert "5001" not in str([request.texts[1] for request in server.requests])
    assert "$24.00" in service.say(db.value("SELECT code FROM codes"), handle="visitor:1", channel="chat").text
    assert "My pinny came with a rip" in server.requests[-1].material["message"]
