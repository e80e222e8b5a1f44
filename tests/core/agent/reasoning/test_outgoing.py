"""Notices and staff replies to a customer who writes in a language without templates."""

import pytest

from bot import worker
from core.actions import approvals, outcomes
from core.conversations import desk, messages, promises, translating
from core.customers import privacy
from tests.support import builders, ledger
from tests.support.builders import APPROVER, COLLEAGUE
from tests.support.models import HANG, reading, start

PASSED = {"sound": True}


def in_polish(request):
    return {"texts": [f"Po polsku: {text}" for text in request.material["texts"]]}


@pytest.fixture
def greeted(shop, server, drain):
    """`greeted()` is a service to which Ana has written in Polish, and her turn."""

    def begin(language="pl", **more):
        server.will(reading(start("greeting"), language=language), *[in_polish, PASSED, in_polish] * (language == "pl"))
        service = shop(**more)
        turn = service.say("Dzień dobry, witam państwa serdecznie").turn
        drain(service)
        return service, turn

    return begin


@pytest.fixture
def refund(db):
    return lambda: ledger.ask(db, builders.add_order(db, "5002", items=[("Copper kettle", 1, "200.00")]))


def said(db, turn, role):
    return [each for each in messages.timeline(db, turn.customer_id) if each.role == role and not each.turn_id]


def translate(service):
    worker.drain(service.db, service.pools, only={translating.OUTGOING})


def test_news_of_a_refund_is_not_shown_until_it_is_in_their_language(greeted, refund, server, db):
    service, turn = greeted()
    action = ledger.approve(db, refund())
    db.transact(lambda tx: outcomes.done(tx, action, "agent"))
    (held,) = said(db, turn, "agent")
    server.will(in_polish, PASSED)
    translate(service)
    (sent,) = said(db, turn, "agent")
    assert (held.state, sent.state) == ("sending", "sent") and sent.at > held.at
    assert sent.text.startswith("Po polsku: We have refunded $200.00 for order 5002")
    assert said(db, turn, "note")[-1].text == held.text


@pytest.mark.parametrize(
    "moves", [[403], [HANG], [{"texts": ["Odrzucono zwrot $20.00 za 5002."]}], [in_polish, {"sound": False}]]
)
def test_without_a_sound_translation_a_notice_goes_out_as_it_is(greeted, refund, server, db, make_service, moves):
    _, turn = greeted()
    action = refund()
    db.transact(lambda tx: approvals.reject(tx, action.id, APPROVER, "Too late"))
    server.will(*moves)
    translate(make_service(**server.env(**{"LLM_CHAT_SECONDS": "2"} if HANG in moves else {})))
    (sent,) = said(db, turn, "agent")
    assert sent.state == "sent" and sent.text.startswith("I'm sorry: the team has looked at the refund of $200.00")


def test_a_notice_is_sent_though_the_model_has_since_been_taken_away(greeted, refund, db, make_service):
    _, turn = greeted()
    action = refund()
    db.transact(lambda tx: approvals.reject(tx, action.id, APPROVER, "Too late"))
    translate(make_service())
    assert [each.state for each in said(db, turn, "agent")] == ["sent"]


def test_a_notice_in_the_customers_own_language_does_not_wait(greeted, refund, db):
    _, turn = greeted("en")
    action = refund()
    db.transact(lambda tx: approvals.reject(tx, action.id, APPROVER, "Too late"))
    assert [each.state for each in said(db, turn, "agent")] == ["sent"]


@pytest.mark.parametrize("let_go", ["send", "resolve"])
def test_a_notice_that_is_a_draft_is_translated_only_when_it_is_sent(greeted, refund, server, db, let_go):
    service, turn = greeted()
    action = refund()
    db.transact(lambda tx: desk.claim(tx, turn.case_id, COLLEAGUE))
    db.transact(lambda tx: approvals.reject(tx, action.id, APPROVER, "Too late"))
    server.will(in_polish, PASSED)
    translate(service)
    (draft,) = said(db, turn, "agent")
    assert draft.state == "draft" and draft.text.startswith("I'm sorry")
    operation, subject = (desk.send_draft, draft.id) if let_go == "send" else (desk.resolve, turn.case_id)
    db.transact(lambda tx: operation(tx, subject, COLLEAGUE))
    translate(service)
    assert [(each.state, each.text[:9]) for each in said(db, turn, "agent")] == [("sent", "Po polsku")]


def test_a_promise_is_read_from_what_staff_wrote_and_erasure_removes_both_texts(greeted, server, db, drain):
    service, turn = greeted()
    written, polish = "I will refund $24.00 for order 5001.", "Zwrócę $24.00 za zamówienie 5001."
    db.transact(lambda tx: desk.reply(tx, turn.case_id, COLLEAGUE, written, translate=True))
    server.will({"texts": [polish]}, PASSED)
    translate(service)
    drain(service)
    assert (said(db, turn, "staff")[0].text, said(db, turn, "note")[-1].text) == (polish, written)
    assert [(each.kind, each.amount) for each in promises.of_customer(db, turn.customer_id)] == [("refund", 24)]
    db.transact(lambda tx: privacy.erase(tx, turn.customer_id, "lead"))
    assert not db.value("SELECT count(*) FROM messages")


def test_staff_are_told_when_their_reply_went_out_untranslated(greeted, server, db):
    service, turn = greeted()
    db.transact(lambda tx: desk.reply(tx, turn.case_id, COLLEAGUE, "Let me check.", translate=True))
    server.will(403)
    translate(service)
    assert [(each.state, each.text) for each in said(db, turn, "staff")] == [("sent", "Let me check.")]
    assert "without a translation" in said(db, turn, "note")[-1].text
