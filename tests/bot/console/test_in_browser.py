"""Each role's main path, in Chromium, against the real agent."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from bot.demo import sample
from core import identities, policy
from core.actions import ledger
from core.conversations import cases, messages
from core.shops import practice
from core.shops.actions import Call, NewVariant
from tests.support import builders
from tests.support.console import PHONE, notice, press, waiting_case
from tests.support.ledger import ask, ask_for_call
from tests.support.processes import wait_until


@pytest.fixture
def practice_home(db):
    """Before `service`, which looks only once."""
    db.transact(practice.turn_on)


def test_an_agent_finds_a_case_reads_why_replies_and_resolves(db, say, sign_in):
    builders.add_order(db)
    turn = say("I would like to speak to a person, please.", name="Ana Ruiz").turn
    builders.add_ready_reply(db, "Hello Ana.")
    page = sign_in("agent")
    expect(page.get_by_role("link", name="Policy")).to_have_count(0)
    page.keyboard.press("/")
    page.keyboard.type("5001\n")
    page.get_by_role("link", name="Ana Ruiz").first.click()
    page.get_by_text("Why this reply").click()
    expect(page.locator(".why")).to_contain_text("The customer asked for a person.")
    press(page, "Claim")
    notice(page, "The case is yours")
    page.get_by_label("Private note").check()
    page.get_by_label("Your note").fill("She sounds worried.")
    press(page, "Add private note")
    notice(page, "Only the team sees it")
    page.get_by_label("Reply", exact=True).check()
    press(page, "Suggest a reply")
    page.keyboard.type(" How can I help?")
    page.keyboard.press("Control+Enter")
    notice(page, "on its way")
    press(page, "Resolve")
    expect(page.get_by_text("Nobody is waiting")).to_be_visible()
    written = {message.role: message.text for message in messages.of_case(db, turn.case_id)}
    assert written["note"] == "She sounds worried."
    assert "Ana" in written["staff"]
    assert written["staff"].endswith("How can I help?")
    assert cases.get(db, turn.case_id).resolved_by == "agent@shop.example"


def test_an_approver_pays_part_of_a_refund_on_a_phone_without_javascript(db, say, sign_in):
    builders.add_order(db, items=(("Copper kettle", 1, "120.00"),))
    say("The kettle from order 5001 arrived broken. Please refund it.")
    say("Yes please")
    page = sign_in("approver", "/console/approvals", viewport=PHONE, java_script_enabled=False)
    expect(page.get_by_role("heading", name="Refund of $120.00")).to_be_visible()
    page.get_by_text("Change amount").click()
    page.get_by_label("Amount in USD").fill("500")
    press(page, "Approve this amount")
    expect(page.get_by_role("alert")).to_contain_text("Only $120.00 is left")
    page.get_by_label("Amount in USD").fill("60")
    press(page, "Approve this amount")
    expect(page.get_by_text("Approved by Abe Approver")).to_be_visible()
    [action] = ledger.on_order(db, "5001")
    assert (action.state, action.amount, action.decided_by_name) == ("approved", 60, "Abe Approver")


def test_a_lead_previews_a_limit_that_then_holds_and_erases_a_customer(db, say, sign_in):
    def refund(number, email):
        builders.add_order(db, number, email)
        say("The apron arrived torn, please refund it.", email)
        return say("Yes please", email).turn.outcome

    assert refund("5001", "ana@example.org") == "acted"
    page = sign_in("lead")
    page.get_by_role("link", name="Policy").click()
    page.get_by_label("Limit per order, row 1").fill("10")
    press(page, "Review changes")
    expect(page.get_by_text("1 action would have waited for approval, $24.00 in all.")).to_be_visible()
    press(page, "Save and apply")
    notice(page, "Saved")
    assert refund("5002", "bo@example.org") == "proposed"

    leaving = say("Hello", "cy@example.org").turn.customer_id
    page.get_by_role("link", name="Privacy").click()
    page.get_by_label("Their mail address").fill("cy@example.org")
    press(page, "See what is held")
    with page.expect_download() as download:
        press(page, "Download the export")
    assert "cy@example.org" in download.value.path().read_text()
    page.get_by_label("to confirm").fill("erase")
    press(page, "Erase for good")
    expect(page.get_by_role("heading", name="Receipt of erasure")).to_be_visible()
    assert identities.get(db, leaving) is None


def test_pausing_asks_first(db, sign_in):
    page = sign_in("lead", "/console/policy")
    press(page, "Pause the assistant now")  # Playwright dismisses a dialog that nobody handles
    assert not policy.current(db).paused
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Pause the assistant now")
    expect(page.get_by_text("The assistant is paused.", exact=True)).to_be_visible()


def test_a_case_updates_by_itself_and_keeps_what_is_being_typed(db, say, sign_in):
    turn = say("I would like to speak to a person, please.").turn
    page = sign_in("agent", f"/console/cases/{turn.case_id}")
    page.get_by_label("Your reply").fill("Half a sentence")
    say("One more thing about the lid.")
    expect(page.locator(".timeline")).to_contain_text("One more thing about the lid.")
    expect(page.get_by_label("Your reply")).to_have_value("Half a sentence")


def test_what_a_customer_writes_stays_text(db, site, sign_in):
    markup = "</textarea><img src=x onerror=alert(1)><script>alert(2)</script>{{ 7 * 7 }}"
    case = waiting_case(db, markup, name=f'"><b>{markup}', subject=markup)
    page = sign_in("lead")
    for path in ("queue", f"cases/{case.id}", f"customers/{case.customer_id}/privacy", "search?q=onerror"):
        page.goto(f"{site}/console/{path}")
        expect(page.locator("main")).to_contain_text(markup)
        expect(page.locator("main img, main script, main b")).to_have_count(0)


def test_every_page_of_the_sample_shop_fits_a_phone_and_names_its_controls(practice_home, service, say, sign_in):
    sample.load(service)
    say("Where is my refund?", "maya@example.com")
    case = say("I would like to speak to a person, please.", "maya@example.com").turn.case_id
    page = sign_in("lead", viewport=PHONE)
    places = page.locator("#places a").evaluate_all("links => links.map(link => link.href)")
    more = (f"cases/{case}", "approvals?view=ledger", "knowledge/articles/refunds", "knowledge/new", "practice")
    unnamed = """() => [...document.querySelectorAll("input:not([type=hidden]), select, textarea, button, a")]
        .filter(one => !one.labels?.length && !one.ariaLabel && !one.ariaHidden && !one.textContent.trim())
        .map(one => one.outerHTML)"""
    for url in (*places, *(f"{service.settings.url}/console/{path}" for path in more)):
        assert page.goto(url).status == 200
        assert page.evaluate("() => document.documentElement.scrollWidth") <= PHONE["width"], url
        assert page.evaluate(unnamed) == [], url
        expect(page.locator("h1")).to_have_count(1)

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Chat as Maya").click()
    opened.value.get_by_role("textbox").fill("Hello from the console")
    opened.value.keyboard.press("Enter")
    maya = identities.find(service.db, "email:maya@example.com")
    wait_until(lambda: "Hello from the console" in [said.text for said in messages.timeline(service.db, maya.id)])


def test_an_approver_refunds_the_items_that_they_pick_at_what_was_paid(db, sign_in):
    case = waiting_case(db)
    builders.add_order(db, items=[("Quilt", 1, "90"), ("Jar", 4, "16")], total=Decimal(77))
    page = sign_in("approver", f"/console/cases/{case.id}")
    page.locator("#order-5001").get_by_text("Refund", exact=True).click()
    page.get_by_label("Jar").select_option(label="2 for $16.00")
    page.get_by_label("Reason").fill("Two lids are missing")
    press(page, "Refund now")
    notice(page, "Refund of $16.00 approved")
    (action,) = ledger.on_order(db, "5001")
    assert ([(line.item, line.quantity) for line in action.lines], action.reason) == ([(1, 2)], "Two lids are missing")


def test_an_approver_decides_an_exchange_a_call_and_a_part_refund_with_no_sum(db, sign_in):
    order = builders.add_order(db, items=[("Quilt", 1, "90"), ("Jar", 4, "16")])
    ask(db, order, "exchange", {0: 1}, variant=NewVariant(label="King size", sku="Q-K", price=110, in_stock=True))
    ask_for_call(db, Call(name="pause", label="Pause the box", url="/boxes/7/pause", body={"months": 2}))
    ask(db, order, lines={1: 1}, cause="keep", amount=None)
    page = sign_in("approver", "/console/approvals")
    for fact in ("King size, Q-K, $110.00, in stock", "POST /boxes/7/pause", "Keeps it for less"):
        expect(page.get_by_text(fact)).to_be_visible()
    page.get_by_text("Set the amount").click()
    page.get_by_label("Amount in USD").fill("4")
    press(page, "Approve this amount")
    for waiting in (2, 1):
        expect(page.get_by_role("button", name="Approve", exact=True)).to_have_count(waiting)
        page.get_by_role("button", name="Approve", exact=True).first.click()
    expect(page.get_by_text("Approved by Abe Approver")).to_have_count(3)
    assert [action.state for action in ledger.everything(db)] == ["approved"] * 3
