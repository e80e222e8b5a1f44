import ssl
from contextlib import ExitStack

import pytest
import trustme

from bot import wiring
from bot.parts import mail
from channels.email.opening import Arrival
from core import team
from core.conversations import messages
from tests.support.mailbox import Mailbox


class Shop:
    """The product in this process, and the mail that goes in and out of it."""

    def __init__(self, service, mailbox, drain):
        self.service, self.db, self.mailbox, self._drain = service, service.db, mailbox, drain
        self.intake = mail.intake(service)

    def take(self, letter, **arrival):
        """Store a mail as if it had come by IMAP, and return the latest customer message."""
        raw = letter if isinstance(letter, bytes) else letter.as_bytes()
        self.intake.take(raw, Arrival(**{"through_own_server": True} | arrival))
        return next(reversed(self.received()), None)

    def exchange(self, letter):
        """The reply that a mail gets, or None."""
        before = len(self.mailbox.mails)
        self.take(letter)
        self.work()
        return next(iter(self.mailbox.mails[before:]), None)

    def work(self):
        self._drain(self.service)

    def received(self):
        return self._messages("role = 'customer'")

    def replies(self):
        return self._messages("role <> 'customer'")

    def alerts(self):
        return " | ".join(alert.text for alert in team.standing_alerts(self.db))

    def _messages(self, which):
        return self.db.rows(messages.Message, f"SELECT {messages.COLUMNS} FROM messages WHERE {which} ORDER BY at")


@pytest.fixture
def mailbox():
    with Mailbox() as running:
        yield running


@pytest.fixture
def make_shop(make_service, mailbox, drain):
    """`make_shop(listen=True, NAME="value")`. A setting given as None is left unset."""
    with ExitStack() as stack:

        def make(listen=False, **more):
            service = make_service(**{name: value for name, value in (mailbox.env | more).items() if value is not None})
            if listen:
                stack.enter_context(wiring.running(service, ["mail"]))
            return Shop(service, mailbox, drain)

        yield make


@pytest.fixture
def shop(make_shop):
    return make_shop()


@pytest.fixture(scope="session")
def authority():
    return trustme.CA()


@pytest.fixture(scope="session")
def certificate(authority):
    return authority.issue_cert("127.0.0.1")


@pytest.fixture
def server_tls(certificate):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certificate.configure_cert(context)
    return context


@pytest.fixture
def trusted(authority, tmp_path, monkeypatch):
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
