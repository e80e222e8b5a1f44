from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from bot import web
from tests.support import console
from tests.support.mailbox import Mailbox

PATIENCE = 60_000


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


@pytest.fixture
def sign_in(browser, db, site):
    """A page signed in with a role. Any script error or breach of the content policy fails the test."""
    faults, contexts = [], []
    expect.set_options(timeout=PATIENCE)

    def open_page(role, landing=None, name=None, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.goto(console.invite(db, site, role, landing, name))
        console.press(page, "Open the console")
        expect(page.get_by_role("navigation", name="Console")).to_be_visible()
        page.wait_for_load_state()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
