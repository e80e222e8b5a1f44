from contextlib import ExitStack

import pytest

from bot import web
from tests.support import console
from tests.support.mailbox import Mailbox


@pytest.fixture
def mailbox(env):
    """Ask for it first, so that the service is made with mail."""
    with Mailbox() as box:
        env.update(box.env)
        yield box


@pytest.fixture
def site(service):
    """The address of the running web server. Jobs stay in the queue until a test drains them."""
    with web.serving(service):
        yield service.settings.url


@pytest.fixture
def staffer(db, site):
    """`staffer("lead")` is signed in with that role, and `staffer()` is signed out."""
    with ExitStack() as stack:

        def arrive(role=None):
            person = console.Staffer(site)
            stack.callback(person.http.close)
            if role:
                person.enter(console.invite(db, site, role))
            return person

        yield arrive
