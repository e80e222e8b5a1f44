import smtplib
import ssl

import pytest

from channels.email import records
from core.errors import Refused
from tests.support.mailbox import SUPPORT, compose


def refusal(mailbox, mail):
    with pytest.raises(smtplib.SMTPResponseException) as refused:
        mailbox.deliver(mail)
    return refused.value.smtp_code, refused.value.smtp_error.decode()


def test_only_our_recipients_are_accepted(make_shop, mailbox):
    make_shop(listen=True, MAIL_ALIASES="care@shop.example")
    with mailbox.connect() as client:
        client.ehlo()
        client.mail("ana@example.org")
        tried = [
            "HELP@shop.example",
            "help+x@shop.example",
            "care@shop.example",
            "boss@shop.example",
            "a@other.example",
        ]
        assert [client.rcpt(address)[0] for address in tried] == [250, 250, 250, 550, 550]


def test_a_very_long_line_is_accepted(make_shop, mailbox):
    shop = make_shop(listen=True)
    mailbox.deliver(b"From: ana@example.org\r\n\r\n" + b"word " * 40_000 + b"\r\n")
    assert shop.received()[0].text.count("word") == 40_000


@pytest.mark.parametrize("announced", [True, False])
@pytest.mark.parametrize("line", [b"word\r\n", b"word "])
def test_a_mail_that_is_too_large_is_told_the_limit(make_shop, mailbox, announced, line):
    shop = make_shop(listen=True, MAIL_MAX_MB="0.1")
    with mailbox.connect() as client, pytest.raises(smtplib.SMTPResponseException, match=r"552.*0\.1 MB"):
        client.ehlo()
        if not announced:
            del client.esmtp_features["size"]
        client.sendmail("ana@example.org", [SUPPORT], b"From: ana@example.org\r\n\r\n" + line * 30_000)
    assert shop.received() == []


def test_a_mail_that_cannot_be_stored_gets_451_and_can_come_again(make_shop, mailbox, monkeypatch):
    shop, mail = make_shop(listen=True), compose("Hello")
    with monkeypatch.context() as broken:
        broken.setattr(records, "add", lambda tx, entry: tx.run("INSERT INTO no_such_table (id) VALUES (1)"))
        code, text = refusal(mailbox, mail)
    assert (code, "no_such_table" in text, shop.received()) == (451, False, [])
    mailbox.deliver(mail)
    assert len(shop.received()) == 1


def test_mail_over_a_senders_limit_is_deferred(make_shop, mailbox):
    shop = make_shop(listen=True, MAIL_PER_SENDER_PER_HOUR="1")
    mailbox.write("One")
    assert refusal(mailbox, compose("Two"))[0] == 451
    mailbox.write("Three", "ben@example.org")
    assert [message.text for message in shop.received()] == ["One", "Three"]


def test_the_null_sender_is_a_robot(make_shop, mailbox):
    shop = make_shop(listen=True)
    mailbox.deliver(compose("Hello"), envelope_sender="")
    assert shop.received()[0].state == "held"


def test_starttls_is_offered_with_a_certificate(make_shop, mailbox, certificate, trusted, tmp_path):
    certificate.private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    shop = make_shop(listen=True, SMTP_TLS_CERT=str(tmp_path / "server.pem"))
    with mailbox.connect() as client:
        client.starttls(context=ssl.create_default_context())
        client.send_message(compose("Hello"))
    assert len(shop.received()) == 1


def test_a_port_in_use_is_named(make_shop, mailbox):
    with pytest.raises(Refused, match=r"^SMTP_LISTEN: cannot listen"):
        make_shop(listen=True, SMTP_LISTEN=f"127.0.0.1:{mailbox.port}")
