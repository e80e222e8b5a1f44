from datetime import timedelta

import pytest

from core import policy
from core.knowledge import article_index, articles, products, safety
from core.knowledge.answers import Question, answer
from core.knowledge.articles import Draft
from core.knowledge.products import Product, Variant
from core.knowledge.search import Library
from core.records import now

HELP = {
    "Delivery": """Last updated 3 May 2026

This policy applies to every order placed with Fern & Spade. By ordering you agree to it.

## Rates

| Service | Cost | Time |
|---|---|---|
| Standard | £4.20, free over £60 | 2-4 working days |
| Express | £8.80 | Next working day |

## Collection

You can collect your order from the nursery on Fridays.""",
    "Delivery abroad": """| Country | Cost | Time |
|---|---|---|
| Ireland | £11 | 5 days |
| EU | £17 | 8 days |
| Canada | £29 | 14 days |

We cannot post to any other country.""",
    "Returns": """## Changing your mind

Unused tools can be returned within 28 days of delivery.

## Exceptions

These cannot come back:

- Seeds
- Sale goods

## Sending it back

To start a return, email us your order number, and we will send a label.

## Late returns

Please see the rules above.""",
    "FAQ": """**Do gift cards expire?**
No, never.

**Do you give students a discount?**
Yes, 12% off with a student card.

**When do you restock?** Most sold out tools are back within a month.

**Are your bulbs organic?** Yes, all of them.""",
    "Using feeds safely": """## Not while pregnant

Do not handle these while you are pregnant:

- Slug Granules

## Storing them

Keep feeds in a dry shed.""",
}


def product(title, type, description, *variants, names=(), **more):
    made = tuple(Variant(options=tuple(options), price=price, in_stock=stock) for *options, price, stock in variants)
    handle = title.lower().replace(" ", "-")
    facts = {"description": description, "option_names": names, "url": f"https://shop.example/{handle}"}
    return Product(handle=handle, title=title, type=type, variants=made, **facts, **more)


GLOVES = [("S", "Green", 9, True), ("M", "Green", 9, False), ("S", "Tan", 9, True), ("M", "Tan", 9, True)]
RANGE = [
    product("Bramble Gloves", "Gloves", "Goatskin. Unlined and thorn-proof.", *GLOVES, names=("Size", "Colour")),
    product("Haws Watering Can", "Cans", "Holds 4.5 litres. The brass rose comes off.", (38, True)),
    product("Express Trowel", "Tools", "Forged steel with an ash handle.", (14, True)),
    product("Border Fork", "Tools", "Four tines.\n\nWarning: not for children.", (31, False)),
    product("Slug Granules", "Feeds", "Scatter thinly.", (6, True)),
    product(
        "Tomato Tonic", "Feeds", "Dilute it well. The next batch is expected soon. Our cat loves the box.", (7, True)
    ),
    product("Secret Scythe", "Tools", "Out next spring.", (99, True), visible=False),
]


@pytest.fixture
def ask(db, embedder):
    db.transact(lambda tx: policy.change(tx, "lee", locale="en_GB"))
    for title, body in HELP.items():
        articles.publish(db, embedder, Draft(id=title.lower().replace(" ", "-"), title=title, body=body), "lee")
    products.save(db, RANGE, now(), "lee")
    library = Library(embedder)

    def run(*texts, topic="shop", **more):
        found = None
        for text in texts:
            earlier = found.subject if found else ""
            found = answer(db, library, Question(text=text, topic=topic, earlier=earlier, **more))
        return found

    return run


def quoted(found):
    assert found.level == "sure", found
    return "\n".join(passage.text for passage in found.passages)


@pytest.mark.parametrize("held", [4000, 0])
@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("What's your returns policy?", "28 days"),
        ("how do i send something back", "email us your order number"),
        ("How long will delivery take?", "2-4 working days"),
        ("what do you charge for postage", "£4.20"),
        ("could i pick it up myself", "Fridays"),
        ("does a gift voucher ever run out", "Do gift cards expire?\nNo, never."),
        ("any studnet discount?", "12% off"),
    ],
)
def test_a_page_answers_in_the_shoppers_own_words(ask, monkeypatch, held, question, words):
    monkeypatch.setattr(article_index, "MOST_HELD", held)
    assert words in quoted(ask(question))


@pytest.mark.parametrize(
    ("place", "right", "wrong"),
    [("Ireland", "£11", "£29"), ("Toronto", "£29", "£11"), ("Portugal", "£17", "£29"), ("Leeds", "£4.20", "£11")],
)
def test_a_place_gets_its_own_rate(ask, place, right, wrong):
    text = ask(f"How much is delivery to {place}?").passages[0].text
    assert right in text and wrong not in text


def test_a_place_that_is_not_served_gets_no_price_as_its_answer(ask):
    assert "cannot post to any other country" in quoted(ask("Will you deliver to Kenya?"))


def test_the_rest_of_the_message_can_name_the_place(ask):
    assert "£29" in quoted(ask("What is the postage?", topic="shipping", context="My aunt lives in Canada."))


def test_dates_preambles_and_pointers_are_never_offered(ask):
    for question in ("When was the delivery policy last updated?", "What about late returns?", "who does it apply to"):
        said = " ".join(passage.text for passage in ask(question).passages)
        assert not any(words in said for words in ("3 May", "you agree", "rules above"))


def test_what_no_page_covers_is_at_most_suggested_under_distinct_labels(ask):
    found = ask("Can delivery be to a locker?")
    labels = [passage.label for passage in found.passages]
    assert found.level == "unsure" and 1 < len(set(labels)) == len(labels) <= 3


@pytest.mark.parametrize(
    "text", ["Who painted the Mona Lisa?", "set a timer for ten minutes", "my fork broke lol", "?"]
)
def test_a_doubted_message_that_nothing_fits_gets_nothing(ask, text):
    assert ask(text, topic=None).level == "none"


@pytest.mark.parametrize(
    ("texts", "right", "wrong"),
    [
        (["how much is delivery", "and to Ireland?"], "£11", "£4.20"),
        (["what does delivery cost", "and for Ireland?", "how about canada"], "£29", "£11"),
        (["price of the trowel", "and the watering can?"], "£38", "£14"),
        (["how much are the bramble gloves", "are they lined"], "Unlined", "£9"),
        (["are the gloves in stock in green, medium", "what about tan"], "(M / Tan) costs £9.00.\n\nIt is in", "sold"),
    ],
)
def test_a_follow_up_keeps_its_subject(ask, texts, right, wrong):
    text = quoted(ask(*texts))
    assert right in text and wrong not in text


def test_a_follow_up_finds_the_exception_to_the_rule_before_it(ask):
    assert "Sale goods" in ask("can i return things", "even sale goods?").passages[0].text


@pytest.mark.parametrize(
    ("question", "handle", "words"),
    [
        ("what does the waterign can cost", "haws-watering-can", "£38.00"),
        ("have you got the green gloves in a medium", "bramble-gloves", "It is sold out"),
        ("which colours do the gloves come in", "bramble-gloves", "Green, Tan"),
        ("how many litres does the watering can hold", "haws-watering-can", "4.5 litres"),
        ("what is the trowel made of", "express-trowel", "Forged steel"),
        ("do you sell tools", "border-fork", "Border Fork: £31.00 (sold out)\n- Express Trowel: £14.00"),
    ],
)
def test_the_catalogue_answers_and_links(ask, question, handle, words):
    found = ask(question)
    assert words in quoted(found)
    assert (found.passages[0].source, found.passages[0].url) == (f"product:{handle}", f"https://shop.example/{handle}")


def test_a_word_of_a_products_name_does_not_capture_a_question_about_the_service(ask):
    assert "£8.80" in ask("how much is express delivery").passages[0].text


def test_what_a_description_does_not_say_is_not_answered_from_it(ask):
    found = ask("is the watering can frost resistant")
    assert (found.level, found.passages[0].source) == ("unsure", "product:haws-watering-can")


def test_an_ordered_item_can_be_what_a_question_is_about(ask):
    assert "ash handle" in quoted(ask("What is it made of?", topic="product", bought=("Express Trowel",)))


def test_a_hidden_product_is_never_shown(ask):
    assert not any("Scythe" in passage.text for passage in ask("how much is the secret scythe").passages)


def test_old_stock_is_given_with_its_date(ask, db):
    products.save(db, RANGE, now() - timedelta(days=9), "lee")
    assert "may have changed" in quoted(ask("is the trowel in stock"))


@pytest.mark.parametrize("topic", ["safety", "product"])
def test_safety_is_answered_only_of_that_product_and_that_condition(ask, topic):
    assert "Not while pregnant" in quoted(ask("Are the slug granules safe in pregnancy?", topic=topic))
    for text in (
        "Is the tomato tonic safe in pregnancy?",
        "Are the slug granules safe for a toddler?",
        "Is the tomato tonic safe for cats when pregnant?",
        "Are the slug granules and the tomato tonic ok when pregnant?",
        "Are the slug granules safe when pregnant and on warfarin?",
    ):
        assert ask(text, topic=topic).level == "none"


def test_each_of_several_products_gets_its_price(ask):
    text = quoted(ask("How much are the trowel and the border fork?"))
    assert "£14.00" in text and "£31.00" in text


def test_how_to_choose_a_size_is_not_answered_with_the_sizes_on_sale(ask):
    assert ask("how can I find my glove size").level != "sure"


@pytest.mark.parametrize("text", ["gloves " * 5000, "\0 {{ 1 }} %s", "手袋はいくらですか", "and", "S / M 0 00"])
def test_odd_text_gets_a_short_answer_or_none(ask, text):
    assert all(len(passage.text) < 750 for passage in ask(text, text, context=text, goods=(text,)).passages)


def test_a_description_answers_for_safety_with_its_warning_alone(ask):
    assert quoted(ask("Is the border fork safe for kids?", topic="safety")) == "Border Fork\nWarning: not for children."
    assert ask("Is the tomato tonic safe for cats?", topic="safety").level == "none"


def test_when_a_product_will_be_back_gets_its_stock_and_the_shops_word(ask):
    text = quoted(ask("When will the border fork be back in stock?"))
    assert "It is sold out" in text and "within a month" in text


def test_a_question_of_few_words_is_read_with_the_rest_of_its_message(ask):
    assert "Fridays" in ask("Can I do that?", context="I would like to collect my order myself.").passages[0].text


def test_a_colour_or_size_that_is_not_listed_is_not_said_to_be_in_stock(ask):
    assert quoted(ask("do you have the gloves in purple")).startswith("Our list does not have it in “purple”")
    assert quoted(ask("do you have the gloves in an XXL")).startswith("Our list does not have it in “XXL”")
    assert ask("do you have the watering can in red").level == "unsure"


def test_a_condition_elsewhere_in_the_message_makes_it_a_question_of_safety(ask):
    assert ask("Can I use the tomato tonic?", topic="product", context="I am five months pregnant.").level == "none"


def test_the_general_rule_is_suggested_and_not_asserted_for_a_named_product(ask):
    found = ask("Can I return the watering can?")
    assert found.level == "unsure" and "28 days" in found.passages[0].text


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("I'm at college, is there anything for the likes of me?", "student card"),
        ("could my neighbour swing by for it instead", "Fridays"),
        ("my nan takes years to spend a voucher, will it keep", "No, never"),
    ],
)
def test_a_question_that_shares_no_telling_word_with_its_answer_finds_it_first(ask, question, words):
    assert words in ask(question).passages[0].text


def test_how_much_is_no_question_of_price_where_it_asks_for_a_dose(ask):
    found = ask("how much tomato tonic do i mix in per watering", topic="help")
    assert "Dilute" in found.passages[0].text and not any("£7" in each.text for each in found.passages)


def test_it_is_the_product_named_before_and_not_a_kind_of_thing_that_the_question_names(ask):
    found = ask("Does it come with gloves?", topic="product", context="I have my eye on the Express Trowel.")
    assert "product:bramble-gloves" not in [passage.source for passage in found.passages]
    assert "product:express-trowel" in [passage.source for passage in found.passages]


def test_a_pair_of_something_is_that_thing_but_a_bag_for_it_is_not(ask):
    assert "£9.00" in quoted(ask("how much is a pair of gloves"))
    assert ask("do you sell tool bags").level != "sure"


def test_one_products_warning_does_not_settle_a_question_about_several(ask):
    told = ask("Are the slug granules safe in pregnancy?", topic="safety").passages
    assert not safety.leaves_out("Is it safe in pregnancy?", ["slug granules"], told)
    assert safety.leaves_out("Can I go on using both?", ["slug granules"], told)
    assert safety.leaves_out("Safe in pregnancy?", ["slug granules", "weed killer"], told)
