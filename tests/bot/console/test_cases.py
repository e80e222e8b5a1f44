from decimal import Decimal

import pytest

from bot import wiring
from bot.parts import mail
from channels.email.opening import Arrival
from core import identities, policy
from core.actions import ledger
from core.conversations import cases, desk, inbox, messages, promises
from core.conversations.attachments import Upload
from tests.support import builders
from tests.support.console import proposed_refund, said, waiting_case, words
from tests.support.mailbox import SUPPORT, compose


def test_the_queue_puts_the_most_pressing_first_and_is_paged(db, staffer):
    for number in range(41):
        waiting_case(db, email=f"c{number}@example.org", name=f"Customer {number}.", priority=number)
    agent = staffer("agent")
    first, second = agent.read("/queue"), agent.read("/queue", page=2)
    assert first.index("Customer 40.") < first.index("Customer 1.")
    assert "Customer 0." not in first
    assert "Customer 0." in second
    assert agent.read("/queue", page="-1", view="nonsense") == first


@pytest.mark.parametrize("typed", ["ruiz", "Ruiz  ANA", " ANA@example.org ", "5001", "#5001", "Order #5001"])
def test_a_customer_is_found_by_name_address_or_order(db, staffer, typed):
    waiting_case(db)
    waiting_case(db, email="bo@example.org", name="Bo Lind")
    builders.add_order(db)
    page = staffer("agent").read("/search", q=typed)
    assert "Ana Ruiz" in page
    assert "Bo Lind" not in page


@pytest.mark.parametrize("typed", ["%", "_", "' OR true --", "\0x\0x\0x"])
def test_what_is_searched_for_is_only_text(db, staffer, typed):
    waiting_case(db)
    assert "Nothing matches" in staffer("agent").read("/search", q=typed)


def test_a_reply_sent_twice_goes_out_once_and_takes_the_case(db, staffer):
    case, agent = waiting_case(db), staffer("agent")
    for _ in range(2):
        agent.do(f"/cases/{case.id}/reply", text="Hello Ana.\r\nI am here.", key="k1")
    agent.do(f"/cases/{case.id}/reply", text="Other words.", key="k1")
    assert said(db, case, "staff") == ["Hello Ana.\nI am here.", "Other words."]
    assert cases.get(db, case.id).owner == "agent@shop.example"
    assert "Ana Ruiz" in agent.read("/queue", view="mine")


def test_a_refused_reply_comes_back_with_its_text(db, staffer):
    case, agent = waiting_case(db), staffer("agent")
    agent.get(f"/cases/{case.id}")
    text = "word " * 5000 + "end"
    response = agent.post(f"/cases/{case.id}/reply", text=text)
    assert response.status_code == 409
    assert "longer than 20,000 characters" in words(response)
    assert text in response.text


def test_a_colleagues_case_is_only_taken_over_on_purpose(db, staffer):
    case, agent, lead = waiting_case(db), staffer("agent"), staffer("lead")
    agent.do(f"/cases/{case.id}/claim")
    assert "Ada Agent has this case already" in words(lead.post(f"/cases/{case.id}/claim"))
    lead.do(f"/cases/{case.id}/claim", take_over="1")
    assert cases.get(db, case.id).owner_name == "Lea Lead"


def test_a_case_is_snoozed_and_handed_back(db, staffer):
    case, agent = waiting_case(db), staffer("agent")
    agent.do(f"/cases/{case.id}/reply", text="I am on it.")
    agent.do(f"/cases/{case.id}/snooze", hours="4")
    assert "Snoozed by Ada Agent" in agent.read(f"/cases/{case.id}")
    agent.do(f"/cases/{case.id}/hand-back")
    assert "Ana Ruiz" in agent.read("/queue", view="agent")


def test_drafts_are_edited_and_sent_or_discarded(db, staffer):
    case, agent = waiting_case(db), staffer("agent")
    db.transact(lambda tx: policy.change(tx, "test", draft_only=True))
    customer = identities.get(db, case.customer_id)
    kept, dropped = (db.transact(lambda tx, t=text: desk.tell(tx, customer, case.id, t)) for text in ("One", "Two"))
    assert agent.read(f"/cases/{case.id}").count("Send draft") == 2
    agent.do(f"/messages/{kept.id}/send", text="One, edited")
    agent.do(f"/messages/{dropped.id}/discard")
    assert said(db, case, "staff") == ["One, edited"]
    assert messages.get(db, dropped.id).state == "discarded"


def test_a_promise_is_recorded_and_closed(db, staffer):
    case, agent = waiting_case(db), staffer("agent")
    agent.do(f"/cases/{case.id}/promise", kind="refund", text="Money back by Friday", days="3", amount="12,50")
    [promise] = promises.of_customer(db, case.customer_id)
    assert promise.amount == Decimal("12.50")
    assert "Money back by Friday" in agent.read(f"/cases/{case.id}")
    agent.do(f"/promises/{promise.id}/close", state="kept")
    assert "already kept" in words(agent.post(f"/promises/{promise.id}/close", state="cancelled"))


def test_profiles_are_linked_with_a_reason_and_unlinked(db, staffer):
    ana, visitor = waiting_case(db), waiting_case(db, "It is me again.", handle="visitor:v1", name=None)
    agent, link = staffer("agent"), {"handle": "visitor:v1", "address": "Ana@example.org"}
    assert "Say how you know" in words(agent.post("/identities/link", **link))
    assert "It is me again." in agent.do("/identities/link", **link, proof="Phoned her back")
    assert cases.get(db, visitor.id).customer_id == ana.customer_id
    agent.do("/identities/unlink", handle="visitor:v1")
    assert "It is me again." not in agent.read(f"/customers/{ana.customer_id}")


def test_held_mail_is_shown_and_released_once(db, staffer):
    incoming = builders.incoming("Out of office", channel="email", proven=False)
    held, agent = db.transact(lambda tx: inbox.receive(tx, incoming, hold="It looks automatic.")), staffer("agent")
    page = agent.read(f"/customers/{held.customer_id}")
    assert "It looks automatic." in page
    assert "Sender not proven" in page
    agent.do(f"/messages/{held.id}/release")
    assert messages.get(db, held.id).state == "waiting"
    assert "no longer held" in words(agent.post(f"/messages/{held.id}/release"))


def test_of_two_decisions_the_second_is_told_who_was_first(db, staffer):
    action = proposed_refund(db, waiting_case(db))
    approver, lead = staffer("approver"), staffer("lead")
    assert "Refund of $120.00" in approver.read("/approvals")
    approver.do(f"/actions/{action.id}/reject", reason="No photo")
    proposed_refund(db, waiting_case(db, email="bo@example.org"), "5002")
    lead.get("/approvals")
    second = words(lead.post(f"/actions/{action.id}/approve"))
    assert "already decided by Abe Approver" in second and "Approve $" not in second
    assert "Rejected" in lead.read("/approvals", view="ledger")


@pytest.mark.parametrize("typed", ["1,200", "NaN", "-5", "1e1", "0", "120.01", "1.005"])
def test_an_amount_that_is_unclear_or_too_much_approves_nothing(db, staffer, typed):
    action = proposed_refund(db, waiting_case(db))
    assert staffer("approver").post(f"/actions/{action.id}/approve", amount=typed).status_code == 409
    assert ledger.get(db, action.id).state == "proposed"


def test_a_refund_form_sent_twice_pays_once(db, staffer):
    case, approver = waiting_case(db), staffer("approver")
    builders.add_order(db, "#A/1")
    assert f"/cases/{case.id}/refund/%23A%2F1" in approver.get(f"/cases/{case.id}").text
    answers = [approver.post(f"/cases/{case.id}/refund/%23A%2F1", amount="5", left="24.00") for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 409]
    assert [action.amount for action in ledger.on_order(db, "#A/1")] == [5]


def test_an_agents_refund_waits_for_an_approver(db, staffer):
    case = waiting_case(db)
    builders.add_order(db)
    staffer("agent").do(f"/cases/{case.id}/refund/5001", amount="24", left="24.00")
    assert [action.state for action in ledger.on_order(db, "5001")] == ["proposed"]


@pytest.mark.parametrize(
    ("claimed", "content", "served", "disposition"),
    [
        ("text/html", b"\x89PNG\r\n\x1a\nrest", "image/png", "inline"),
        ("image/png", b"<html><script>alert(1)</script>", "application/octet-stream", "attachment"),
        ("image/svg+xml", b"<svg xmlns='http://www.w3.org/2000/svg'/>", "application/octet-stream", "attachment"),
    ],
)
def test_only_what_really_is_a_raster_image_is_shown_inline(db, staffer, claimed, content, served, disposition):
    waiting_case(db, uploads=[Upload(name='a"\r\nb é.png', media_type=claimed, content=content)])
    response = staffer("agent").get(f"/attachments/{db.value('SELECT id FROM attachments')}")
    assert response.content == content
    assert response.headers["content-type"] == served
    assert response.headers["content-disposition"] == f"{disposition}; filename*=UTF-8''a%22%0D%0Ab%20%C3%A9.png"
    assert response.headers["x-content-type-options"] == "nosniff"
    assert "sandbox" in response.headers["content-security-policy"]


def test_a_mails_html_is_only_ever_a_download(mailbox, db, service, staffer):
    mail = compose("Where is my parcel?")
    mail.add_alternative('<p onclick="steal()">Where is my parcel?</p>', subtype="html")
    with wiring.running(service, ["mail"]):
        mailbox.deliver(mail)
    agent, [(message, customer)] = staffer("agent"), db.tuples("SELECT id, customer_id FROM messages")
    page = agent.get(f"/customers/{customer}").text
    assert f"/messages/{message}/original" in page
    assert "steal()" not in page
    original = agent.get(f"/messages/{message}/original")
    assert b"steal()" in original.content
    assert original.headers["content-type"] == "application/octet-stream"
    assert original.headers["content-disposition"].startswith("attachment")


def test_a_case_that_a_colleagues_mail_began_and_people_in_copy_are_shown(mailbox, service, staffer, db, drain):
    intake, person = mail.intake(service), staffer("agent")
    by_hand = compose("It ships on Monday.", "kim@shop.example", "Re: Apron", "ana@example.org", Cc=SUPPORT)
    intake.take(by_hand.as_bytes(), Arrival())
    path = f"/cases/{db.value('SELECT id FROM cases')}"
    assert "Sender not proven" in person.read(path)
    person.do(f"{path}/reply", text="Or on Tuesday.")
    intake.take(compose("Thank you", Cc="sam@example.net").as_bytes(), Arrival())
    drain(service)
    assert "Copy to sam@example.net" in person.read(path)
    person.do(f"{path}/reply", text="You are welcome.", copy="sam@example.net")
    drain(service)
    assert mailbox.mails[-1].recipients == ["ana@example.org", "sam@example.net"]
