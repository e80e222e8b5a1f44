"""In a browser: no slip of the hand pays anyone, and nothing that was typed or said goes missing."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from core import identities, policy, staff
from core.actions import ledger
from core.conversations import cases, desk, messages, promises
from core.records import now
from tests.support import builders
from tests.support.builders import COLLEAGUE
from tests.support.console import invite, notice, press, proposed_refund, refresh, said, waiting_case, writes


def at(case):
    return f"/console/cases/{case.id}"


def refunds(db, count):
    waiting = (waiting_case(db, email=f"c{n}@example.org", name=f"Customer {n}") for n in range(count))
    return [proposed_refund(db, case, str(5001 + n)) for n, case in enumerate(waiting)]


def states(db, actions):
    return [ledger.get(db, action.id).state for action in actions]


@pytest.mark.parametrize("scripts", [True, False])
def test_more_clicks_where_approve_stood_pay_nobody_else(db, sign_in, scripts):
    actions = refunds(db, 3)
    page = sign_in("approver", "/console/approvals", java_script_enabled=scripts)
    box = page.get_by_role("button", name="Approve $120.00").first.bounding_box()
    for pause in (0, 450, 450, 1500):
        page.wait_for_timeout(pause)
        page.mouse.click(box["x"] + 20, box["y"] + 10)
    expect(page.locator("article").first).to_contain_text("Approved by Abe Approver")
    assert states(db, actions) == ["approved", "proposed", "proposed"]


def test_a_decided_card_stays_in_place_on_every_open_page(db, sign_in):
    first, _ = refunds(db, 2)
    watching = sign_in("lead", "/console/approvals")
    on_the_case = sign_in("agent", f"/console/cases/{first.case_id}")
    before = watching.locator("article").last.bounding_box()
    deciding = sign_in("approver", "/console/approvals")
    deciding.get_by_text("Reject", exact=True).first.click()
    deciding.get_by_role("button", name="Reject the request").first.click()
    for page in (deciding, watching, on_the_case):
        expect(page.locator("article").first).to_contain_text("Rejected by Abe Approver")
    assert watching.locator("article").last.bounding_box() == before


def test_typing_survives_other_buttons_a_reload_and_an_expired_session(db, site, sign_in):
    case = waiting_case(db)
    builders.add_order(db)
    db.transact(lambda tx: desk.record_promise(tx, case.id, COLLEAGUE, "replacement", "A new lid", now()))
    page = sign_in("agent", at(case))
    box = page.get_by_label("Your reply")
    box.fill("Dear Ana, about the lid")
    press(page, "Claim")
    notice(page, "The case is yours")
    press(page, "Mark kept")
    notice(page, "marked as kept")
    page.get_by_text("Propose a refund").click()
    page.get_by_label("Another amount").fill("5")
    page.get_by_label("Reason").fill("Late")
    press(page, "Send for approval")
    notice(page, "waiting for an approver")
    page.get_by_text("Snooze", exact=True).click()
    press(page, "For a day")
    notice(page, "Snoozed")
    page.reload()
    expect(box).to_have_value("Dear Ana, about the lid")

    db.transact(lambda tx: tx.run("DELETE FROM staff_tokens"))
    press(page, "Send reply")
    page.wait_for_url("**/sign-in?*")
    page = page.context.new_page()
    page.goto(invite(db, site, "agent", at(case)))
    press(page, "Open the console")
    press(page, "Send reply")
    notice(page, "on its way")
    page.reload()
    expect(page.get_by_label("Your reply")).to_have_value("")
    assert said(db, case, "staff") == ["Dear Ana, about the lid"]


def test_an_article_being_written_survives_an_expired_session_and_is_forgotten_once_published(db, site, sign_in):
    page = sign_in("lead", "/console/knowledge/new")
    page.get_by_label("Title").fill("Gift wrap")
    page.get_by_role("textbox", name="Text").fill("We wrap any order in paper for free.")
    db.transact(lambda tx: tx.run("DELETE FROM staff_tokens"))
    press(page, "Publish")
    page.wait_for_url("**/sign-in?*")
    page.goto(invite(db, site, "lead", "/console/knowledge/new"))
    press(page, "Open the console")
    press(page, "Publish")
    expect(page.locator(".prose")).to_contain_text("We wrap any order in paper for free.")
    page.goto(f"{site}/console/knowledge/new")
    expect(page.get_by_label("Title")).to_have_value("")


def test_signing_out_leaves_no_typing_in_the_browser(db, sign_in):
    page = sign_in("agent", at(waiting_case(db)))
    page.get_by_label("Your reply").fill("Private words")
    press(page, "Sign out")
    page.wait_for_url("**/sign-in")
    assert page.evaluate("() => localStorage.length") == 0


@pytest.mark.parametrize("button", ["Send draft", "Resolve", "Hand back"])
def test_a_message_that_comes_during_an_edit_is_shown_and_stops_the_first_press(db, sign_in, button):
    case = waiting_case(db)
    db.transact(lambda tx: desk.claim(tx, case.id, COLLEAGUE))
    draft = db.transact(lambda tx: desk.tell(tx, identities.get(tx, case.customer_id), case.id, "All is well."))
    page = sign_in("agent", at(case))
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("draft").fill("All is very well.")
    writes(db, case, "The handle came off and scalded me.")
    refresh(page)
    expect(page.locator(".timeline")).to_contain_text("scalded me")
    expect(page.get_by_role("button", name="New message")).to_be_visible()
    press(page, button)
    notice(page, "A new message has come in")
    assert (messages.get(db, draft.id).state, cases.get(db, case.id).state) == ("draft", "owned")
    expect(page.get_by_label("draft")).to_have_value("All is very well.")
    press(page, "Send draft")
    notice(page, "on its way")


def test_a_reply_is_stopped_by_a_colleagues_reply_that_was_not_seen(db, sign_in):
    case = waiting_case(db)
    page = sign_in("agent", at(case))
    page.get_by_label("Your reply").fill("It ships on Monday.")
    db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, "It ships today."))
    press(page, "Send reply")
    notice(page, "A new message has come in")
    assert said(db, case, "staff") == ["It ships today."]


@pytest.mark.parametrize("scripts", [True, False])
def test_resolve_drops_no_typed_reply_and_keeps_no_promise_that_was_broken(db, sign_in, scripts):
    case = waiting_case(db)
    owed = {"kind": "follow_up", "text": "Someone will reply.", "made_by": "agent", "made_at": now(), "due_at": now()}
    db.transact(lambda tx: promises.add(tx, promises.Promise(id=uuid4(), customer_id=case.customer_id, **owed)))
    page, asked = sign_in("agent", at(case), java_script_enabled=scripts), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.get_by_label("Your reply").fill("Nearly done")
    press(page, "Resolve")
    notice(page, "not sent")
    expect(page.get_by_label("Your reply")).to_have_value("Nearly done")
    page.get_by_label("Your reply").fill("")
    press(page, "Resolve")
    notice(page, "Case resolved")
    assert [promise.state for promise in promises.of_customer(db, case.customer_id)] == ["cancelled"]
    assert not scripts or "Nobody has answered" in asked[-1]


@pytest.fixture
def drafted_offer(db, say):
    builders.add_order(db)
    db.transact(lambda tx: policy.change(tx, "test", draft_only=True))
    draft = say("The apron from order 5001 arrived torn. Please refund it.").reply
    assert draft.tokens
    return draft


def test_an_edit_beside_the_offer_keeps_it(db, say, sign_in, drafted_offer):
    page = sign_in("agent", f"/console/cases/{drafted_offer.case_id}")
    page.get_by_label("draft").fill(f"What a pity. {drafted_offer.text}")
    press(page, "Send draft")
    notice(page, "on its way")
    say("Yes please")
    assert [action.amount for action in ledger.on_order(db, "5001")] == [24]


def test_an_edit_of_the_offers_words_asks_what_a_yes_should_do(db, say, sign_in, drafted_offer):
    page = sign_in("agent", f"/console/cases/{drafted_offer.case_id}")
    page.get_by_label("draft").fill(drafted_offer.text.replace("$24.00", "the full $24.00"))
    press(page, "Send draft")
    notice(page, "Choose what a yes should do")
    page.get_by_label("keep the offer").check()
    press(page, "Send draft")
    notice(page, "on its way")
    say("Yes please")
    assert [action.amount for action in ledger.on_order(db, "5001")] == [24]


def test_an_offer_cannot_stand_under_another_sum_and_the_answer_comes_to_the_editor(db, say, sign_in, drafted_offer):
    page = sign_in("agent", f"/console/cases/{drafted_offer.case_id}")
    page.get_by_label("draft").fill(drafted_offer.text.replace("24.00", "12.00"))
    page.get_by_label("keep the offer").check()
    press(page, "Send draft")
    notice(page, "The figures differ")
    page.get_by_label("End the offer").check()
    press(page, "Send draft")
    notice(page, "on its way")
    say("Yes please")
    assert not ledger.on_order(db, "5001")
    page.get_by_role("link", name="My cases 1").click()
    expect(page.locator("#queue")).to_contain_text("Needs a reply")


def test_news_of_a_refund_wakes_and_marks_a_claimed_case(db, service, drain, sign_in):
    case = waiting_case(db)
    action = proposed_refund(db, case)
    page = sign_in("approver", at(case))
    page.get_by_label("Your reply").fill("I will see to it.")
    press(page, "Send reply")
    notice(page, "on its way")
    page.get_by_text("Snooze", exact=True).click()
    press(page, "For a week")
    notice(page, "Snoozed")
    press(page, "Approve $120.00")
    notice(page, "Approved")
    drain(service)
    if ledger.get(db, action.id).is_task:
        press(page, "It is done")
    page.get_by_role("link", name="My cases 1").click()
    page.get_by_role("link", name="Draft to send").click()
    press(page, "Send draft")
    notice(page, "on its way")
    told = messages.of_case(db, case.id)[-1]
    assert (told.state, "$120.00" in told.text) == ("sent", True)


def test_an_unanswered_case_that_is_handed_back_stays_in_the_queue_and_is_never_closed_as_idle(db, sign_in):
    case = waiting_case(db)
    page = sign_in("agent", at(case))
    press(page, "Claim")
    notice(page, "The case is yours")
    press(page, "Hand back")
    notice(page, "stays in the queue")
    db.transact(lambda tx: tx.run("UPDATE cases SET updated_at = %s", [builders.days_ago(30)]))
    desk.tidy(db)
    page.get_by_role("link", name="Queue 1").click()
    expect(page.get_by_role("link", name="Ana Ruiz")).to_contain_text("Unanswered")


def test_snoozing_does_not_take_a_case_that_a_colleague_has_just_claimed(db, sign_in):
    case = waiting_case(db)
    page = sign_in("agent", at(case))
    page.get_by_text("Snooze", exact=True).click()
    db.transact(lambda tx: desk.claim(tx, case.id, COLLEAGUE))
    press(page, "For a day")
    notice(page, "Colleague has this case")
    assert cases.get(db, case.id).owner == COLLEAGUE.id


def test_a_reply_on_an_imported_case_and_its_answer_share_one_live_case(db, say, sign_in):
    old = waiting_case(db, channel="import")
    db.transact(lambda tx: cases.save(tx, old.but(state="resolved", resolved_at=builders.days_ago(90)), old))
    page = sign_in("agent", at(old))
    page.get_by_label("Your reply").fill("Did the new lid fit?")
    press(page, "Send reply")
    notice(page, "on its way")
    say("It did, thank you.", channel="email")
    [live] = [case for case in cases.of_customer(db, old.customer_id) if case.state != "resolved"]
    assert [message.role for message in messages.of_case(db, live.id)] == ["staff", "customer"]
    assert str(live.id) in page.url


def test_the_cases_of_a_colleague_who_is_removed_go_back_to_the_queue(db, site, sign_in):
    case = waiting_case(db)
    invite(db, site, "agent")
    db.transact(lambda tx: desk.snooze(tx, case.id, staff.get(tx, "agent@shop.example").person, now()))
    page = sign_in("lead", "/console/team")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Remove")
    notice(page, "back in the queue")
    page.get_by_role("link", name="Queue 1").click()
    expect(page.get_by_role("link", name="Ana Ruiz")).to_be_visible()


@pytest.mark.parametrize("keys", ["Control+Enter", "Control+Shift+Enter"])
def test_no_key_sends_a_note_to_the_customer(db, sign_in, keys):
    case = waiting_case(db)
    page = sign_in("agent", at(case))
    page.get_by_label("Your reply").fill("Half a reply")
    page.get_by_label("Private note").check()
    page.get_by_label("Your note").fill("Her third claim this year.")
    page.keyboard.press(keys)
    notice(page, "Only the team sees it")
    assert (said(db, case, "note"), said(db, case, "staff")) == (["Her third claim this year."], [])
    expect(page.locator("#message")).to_have_value("Half a reply")
