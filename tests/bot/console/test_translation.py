import pytest
from playwright.sync_api import expect

from tests.support.console import said, waiting_case
from tests.support.models import ModelServer


@pytest.fixture
def server(env):
    """Ask for it first, so that the service is made with a model."""
    with ModelServer() as server:
        env.update(server.env())
        yield server


@pytest.fixture
def case(db):
    case = waiting_case(db, "Gdzie jest moja paczka?")
    db.transact(lambda tx: tx.run("UPDATE customers SET language = 'pl'"))
    return case


@pytest.mark.parametrize(("is_ticked", "sent"), [(True, "Już sprawdzam."), (False, "Let me check.")])
def test_a_reply_is_translated_unless_the_box_is_unticked(server, case, sign_in, service, drain, db, is_ticked, sent):
    db.transact(lambda tx: tx.run("DELETE FROM jobs"))
    page = sign_in("agent")
    page.goto(f"{service.settings.url}/console/cases/{case.id}")
    box = page.get_by_label("Translate into Polish")
    expect(box).to_be_checked()
    box.set_checked(is_ticked)
    page.get_by_label("Your reply").fill("Let me check.")
    page.get_by_role("button", name="Send reply").click()
    expect(page.get_by_text("Your reply is on its way.")).to_be_visible()
    server.will({"texts": ["Już sprawdzam."]}, {"sound": True})
    drain(service)
    assert said(db, case, "staff") == [sent]


def test_without_a_model_no_translation_is_offered(case, staffer):
    assert "Translate into" not in staffer("agent").read(f"/cases/{case.id}")
