from playwright.sync_api import expect

from core.conversations import cases, spam
from tests.support.console import notice, press, waiting_case, writes

PITCH = "<b>Buy</b> followers from us"


def test_a_case_is_moved_to_spam_its_sender_blocked_and_both_undone(db, sign_in):
    case = waiting_case(db, PITCH, "max@agency.example", channel="email")
    page = sign_in("agent", f"/console/cases/{case.id}")
    press(page, "Spam")
    notice(page, "Moved to Spam")
    assert cases.queue(db) == []

    page.get_by_role("link", name="Spam", exact=True).click()
    expect(page.locator(".row")).to_contain_text(PITCH)
    press(page, "Block sender")
    notice(page, "Blocked")
    page.get_by_role("link", name="Blocked senders").click()
    expect(page.locator(".row")).to_contain_text("max@agency.example")

    page.get_by_role("link", name="Messages").click()
    press(page, "Not spam")
    notice(page, "in the queue")
    assert ([each.id for each in cases.queue(db)], spam.listed(db, 10), spam.blocked(db, 10)) == ([case.id], [], [])


def test_a_message_that_nobody_has_seen_stops_the_spam_button(db, staffer):
    case = waiting_case(db, PITCH)
    writes(db, case, "Sorry, my account was hacked. Do you ship to Peru?")
    assert staffer("agent").post(f"/cases/{case.id}/spam", seen="1").status_code == 409
    assert spam.listed(db, 10) == []


def test_spam_is_not_among_resolved_cases_and_a_reply_makes_it_an_ordinary_one(db, staffer):
    case, agent = waiting_case(db, PITCH), staffer("agent")
    agent.do(f"/cases/{case.id}/spam")
    assert "Nothing is resolved yet" in agent.read("/queue", view="resolved")
    agent.do(f"/cases/{case.id}/reply", text="No, thank you.", resolve="1")
    assert "No, thank you." in agent.read("/queue", view="resolved")
