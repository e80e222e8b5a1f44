import json

import pytest

from bot.parts import mail
from core.agent.replay import Script
from core.conversations import messages
from core.shops import orders
from tests.support import builders

SIGNED = "Could you cancel it for me?\n\nKind regards,\nNoor\n\nSent from my iPhone"


def script(*said, subject="Order 5150"):
    fields = {"id": 1, "from": "noor@example.org", "channel": "email", "subject": subject, "messages": said}
    return Script.model_validate(fields)


@pytest.fixture
def heard(service):
    """What the agent was given, as it stood inside the rehearsal."""
    stored, answer = [], service.agent.answer_waiting

    def listen(db, handle):
        stored.extend(db.rows(messages.Message, f"SELECT {messages.COLUMNS} FROM messages WHERE state = 'waiting'"))
        answer(db, handle)

    service.agent.answer_waiting = listen
    return stored


def test_a_replayed_thread_is_read_as_mail_and_a_yes_answers_its_offer(db, service, heard):
    db.transact(lambda tx: orders.save(tx, builders.order("5150", "noor@example.org", status="paid")))
    offer, agreed = mail.replayed(service, script(SIGNED, "Yes please"))
    first, second = heard
    assert (first.channel, first.subject, first.text) == ("email", "Order 5150", "Could you cancel it for me?")
    assert (second.subject, second.tokens, second.route["thread"]) == (None, offer.reply.tokens, first.route["thread"])
    assert (agreed.turn.outcome, agreed.turn.action.kind) == ("proposed", "cancel_order")
    assert db.value("SELECT (SELECT count(*) FROM mails) + (SELECT count(*) FROM jobs)") == 0


def test_a_mail_that_would_be_held_shows_as_ignored(service):
    (result,) = mail.replayed(service, script("I am away until Monday.", subject="Automatic reply: your order"))
    assert (result.turn.outcome, result.turn.reason, result.text) == ("ignored", "held", "")


def test_the_command_plays_mail_and_refuses_one_without_a_sender(throughline, tmp_path):
    line = {"id": "m", "from": "noor@example.org", "channel": "email", "subject": "Hi", "messages": ["Hello"]}
    (tmp_path / "talk.jsonl").write_text(json.dumps(line))
    assert json.loads(throughline("replay", "--json", "talk.jsonl").stdout)["turns"][0]["reply"]
    (tmp_path / "talk.jsonl").write_text(json.dumps(line | {"from": None}))
    assert "line 1: a mail needs an address" in throughline("replay", "talk.jsonl", check=False).stderr
