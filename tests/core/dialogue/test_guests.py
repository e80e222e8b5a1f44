import pytest

from core import identities
from core.customers import linking
from tests.support.builders import add_order, incoming


@pytest.fixture
def visit(make_service, db):
    service = make_service(SMTP_URL="smtp://127.0.0.1:1", SUPPORT_ADDRESS="help@shop.example")
    add_order(db)
    return lambda text: service.agent.respond(db, incoming(text, handle="visitor:1", channel="chat"))


def codes(db):
    return db.tuples("SELECT email, code FROM codes ORDER BY at")


def test_a_general_question_demands_no_identity(visit, publish):
    publish("changes", "Changes", "## Can I cancel an order?\n\nYes, until it has shipped.")
    result = visit("Can I cancel an order?")
    assert (result.turn.outcome, result.turn.sources) == ("answered", ("changes",))


def test_a_remark_or_a_question_does_not_void_the_code_and_the_first_request_is_then_answered(visit, db, publish):
    publish("pay", "Payment", "## Do you take PayPal?\n\nYes, we take PayPal.")
    visit("My apron arrived torn")
    visit("ana@example.org")
    assert visit("hang on, looking for my phone").turn.outcome == "asked"
    assert visit("Do you take PayPal?").turn.sources == ("pay",)
    assert "$24.00" in visit(codes(db)[0][1]).text


def test_a_code_can_be_sent_again_or_to_another_address(visit, db):
    for text in (
        "Where is my order?",
        "anna@example.org",
        "No code has come, please send it again",
        "try ana@example.org",
    ):
        visit(text)
    assert [address for address, _ in codes(db)] == ["anna@example.org", "anna@example.org", "ana@example.org"]
    assert "5001" in visit(f"it's {codes(db)[-1][1]}").text


def test_after_signing_in_the_first_question_is_answered(visit, db):
    visit("Where is my order?")
    db.transact(lambda tx: linking.link(tx, "visitor:1", "ana@example.org", proof="shop token"))
    assert "5001" in visit("ok, done").text


def test_a_guest_who_is_handed_over_is_asked_for_an_address(visit, db):
    assert "email address" in visit("I want to talk to a person").text
    assert "six-digit code" in visit("ana@example.org").text
    assert "5001" not in visit(codes(db)[0][1]).text
    assert identities.find(db, "visitor:1").email == "ana@example.org"


@pytest.mark.parametrize("answer", ["ana@example.org", "I have no account", "Where is my order?"])
def test_without_mail_a_guest_who_does_not_sign_in_gets_a_person(say, db, answer):
    add_order(db)
    first, second = (say(text, handle="visitor:1", channel="chat") for text in ("Where is my order?", answer))
    assert (first.turn.outcome, db.value("SELECT state FROM cases")) == ("asked", "waiting")
    assert "sign in" not in second.text and "5001" not in second.text


def test_a_guest_who_will_not_prove_an_address_gets_a_person(visit):
    visit("My apron arrived torn")
    result = visit("No")
    assert result.turn.reason == "unproven"
    assert "to the team" in result.text
