from decimal import Decimal

import pytest

from core.nlu.commands import Agree, Choice, Decline, HandOver
from core.shops.actions import Line, Proposal
from tests.support import builders

ORDER = builders.order(items=[("Linen apron", 2, "12.00"), ("Oven glove", 1, "9.00")])
OFFER = Proposal(
    kind="refund", order_number="5001", amount=Decimal(24), currency="USD", lines=(Line(item=0, quantity=2),)
)
CHOICES = [Choice(label=label, commands=(HandOver(reason=label),)) for label in ("Red", "Dark blue", "Green")]


@pytest.fixture
def answer(read):
    return lambda text: {type(each) for each in read(text, orders=[ORDER], offer=OFFER, awaiting="consent").commands}


@pytest.mark.parametrize(
    "text",
    [
        *["yes", "Yes please!", "yesss", "OK, go ahead", "👍", "Please do.", "Yes, and as soon as you can"],
        *["sí", "Sí, por favor", "Oui, merci !", "d'accord", "Ja, bitte", "ja gerne"],
        *["Yes\n\nAna", "Yes\n\nSent from my iPhone", "Yes, go ahead with the refund please"],
        *["Yes, please refund the aprons", "Yes, refund the $24", "Yes please, for order 5001"],
        "Hi Sam,\n\nYes please, that would be great.\n\nKind regards,\nAna Lopez\nHead of Design",
    ],
)
def test_a_clear_yes_is_a_yes(answer, text):
    assert answer(text) == {Agree}


@pytest.mark.parametrize(
    "text",
    [
        *["yes?", "yes, but only one", "yes if it's free", "ok wait", "yeah no", "yeah right", "ok...", "yes 🙄"],
        *["not sure", "I guess", "great, thanks", "yesterday", "is that a yes", "si no llega, cancelo"],
        *["ja, aber später", "Yes\nthanks, but no", "Yes\nThanks\nhang on a sec", "Yes\nTomorrow", "yes 50"],
        *["yes да нет", "please do not", "Yes\n\nRegards,\nAna\nPS only the glove", "yes " * 400 + "but not yet"],
        *["That's alright, never mind", "All good here, cheers", "It started working again", "ok, don't trouble"],
        *["Yes, cancel it", "Yes, refund the glove", "Yes, refund $240", "Yes, refund order 5002"],
        "Yes, refund it to my other card",
    ],
    ids=lambda text: text[:40],
)
def test_anything_less_is_not_a_yes(answer, text):
    assert Agree not in answer(text)


@pytest.mark.parametrize("text", ["no", "No thanks", "absolutely not", "I'd rather not", "non merci", "nein"])
def test_a_refusal_is_a_no(answer, text):
    assert answer(text) == {Decline}


@pytest.mark.parametrize("text", ["No sign of my parcel", "no one has replied"])
def test_a_sentence_that_begins_with_no_need_not_refuse(answer, text):
    assert Decline not in answer(text)


@pytest.mark.parametrize(
    "text", ["Dark blue", "dark blue please", "2", "2.", "2. Dark blue", "the second one", "no. 2"]
)
def test_an_option_is_picked_by_its_label_number_or_place(read, text):
    assert read(text, choices=CHOICES).commands == CHOICES[1].commands


@pytest.mark.parametrize("text", ["not the second", "7", "I bought 2", "second time I have asked"])
def test_other_words_pick_nothing(read, text):
    assert read(text, choices=CHOICES).commands not in [choice.commands for choice in CHOICES]
