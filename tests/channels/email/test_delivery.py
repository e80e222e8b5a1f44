import base64
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from bs4 import BeautifulSoup

from bot import worker
from channels.email import pulse
from core import health, letters
from core.conversations import desk, messages
from core.db import jobs
from core.letters import Letter
from core.policy import Policy
from tests.support import builders
from tests.support.mailbox import Mailbox, answer, compose, html_of, text_of
from tests.support.oauth import TokenServer
from tests.support.processes import free_port

LETTER = Letter(to="ana@example.org", subject="Your code", text="It is 123456.")


def attempt(shop, times=1):
    """Run the jobs as a worker would, without its waits between attempts."""
    for _ in range(times):
        shop.db.transact(lambda tx: tx.run("UPDATE jobs SET run_at = now() WHERE NOT dead"))
        for pool in (pool for pool in shop.service.pools if pool.name in ("turns", "mail")):
            for job in shop.db.transact(lambda tx, pool=pool: jobs.claim(tx, pool.handlers, 9, timedelta(minutes=5))):
                worker.run(shop.db, pool, job)


def greeted(shop, times=4, sender="ana@example.org"):
    shop.take(compose("Hello", sender))
    attempt(shop, times)
    return shop.replies()[-1]


def report(
    reply, kind="delivery-status", fields="Action: failed\nStatus: 5.1.1\nDiagnostic-Code: smtp; 550 No such user"
):
    return (
        "From: MAILER-DAEMON@relay.example\nSubject: Returned\n"
        f"Content-Type: multipart/report; report-type={kind}; boundary=b\n\n--b\n\nSorry.\n"
        f"--b\nContent-Type: message/{kind}\n\nReporting-MTA: dns; relay.example\n\n{fields}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nReferences: {reply['References']}\n"
        f"Message-ID: {reply['Message-ID']}\n--b--\n"
    ).encode()


def test_a_reply_is_threaded_and_marked_automatic(shop):
    long_id = f"<{'x' * 120}@outlook.example>"
    reply = shop.exchange(
        compose(
            "Hello, where is my order?",
            subject="AW: Größe",
            Message_ID=long_id,
            References="<a@x>",
            Thread_Index="A" * 30,
        )
    )
    assert (reply["In-Reply-To"], reply["References"].split()) == (long_id, ["<a@x>", long_id])
    assert (reply["Subject"], reply["Thread-Index"]) == ("Re: Größe", "A" * 30)
    assert (reply["Auto-Submitted"], reply["X-Auto-Response-Suppress"]) == ("auto-replied", "All")
    assert all("automated assistant" in body.rpartition("--")[2] for body in (text_of(reply), html_of(reply)))
    assert reply.raw.isascii()
    assert shop.replies()[0].state == "sent"


def test_a_mail_without_an_id_or_subject_is_answered(shop):
    reply = shop.exchange(b"From: ana@example.org\n\nHello")
    assert (reply["In-Reply-To"], reply["Subject"]) == (None, f"Your message to {Policy().shop_name}")


def test_a_subject_cannot_add_a_header(shop):
    smuggled = base64.b64encode(b"=?utf-8?q?x=0D=0ABcc:_eve@evil.example?=").decode()
    reply = shop.exchange(f"From: ana@example.org\nSubject: =?utf-8?b?{smuggled}?=\n\nHello".encode())
    assert (reply["Bcc"], reply.recipients) == (None, ["ana@example.org"])


def test_a_staff_reply_is_signed_and_its_words_stay_text(shop):
    case = greeted(shop).case_id
    shop.db.transact(lambda tx: desk.reply(tx, case, builders.COLLEAGUE, "<img src=x> https://shop.example/a?b=1&c=2"))
    shop.work()
    reply = shop.mailbox.wait(2)
    assert f"Colleague, {Policy().shop_name}" in text_of(reply)
    assert "automated" not in text_of(reply)
    assert reply["Auto-Submitted"] is None
    assert '&lt;img src=x&gt; <a href="https://shop.example/a?b=1&amp;c=2"' in html_of(reply)


def test_a_letter_may_bring_its_own_html(shop):
    shop.db.transact(lambda tx: letters.send(tx, LETTER.but(html="<h1>123456</h1>")))
    shop.work()
    sent = shop.mailbox.wait()
    assert (text_of(sent).strip(), html_of(sent).strip()) == (LETTER.text, "<h1>123456</h1>")
    assert sent["Auto-Submitted"] == "auto-generated"


def test_the_connection_is_kept_and_replaced_when_it_has_gone(shop):
    greeted(shop, sender="a@example.org")
    greeted(shop, sender="b@example.org")
    assert shop.mailbox.connections == 1
    shop.mailbox.hang_up()
    assert shop.exchange(compose("Hello"))


def test_a_passing_refusal_is_tried_again(shop):
    shop.mailbox.answers += ["451 Busy"] * 3
    assert greeted(shop, 6).state == "sent"
    assert (len(shop.mailbox.mails), shop.alerts()) == (1, "")


def test_a_final_refusal_is_shown_to_the_team(shop):
    shop.mailbox.refusals["ana@example.org"] = "550 No such user"
    assert greeted(shop).state == "failed"
    assert "No such user" in shop.alerts()
    (sending,) = [channel for channel in health.channels(shop.db) if channel.name == pulse.SENDING]
    assert ("refused" in sending.error, sending.failing) == (True, False)


def test_an_unknown_outcome_brings_one_more_copy_at_most(shop):
    shop.mailbox.answers += [Mailbox.DROP, "451 Busy", *[Mailbox.DROP] * 9]
    assert greeted(shop, 9).state == "unknown"
    first, second = shop.mailbox.mails
    assert first["Message-ID"] == second["Message-ID"]
    assert "may not have been delivered" in shop.alerts()


def test_a_server_that_stays_down_raises_the_alarm_and_the_reply_is_not_lost(make_shop):
    shop = make_shop(SMTP_URL=f"smtp://127.0.0.1:{free_port()}")
    assert greeted(shop, 2).state == "queued"
    shop.db.transact(lambda tx: tx.run("UPDATE jobs SET failures = 99"))
    attempt(shop)
    assert shop.replies()[0].state == "failed"
    shop.db.transact(lambda tx: tx.run("UPDATE channel_health SET good_at = now() - %s", [timedelta(hours=1)]))
    pulse.watch(shop.db, shop.intake.settings)
    assert "Outgoing mail has not worked" in shop.alerts()
    shop.db.transact(lambda tx: jobs.retry(tx, jobs.dead_letters(tx)[0].id))
    make_shop().work()
    assert shop.replies()[0].state == "sent"


def test_without_a_server_mail_ends_in_front_of_a_person(make_shop):
    shop = make_shop(SMTP_URL=None)
    shop.db.transact(lambda tx: letters.send(tx, LETTER))
    assert greeted(shop).state == "failed"
    assert shop.alerts().count("SMTP_URL") == 2
    assert "123456" not in shop.alerts()


def test_a_withdrawn_reply_is_not_sent(shop):
    reply = messages.answer(shop.take(compose("Hello", Precedence="bulk")), "Hi", None)
    shop.db.transact(lambda tx: (messages.add(tx, reply), messages.set_state(tx, reply, "discarded")))
    shop.work()
    assert shop.mailbox.mails == []


def test_a_bounce_marks_only_its_own_reply_undelivered(shop):
    second = shop.exchange(answer(shop.exchange(compose("Hello")), "Hello again"))
    assert shop.exchange(report(second)) is None
    assert [reply.state for reply in shop.replies()] == ["sent", "failed"]
    assert "bounced: 550 No such user" in shop.alerts()


def test_a_delay_is_no_failure(shop):
    shop.take(report(shop.exchange(compose("Hello")), fields="Action: delayed\nStatus: 4.4.1"))
    assert shop.replies()[0].state == "sent"
    assert "delayed" in shop.alerts()


def test_a_bounce_of_no_known_reply_changes_nothing_and_is_shown(shop):
    shop.exchange(compose("Hello"))
    assert shop.take(report({"References": "", "Message-ID": "<guess@shop.example>"})).state == "held"
    assert shop.replies()[0].state == "sent"


def test_after_a_spam_complaint_the_agent_writes_no_more(shop):
    shop.take(report(shop.exchange(compose("Hello")), "feedback-report", "Feedback-Type: abuse"))
    assert shop.exchange(compose("Hello again")) is None
    assert "as spam" in shop.alerts()


@pytest.mark.parametrize("scheme", ["smtps", "smtp+starttls"])
@pytest.mark.parametrize("known", [True, False])
def test_tls_is_verified(make_shop, server_tls, request, scheme, known):
    if known:
        request.getfixturevalue("trusted")
    with Mailbox(**{"implicit_tls" if scheme == "smtps" else "tls_context": server_tls}) as relay:
        greeted(make_shop(SMTP_URL=f"{scheme}://127.0.0.1:{relay.port}"), 2)
        assert len(relay.mails) == known


def test_a_server_without_starttls_gets_nothing(make_shop, mailbox):
    assert greeted(make_shop(SMTP_URL=f"smtp+starttls://127.0.0.1:{mailbox.port}"), 2).state == "queued"


def test_a_password_is_sent_after_starttls(make_shop, server_tls, trusted):
    def check(server, session, envelope, mechanism, data):
        return AuthResult(success=(data.login, data.password) == (b"help", b"p@ss"))

    with Mailbox(tls_context=server_tls, auth_required=True, authenticator=check) as relay:
        assert greeted(make_shop(SMTP_URL=f"smtp+starttls://help:p%40ss@127.0.0.1:{relay.port}")).state == "sent"


def test_a_refused_access_token_is_renewed(make_shop, server_tls, trusted):
    class Relay(Mailbox):
        async def auth_XOAUTH2(self, server, arguments):
            good = base64.b64decode(arguments[1]) == b"user=help\1auth=Bearer fresh\1\1"
            tokens.access_token = "fresh"
            return AuthResult(success=good, handled=False)

    with TokenServer("revoked") as tokens, Relay(tls_context=server_tls, auth_required=True) as relay:
        assert greeted(make_shop(SMTP_URL=f"smtp+starttls://help@127.0.0.1:{relay.port}", **tokens.env)).state == "sent"
    assert len(tokens.requests) == 2


def test_options_are_a_numbered_list_in_text_and_html(shop):
    shop.exchange(compose("Hello"))
    builders.offer_options(shop.db, "Which one?", "Cups & saucers", "Tray")
    shop.work()
    mail = shop.mailbox.mails[-1]
    assert "Which one?\n1. Cups & saucers\n2. Tray\n" in text_of(mail)
    items = BeautifulSoup(html_of(mail), "lxml").select("ol > li")
    assert [(item["value"], item.text) for item in items] == [("1", "Cups & saucers"), ("2", "Tray")]
