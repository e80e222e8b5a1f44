"""In a browser: what a team expects of any help desk."""

import pytest
from playwright.sync_api import expect

from bot.parts import mail
from channels.email.opening import Arrival
from core import identities, policy, staff
from core.actions import ledger
from core.conversations import cases, desk, messages
from core.records import now
from tests.support import builders
from tests.support.builders import COLLEAGUE
from tests.support.console import PHONE, notice, press, proposed_refund, refresh, said, waiting_case, writes
from tests.support.mailbox import compose


def crowd(db, count, **fields):
    return [waiting_case(db, email=f"c{n}@example.org", name=f"Customer {n}.", **fields) for n in range(count)]


@pytest.mark.parametrize("options", [{}, {"viewport": PHONE}])
def test_a_long_case_opens_at_its_newest_message_with_the_address_and_what_was_paid(db, sign_in, options):
    case = waiting_case(db)
    builders.add_order(db, address="4 Mill Lane, Leeds")
    for number in range(20):
        writes(db, case, f"Message {number}.")
    page = sign_in("agent", f"/console/cases/{case.id}", **options)
    expect(page.locator(".timeline").get_by_text("Message 19.")).to_be_in_viewport()
    expect(page.locator("#order-5001")).to_contain_text("Paid$24.00 Deliver to 4 Mill Lane, Leeds")


def test_send_and_resolve_by_keyboard_goes_through_a_filtered_list(db, sign_in):
    waiting = crowd(db, 4)
    for case in waiting[1::2]:
        db.transact(lambda tx, case=case: desk.tag(tx, case.id, COLLEAGUE, "Trade"))
    page = sign_in("agent")
    page.get_by_label("Tag").select_option("trade")
    press(page, "Filter")
    expect(page.locator("#queue .row")).to_have_count(2)
    page.keyboard.type("j\n")
    for name in ("Customer 1.", "Customer 3."):
        expect(page.locator("h1")).to_have_text(name)
        page.wait_for_load_state()
        page.keyboard.type("rSorted.")
        page.keyboard.press("Control+Shift+Enter")
    expect(page.get_by_text("No case matches")).to_be_visible()
    assert [cases.get(db, case.id).state for case in waiting] == ["waiting", "resolved"] * 2
    assert said(db, waiting[3], "staff") == ["Sorted."]


def test_rows_keep_their_places_while_the_pointer_is_on_them(db, sign_in):
    first, _ = crowd(db, 2)
    page = sign_in("agent")
    names = page.locator("#queue .row strong")
    page.get_by_role("link", name="Customer 1.").hover()
    db.transact(lambda tx: desk.claim(tx, first.id, COLLEAGUE))
    waiting_case(db, priority=90)
    refresh(page)
    expect(names).to_have_text(["Customer 0.", "Customer 1.", "Ana Ruiz"])
    page.locator("h1").hover()
    refresh(page)
    expect(names).to_have_text(["Ana Ruiz", "Customer 1."])


def test_colleagues_see_each_other_tag_and_assign(db, sign_in):
    case = waiting_case(db)
    ada, kai = (sign_in("agent", f"/console/cases/{case.id}", name) for name in ("Ada Agent", "Kai Berg"))
    expect(ada.get_by_text("Kai Berg is viewing")).to_be_visible()
    ada.get_by_label("Your reply").fill("Hel")
    expect(kai.get_by_text("Ada Agent is typing")).to_be_visible()
    ada.get_by_label("New tag").fill("Courier, VIP")
    press(ada, "Add tag")
    press(ada, "Remove the tag vip")
    expect(ada.get_by_role("button", name="Remove the tag")).to_have_count(1)
    ada.get_by_text("Assign", exact=True).click()
    press(ada, "Kai Berg")
    kai.get_by_role("link", name="My cases 1").click()
    for mark in ("courier", "Newly assigned"):
        expect(kai.get_by_role("link", name="Ana Ruiz")).to_contain_text(mark)


def test_ones_own_cases_show_a_reply_and_a_woken_snooze(db, sign_in):
    page, (quiet, answered, snoozed) = sign_in("agent"), crowd(db, 3)
    me = staff.get(db, "agent@shop.example").person
    for case in (quiet, answered, snoozed):
        db.transact(lambda tx, case=case: desk.reply(tx, case.id, me, "On it."))
    writes(db, answered, "Any news?")
    db.transact(lambda tx: desk.snooze(tx, snoozed.id, me, now()))
    desk.tidy(db)
    page.get_by_role("link", name="My cases 2").click()
    expect(page.get_by_role("link", name="Needs a reply")).to_contain_text("Customer 1.")
    expect(page.get_by_role("link", name="Back from snooze")).to_contain_text("Customer 2.")


def test_a_threat_on_a_snoozed_case_marks_it_and_puts_it_first_until_it_is_answered(db, say, sign_in):
    page, waiting = sign_in("agent"), crowd(db, 2)
    me = staff.get(db, "agent@shop.example").person
    for case in waiting:
        db.transact(lambda tx, case=case: desk.reply(tx, case.id, me, "On it."))
    db.transact(lambda tx: desk.snooze(tx, waiting[1].id, me, builders.days_ago(-3)))
    for text in ("I will file a chargeback with my bank tomorrow.", "Hello?"):
        assert say(text, "c1@example.org").text == ""
    page.get_by_role("link", name="My cases 1").click()
    page.locator("#queue .row").first.get_by_text("Legal threat").click()
    expect(page.locator("#standing")).to_contain_text("Legal threat")
    page.get_by_label("Your reply").fill("Let me put it right today.")
    press(page, "Send reply")
    expect(page.locator("#standing")).not_to_contain_text("Legal threat")


def test_a_saved_reply_is_filled_in_and_an_article_is_inserted(db, site, staffer, sign_in):
    case = waiting_case(db)
    builders.add_order(db)
    staffer("lead").do("/knowledge/new", title="Gift wrap", body="We wrap any order in brown paper for free.")
    page = sign_in("agent", "/console/replies")
    page.get_by_label("Title").fill("On its way")
    page.get_by_label("Text").fill("Hi {first_name}, order {order} has left: {tracking_url}")
    press(page, "Add")
    notice(page, "Saved")
    page.goto(f"{site}/console/cases/{case.id}")
    page.get_by_text("Insert", exact=True).click()
    page.get_by_role("button", name="On its way").click()
    press(page, "Send reply")
    notice(page, "Fill in or remove {tracking_url}")
    box = page.get_by_label("Your reply")
    box.fill(box.input_value().replace(": {tracking_url}", "."))
    page.get_by_text("Insert", exact=True).click()
    page.get_by_label("Find a saved reply").fill("gift wrap")
    page.get_by_role("button", name="Article: Gift wrap").click()
    press(page, "Send reply")
    notice(page, "on its way")
    assert said(db, case, "staff") == ["Hi Ana, order 5001 has left.\n\nWe wrap any order in brown paper for free."]


def test_staff_write_first_with_a_file_to_a_buyer_and_the_answer_joins_the_case(mailbox, db, service, drain, sign_in):
    builders.add_order(db, name="Ana Núñez-O'Hara")
    page = sign_in("agent")
    page.get_by_role("searchbox").fill("ohara, nunez")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Ana Núñez-O'Hara").click()
    page.get_by_label("Subject").fill("Your apron is late")
    page.get_by_label("Your reply").fill("The label is attached.")
    label = {"name": "étiquette.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7\r\n\x00\xff"}
    page.get_by_label("Attach files").set_input_files(label)
    press(page, "Send reply")
    notice(page, "on its way")
    drain(service)
    [sent] = mailbox.mails
    [file] = sent.iter_attachments()
    assert (sent.recipients, sent["Subject"]) == (["ana@example.org"], "Your apron is late")
    assert (file.get_filename(), file.get_content()) == (label["name"], label["buffer"])
    answer = compose("Got it.", subject="Re: Your apron is late", **{"In-Reply-To": sent["Message-ID"]})
    mail.intake(service).take(answer.as_bytes(), Arrival())
    drain(service)
    expect(page.locator(".timeline")).to_contain_text("Got it.")
    assert db.value("SELECT count(*) FROM cases") == 1


def test_files_that_are_too_large_are_refused_and_the_reply_is_kept(db, sign_in):
    case = waiting_case(db, channel="email")
    page = sign_in("agent", f"/console/cases/{case.id}")
    page.get_by_label("Your reply").fill("See the film.")
    page.get_by_label("Attach files").set_input_files(
        {"name": "a.mp4", "mimeType": "video/mp4", "buffer": bytes(13 * 10**6)}
    )
    press(page, "Send reply")
    notice(page, "10 MB")
    expect(page.get_by_label("Your reply")).to_have_value("See the film.")
    assert not said(db, case, "staff")


def test_a_customer_without_a_case_can_get_a_note_and_a_refund(db, sign_in):
    builders.add_order(db)
    customer = db.transact(lambda tx: identities.find_or_add(tx, "email:ana@example.org"))
    page = sign_in("approver", f"/console/customers/{customer.id}")
    page.keyboard.type("nRang about a crushed box.")
    press(page, "Add private note")
    notice(page, "Only the team")
    assert not cases.of_customer(db, customer.id)
    page.get_by_text("Refund", exact=True).first.click()
    page.get_by_label("Another amount").fill("4")
    page.get_by_label("Reason").fill("Crushed box")
    press(page, "Refund now")
    notice(page, "approved")
    assert [action.amount for action in ledger.on_order(db, "5001")] == [4]
    page.get_by_role("searchbox", name="Search").fill("CRUSH box")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Private note").click()
    expect(page.locator(".message:target")).to_contain_text("Rang about a crushed box.")


def test_anyone_pauses_the_assistant_and_only_an_approver_resumes_it(db, staffer, sign_in):
    agent = staffer("agent")
    agent.do("/assistant", switch="paused", on="1")
    assert agent.post("/assistant", switch="paused").status_code == 409
    page = sign_in("approver")
    press(page, "Resume")
    notice(page, "Done")
    assert not policy.current(db).paused


def test_two_agents_and_an_approver_work_thirty_cases(db, sign_in):
    """Both agents start on the same case. Customers write while replies are typed, and Approve is pressed twice."""
    waiting = crowd(db, 30)
    by_name = {f"Customer {n}.": case for n, case in enumerate(waiting)}
    actions = [proposed_refund(db, case, str(5001 + n)) for n, case in enumerate(waiting[::3])]
    agents = [sign_in("agent", f"/console/cases/{waiting[0].id}", name) for name in ("Ada Agent", "Kai Berg")]
    approver, undecided, interrupted = sign_in("approver", "/console/approvals"), list(actions), set()

    def type_reply(page):
        page.wait_for_load_state()
        name = page.locator("h1").inner_text()
        page.get_by_label("Your reply").fill(f"For {name}")
        if waiting.index(by_name[name]) % 5 == 4 and name not in interrupted:
            interrupted.add(name)
            writes(db, by_name[name], "One more thing.")
        return name

    def send(page, name):
        with page.expect_response("**/reply") as answer:
            press(page, "Send and resolve")
        if answer.value.status == 409:
            notice(page, "A new message has come in")
            expect(page.get_by_label("Your reply")).to_have_value(f"For {name}")
            if not said(db, by_name[name], "staff"):
                expect(page.locator(".timeline")).to_contain_text("One more thing.")
                send(page, name)
                return
            page.get_by_label("Your reply").fill("")  # a colleague was quicker
            page.locator("#places a").first.click()
            page.wait_for_url("**/queue")
        expect(page.locator("h1")).not_to_have_text(name)

    while cases.queue(db):
        for page in agents:
            if "/queue" in page.url:
                page.reload()
                page.locator("#queue .row").last.click()
                page.wait_for_url("**/cases/*")
        for page, name in [(page, type_reply(page)) for page in agents]:
            send(page, name)
        if undecided:
            card = approver.locator(f"#action-{undecided.pop(0).id}")
            card.get_by_role("button", name="Approve $").dblclick(delay=200)
            expect(card).to_contain_text("Approved by")
            assert {ledger.get(db, action.id).state for action in undecided} <= {"proposed"}

    for name, case in by_name.items():
        assert (said(db, case, "staff"), cases.get(db, case.id).state) == ([f"For {name}"], "resolved")
        assert messages.of_case(db, case.id)[-1].role == "staff"
    assert len(interrupted) == 6
    assert db.tuples("SELECT state, count(*), sum(amount) FROM actions GROUP BY state") == [("approved", 10, 1200)]
