import pytest

from core.nlu import entities


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("where is #1001?", ["1001"]),
        ("order no. 77", ["77"]),
        ("order#1001", ["1001"]),
        ("1001", ["1001"]),
        ("it's so-1042", ["SO-1042"]),
        ("orders 1001 and 1002", ["1001", "1002"]),
        ("1001,1002", ["1001", "1002"]),
        ("not 1001, 1002", ["1002"]),
        ("1002, not 1001", ["1002"]),
        ("order 1001, sorry I meant 1002", ["1002"]),
        ("I paid $1200 on 12/03/2024 for 1001", ["1001"]),
        ("ordered on March 3, 2024, it cost 1500 dollars", []),
        ("I want to order 20 mugs", []),
        ("call me on 555-123-4567 or +44 20 7946 0123", []),
        ("the tracking number is 12345678", []),
        ("send 1002 to 1400 Elm Street, Boston MA 02110", ["1002"]),
        ("order 1042 went to some other place", ["1042"]),
        ("write to ana1990@example.org", []),
        ("the 1000ml bottle", []),
    ],
)
def test_order_numbers_are_told_from_other_numbers(text, numbers):
    assert list(entities.order_numbers(text)) == numbers


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("send order 1002 to 12 High Street, Leeds LS1 4AB please", "12 High Street, Leeds LS1 4AB"),
        ("Use 5 Elm St. Apt 4, Portland, OR 97205. Thanks!", "5 Elm St. Apt 4, Portland, OR 97205"),
        ("from 1 Old Road, Leeds to 22 New Street, York YO1 7HH", "22 New Street, York YO1 7HH"),
        ("22 New Street, York, not 1 Old Road", "22 New Street, York"),
        ("Flat 2, 9 Mill Lane\nBath\nBA1 5TT\n\nIs that possible?", "Flat 2, 9 Mill Lane, Bath, BA1 5TT"),
        ("my new address is Rose Cottage, Ambleside LA22 9AA", "Rose Cottage, Ambleside LA22 9AA"),
        ("an Hauptstraße 5, 10115 Berlin bitte", "Hauptstraße 5, 10115 Berlin"),
        ("8 rue Victor Hugo, 69002 Lyon", "8 rue Victor Hugo, 69002 Lyon"),
        ("Calle Mayor 3, 28013 Madrid", "Calle Mayor 3, 28013 Madrid"),
        ("the address is wrong on order 1001, can you fix it", None),
        ("1042 is on the way", None),
    ],
)
def test_an_address_is_copied_exactly(text, address):
    assert entities.address(text) == address


def test_a_code_is_six_digits_and_may_also_be_an_order():
    text = "the code is 048213"
    assert (entities.code(text), entities.order_numbers(text)) == ("048213", ("048213",))
    assert entities.code("048 213") == "048213"
    assert entities.code("1234567") is None


def test_an_email_address_is_read_without_its_full_stop():
    assert entities.email("It's Ana.Lopez+shop@Example.co.uk.") == "ana.lopez+shop@example.co.uk"
