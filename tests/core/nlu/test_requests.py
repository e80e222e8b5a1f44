import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.nlu.commands import Ask, Background, HandOver, StartFlow
from tests.support import builders

RAMBLE = (
    "I hope you are keeping well. My wife and I have been customers for some years and have always been pleased. "
    "Last month we redecorated the spare room, which took rather longer than planned. "
)


def asked(reading):
    return [getattr(each, "flow", "question") for each in reading.commands if isinstance(each, StartFlow | Ask)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Any idea when my trainers will turn up?", "delivery_time"),
        ("helo wher is my ordr", "order_status"),
        ("Sir kindly tell when my item will be dispatched", "delivery_time"),
        ("Where's the colander?", "order_status"),
        ("The app claims it was delivered, yet there is nothing outside", "missing_order"),
        ("The watering can is dented", "faulty_goods"),
        ("teh vase arived damged, refnud pls", "refund"),
        ("It has been ten days and the refund is nowhere to be seen", "refund_status"),
        ("These sandals pinch, could I swap them for the next size up?", "exchange"),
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
        (
            "The card on that order is registered at my parents' house, can you amend the billing details?",
            "billing_address",
        ),
        ("There's a typo in the email you have for me, please fix it", "change_contact"),
        ("The rug is twenty dollars cheaper than when I bought it on Monday", "price_drop"),
        ("We're abroad until the 9th, could it come after that?", "delivery_date"),
        ("Please send me a VAT invoice for this", "invoice"),
        ("I wrote to you twice last month and heard nothing back", "chase"),
        ("Take me off your mailing list", "unsubscribe"),
        ("Hello, our agency can double your search traffic in a month. Shall we book a call?", "spam"),
    ],
)
def test_a_request_is_recognised_in_new_words(read, text, name):
    reading = read(text)
    assert asked(reading) == [name]


@pytest.mark.parametrize(
    "text",
    ["If the teapot arrives broken, can I get a refund?", "What would happen if the vase turned up cracked?"],
)
def test_a_hypothetical_is_a_question_with_no_cause(read, text):
    reading = read(text)
    assert asked(reading) == ["question"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I'm not after a refund, I only want to know when it ships", "delivery_time"),
        ("Don't cancel it, just change the address", "change_address"),
        ("I do not want to return it. I want a refund.", "refund"),
        ("If you don't refund me I will be very sad, I want a refund", "refund"),
    ],
)
def test_what_is_ruled_out_is_not_requested(read, text, name):
    assert asked(read(text)) == [name]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The jug came cracked. Also, do you ship to Norway?", ["faulty_goods", "question"]),
        ("cancel order 1001 and change the address on 1002", ["cancel_order", "change_address"]),
        ("Please cancel order 1001, and end my coffee club too", ["cancel_order", "subscription"]),
        ("I'd like to send the rug back. What do I need to do?", ["return"]),
        ("Do you take PayPal? And how long is delivery to Spain?", ["question", "question"]),
        ("My order never came. Where is it? I want my money back.", ["refund"]),
        ("Cancel order 1001 and refund my card", ["cancel_order"]),
        ("The bowl in order 1001 arrived cracked. Could I have a refund?", ["refund"]),
    ],
)
def test_each_matter_is_one_request(read, text, names):
    assert asked(read(text)) == names


@pytest.mark.parametrize(
    ("point", "name"),
    [
        ("On opening the box we found a large crack in the lamp. Might you refund it?", "refund"),
        ("Could you tell me when the curtains will be shipped?", "delivery_time"),
        ("We no longer need the rug, so please cancel the order.", "cancel_order"),
    ],
)
@pytest.mark.parametrize("length", [1, 8])
def test_the_point_of_a_long_polite_mail_is_found(read, point, name, length):
    mail = f"Dear Sir or Madam,\n\n{RAMBLE * length}{point}\n\nKind regards,\nGeorge Hall\n020 7946 0123"
    reading = read(mail)
    assert (asked(reading), reading.order_numbers, reading.angry) == ([name], (), False)


def test_requests_about_different_goods_are_different_matters(read):
    bought = [builders.order("1", items=[("Jacket", 1, "9")]), builders.order("2", items=[("Mug", 1, "9")])]
    assert asked(read("Where is my jacket? The mug arrived broken.", orders=bought)) == ["order_status", "faulty_goods"]


def test_the_subject_speaks_when_the_body_does_not(read):
    reading = read("It's number 1001.", "Cancel my order")
    assert (asked(reading), reading.order_numbers) == (["cancel_order"], ("1001",))
    assert asked(read("", "Where is order 1002?")) == ["order_status"]


def test_the_subject_of_a_reply_asks_for_nothing(read):
    reading = read("Thanks a million", "Re: Cancel order 1001")
    assert asked(reading) == ["thanks"]


def test_more_requests_than_one_reply_can_hold_go_to_a_person(read):
    text = "".join(f"Cancel order {n}. Do you ship to zone {n}? " for n in range(1000, 30_000))
    assert read(text).commands == (HandOver(reason="too_long"),)


SCRAPS = ["no", "not", "yes", ",", ".", "?", "\n", "if", "and", "refund", "don't", "12", "#", "St"]


@given(st.text(max_size=80) | st.lists(st.sampled_from(SCRAPS)).map(" ".join))
def test_any_text_is_read(reader, text):
    assert 0 <= reader.read(text, None, Background(orders=[builders.order()])).confidence <= 1


def test_a_request_at_the_end_of_a_story_is_heard(read):
    text = "The lamp came in the wrong colour. "
    text += "It's for my uncle, who only has green things, so could you send the right one?"
    assert asked(read(text, orders=[builders.order()])) == ["replace"]
