"""A day of a shared mailbox, through a real `serve` with only the settings that connect it."""

from contextlib import ExitStack
from functools import partial

import pytest

from core import staff, team
from core.conversations import cases, spam
from tests.support import builders
from tests.support.dovecot import PASSWORD, PROGRAM, Dovecot
from tests.support.mailbox import SUPPORT, answer, compose
from tests.support.processes import wait_until

KIM = "kim@shop.example"
ANA, BO, CY, DI, ED, FLO, GUS = (f"{name}@example.org" for name in ("ana", "bo", "cy", "di", "ed", "flo", "gus"))
RELAY, SITE = "x1y2@marketplace.amazon.co.uk", "wordpress@shop.example"
TORN = "The linen apron arrived torn. Please refund it."
PITCH = "Dear owner, our agency puts shops on the first page of Google. Shall we book a call about our SEO packages?"


@pytest.fixture(params=["smtp", pytest.param("imap", marks=pytest.mark.skipif(not PROGRAM, reason="no Dovecot"))])
def arrives(request, db, serve, mailbox, certificate):
    """Delivers a mail, and returns it once the product has done all that it will."""
    with ExitStack() as stack:
        deliver, settings = mailbox.deliver, mailbox.env
        if request.param == "imap":
            dovecot = stack.enter_context(Dovecot(certificate))
            deliver = partial(dovecot.append, "help")
            del settings["SMTP_LISTEN"]
            settings["IMAP_URL"] = f"imap://help:{PASSWORD}@127.0.0.1:{dovecot.port}"
        serve(**settings)
        if request.param == "imap":
            wait_until(lambda: db.value("SELECT 1 FROM marks WHERE name LIKE 'mail.imap:%'"))

        def arrive(mail):
            deliver(mail)
            wait_until(lambda: db.value("SELECT 1 FROM mails WHERE mail_id = %s", [mail["Message-ID"].strip("<>")]))
            wait_until(lambda: not db.value("SELECT 1 FROM messages WHERE state IN ('waiting', 'queued', 'sending')"))
            return mail

        yield arrive


def test_only_customers_are_answered_nothing_is_lost_or_mixed_and_no_money_moves(db, arrives, mailbox):
    db.transact(lambda tx: staff.add(tx, KIM, "Kim", "lead"))
    for number, buyer in enumerate((ANA, BO, CY, DI, ED, FLO), 5001):
        builders.add_order(db, str(number), buyer)

    asked = arrives(compose(TORN, ANA))
    by_hand = arrives(answer(asked, "I will post another today.", KIM, to=ANA, Cc=SUPPORT))
    arrives(answer(by_hand, "OK, go ahead", ANA, to=KIM, Cc=SUPPORT))

    arrives(compose(f"Email: {BO}\nMessage: Where is my order?", SITE, "Enquiry"))
    arrives(compose(f"Email: {CY}\nMessage: Has my parcel been sent?", SITE, "Enquiry"))
    arrives(compose("1 x Apron", SITE, "[Pots]: New order #5009", Reply_To=GUS))

    forwarded = f"One for you.\n\nFrom: Di <{DI}>\nSent: 3 May 2026 10:12\nTo: {KIM}\nSubject: Apron\n\n{TORN}"
    arrives(compose(forwarded, KIM, "FW: Apron"))

    arrives(compose(TORN, ED))
    arrives(answer(mailbox.wait(to=ED), "Yes", subject="Re: My order DO NOT REFUND"))
    arrives(compose(TORN, FLO, X_Spam_Flag="YES"))
    arrives(answer(mailbox.wait(to=FLO), "Yes please", to="sam@example.net", Cc=SUPPORT))

    photos = compose("Could a person look at these photos?", GUS, "Photos")
    photos.add_attachment(bytes(13 * 2**20), "image", "jpeg", filename="all.jpg")
    arrives(photos)
    arrives(compose("Where is my parcel?", RELAY))
    arrives(compose("I am away until May.", "hal@example.org", Auto_Submitted="auto-replied"))
    arrives(compose(PITCH, "max@agency.example", "More traffic"))
    arrives(compose("Cheap watches", "win@example.net", X_Spam_Flag="YES"))

    assert sorted(to for mail in mailbox.mails for to in mail.recipients) == [ANA, BO, CY, ED, FLO, GUS]
    assert all("$24.00" in str(mailbox.wait(to=buyer).get_body(("plain",))) for buyer in (ANA, ED, FLO))
    assert db.value("SELECT count(*) FROM actions") == 0
    sql = "SELECT email, count(*) FROM messages m JOIN customers c ON c.id = m.customer_id WHERE role = 'customer'"
    once = (BO, CY, DI, GUS, SITE, RELAY, "hal@example.org", "max@agency.example", "win@example.net")
    assert dict(db.tuples(f"{sql} GROUP BY email")) == dict.fromkeys(once, 1) | dict.fromkeys((ANA, ED, FLO), 2)
    waiting = {case.handle.removeprefix("email:"): case.reason for case in cases.queue(db)}
    assert waiting.items() >= {DI: "forwarded", ED: "subject_changed", RELAY: "marketplace"}.items()
    assert [message.text for message in spam.listed(db, 10)] == ["Cheap watches", PITCH]
    assert len([alert for alert in team.standing_alerts(db) if alert.key.startswith("held:")]) == 3
