from datetime import UTC, datetime
from decimal import Decimal
from uuid import uuid4

import pytest

from core.conversations.messages import Message
from core.memory import commitments
from tests.support.builders import order

MONDAY = datetime(2026, 6, 1, 10, tzinfo=UTC)
ORDERS = [order("5001"), order("5002", items=[("Desk fan", 1, "40.00")])]


def find(text):
    said = Message(
        id=uuid4(), customer_id=uuid4(), handle="-", channel="email", role="staff", text=text, state="sent", at=MONDAY
    )
    return commitments.find(said, ORDERS)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("I'll refund you in full today.", "refund"),
        ("We are going to issue a refund.", "refund"),
        ("You will get your money back this week.", "refund"),
        ("A full refund will be sent to your card.", "refund"),
        ("Your refund is on its way.", "refund"),
        ("I’ve gone ahead and refunded the fan.", "refund"),
        ("Your refund has been approved.", "refund"),
        ("You should see the refund in 3-5 business days.", "refund"),
        ("No need to send it back, we'll refund it anyway.", "refund"),
        ("Since it never arrived, I am issuing a refund.", "refund"),
        ("I can't replace it, but I will refund it.", "refund"),
        ("I'm sorry it didn't work and we will reimburse you.", "refund"),
        ("We'll refund you by Friday, let me know if you have questions.", "refund"),
        ("Consider it refunded.", "refund"),
        ("Refund coming your way tomorrow.", "refund"),
        ("Le reembolsaremos el importe mañana.", "refund"),
        ("Nous allons vous rembourser demain.", "refund"),
        ("Wir werden Ihnen den Betrag morgen erstatten.", "refund"),
        ("We'll send you a new one.", "replacement"),
        ("A replacement will ship tomorrow.", "replacement"),
        ("I will get back to you within 48 hours.", "follow_up"),
        ("I'll let you know when the carrier answers.", "follow_up"),
    ],
)
def test_a_commitment_is_a_promise(text, kind):
    assert [promise.kind for promise in find(text)] == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "We will not be able to refund this.",
        "I'm afraid we won't refund opened items.",
        "If it has not arrived by Friday, I will refund you.",
        "We will refund you once the parcel is back with us.",
        "Would you like a refund or a replacement?",
        "Refunds usually take five days.",
        "I'll ask my manager about a refund.",
        "I will check whether a refund is possible.",
        "We might be able to offer a refund.",
        "You said that you want a refund.",
        "You will find our refund policy on the website.",
        "I'll send you the refund form.",
        "Your order will arrive on Tuesday.",
        "Wir werden das leider nicht erstatten.",
    ],
)
def test_a_denial_a_condition_a_question_or_a_remark_is_not(text):
    assert find(text) == []


@pytest.mark.parametrize(
    ("words", "amount"),
    [("$200", "200"), ("$1,250.50", "1250.50"), ("19,90 €", "19.90"), ("30 dollars", "30"), ("it", None)],
)
def test_the_amount_is_read_as_people_write_it(words, amount):
    assert find(f"I will refund {words}.")[0].amount == (amount and Decimal(amount))


@pytest.mark.parametrize(
    ("words", "day"),
    [("today", 1), ("by tomorrow", 2), ("by Friday", 5), ("within two days", 3), ("in 3-5 business days", 8), ("", 6)],
)
def test_the_due_date_follows_the_words(words, day):
    assert find(f"We will refund you {words}.")[0].due_at.day == day


@pytest.mark.parametrize(("words", "number"), [("order #5001", "5001"), ("the fan", "5002"), ("you", None)])
def test_the_order_is_named_by_number_or_by_item(words, number):
    assert find(f"We will refund {words}.")[0].order_number == number


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("I was wrong, and we can't refund this.", {"refund"}),
        ("There will be no replacement.", {"replacement"}),
        ("I have cancelled the refund, as you asked.", {"refund"}),
        ("I can't send the refund until Monday.", set()),
        ("I can't see your refund on our side.", set()),
        ("We can't repair it, but the refund stands.", set()),
    ],
)
def test_a_denial_takes_a_promise_back_and_a_delay_does_not(text, kinds):
    assert commitments.withdrawn(text) == kinds


@pytest.mark.parametrize(
    ("text", "amount"), [("It cost $80, and I will refund $15.", "15"), ("I will refund half of the $80.", "40")]
)
def test_the_amount_is_the_one_to_be_refunded(text, amount):
    assert [promise.amount for promise in find(text)] == [Decimal(amount)]
