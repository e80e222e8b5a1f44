from contextlib import ExitStack

import pytest

from bot import wiring
from channels.webchat import feed, visitors
from core import identities
from core.conversations import cases
from tests.support.chat import SECRET, Guest
from tests.support.processes import free_port


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start(make_service, stack, monkeypatch):
    """Starts a web server with no worker, so that a test decides when jobs run."""
    monkeypatch.setattr(feed, "POLL_SECONDS", 0.1)

    def run(can_mail=False, **settings):
        mail = {"SMTP_URL": "smtp://127.0.0.1:9", "SUPPORT_ADDRESS": "help@shop.example"} if can_mail else {}
        service = make_service(**{"CHAT_SECRET": SECRET, "PORT": str(free_port())} | mail | settings)
        stack.enter_context(wiring.running(service, ["web"]))
        return service

    return run


@pytest.fixture
def guest(stack):
    """`guest(service)` is a visitor, and `guest(service, "ana@example.org")` a customer who has signed in."""

    def arrive(service, email=None, **fields):
        token = {"token": visitors.shop_token(SECRET, email)} if email else {}
        someone = Guest(service.settings.url, **token | fields)
        stack.callback(someone.socket.close)
        return someone

    return arrive


@pytest.fixture
def case_of(db):
    """The current case of an address, or else of the only visitor."""

    def find(email=None):
        visitor = db.value("SELECT handle FROM identities WHERE substr(handle, 1, 8) = 'visitor:'")
        return cases.current(db, identities.find(db, identities.email_handle(email) if email else visitor).id)

    return find
