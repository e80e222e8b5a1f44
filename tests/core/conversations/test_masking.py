import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.conversations.masking import mask_cards


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("card 4111111111111111.", "card ************1111."),
        ("4111 1111 1111 1111", "**** **** **** 1111"),
        ("5555-5555-5555-4444", "****-****-****-4444"),
        ("4111.1111.1111.1111", "****.****.****.1111"),
        ("4111\xa01111\xa01111\xa01111", "****\xa0****\xa0****\xa01111"),
        ("4111 - 1111 - 1111 - 1111", "**** - **** - **** - 1111"),
        ("3782 822463 10005", "**** ****** *0005"),
        ("2223003122003222", "************3222"),
        ("4111 1111\n1111 1111", "**** ****\n**** 1111"),
        ("> 4111 1111 1111\n> 1111", "> **** **** ****\n> 1111"),
        ("4111 1111 1111 1111 12/29 123", "**** **** **** 1111 12/29 123"),
        ("4111111111111111 123", "************1111 123"),
        ("order 5001 4111 1111 1111 1111", "order 5001 **** **** **** 1111"),
        ("visa-4111111111111111", "visa-************1111"),
        ("卡号4111111111111111。", "卡号************1111。"),
        ("4111111111111111 5555555555554444", "************1111 ************4444"),
    ],
)
def test_a_card_number_is_masked_however_it_is_typed(typed, stored):
    assert mask_cards(typed) == stored


@pytest.mark.parametrize(
    "text",
    [
        "4111 1111 1111 1112",
        "parcel 9400111899223197428490",
        "parcel 1Z4111111111111111",
        "+49 30 1234 5678 90",
        "order 402-1234567-1234563",
        "2027-01-02 13:30:11",
    ],
)
def test_other_numbers_are_left_alone(text):
    assert mask_cards(text) == text


@given(st.text("0123456789 -.\nab", max_size=80))
def test_masking_only_ever_turns_digits_into_stars(text):
    assert all(a == b or (a.isdigit() and b == "*") for a, b in zip(text, mask_cards(text), strict=True))
