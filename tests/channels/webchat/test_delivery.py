from datetime import timedelta

import pytest

from bot import worker
from channels.webchat import delivery
from core.conversations import desk, messages
from core.db import jobs
from tests.support import builders
from tests.support.builders import COLLEAGUE
from tests.support.mailbox import Mailbox, text_of

ANA = "ana@example.org"


@pytest.fixture
def mailbox(stack):
    return stack.enter_context(Mailbox())


def fates(db):
    return db.tuples("SELECT state, remark FROM messages WHERE role IN ('agent', 'staff') ORDER BY at")


def test_a_reply_that_was_seen_is_not_mailed(start, guest, db, drain, mailbox):
    service = start(CHAT_MAIL_AFTER_SECONDS="0", **mailbox.env)
    ana = guest(service, ANA)
    ana.ask("Hello")
    ana.see_all()
    drain(service)
    assert fates(db) == [("sent", None)] and not mailbox.mails


def test_a_fresh_reply_is_left_for_the_socket(start, guest, db, mailbox):
    service = start(CHAT_MAIL_AFTER_SECONDS="3600", **mailbox.env)
    guest(service, ANA).ask("Hello")
    (pool,) = (pool for pool in service.pools if messages.delivery_job("chat") in pool.handlers)
    (job,) = db.transact(lambda tx: jobs.claim(tx, pool.handlers, 1, timedelta(minutes=1)))
    worker.run(db, pool, job)
    assert fates(db) == [("queued", None)]
    assert db.value("SELECT failures FROM jobs WHERE id = %s", [job.id]) == 0


def test_a_customer_who_left_gets_the_unseen_replies_in_one_mail(start, guest, db, drain, mailbox, case_of):
    builders.add_order(db)
    service = start(CHAT_MAIL_AFTER_SECONDS="0", **mailbox.env)
    ana = guest(service, ANA)
    ana.ask("Where is my order?")
    ana.socket.close()
    case = case_of(ANA)
    db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, "It is with your neighbour."))
    drain(service)
    (mail,) = mailbox.to(ANA)
    assert all(part in text_of(mail) for part in ("Automated assistant:", "5001", "Colleague:", "your neighbour"))
    assert all(state == "sent" and "mail" in remark for state, remark in fates(db))


def test_replies_wait_for_a_visitor_who_only_typed_an_address(start, guest, db, drain, mailbox, case_of):
    service = start(CHAT_MAIL_AFTER_SECONDS="0", **mailbox.env)
    visitor = guest(service)
    visitor.ask(f"I want to talk to a person, write to {ANA}")
    visitor.socket.close()
    case = case_of()
    db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, "Here I am."))
    drain(service)
    assert fates(db) == [("queued", delivery.NO_ADDRESS)] * 2
    assert not any("Here I am" in text_of(mail) for mail in mailbox.mails)
    assert db.value("SELECT count(*) FROM jobs WHERE kind = %s", [messages.delivery_job("chat")]) == 0
    guest(service, session=visitor.session).see_all()
    assert fates(db) == [("sent", None)] * 2


def test_without_outgoing_mail_a_reply_waits_and_says_so(start, guest, db, drain):
    service = start(CHAT_MAIL_AFTER_SECONDS="0")
    guest(service, ANA).ask("Hello")
    drain(service)
    assert fates(db) == [("queued", delivery.NO_MAIL)]


def test_nobody_can_acknowledge_anothers_reply(start, guest, db):
    service = start()
    ana, stranger = guest(service, ANA), guest(service)
    ana.ask("Hello")
    stranger.lines = ana.lines
    stranger.see_all()
    assert fates(db) == [("queued", None)]
