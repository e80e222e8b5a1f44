import pytest

from core.text.spelling import Speller


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("refnud", "refund"), ("kettel", "kettle"), ("delivry", "delivery"), ("subscripshon", "subscription")],
)
def test_a_slip_is_read_as_the_known_word(typed, meant):
    assert Speller(["refund", "kettle", "delivery", "subscription"]).correct(typed) == meant


@pytest.mark.parametrize("typed", ["lump", "cancer", "damp", "lam", "lamp2"])
def test_another_short_word_is_left_alone(typed):
    assert Speller(["lamp", "cancel"]).correct(typed) == typed
