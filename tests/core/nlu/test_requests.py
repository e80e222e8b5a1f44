"""None of these messages is among the examples."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.nlu import procedures
from core.nlu.plan import Planner

RAMBLE = (
    "I hope you are keeping well. My wife and I have been customers for some years and have always been pleased. "
    "Last month we redecorated the spare room, which took rather longer than planned. "
)


def asked(plan):
    return [request.procedure.name for request in plan.requests]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Any idea when my trainers will turn up?", "order_status"),
        ("helo wher is my ordr", "order_status"),
        ("Sir kindly tell when my item will be dispatched", "order_status"),
        ("Where's the colander?", "order_status"),
        ("The app claims it was delivered, yet there is nothing outside", "missing_order"),
        ("The watering can is dented", "refund"),
        ("teh vase arived damged, refnud pls", "refund"),
        ("It has been ten days and the refund is nowhere to be seen", "refund_status"),
        ("These sandals pinch, could I swap them for the next size up?", "return"),
        ("I ordered in haste, please cancel", "cancel_order"),
        ("Oops, that's my previous address on the order", "change_address"),
        ("Can you post things to Iceland?", "question"),
        ("Do you run a subscription service?", "question"),
        ("Please stop my monthly subscription", "subscription"),
        ("You took the payment two times", "billing_dispute"),
        ("Get me an actual human", "human"),
        ("Wipe all my personal details", "privacy"),
        ("Who composed the Four Seasons?", "off_topic"),
        ("hey team", "greeting"),
        ("Lovely, thanks ever so much", "thanks"),
        ("Is this a robot I'm talking to?", "about_bot"),
        ("I've got a bit of a problem", "unclear"),
        ("1042", "unclear"),
    ],
)
def test_a_request_is_recognised_in_new_words(planner, text, name):
    plan = planner.plan(text)
    assert asked(plan) == [name]
    assert plan.requests[0].sure


@pytest.mark.parametrize(
    "text",
    ["If the teapot arrives broken, can I get a refund?", "What would happen if the vase turned up cracked?"],
)
def test_a_hypothetical_is_a_question_with_no_cause(planner, text):
    plan = planner.plan(text)
    assert (asked(plan), plan.cause) == (["question"], None)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I don't want a refund, I just want to know when it ships", "order_status"),
        ("Don't cancel it, just change the address", "change_address"),
        ("I do not want to return it. I want a refund.", "refund"),
        ("please don't cancel my order", "unclear"),
        ("If you don't refund me I will be very sad, I want a refund", "refund"),
    ],
)
def test_what_is_ruled_out_is_not_requested(planner, text, name):
    assert asked(planner.plan(text)) == [name]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The jug came cracked. Also, do you ship to Norway?", ["refund", "question"]),
        ("cancel order 1001 and change the address on 1002", ["cancel_order", "change_address"]),
        ("refund the mug and cancel the lamp", ["refund", "cancel_order"]),
        ("Where is my jacket? The mug arrived broken.", ["order_status", "refund"]),
        ("Do you take PayPal? And how long is delivery to Spain?", ["question", "question"]),
        ("My order never came. Where is it? I want my money back.", ["missing_order"]),
        ("Cancel order 1001 and refund my card", ["cancel_order"]),
        ("The bowl in order 1001 arrived cracked. Could I have a refund?", ["refund"]),
    ],
)
def test_each_matter_is_one_request(planner, text, names):
    assert asked(planner.plan(text)) == names


@pytest.mark.parametrize(
    ("point", "name"),
    [
        ("On opening the box we found a large crack in the lamp. Might you refund it?", "refund"),
        ("Could you tell me when the curtains will be shipped?", "order_status"),
        ("We no longer need the rug, so please cancel the order.", "cancel_order"),
    ],
)
@pytest.mark.parametrize("length", [1, 8])
def test_the_point_of_a_long_polite_mail_is_found(planner, point, name, length):
    mail = f"Dear Sir or Madam,\n\n{RAMBLE * length}{point}\n\nKind regards,\nGeorge Hall\n020 7946 0123"
    plan = planner.plan(mail)
    assert (asked(plan), plan.order_numbers, plan.angry) == ([name], (), False)


def test_the_subject_speaks_when_the_body_does_not(planner):
    plan = planner.plan("It's number 1001.", "Cancel my order")
    assert (asked(plan), plan.order_numbers) == (["cancel_order"], ("1001",))
    assert asked(planner.plan("", "Where is order 1002?")) == ["order_status"]


def test_the_subject_of_a_reply_asks_for_nothing(planner):
    plan = planner.plan("Thanks a million", "Re: Cancel order 1001")
    assert (asked(plan), plan.order_numbers) == (["thanks"], ())


@pytest.mark.parametrize(
    "text",
    ["Where is order 1001?", "Hi! The mug arrived broken. Can I get a refund?", "I don't want a refund, where is it?"],
)
def test_an_ordinary_message_is_embedded_once(planner, counted, cache, text):
    Planner(counted, procedures.load(), cache).plan(text)
    assert len(counted.texts) == 1


def test_a_huge_message_is_embedded_only_a_few_times(planner, counted, cache):
    text = "".join(f"Cancel order {n}. Do you ship to zone {n}? " for n in range(1000, 30_000))
    assert len(Planner(counted, procedures.load(), cache).plan(text).requests) <= 3
    assert len(counted.texts) <= 5


SCRAPS = ["no", "not", "yes", ",", ".", "?", "\n", "if", "and", "refund", "don't", "12", "#", "St"]


@given(st.text(max_size=80) | st.lists(st.sampled_from(SCRAPS)).map(" ".join))
def test_any_text_gets_a_plan(planner, text):
    plan = planner.plan(text)
    assert plan.requests
    assert plan.text == text
