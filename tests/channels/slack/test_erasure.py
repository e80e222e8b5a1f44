from datetime import timedelta

import pytest

from channels.slack import erasure
from core import identities
from core.conversations import inbox
from core.conversations.attachments import Upload
from core.customers import privacy
from core.errors import Later
from core.records import now
from tests.support import builders
from tests.support.slack_api import BOT


def erase(db, address="ana@example.org"):
    customer = identities.find(db, identities.email_handle(address))
    db.transact(lambda tx: (erasure.forget(tx, customer.id), privacy.erase(tx, customer.id, "test")))


def test_erasure_takes_their_cards_threads_replies_and_photos_and_nobody_elses(desk, slack, db, ana):
    others = desk.escalation(email="ben@example.org")
    _, approval = desk.approval()
    desk.click(approval, "approve")
    desk.dm(ana, "I want to speak to a human")
    photo = Upload(name="me.png", media_type="image/png", content=b"photo")
    db.transact(lambda tx: inbox.receive(tx, builders.incoming("Here is a photo"), [photo]))
    desk.work()
    assert slack.files and slack.replies_to(ana)

    erase(db)
    desk.work()

    assert [message for message in slack.messages if message["user"] == BOT] == [others] and not slack.files
    assert db.value("SELECT count(*) FROM slack_posts") == 1


def test_erasure_takes_their_name_off_a_home_tab_that_nobody_opens_again(desk, slack, db):
    desk.escalation()
    assert "ana@example.org" in desk.home().words

    erase(db)
    desk.work()

    assert ["ana@example.org" in tab.words for tab in slack.homes.values()] == [False]


def test_a_card_that_slack_will_not_delete_is_blanked(desk, slack, db):
    card = desk.escalation()
    slack.fail("chat.delete", "cant_delete_message")

    erase(db)
    desk.work()

    assert card.words == "Erased at the customer's request."


def test_a_card_that_was_on_its_way_during_the_erasure_is_removed_too(desk, slack, db, drain, monkeypatch):
    desk.service.agent.respond(db, builders.incoming("I want to speak to a human"))
    post = slack._chat_postMessage
    monkeypatch.setattr(slack, "_chat_postMessage", lambda **arguments: erase(db) or post(**arguments))

    with pytest.raises(Later):
        drain(desk.service)
    desk.work()

    assert slack.posted() == [] and db.value("SELECT count(*) FROM slack_posts") == 0


def test_cards_do_not_outlive_the_retention_period(desk, slack, db):
    old, live = desk.escalation(), desk.escalation(email="ben@example.org")
    desk.click(old, "resolve")

    db.transact(lambda tx: privacy.expire(tx, now() + timedelta(days=1)))
    db.transact(erasure.forget_expired)
    desk.work()

    assert slack.posted() == [live]
