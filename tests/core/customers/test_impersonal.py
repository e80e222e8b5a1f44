import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.customers import impersonal
from core.learning import gist

KNOWN = impersonal.names(["Will Okonkwo-Reyes", "Odile Marchetti"]) | {"5001": "number"}


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        ("Write to w.okonkwo+shop@mail.example.org please", "mail.example"),
        ("Call me on +44 20 7946 0958 after six", "7946"),
        ("My number is (415) 555-0134.", "555"),
        ("It is order 88213 that I mean", "88213"),
        ("About #A-1042, any news?", "1042"),
        ("What about 5001 then", "5001"),
        ("Tracking says 1Z999AA10123456784 is lost", "1Z999"),
        ("I live at 18 Harbour Road, Whitby", "Whitby"),
        ("send it to 221b baker street", "baker"),
        ("The postcode is YO21 3PU", "3PU"),
        ("Bitte an die Lindenstraße 12 schicken", "Linden"),
        ("The card ending in 4242 was declined", "4242"),
        ("See https://shop.example/orders/status?key=abc", "key=abc"),
        ("This is Will, by the way", "Will"),
        ("ask for okonkwo at the door", "okonkwo"),
        ("Hello, my name is Tamsin Greave and I have a question", "Greave"),
        ("It is a gift for my wife Henrike.", "Henrike"),
        ("Can it be engraved?\n\nKind regards,\nTamsin Greave\nGreave & Sons Ltd", "Greave"),
        ("Can it be engraved? Thanks, Tamsin", "Tamsin"),
        ("Can it be engraved?\n\nTamsin Greave", "Greave"),
        ("I need it by Friday.\nTamsin x", "Tamsin"),
        ("Can it be engraved?\n\nTamsin Greave\nHead baker, Greave & Sons", "Greave"),
    ],
)
def test_a_personal_detail_is_taken_out(text, detail):
    assert detail not in impersonal.scrub(text, KNOWN)


@pytest.mark.parametrize(
    "text",
    [
        "Engraving costs $12.50 and takes 3-5 working days.",
        "Orders over $1,000 or €12000 ship free from 2027-03-01.",
        "We deliver to these:\nNorway\nSweden",
        "It will fit a 90 x 200 cm bed.",
        "See https://shop.example/help/engraving.",
    ],
)
def test_a_shops_terms_are_left_alone(text):
    assert impersonal.scrub(text, KNOWN) == text


@pytest.mark.parametrize(
    ("reply", "general"),
    [
        (
            "Hi Will, thanks for waiting! We engrave steel for $8. Hope that helps.\n\nBest,\nOdile",
            "We engrave steel for $8.",
        ),
        ("Good question: engraving takes two days. I've added it to order 5001.", "Engraving takes two days."),
        ("Yes, Will. Wood can be engraved too.", "Wood can be engraved too."),
        ("I'm afraid we don't engrave glass, but steel is fine.", "We don't engrave glass, but steel is fine."),
        ("Sorry we don't engrave glass, only steel.", "We don't engrave glass, only steel."),
        ("No, glass can't be engraved.", "Glass can't be engraved."),
        ("We can engrave:\n- steel\n- wood", "We can engrave:\n- steel\n- wood"),
        ("Your parcel was held at customs. I'll chase it.", ""),
        ("As a one-off, shipping is free for you. Use the code SORRY-7QX2.", ""),
        ("Let me check with the workshop. What is your order number?", ""),
        ("Yes!", ""),
    ],
)
def test_only_what_holds_for_anybody_is_kept_of_an_answer(reply, general):
    assert gist.of_answer(impersonal.scrub(reply, KNOWN)) == general


def test_a_long_mail_comes_down_to_its_question():
    mail = "Dear team,\n\nMy sister is getting married in June, and we have been looking at your knives for weeks, "
    mail += "as she loves to cook. Can you engrave the handle? Thank you so much.\n\nRegards,\nWill"
    assert gist.of_question(impersonal.scrub(mail, KNOWN)) == "Can you engrave the handle?"


@given(st.text())
def test_any_text_gives_a_question_short_enough_for_a_title(text):
    assert len(gist.of_question(impersonal.scrub(text, KNOWN))) <= gist.MAX_QUESTION + 1
