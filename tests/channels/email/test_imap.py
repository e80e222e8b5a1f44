from datetime import timedelta
from email.utils import format_datetime
from uuid import uuid4

import pytest
from psycopg import errors

from bot.parts import mail
from channels.email import imap, pulse
from channels.email.oauth import Tokens
from core import health
from tests.support import builders
from tests.support.dovecot import PASSWORD, PROGRAM, Dovecot
from tests.support.mailbox import SUPPORT, answer, compose
from tests.support.oauth import TokenServer
from tests.support.processes import wait_until

pytestmark = pytest.mark.skipif(not PROGRAM, reason="Dovecot is not installed")


@pytest.fixture(scope="module")
def dovecot(certificate):
    with Dovecot(certificate) as running:
        yield running


@pytest.fixture
def user():
    return f"u{uuid4().hex[:8]}"


@pytest.fixture
def url(dovecot, user):
    return f"imap://{user}:{PASSWORD}@127.0.0.1:{dovecot.port}"


def fetch(shop):
    """One visit to the mailbox by a process that has just started. Returns all that has been received."""
    settings = shop.intake.settings
    tokens = Tokens(shop.db, settings)
    with imap.connected(settings.imap_url, tokens) as client:
        imap.Fetcher(shop.intake, tokens).catch_up(client)
    return texts(shop)


def texts(shop):
    return [message.text for message in shop.received()]


def state(shop):
    return next((channel for channel in health.channels(shop.db) if channel.name == pulse.FETCHING), None)


def test_only_mail_that_comes_after_connecting_is_taken_and_it_stays_unread(make_shop, dovecot, user, url):
    shop = make_shop(IMAP_URL=url)
    dovecot.append(user, compose("Old"))
    assert fetch(shop) == fetch(shop) == []
    dovecot.append(user, compose("New"))
    assert fetch(shop) == fetch(shop) == ["New"]
    with dovecot.client(user) as client:
        client.select_folder("INBOX")
        assert len(client.search("UNSEEN")) == 2


def test_old_mail_that_is_moved_back_is_not_answered(make_shop, dovecot, user, url):
    shop = make_shop(IMAP_URL=url)
    fetch(shop)
    dovecot.append(user, compose("Archived"), arrived=builders.days_ago(30))
    assert fetch(shop) == []


def test_a_rebuilt_mailbox_loses_no_new_mail_and_repeats_no_old(make_shop, dovecot, user, url):
    shop = make_shop(IMAP_URL=f"{url}/Care")
    before = [compose("Ancient", Date=format_datetime(builders.days_ago(90))), compose("Old")]
    answered = compose("Answered")
    with dovecot.client(user) as client:
        client.create_folder("Care")
        client.append("Care", before[0].as_bytes(), msg_time=builders.days_ago(90))
        client.append("Care", before[1].as_bytes())
        fetch(shop)
        client.append("Care", answered.as_bytes())
        fetch(shop)
        client.delete_folder("Care")
        client.create_folder("Care")
        for each in (compose("New, under a used UID"), *before, answered):
            client.append("Care", each.as_bytes())
    assert fetch(shop) == ["Answered", "New, under a used UID"]


def test_unreadable_and_oversized_mail_blocks_nothing(make_shop, dovecot, user, url):
    shop = make_shop(IMAP_URL=url, MAIL_MAX_MB="0.1")
    fetch(shop)
    nested = b"From: a@example.org\r\n" + b"Content-Type: message/rfc822\r\n\r\n" * 50
    for each in (nested, compose("word\n" * 30_000, "b@example.org"), compose("Fine")):
        dovecot.append(user, each)
    fetch(shop)
    assert [message.state for message in shop.received()] == ["held", "held", "waiting"]
    assert "nested" in shop.alerts()
    assert "larger than 0.1 MB" in shop.alerts()


def test_a_mail_that_comes_by_smtp_and_imap_is_one(make_shop, dovecot, user, url):
    shop = make_shop(IMAP_URL=url)
    fetch(shop)
    dovecot.append(user, make_shop(listen=True).mailbox.write("Hello"))
    assert fetch(shop) == ["Hello"]


def test_idle_brings_mail_long_before_the_poll_and_after_a_lost_connection(make_shop, dovecot, user, url):
    shop = make_shop(listen=True, IMAP_URL=url, IMAP_POLL_SECONDS="600")
    wait_until(lambda: state(shop))
    dovecot.append(user, compose("One"))
    wait_until(lambda: texts(shop) == ["One"])
    dovecot.kick(user)
    dovecot.append(user, compose("Two"))
    assert wait_until(lambda: texts(shop)[1:]) == ["Two"]


def test_the_poll_finds_mail_when_idle_has_gone_deaf(make_shop, dovecot, user, url, monkeypatch):
    hear = imap.IMAPClient.idle_check
    monkeypatch.setattr(imap.IMAPClient, "idle_check", lambda client, timeout: hear(client, timeout) and [])
    shop = make_shop(listen=True, IMAP_URL=url, IMAP_POLL_SECONDS="0.2")
    wait_until(lambda: state(shop))
    dovecot.append(user, compose("One"))
    assert wait_until(lambda: texts(shop)) == ["One"]


@pytest.mark.parametrize("scheme", ["imaps", "imap+starttls"])
@pytest.mark.parametrize("known", [True, False])
def test_tls_is_verified(make_shop, dovecot, user, request, scheme, known):
    if known:
        request.getfixturevalue("trusted")
    port = dovecot.tls_port if scheme == "imaps" else dovecot.port
    shop = make_shop(IMAP_URL=f"{scheme}://{user}:{PASSWORD}@127.0.0.1:{port}")
    assert all(finding.ok for finding in mail.checks(shop.service)) is known


def test_each_new_refresh_token_is_kept_for_the_next_process(make_shop, dovecot, user):
    with TokenServer(PASSWORD) as tokens:
        shop = make_shop(IMAP_URL=f"imap://{user}@127.0.0.1:{dovecot.port}", **tokens.env)
        fetch(shop)
        dovecot.append(user, compose("Hello"))
        assert fetch(shop) == ["Hello"]
    assert [request["refresh_token"] for request in tokens.requests] == ["refresh-0", "refresh-1"]
    assert "refresh-" not in str(shop.db.tuples("SELECT value FROM marks"))


def test_an_application_signs_in_without_a_refresh_token(make_shop, dovecot, user):
    with TokenServer(PASSWORD) as tokens:
        fetch(
            make_shop(
                IMAP_URL=f"imap://{user}@127.0.0.1:{dovecot.port}", **tokens.env | {"MAIL_OAUTH_REFRESH_TOKEN": None}
            )
        )
    assert tokens.requests[0]["scope"] == "https://outlook.office365.com/.default"


def test_a_token_that_cannot_be_renewed_raises_the_alarm(make_shop, dovecot, user):
    with TokenServer(PASSWORD) as tokens:
        tokens.refresh_token = "another"
        shop = make_shop(listen=True, IMAP_URL=f"imap://{user}@127.0.0.1:{dovecot.port}", **tokens.env)
        wait_until(lambda: state(shop))
        shop.db.transact(lambda tx: tx.run("UPDATE channel_health SET good_at = now() - %s", [timedelta(hours=1)]))
        pulse.watch(shop.db, shop.intake.settings)
    assert "invalid_grant" in shop.alerts()


def test_a_reply_written_in_the_mailbox_itself_silences_the_agent(make_shop, dovecot, user, url):
    shop = make_shop(IMAP_URL=url)
    builders.add_order(shop.db)
    with dovecot.client(user) as client:
        client.create_folder("Sent")
    fetch(shop)
    dovecot.append(user, asked := compose("The linen apron in order 5001 arrived torn. Please refund it."))
    fetch(shop)
    shop.work()
    (offer,) = shop.mailbox.mails
    by_hand = answer(asked, "A new apron is in the post.", SUPPORT, to="ana@example.org")
    for sent in (offer.raw, compose("Thanks for your order.", SUPPORT, "Order 88", "ben@example.org"), by_hand):
        dovecot.append(user, sent, "Sent")
    dovecot.append(user, answer(offer, "Yes please"))
    fetch(shop)
    shop.work()
    assert [(reply.role, reply.proven) for reply in shop.replies()] == [("agent", True), ("staff", True)]
    assert (len(shop.mailbox.mails), shop.db.value("SELECT count(*) FROM actions")) == (1, 0)


@pytest.mark.parametrize(
    "error", [ZeroDivisionError(), errors.ProgramLimitExceeded(), errors.ProtocolViolation("message size 17 MiB")]
)
def test_a_mail_that_cannot_be_stored_blocks_nothing(make_shop, dovecot, user, url, monkeypatch, error):
    shop = make_shop(IMAP_URL=url)
    fetch(shop)
    take = shop.intake.take

    def fussy(raw, arrival):
        if b"Poison" in raw:
            raise error
        take(raw, arrival)

    monkeypatch.setattr(shop.intake, "take", fussy)
    for text in ("Poison", "Fine"):
        dovecot.append(user, compose(text))
    assert fetch(shop) == ["Fine"] and "could not be stored" in shop.alerts()
