import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text import sentences


@pytest.mark.parametrize(
    "parts",
    [
        ["It leaks.", "can i send it back?", "thanks"],
        ["Dr. Okoye ordered 2.5 kg, e.g. the big bag.", "See shop.example/a.b?c=1 or write to a.b@shop.example."],
        ["Send it to 4 St. Mary Rd. Apt. 2, P.O. Box 7.", "Is order no. 1042 there?"],
        ["We close at 5 p.m.", "We open at 9 a.m. on Mondays."],
        ["The shelf is 18 in. long.", "I said no.", "Why?!", "Nobody answered..."],
        ['The page says "Sold out!" in red.', "1. Open the box."],
        ["Es kam am 3. März an.", "Danke."],
        ["I ordered 2.", "One came."],
    ],
)
def test_sentences_are_found_again_after_joining(parts):
    assert sentences.split(" ".join(parts)) == parts


def test_a_line_break_ends_a_sentence_unless_it_wraps_a_long_line():
    wrapped = "I ordered a watering can from you three weeks ago and so far it\nhas not come"
    assert sentences.split(f"Hello\r\n{wrapped}\nAna") == ["Hello", wrapped.replace("\n", " "), "Ana"]


def test_a_forgotten_space_still_ends_a_sentence():
    assert sentences.split("It broke.Please help") == ["It broke.", "Please help"]


@given(st.text(" \n.?!aB1)"))
def test_spans_hold_every_character_but_space_once(text):
    assert "".join("".join(text[start:end].split()) for start, end in sentences.spans(text)) == "".join(text.split())
