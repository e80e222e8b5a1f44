"""The console and the chat in Firefox, and through axe-core's checks of accessibility."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from core import identities
from core.actions import ledger
from core.conversations import desk
from tests.support import firefox
from tests.support.builders import COLLEAGUE
from tests.support.console import PHONE, invite, press, proposed_refund, said, waiting_case, writes
from tests.support.firefox import CONTROL, ENTER, SHIFT

STEPS = ("shop", "articles", "data", "try", "chat")


@pytest.mark.skipif(not firefox.PROGRAM, reason="needs Firefox")
def test_a_visitor_and_an_approver_both_use_firefox(db, site, tmp_path):
    other = waiting_case(db, priority=0)
    action = proposed_refund(db, other)
    with firefox.firefox(tmp_path) as browser:
        browser.go(f"{site}/chat")
        browser.click("textarea")
        browser.type(f"I want to talk to a person{ENTER}")
        browser.sees(".status", "Waiting for our team")
        browser.go(invite(db, site, "approver"))
        browser.click("button", "Open the console")
        browser.click(".row", "A visitor")
        browser.click("#message")
        browser.type("Abe here.")
        browser.click("button", "Claim")
        browser.sees(".toast", "The case is yours")
        browser.go(f"{site}/console/cases/{db.value('SELECT id FROM cases WHERE owner IS NOT NULL')}")
        browser.click("#message", "Abe here.")
        browser.chord(CONTROL, SHIFT, ENTER)
        browser.sees("h1", "Ana Ruiz")
        browser.click("button", "Approve $120.00")
        browser.sees("article", "Approved by Abe Approver")
        browser.go(f"{site}/chat")
        browser.sees(".staff .bubble", "Abe here.")
        browser.click("header button", "End chat")
        browser.click(".ending button", "End chat")
        browser.sees(".notice", "The chat has ended")
        assert not browser.errors
    assert (ledger.get(db, action.id).state, said(db, other, "staff")) == ("approved", [])


def faults(page):
    violations = Axe().run(page).response["violations"]
    return [(page.url, each["id"], node["html"][:160]) for each in violations for node in each["nodes"]]


@pytest.mark.parametrize("options", [{}, {"viewport": PHONE, "color_scheme": "dark"}])
def test_axe_finds_no_fault_in_the_console_or_the_chat(db, site, sign_in, options):
    case = waiting_case(db)
    proposed_refund(db, case)
    db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, "I am on it."))
    db.transact(lambda tx: desk.tag(tx, case.id, COLLEAGUE, "courier"))
    db.transact(lambda tx: desk.tell(tx, identities.get(tx, case.customer_id), case.id, "It is done."))
    writes(db, case, "Thank you.")
    page, found = sign_in("lead", reduced_motion="reduce", **options), []
    places = page.locator("#places a").evaluate_all("links => links.map(link => link.href)")
    more = (f"cases/{case.id}", "queue?view=team", "approvals?view=ledger", "search?q=ana", "knowledge/new")
    more += ("review", "backtest", "dashboard/cases", *(f"setup/{step}" for step in STEPS))
    for url in (*places, *(f"{site}/console/{path}" for path in more)):
        page.goto(url)
        found += faults(page)
    page.goto(f"{site}/chat")
    page.get_by_role("textbox").fill("I want to talk to a person")
    press(page, "Send")
    expect(page.locator(".status")).to_have_text("Waiting for our team")
    found += faults(page)
    press(page, "End chat")
    assert found + faults(page) == []
