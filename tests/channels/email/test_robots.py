from uuid import uuid4

import pytest

from channels.email import loops
from tests.support import builders, mailbox
from tests.support.mailbox import answer, compose

NOTICE = "Thank you for contacting us. We have opened ticket {} and will be in touch shortly."


@pytest.mark.parametrize(
    "fields",
    [
        {"Auto_Submitted": "auto-replied (vacation)"},
        {"Auto_Submitted": "auto-generated; owner=x"},
        {"Precedence": "auto_reply"},
        {"Precedence": "bulk"},
        {"X_Autoreply": "yes"},
        {"List_Unsubscribe": "<https://news.example/stop>"},
        {"Return_Path": "<>"},
        {"sender": "MAILER-DAEMON@example.org"},
        {"sender": "parcels-noreply@carrier.example"},
        {"subject": "Automatische Antwort: My order"},
        {"subject": "Undeliverable: My order", "text": "Nobody is called jo@firm.example."},
        {"sender": "MDaemon@firm.example"},
        {"text": "This is an automated reply. I am away until May."},
        {"sender": "abuse@isp.example", "text": "One of our users says that your mail was unsolicited."},
        {"subject": "complaint about message from 192.0.2.7"},
        {"subject": "[Reporter (192.0.2.7) id:4] Sale", "sender": "4@reports.example"},
        {"text": "Your mail to jo@firm.example was blocked by a content rule."},
        {"text": "Before this reaches me, confirm that you are human."},
        {"subject": "Re: My order", "text": "Thanks for contacting us. An agent will reply within 48 hours."},
        {"sender": "Coinbox <service@coinbox.example>", "text": "Payout: 80.00\nAccount: 4411\nArrives: Friday"},
        {"X_Apple_Unsubscribe": "true", "subject": "unsubscribe"},
        {"X_CSA_Complaints": "complaints@whitelist.example"},
        {"text": "View this in your browser\n\nTen per cent off all boxes.\n\nUnsubscribe | Contact"},
        {"sender": "billing@host.example", "text": "Invoice 7 is ready.\n\nThis inbox is not monitored."},
        {"text": "New glazes are in.\n\nTo opt out, write to us.", "Return_Path": "<b-help=shop.example@m.example>"},
        {"subject": "Re: My order", "text": "I am out of the office until May, with limited access to mail."},
        {"subject": "Read: My order", "text": "Your message\n\nSubject: My order\n\nwas read on 3 May."},
        {"text": NOTICE.format(7).replace("We have opened", "We have received your request as")},
    ],
    ids=str,
)
def test_a_robot_is_caught(fields):
    assert mailbox.read(compose(**{"text": "Hello"} | fields).as_bytes()).automatic


@pytest.mark.parametrize(
    "fields",
    [
        {"Auto_Submitted": "No (a person)"},
        {"X_Auto_Response_Suppress": "All"},
        {"sender": "bruno.replyn@example.org"},
        {"subject": "Undelivered parcel"},
        {"subject": "Returned mail", "text": "The post office has brought my parcel back. Which address is right?"},
        {"sender": "postmaster@home.example", "User_Agent": "Thunderbird", "text": "The apron is torn."},
        {"subject": "Out of office next week, can you hold my parcel?"},
        {"subject": "Re: Automatic reply: My order"},
        {"text": "I am on holiday until May. Please hold my parcel."},
        {"text": "Where is it?\n\n> Please do not reply to this email."},
        {"text": "I got this from you. This is an automated message. Your parcel is lost."},
        {"subject": "Spam complaint", "text": "Stop sending me your offers."},
        {"sender": "complaints@council.example", "text": "A resident has asked us about a late parcel."},
        {"text": "I need two more aprons.\n\n© Firm Ltd. To unsubscribe, write to us.", "Feedback_ID": "1:2:3"},
        {"subject": "Re: Sale", "text": "Is the blue one in it?\n\nView in browser\nUnsubscribe | Contact"},
        {"sender": "ana@gmail.com", "text": "This link is broken:\nView in browser\nUnsubscribe | Contact"},
        {"text": "I am on holiday with limited access to mail, so please leave the parcel next door."},
        {"sender": "Elm Billing <billing@elm.example>", "text": "Please send an invoice for the aprons."},
        {"sender": "Jo Ash <jo@elm.example>", "text": "Order: 5001\nItem: apron\nProblem: torn"},
        {"subject": "Re: My order", "text": "Thanks for your message. Yes, go ahead."},
        {"subject": "Declined: my card", "text": "It will not go through."},
    ],
    ids=str,
)
def test_a_person_passes(fields):
    assert not mailbox.read(compose(**{"text": "Hello"} | fields).as_bytes()).automatic


def test_a_robot_gets_no_reply_and_stays_visible(shop):
    assert shop.exchange(compose("I am away.", Auto_Submitted="auto-replied")) is None
    assert [message.state for message in shop.received()] == ["held"]
    assert "automatic reply" in shop.alerts()


def test_our_own_reply_is_not_answered_when_it_comes_back(shop):
    assert shop.exchange(shop.exchange(compose("Hello")).raw) is None


def varied():
    return "Hello " + uuid4().hex.translate(str.maketrans("0123456789", "ghijklmnop"))


def rally(shop, respond):
    """How many replies a robot gets that answers each of ours."""
    reply = shop.exchange(compose("Hello"))
    while reply and len(shop.mailbox.mails) < 40:
        reply = shop.exchange(respond(reply, len(shop.mailbox.mails)))
    return len(shop.mailbox.mails)


def test_a_robot_that_opens_a_new_thread_each_time_is_stopped(shop):
    assert rally(shop, lambda ours, n: compose("Hello", subject=f"Hello {n}")) == loops.PER_HOUR
    assert "loop" in shop.alerts()


def test_a_robot_that_changes_its_address_and_its_words_is_stopped(shop):
    assert rally(shop, lambda ours, n: answer(ours, varied(), f"desk{n}@robot.example")) <= 3
    assert "loop" in shop.alerts()


def test_a_robot_that_changes_its_address_and_drops_the_thread_is_stopped(shop):
    replies = rally(shop, lambda ours, n: compose(NOTICE.format(n), f"desk{n}@robot.example"))
    assert replies == loops.REPEATS_AMONG_STRANGERS + 1


def test_the_global_brake_stops_strangers_but_not_those_who_have_ordered(make_shop):
    shop = make_shop(MAIL_REPLIES_PER_HOUR="3")
    builders.add_order(shop.db, email="ben@example.org")
    assert rally(shop, lambda ours, n: compose(varied(), f"desk{n}@robot.example")) == 3
    assert shop.exchange(compose("Where is my order?", "ben@example.org"))


def test_the_same_words_from_one_sender_are_held_in_the_end_even_after_a_restart(make_shop):
    states = [make_shop().take(compose(NOTICE.format(n))).state for n in range(loops.REPEATS + 1)]
    assert states == ["waiting"] * loops.REPEATS + ["held"]


def test_many_people_may_ask_the_same_short_question(shop):
    assert {shop.take(compose("Where is my order?", f"c{n}@example.org")).state for n in range(15)} == {"waiting"}
