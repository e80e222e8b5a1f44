"""What holds for every flow, in cases that the written conversations cannot set up."""

from datetime import timedelta

import pytest

from core import identities
from core.conversations import cases, desk, inbox, messages, promises, spam
from core.conversations.attachments import Upload
from core.importers.conversations import past
from core.shops import orders
from core.shops.orders import Tracking
from tests.support import builders
from tests.support.builders import add_order, days_ago, incoming

PHOTO = Upload(name="a.png", media_type="image/png", content=b"\x89PNG")


def labels(result):
    return [option["label"] for option in result.public()["options"]]


def taken(result):
    return result.turn.outcome, *result.turn.action.model_dump().values()


def test_each_request_of_a_message_is_acted_on_or_handed_over_by_name(db, say):
    add_order(db, status="paid", age=1)
    first = say("Please cancel my order, and end my monthly subscription as well.")
    assert (first.turn.outcome, first.public()["handed_over"]) == ("asked", True)
    assert "subscriptions" in first.text and "cancel order 5001" in first.text
    assert taken(say("yes")) == ("proposed", "cancel_order", "5001", "24.00")


def test_the_item_the_count_and_the_reason_are_asked_for_with_options_and_repeated_in_the_offer(db, say):
    add_order(db, items=[("Side plate", 4, "6.00"), ("Milk jug", 1, "15.00")])
    assert "It's damaged or faulty" in labels(say("I would like a refund"))
    assert labels(say("1")) == ["Side plate", "Milk jug", "All of these"]
    assert labels(say("Side plate"))[2] == "3 × Side plate"
    assert "$18.00 for 3 × Side plate (order 5001, damaged or faulty)" in say("three").text
    assert taken(say("yes")) == ("acted", "refund", "5001", "18.00")


def test_a_refund_is_never_more_than_was_asked_for(db, say):
    add_order(db)
    say("The apron came with a stain. Please refund $10.")
    assert say("yes").turn.action.amount == "10.00"


def test_an_offer_that_is_set_aside_needs_two_yeses(db, say):
    add_order(db)
    add_order(db, "5002", items=[("Desk fan", 1, "30.00")], status="shipped", age=2)
    say("The apron arrived torn")
    assert "go on with it" in say("Where is my desk fan?").text
    assert say("yes").turn.action is None
    assert taken(say("yes")) == ("acted", "refund", "5001", "24.00")


def split_order(db):
    order = builders.order(items=[("Teapot", 1, "30.00"), ("Tea cosy", 1, "12.00")], status="shipped", age=30)
    order = order.but(items=(order.items[0], order.items[1].but(unshipped=1)), shipped_at=days_ago(3))
    db.transact(lambda tx: orders.save(tx, order.but(tracking=Tracking(carrier="DHL", number="JD01"))))


def test_a_split_order_says_what_has_shipped_and_what_has_not(db, say):
    split_order(db)
    shipped, waiting = say("Where is my order?").text.splitlines()[-2:]
    assert "Teapot" in shipped and "JD01" in shipped
    assert "Tea cosy: not shipped yet" in waiting


def test_what_has_not_shipped_is_neither_lost_nor_too_late_to_cancel(db, say):
    split_order(db)
    missing = say("The teapot came but there was no cosy in the box")
    assert "not shipped yet" in missing.text and not missing.turn.trace.offered
    say("Please cancel the cosy then")
    assert taken(say("yes")) == ("proposed", "cancel_items", "5001", "12.00")


def test_an_unknown_delivery_is_a_loss_only_on_the_customers_word(db, say):
    add_order(db, status="shipped", age=50)
    assert say("Which day did my order ship?").turn.outcome == "answered"
    say("It never arrived")
    assert taken(say("yes")) == ("proposed", "refund", "5001", "24.00")


def test_when_will_it_come_gets_the_stated_delivery_time(db, say, publish):
    add_order(db, status="shipped", age=2)
    publish("shipping", "Shipping", "## How long does delivery take?\n\nParcels take 3 to 5 working days.")
    assert "3 to 5 working days" in say("When will my apron get here?").text


def test_dates_and_money_follow_the_locale(db, say, change_policy):
    add_order(db, currency="USD", status="paid", age=0)
    change_policy(locale="en_GB")
    assert f"{days_ago(0).day} {days_ago(0):%B}" in say("Has my order shipped?").text
    assert "US$24.00" in say("Please cancel my order").text


def test_an_exchange_is_for_a_variant_that_is_in_stock(db, say, catalogue):
    add_order(db, items=[("Flannel shirt - M", 1, "30.00")])
    sold_out = say("The shirt is too tight, can I swap it for an XL?")
    assert "XL is sold out" in sold_out.text and labels(sold_out) == ["S", "L", "A return"]
    assert "for L." in say("L").text
    assert taken(say("yes")) == ("acted", "exchange", "5001", "30.00")


def test_a_size_is_understood_where_the_catalogue_spells_it_out(db, say, catalogue):
    add_order(db, items=[("Oven mitt - Small", 1, "11.00")])
    assert "for Medium." in say("Could I exchange the mitt for a medium?").text


def test_a_customer_who_would_return_what_cannot_be_exchanged_is_offered_that(db, say, catalogue):
    add_order(db, items=[("Flannel shirt - M", 1, "30.00")])
    say("Please swap the shirt for an XL")
    assert "start a return" in say("In that case, if the XL can't be had I'd rather send it back").text
    assert taken(say("yes")) == ("acted", "return", "5001", "30.00")


def test_a_variant_that_is_refused_is_not_offered(db, say, catalogue):
    add_order(db, items=[("Flannel shirt - M", 1, "30.00")])
    say("Please swap the shirt for an XL")
    assert not say("It has to be XL, I don't want L.").turn.trace.offered


def test_whoever_asks_whether_a_very_late_return_is_possible_hears_no_and_may_still_ask_for_it(db, say):
    add_order(db, age=80)
    told = say("Is it still possible to return the apron?")
    assert told.turn.outcome == "answered" and "30 days" in told.text
    say("I'd like to return it anyway")
    assert taken(say("yes")) == ("proposed", "return", "5001", "24.00")


@pytest.mark.parametrize(
    ("rule", "outcome"),
    [
        ("We can't add items to an order. Please place a second one.", "answered"),
        ("To add an item to your order, write to us. We can't add items once it has been dispatched.", "escalated"),
    ],
)
def test_a_wish_to_add_to_an_order_goes_to_a_person_unless_the_shop_never_does_that(db, say, publish, rule, outcome):
    add_order(db, status="paid", age=1)
    publish("changes", "Adding to an order", rule)
    assert say("Could you add a tea towel to my order?").turn.outcome == outcome


def test_whether_the_goods_must_go_back_does_not_turn_a_refund_into_a_return(db, say):
    add_order(db)
    say("The apron came with a ripped seam. Please refund it. Should I send it back to you?")
    assert taken(say("yes")) == ("acted", "refund", "5001", "24.00")


def test_every_unit_but_some_is_not_those_few(db, say):
    add_order(db, items=[("Side plate", 6, "6.00")])
    assert "How many" in say("Every plate except one is chipped").text


def test_what_belongs_to_one_item_and_is_sold_as_another_is_that_other(db, say):
    add_order(db, items=[("Field camera", 1, "45.00"), ("Strap", 1, "8.00")])
    assert "$8.00 for Strap" in say("The field camera's strap came frayed").text


def test_a_wish_to_have_the_order_after_all_is_no_yes_to_cancelling_it(db, say):
    add_order(db, status="paid", age=1)
    say("Please cancel my order")
    assert say("OK, go ahead and dispatch it as planned").turn.action is None


def test_nothing_is_offered_for_what_someone_else_has_refunded(db, say):
    add_order(db)
    assert say("The apron came torn. I have had my money back from the bank.").turn.outcome == "escalated"


def test_a_count_may_be_given_in_packs(db, say):
    add_order(db, items=[("Basmati rice", 5, "4.00")])
    assert "How many" in say("rice arrived damp and mouldy").text
    assert "$12.00 for 3 × Basmati rice" in say("It is three bags that are ruined.").text


def test_nobody_is_asked_to_count_what_cannot_come_back(db, say, catalogue, change_policy):
    add_order(db, items=[("Silver earrings", 3, "18.00")])
    change_policy(no_returns=["hygiene"])
    assert "hygiene" in say("I want to make a return").text


def test_an_order_that_is_cancelled_by_its_number_is_cancelled_whole(db, say):
    add_order(db, items=[("Side plate", 4, "6.00"), ("Milk jug", 1, "15.00")], status="paid", age=1)
    say("please cancel 5001, we don't need the plates now")
    assert taken(say("yes")) == ("proposed", "cancel_order", "5001", "39.00")


def test_a_product_that_cannot_come_back_is_explained_unless_it_is_faulty(db, say, catalogue, change_policy):
    add_order(db, items=[("Silver earrings", 1, "18.00")])
    change_policy(no_returns=["hygiene"])
    refused = say("I don't like the earrings and want to return them")
    assert refused.turn.outcome == "answered" and "hygiene" in refused.text
    assert say("The earrings arrived with a bent post").turn.trace.offered


@pytest.mark.parametrize(
    ("words", "amount"),
    [
        ("The lamp is cheaper on your site now than when I bought it. Can I have the difference?", "13.00"),
        ("The lamp has a scratch, but I'll keep it if you give me $8 back", "8.00"),
        ("It came late, so could you refund the shipping fee?", "5.00"),
        ("I forgot to enter my 10% code at checkout, can you apply it?", "6.00"),
    ],
)
def test_a_part_refund_is_for_the_part_and_needs_approval(db, say, catalogue, words, amount):
    add_order(db, items=[("Desk lamp", 1, "60.00")], shipping="5.00", total="65.00")
    say(words)
    assert taken(say("yes")) == ("proposed", "refund", "5001", amount)


def test_harm_gets_the_leads_advice_and_the_top_of_the_queue_and_no_offer(db, say, change_policy):
    add_order(db)
    change_policy(harm_advice="Ring 111 now.")
    result = say("The apron arrived torn, and a pin left in it went into my daughter's hand. Refund please.")
    assert (result.turn.outcome, result.turn.reason, result.turn.trace.offered) == ("escalated", "injury", False)
    assert "Ring 111 now." in result.text
    assert cases.get(db, result.turn.case_id).priority == 100


def test_whether_something_is_safe_is_not_answered_from_a_passage_on_something_else(say, publish):
    publish("faq", "FAQ", "## Is it safe to pay by card?\n\nYes, it is safe.\n\n## Is the oil vegan?\n\nYes.")
    result = say("Is the wintergreen oil safe while I'm breastfeeding?")
    assert (result.turn.outcome, result.turn.sources) == ("escalated", ())


def test_a_topic_that_the_lead_has_reserved_is_never_answered(say, publish, change_policy):
    publish("duties", "Customs", "## Will I pay customs duties?\n\nYes, on delivery.")
    assert say("Will I have to pay customs duties?").turn.sources == ("duties",)
    change_policy(never_answer=["customs duties"])
    assert say("Will I have to pay customs duties?", "bo@example.org").turn.reason == "never_answer"


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("caption", ["", "here's a picture"])
def test_a_photo_joins_the_request_whenever_it_comes(service, drain, place, caption):
    db, said = service.db, [("My apron arrived torn", []), ("yes", [])]
    add_order(db)
    said.insert(place, (caption, [PHOTO]))
    for text, uploads in said:
        message = db.transact(lambda tx, t=text, u=uploads: inbox.receive(tx, incoming(t), u))
        drain(service)
    case = cases.current(db, message.customer_id)
    assert db.value("SELECT count(*) FROM actions WHERE case_id = %s", [case.id]) == 1
    assert case.escalated_at is None
    assert any("added that to your case" in each.text for each in messages.of_case(db, case.id))


def test_a_promise_that_the_history_shows_was_kept_is_closed_and_not_chased(service, say):
    add_order(service.db, age=40)
    history = [(20, "agent", "I will refund the $24 for order 5001 today."), (17, "customer", "The money is in, ta!")]
    said = [
        past.PastMessage(
            id=str(days), conversation="1", email="ana@example.org", at=days_ago(days), role=role, text=text
        )
        for days, role, text in history
    ]
    past.store(service.db, service.embedder, said)
    result = say("What was the tracking number of my order?")
    assert (result.turn.outcome, result.turn.action) == ("answered", None)
    assert [promise.state for promise in promises.of_customer(service.db, result.turn.customer_id)] == ["kept"]


PITCH = "Dear owner, we build backlinks that put shops on page one of Google. May I send you our price list?"


def test_spam_gets_no_reply_and_goes_to_a_person_once_released(service, say, drain):
    db, result = service.db, say(PITCH, channel="email")
    assert (result.turn.outcome, result.text) == ("ignored", "")
    (held,) = spam.listed(db, 10)
    db.transact(lambda tx: inbox.release(tx, held))
    drain(service)
    assert cases.current(db, held.customer_id).state == "waiting"


def test_a_customer_with_an_order_is_never_taken_for_spam(db, say):
    add_order(db)
    assert say(PITCH, channel="email").turn.outcome == "escalated"


def test_silence_after_a_mail_with_only_a_suggestion_sends_the_case_to_a_person(db, say, publish):
    publish("a", "Paying by card", "We take Visa and Mastercard for payment.")
    publish("b", "Paying later", "We take Klarna for payment in three parts.")
    result = say("Is there a payment option that you prefer?", channel="email")
    assert (result.turn.outcome, result.turn.sources) == ("asked", ())
    assert {option["source"] for option in result.public()["options"]} == {"a", "b", None}
    db.transact(lambda tx: tx.run("UPDATE cases SET updated_at = %s", [days_ago(1) - timedelta(hours=1)]))
    desk.tidy(db)
    assert cases.current(db, identities.find(db, "email:ana@example.org").id).reason == "unconfirmed"


@pytest.mark.parametrize(
    "words", ["The apron arrived torn", "The apron came torn, please send another", "It never came"]
)
def test_drafting_refunds_holds_back_every_way_to_one(db, say, change_policy, words):
    add_order(db)
    change_policy(draft_procedures=["refund"])
    assert say(words).reply.state == "draft"
