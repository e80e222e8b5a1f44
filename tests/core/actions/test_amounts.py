from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import money
from core.shops import amounts
from core.shops.actions import Line
from core.shops.orders import Item
from tests.support.builders import order


def worth(of, **units):
    return amounts.worth(of, [Line(item="abc".index(name), quantity=n) for name, n in units.items()])


@pytest.mark.parametrize(
    ("total", "units", "expected"),
    [
        ("60", {"a": 1}, "30.00"),
        ("20", {"a": 1}, "10.00"),  # a third of the price, which decimals would make 9.99
        ("65", {"b": 2}, "20.00"),  # shipping stays
        ("65", {"a": 1, "b": 3}, "65.00"),  # unless everything goes back
        ("60", {"b": 9}, "30.00"),
        ("60", {"b": -1}, "0.00"),
    ],
)
def test_lines_are_worth_their_share_of_what_was_paid(total, units, expected):
    bought = order(items=[("Jug", 1, "30"), ("Cup", 3, "10")], total=Decimal(total))
    assert str(worth(bought, **units)) == expected


def test_an_item_that_was_removed_from_the_order_is_worth_nothing():
    bought = order(items=[("Jug", 0, "30"), ("Cup", 3, "10")])
    assert (worth(bought, a=1), worth(bought, b=3)) == (0, 30)


def test_a_total_with_more_decimals_than_its_currency_can_still_be_refunded():
    bought = order(items=[("Jug", 1, "100.50")], currency="JPY")
    assert worth(bought, a=1) == amounts.left(bought, []) == 100


prices = st.decimals("0", "500", places=2)
lines = st.builds(Item, name=st.just("x"), quantity=st.integers(1, 7), price=prices, paid=st.none() | prices)


@given(st.lists(lines, min_size=1, max_size=4), prices, st.sampled_from(["USD", "JPY", "KWD"]))
def test_refunding_unit_by_unit_never_pays_more_than_the_order(items, total, currency):
    bought = order(total=total, currency=currency).but(items=tuple(items))
    each = [amounts.worth(bought, [Line(item=n, quantity=1)]) for n in range(len(items))]
    assert sum(amount * item.quantity for amount, item in zip(each, items, strict=True)) <= total
    assert all(amount == money.rounded(amount, currency) >= 0 for amount in each)
