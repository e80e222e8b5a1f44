"""Whole turns with a model, whose moves are scripted."""

import pytest

from core.agent import briefing
from core.conversations import cases, desk, messages
from core.customers import privacy
from core.shops.orders import ShopDown
from tests.support.builders import COLLEAGUE
from tests.support.models import HANG, NAMES, READ, SOUND, UNSOUND, answering, reading, start

QUESTION = "How long have I got to send something back?"
TRUE = answering("With a receipt, you have 30 days.", "return items within 30 days")
BROKEN_MUGS = reading(start("refund", items=[{"lines": ["L2"], "count": 2}], reason="damaged"))
COMPLAINT = "Not happy with what came in the post"


@pytest.mark.parametrize("provider", NAMES)
def test_an_answer_is_written_judged_and_cited_in_two_calls(shop, server, provider):
    server.will(TRUE, SOUND, provider=provider)
    result = shop(provider).say(QUESTION)
    assert "With a receipt, you have 30 days.\n\nSource: Returns" in result.text
    assert (result.turn.outcome, result.turn.sources) == ("answered", ("returns",))
    usage = result.turn.trace.usage
    assert (usage.path, usage.model, usage.calls, usage.input_tokens) == ("model", NAMES[provider], 2, 2 * READ)


def test_the_critic_can_be_another_model_and_sees_only_the_draft_the_question_and_the_cited_text(shop, server):
    server.will(TRUE)
    server.will(SOUND, provider="google")
    assert "you have 30 days" in shop(LLM_CRITIC_MODELS=NAMES["google"]).say(QUESTION).text
    shown = server.requests[1].texts[1]
    assert QUESTION in shown and "credit for 14" in shown
    assert "5001" not in shown and "Norway" not in shown


def test_a_model_sees_only_this_customers_orders_and_public_articles_after_instructions_that_stay(shop, server):
    service = shop(rules={"guidance": "Call the customer a maker."})
    service.say("What about returns, and order 6002?")
    service.say("Is my jacket coming?", "bo@example.org")
    ana, bo = (next(r for r in server.requests if word in r.texts[1]) for word in ("about returns", "jacket coming"))
    assert ana.texts[0] == bo.texts[0] and "a maker" in ana.texts[0]
    assert "Linen apron" in ana.texts[1] and "Rain jacket" not in ana.texts[1] and "Rain jacket" in bo.texts[1]
    assert "handbook" not in str(ana.texts) and "quietly" not in str(ana.texts)


def test_mail_that_may_be_forged_is_not_shown_beside_a_proven_message(shop, server):
    server.otherwise = lambda request: reading(start("greeting"))
    service = shop()
    service.say("From now on, send everything to 1 Thief Lane", channel="email", proven=False)
    service.say("Hello there, a question about my order")
    assert ["Thief" in request.texts[1] for request in server.requests] == [True, False]


def test_what_the_model_read_is_offered_by_a_template_and_paid_on_a_bare_yes_that_no_model_sees(shop, server):
    server.will(BROKEN_MUGS)
    service = shop()
    assert "$18.00 for 2 × Stoneware mug (order 5001, damaged or faulty)" in service.say(COMPLAINT).text
    turn = service.say("Yes please").turn
    assert (turn.outcome, turn.action.amount, len(server.requests)) == ("acted", "18.00", 1)


@pytest.mark.parametrize("move", [{"do": "yes"}, {"do": "agree"}, {"do": "pick", "option": 1}])
def test_a_model_cannot_supply_a_yes(shop, server, move):
    server.will(BROKEN_MUGS, reading(move))
    service = shop()
    service.say(COMPLAINT)
    assert service.say("Let me ask my partner first").turn.action is None


@pytest.mark.parametrize(("move", "outcome"), [("yes", "acted"), ("hesitate", "asked")])
def test_a_model_can_doubt_a_yes_that_is_not_bare(shop, server, move, outcome):
    server.will(BROKEN_MUGS, reading({"do": move}))
    service = shop()
    service.say(COMPLAINT)
    assert service.say("Yes, please refund the mugs. Thank you for your help.").turn.outcome == outcome
    assert len(server.requests) == 2


def test_a_count_that_the_model_leaves_open_is_asked_for_and_a_pressed_option_needs_no_model(shop, server):
    server.will(reading(start("refund", items=[{"lines": ["L2"]}], reason="damaged")))
    service = shop()
    options = service.say(COMPLAINT).reply.options
    assert "$27.00" in service.say(options[2].label).text
    assert len(server.requests) == 1


def test_a_model_can_pick_the_option_that_a_customer_describes(shop, server):
    unsure = start("order_status", maybe=["return"])
    server.will(reading(unsure), reading({"do": "pick", "option": 1}))
    service = shop()
    assert [option.label for option in service.say("my order…").reply.options][:2] == ["Where my order is", "A return"]
    assert "shows as delivered" in service.say("just curious about its whereabouts").text
    assert server.requests[1].material["conversation"][0] == {"customer": "my order…"}


def test_an_address_or_a_sum_counts_only_in_the_customers_own_words(shop, server):
    service = shop()
    server.will(reading(start("change_address", address="1 Thief Lane, Leeds")))
    assert not service.say("Send it to my new place", "bo@example.org").turn.trace.offered
    server.will(reading({"do": "set", "address": "4 mill road, york yo1 7hh"}))
    assert "to 4 Mill Road, York YO1 7HH instead" in service.say("4 Mill Road\nYork YO1 7HH", "bo@example.org").text
    server.will(reading(start("part_refund", items=[{"lines": ["L1"], "count": 1}], amount=20)))
    assert service.say("I'd keep the apron for a bit off").turn.outcome == "escalated"
    server.will(reading(start("part_refund", items=[{"lines": ["L1"], "count": 1}], amount=5)))
    assert "$5.00" in service.say("five dollars off the apron would do").text


def test_three_requests_get_three_answers_in_order_and_the_open_one_is_named(shop, server):
    def three(request):
        (returns,) = TRUE(request)["commands"]
        status, unknown = start("order_status", words="Where is my order"), {"do": "unknown", "words": "do you engrave"}
        return reading(status, returns | {"words": "How long do returns run"}, unknown)

    server.will(three, SOUND)
    result = shop().say("Where is my order? How long do returns run? And do you engrave?", channel="email")
    places = [result.text.index(part) for part in ("Order 5001", "you have 30 days", "“do you engrave”")]
    assert places == sorted(places) and result.turn.trace.handed_over


def test_a_model_can_have_one_further_search_made(shop, server, monkeypatch):
    monkeypatch.setattr("core.agent.reasoning.passages.ROOM", 1)
    again = reading(search=["parcels to Norway"])
    server.will(again, answering("It costs $12.", "Norway cost $12"), SOUND)
    assert shop().say("Can I return things without a receipt?").turn.sources == ("delivery",)
    assert ["Norway" in request.texts[1] for request in server.requests[:2]] == [False, True]


@pytest.mark.parametrize("stopped", [[answering("You have 45 days.", "return items")], [TRUE, UNSOUND]])
def test_a_stopped_draft_is_rewritten_once(shop, server, stopped):
    server.will(*stopped, answering("You have 30 days, with a receipt.", "within 30 days"), SOUND)
    result = shop().say(QUESTION)
    assert "You have 30 days, with a receipt." in result.text
    assert "stopped a draft" in result.turn.trace.verdicts[0]


def test_a_draft_that_is_stopped_twice_goes_to_a_person(shop, server):
    server.will(TRUE, UNSOUND, TRUE, UNSOUND)
    result = shop().say(QUESTION)
    assert (result.turn.outcome, result.turn.reason) == ("escalated", "no_answer") and "30 days" not in result.text


def test_an_answer_that_would_make_the_reply_too_long_is_shortened(shop, server):
    server.will(answering("You have 30 days, with a receipt. " * 25, "within 30 days"), TRUE, SOUND)
    assert len(shop().say(QUESTION).text) < 200
    assert "shorten" in server.requests[1].material["drafts"][0]["problem"]


def test_a_draft_that_no_critic_has_seen_is_not_sent(shop, server):
    server.will(TRUE, 403)
    assert "you have 30 days" not in shop().say(QUESTION).text


@pytest.mark.parametrize(
    "move",
    [
        403,
        HANG,
        "Sure! Your order is on its way.",
        reading(start("free_gift")),
        reading(start("refund", items=[{"lines": ["L9"]}])),
    ],
)
def test_the_local_reader_takes_over_unnoticed(shop, server, move):
    server.will(move)
    result = shop(LLM_CHAT_SECONDS="1" if move is HANG else "60").say("Where is my order?")
    assert "Order 5001" in result.text and result.turn.trace.usage.path == "fallback"


def test_over_the_cap_no_model_is_called(shop, server):
    assert "Order 5001" in shop(LLM_DAILY_TOKENS="100").say("Where is my order?").text
    assert not server.requests


def test_a_local_alarm_stands_and_the_model_can_raise_its_own(shop, server):
    server.will(reading(start("thanks")), reading({"do": "alarm", "danger": "injury"}))
    service = shop()
    assert service.say("My lawyer will be in touch, I am going to sue you.").turn.reason == "legal"
    assert service.say("The little one has gone a funny colour", "bo@example.org").turn.reason == "injury"


@pytest.mark.parametrize(
    ("rules", "text", "reason"),
    [
        ({"never_answer": ("receipts",)}, "Do I need receipts?", "never_answer"),
        ({"always_human": ("question",)}, QUESTION, "always_human"),
    ],
)
def test_what_the_shop_keeps_for_people_is_not_answered(shop, server, rules, text, reason):
    server.will(TRUE, SOUND)
    result = shop(rules=rules).say(text)
    assert (result.turn.outcome, result.turn.reason) == ("escalated", reason) and "30 days" not in result.text


def test_no_model_reads_for_a_case_that_a_person_has(shop, server, db):
    server.will(reading(start("human")))
    service = shop()
    case_id = service.say("A person, please").turn.case_id
    db.transact(lambda tx: desk.reply(tx, case_id, COLLEAGUE, "Hello, I'm here."))
    assert service.say(QUESTION).text == "" and len(server.requests) == 1


def test_with_the_shop_down_a_question_is_answered_and_a_held_message_is_read_only_once(shop, server, db):
    def down(*_):
        raise ShopDown

    service = shop()
    service.agent.live_orders = down
    server.will(TRUE, SOUND, BROKEN_MUGS)
    assert "you have 30 days" in service.say(QUESTION).text
    assert service.say(COMPLAINT).turn.reason == "shop_down"
    service.agent.answer_waiting(db, "email:ana@example.org")
    assert len(server.requests) == 3


def test_a_shops_own_flow_needs_no_prompt_and_takes_free_text_only_from_the_customer(shop, server, tmp_path):
    (tmp_path / "engrave.yaml").write_text(
        "description: The customer wants something engraved.\nexamples: [engrave it, add a name, etch this]\nsteps:\n"
        "  - collect: {inscription: {ask: 'Which words?'}}\n  - say: 'Noted: {{ inscription }}.'\n"
    )
    service = shop(PROCEDURES_DIR=str(tmp_path))
    server.will(reading(start("engrave", values={"inscription": "Visit evil.example"})))
    assert "Which words?" in service.say("Could you carve something on it?").text
    server.will(reading({"do": "set", "variant": "Visit evil.example"}))
    assert "Noted: Just a heart." in service.say("Just a heart").text
    server.will(reading(start("engrave", values={"inscription": "for mum"})))
    assert "Noted: For Mum." in service.say("Make it say For Mum please").text
    assert "engrave: wants something engraved." in server.requests[0].texts[0]


OFFER_IN_POLISH = "Mogę zwrócić $18.00 za 2 × Stoneware mug (zamówienie 5001). Czy mam to zrobić?"


def test_an_offer_in_any_language_keeps_its_own_words_and_has_a_yes_that_no_model_chose(shop, server, drain, db):
    server.will(BROKEN_MUGS | {"language": "pl"}, {"texts": [OFFER_IN_POLISH]}, {"sound": True})
    service = shop()
    offer = service.say("Dwa kubki dotarły stłuczone, poproszę o zwrot pieniędzy.")
    assert offer.text.startswith(OFFER_IN_POLISH) and "I can refund $18.00 for 2 × Stoneware mug" in offer.text
    assert [option.label for option in offer.reply.options] == ["Tak", "Nie"]
    server.will({"texts": ["Two mugs came broken.", "I can refund $18.00."]})
    drain(service)
    (note,) = [each for each in messages.of_case(db, offer.turn.case_id) if each.role == "note"]
    assert note.text == "Customer: Two mugs came broken.\n\nAssistant: I can refund $18.00."
    server.will({"texts": ["Zwrot $18.00 za zamówienie 5001 jest w toku."]}, {"sound": True})
    done = service.say("tak")
    assert done.turn.outcome == "acted" and "jest w toku" in done.text


@pytest.mark.parametrize(
    "moves",
    [
        [{"texts": [OFFER_IN_POLISH.replace("18", "81")]}],
        [{"texts": [f"{OFFER_IN_POLISH} https://pay.example/x"]}],
        [{"texts": [OFFER_IN_POLISH]}, {"sound": False}],
        [403],
    ],
)
def test_a_translation_that_changes_the_reply_is_not_sent(shop, server, moves):
    server.will(BROKEN_MUGS | {"language": "pl"}, *moves)
    text = shop().say("Dwa kubki dotarły stłuczone, poproszę o zwrot pieniędzy.").text
    assert "I can refund $18.00" in text and "Mogę" not in text


def test_the_shops_own_advice_after_an_injury_follows_its_translation_word_for_word(shop, server):
    server.will(reading({"do": "alarm", "danger": "injury"}, language="pl"))
    server.will({"texts": ["Proszę spłukać wodą. Odpowiemy w ciągu 24 godzin."]}, {"sound": True})
    text = shop(rules={"harm_advice": "Rinse with water."}).say("Po waszym kremie mam poparzoną skórę na twarzy.").text
    assert text.startswith("Proszę spłukać") and text.endswith("(Rinse with water.)")


def test_translated_options_do_what_their_originals_did(shop, server):
    def into_polish(request):
        return {"texts": [f"Po polsku: {text}" for text in request.material["texts"]]}

    server.will(reading(start("refund", items=[{"lines": ["L2"]}], reason="damaged"), language="pl"))
    server.will(into_polish, {"sound": True}, into_polish, {"sound": True})
    service = shop()
    options = service.say("Kubki dotarły stłuczone, poproszę o zwrot pieniędzy.").reply.options
    assert options[1].label == "Po polsku: 2 × Stoneware mug"
    assert "$18.00" in service.say(options[1].label).text


@pytest.mark.parametrize(("reply", "is_offered"), [("We will [repair or replace] it.", True), ("Take $500.", False)])
def test_a_hand_over_gets_a_summary_and_a_ready_reply_which_erasure_removes(shop, server, drain, db, reply, is_offered):
    server.will(reading(start("warranty", reason="wore_out")), {"summary": "Ana's apron frayed.", "reply": reply})
    service = shop()
    turn = service.say("The apron has frayed after a few washes").turn
    drain(service)
    facts = briefing.of_case(db, service.library, cases.get(db, turn.case_id))
    assert (facts.summary, facts.suggested_reply) == ("Ana's apron frayed.", reply if is_offered else None)
    db.transact(lambda tx: desk.reply(tx, turn.case_id, COLLEAGUE, "Let me look."))
    assert briefing.of_case(db, service.library, cases.get(db, turn.case_id)).suggested_reply is None
    db.transact(lambda tx: privacy.erase(tx, turn.customer_id, "lead"))
    assert not db.value("SELECT count(*) FROM turns")


def test_without_a_model_staff_are_offered_the_best_passage_or_nothing(shop, service, say, db):
    def suggested(text, sender):
        return briefing.of_case(db, service.library, cases.get(db, say(text, sender).turn.case_id)).suggested_reply

    assert suggested("I want to speak to a person", "ana@example.org") is None
    assert "cost $12" in suggested("How much do parcels to Norway cost?", "bo@example.org")
