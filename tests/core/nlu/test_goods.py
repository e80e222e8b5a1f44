import pytest

from core.knowledge.products import Variant
from core.nlu import goods
from core.nlu.commands import StartFlow
from tests.support import builders


def order(number, **stock):
    return builders.order(number, items=[(name.replace("_", " "), count, "10") for name, count in stock.items()])


ORDERS = [
    order("1", Wine_glass=4, Desk_lamp=1, Ceramic_vase=1, Teapot=1, Bread_knife=2, Cracked_pepper_crackers=1),
    order("2", Oak_desk=1, Blue_mug=2, Red_mug=1, Coffee_beans=1, Rage_Against_Mondays_poster=1),
]
NAMES = {(each.number, n): item.name for each in ORDERS for n, item in enumerate(each.items)}


@pytest.mark.parametrize(
    ("phrase", "names"),
    [
        ("lamp", ["Desk lamp"]),
        ("desk", ["Oak desk"]),
        ("coffee", ["Coffee beans"]),
        ("teapto", ["Teapot"]),
        ("tea pot", ["Teapot"]),
        ("knives", ["Bread knife"]),
        ("red one", ["Red mug"]),
        ("mug", ["Blue mug", "Red mug"]),
        ("coffee table", []),
        ("lump", []),
    ],
)
def test_items_are_found_by_what_customers_call_them(phrase, names):
    assert [NAMES[line] for line in goods.match(phrase, ORDERS)] == names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("both knives are bent", {"Bread knife": "all"}),
        ("one of the four wine glasses is chipped", {"Wine glass": 1}),
        ("I ordered four glasses and two were cracked", {"Wine glass": 2}),
        ("I got the 4 glasses today, one is broken", {"Wine glass": 1}),
        ("2 glasses and the vase arrived broken", {"Wine glass": 2, "Ceramic vase": None}),
        ("After 2 days in transit the glasses came cracked", {"Wine glass": "plural"}),
        ("the vase is fine but the teapot is cracked", {"Teapot": None}),
        ("the teapot came broken and the vase is fine", {"Teapot": None}),
        ("I bought a vase and a teapot. The teapot leaks.", {"Teapot": None}),
        ("I'll keep the vase and return the lamp", {"Desk lamp": None}),
        ("The box held only three of the glasses", {"Wine glass": 1}),
    ],
)
def test_a_request_is_about_the_goods_and_counts_that_it_affects(read, text, expected):
    (start,) = read(text, orders=ORDERS).commands
    assert {NAMES[line]: each.count for each in start.slots.goods for line in each.lines} == expected


def test_a_products_name_says_nothing_of_the_request(read):
    (start,) = read("I'd like to send back the cracked pepper crackers", orders=ORDERS).commands
    assert (start.flow, start.slots.reason) == ("return", None)
    reading = read("Has my Rage Against Mondays poster shipped?", orders=ORDERS)
    assert ([type(each) for each in reading.commands], reading.angry) == ([StartFlow], False)


@pytest.mark.parametrize(
    ("phrase", "labels"),
    [
        ("could I have a large instead", ["L / Navy"]),
        ("the M is tight, I need the L", ["L / Navy"]),
        ("same size in forest green", ["M / Forest Green"]),
        ("a small in green please", ["S / Forest Green"]),
        ("it is too small", []),
        ("too large for me", []),
    ],
)
def test_what_is_not_said_of_a_variant_stays_as_bought(phrase, labels):
    offered = [Variant(options=(size, colour)) for size in "SML" for colour in ("Navy", "Forest Green")]
    assert [each.label for each in goods.variants(phrase, Variant(options=("M", "Navy")), offered)] == labels


def test_a_half_size_is_not_its_whole_one():
    sizes = [Variant(options=(size,)) for size in ("8", "8.5", "9", "9.5")]
    assert goods.variants("the 8.5 is tight", sizes[1], sizes) == []
    assert goods.variants("9.5 please", sizes[1], sizes) == [sizes[3]]


def test_a_number_of_other_things_corrects_no_count(read):
    commands = read("I've attached 3 snaps of it", orders=ORDERS, flow="refund", awaiting="consent").commands
    assert not [each for each in commands if getattr(each, "slots", None) and each.slots.goods]
