from datetime import UTC, datetime

import pytest

from core.nlu import mentions
from core.shops.orders import Item, Order


def order(number, **stock):
    items = [Item(name=name.replace("_", " "), quantity=count, price=10) for name, count in stock.items()]
    placed = datetime(2026, 1, 1, tzinfo=UTC)
    return Order(
        number=number, email="a@example.org", status="paid", currency="USD", total=10, items=items, placed_at=placed
    )


ORDERS = [
    order("1", Wine_glass=4, Desk_lamp=1, Ceramic_vase=1, Teapot=1, Bread_knife=2),
    order("2", Oak_desk=1, Blue_mug=2, Red_mug=1, Coffee_beans=1),
]


def named(text):
    stock = {each.number: each.items for each in ORDERS}
    return {stock[m.order_number][m.item].name: m.quantity for m in mentions.items(text, ORDERS)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the lamp is broken", {"Desk lamp": None}),
        ("the desk lamp", {"Desk lamp": None}),
        ("the desk wobbles", {"Oak desk": None}),
        ("the coffee was stale", {"Coffee beans": None}),
        ("my teapto and the lmap", {"Teapot": None, "Desk lamp": None}),
        ("the tea pot", {"Teapot": None}),
        ("both knives are bent", {"Bread knife": 2}),
        ("two of the glasses", {"Wine glass": 2}),
        ("one of the four wine glasses is chipped", {"Wine glass": 1}),
        ("I ordered four glasses and two were cracked", {"Wine glass": 2}),
        ("I got the 4 glasses today, one is broken", {"Wine glass": 1}),
        ("the glasses came but only one was broken", {"Wine glass": 1}),
        ("2 glasses and the vase broke", {"Wine glass": 2, "Ceramic vase": None}),
        ("after 2 days the glasses cracked", {"Wine glass": None}),
        ("not the vase, the teapot", {"Teapot": None}),
        ("the teapot not the vase", {"Teapot": None}),
        ("the vase, sorry, I meant the teapot", {"Teapot": None}),
        ("the vase is fine but the teapot is cracked", {"Teapot": None}),
        ("the teapot broke and the vase is fine", {"Teapot": None}),
        ("the vase and the lamp are fine, the teapot is not", {"Teapot": None}),
        ("I bought a vase and a teapot. The teapot leaks.", {"Teapot": None}),
        ("The vase and teapot came today. The teapot is cracked.", {"Teapot": None}),
        ("I'll keep the vase and return the lamp", {"Desk lamp": None}),
        ("the blue mug", {"Blue mug": None}),
        ("the red one", {"Red mug": None}),
        ("the mug", {"Blue mug": None, "Red mug": None}),
        ("there is a lump in the class", {}),
        ("where is my order", {}),
    ],
)
def test_items_are_found_by_what_customers_call_them(text, expected):
    assert named(text) == expected


def test_the_whole_order_is_told_from_part_of_it():
    assert all(map(mentions.everything, ["all of it", "Refund the whole order", "both", "everything was smashed"]))
    assert not any(map(mentions.everything, ["everything except the mug", "not all of it", "that's all", "the mug"]))


@pytest.mark.parametrize(
    ("text", "count"),
    [("two", 2), ("just 1", 1), ("2 of the 4", 2), ("not two, three", 3), ("the blue one", None), ("1001", None)],
)
def test_a_bare_count_is_read(text, count):
    assert mentions.quantity(text) == count


@pytest.mark.parametrize(
    ("text", "place"),
    [("the first one", 0), ("2nd", 1), ("the last", -1), ("not the first, the second", 1), ("last week", None)],
)
def test_a_place_in_a_list_is_read(text, place):
    assert mentions.position(text) == place


def test_the_latest_order_is_told_from_the_latest_news():
    assert mentions.latest("my most recent order")
    assert not mentions.latest("what's the latest on my parcel")
