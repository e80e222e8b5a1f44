from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal

import pytest

from channels.slack import app
from core import policy
from core.actions import ledger, reminders
from core.conversations import desk as operations
from core.knowledge import articles
from core.records import now
from core.shops import orders
from core.shops.actions import Call, NewVariant
from tests.support import builders
from tests.support import ledger as actions
from tests.support.processes import wait_until
from tests.support.slack import APPROVER, COLLEAGUE


def state(desk, action):
    return ledger.get(desk.db, action.id).state


def test_the_card_shows_all_that_a_decision_needs(desk, db, embedder):
    body = "If your item arrives damaged, send us a photo and we refund it."
    articles.publish(db, embedder, articles.Draft(id="damaged", title="Damaged items", body=body), "test")
    earlier = actions.grant(db, builders.add_order(db, "4000"))
    desk.work()
    promised = ("refund", "You will have it by Monday", now() - timedelta(days=1))
    db.transact(lambda tx: operations.record_promise(tx, earlier.case_id, builders.COLLEAGUE, *promised))

    _, card = desk.approval()

    for fact in ("ana@example.org", "5001", "$200.00", "Copper kettle", "Arrived damaged", "over the limit", body):
        assert fact in card.words
    for fact in ("Refund of $24.00 for order 4000, done", "OVERDUE", "You will have it by Monday", "Practice"):
        assert fact in card.words


def test_one_click_approves_and_the_card_follows_the_outcome(desk, slack):
    action, card = desk.approval()

    slack.click(card, "approve")
    assert state(desk, action) == "approved"
    desk.work()

    assert state(desk, action) == "done"
    assert f"*Done*. Approved by <@{APPROVER}>" in card.words and "approve" not in card.buttons
    assert slack.posted() == [card]


def test_twenty_simultaneous_clicks_make_one_refund_and_each_is_answered(desk, slack, db):
    action, card = desk.approval()

    with ThreadPoolExecutor(20) as threads:
        list(threads.map(lambda _: slack.click(card, "approve"), range(20)))
    wait_until(lambda: len(slack.told(APPROVER)) == 19)
    desk.work()

    assert orders.get(db, "5001").refunded == 200 and len(actions.told(db, action)) == 1
    assert set(slack.told(APPROVER)) == {"This was already decided by Approver."}


@pytest.mark.parametrize("button", ["approve", "reject", "change_amount"])
def test_a_colleague_who_is_no_approver_decides_nothing(desk, slack, button):
    action, card = desk.approval()

    assert desk.click(card, button, COLLEAGUE) is None

    assert state(desk, action) == "proposed"
    assert slack.told(COLLEAGUE) == ["Only an approver can decide this."]


def test_with_no_approvers_nobody_can_approve_and_start_up_says_so(slack, make_desk, capsys):
    del slack.env["SLACK_APPROVERS"]
    desk = make_desk()
    action, card = desk.approval()

    desk.click(card, "approve")

    assert state(desk, action) == "proposed"
    assert "nobody can approve" in "".join(capsys.readouterr())


def test_someone_taken_out_of_the_approvers_group_cannot_send_an_open_form(slack, make_desk):
    slack.groups["S0MONEY"] = [COLLEAGUE]
    desk = make_desk(SLACK_APPROVERS="S0MONEY", SLACK_RATE_FACTOR="1e9")
    action, card = desk.approval()
    form = desk.click(card, "change_amount", COLLEAGUE)

    slack.groups["S0MONEY"] = []

    assert desk.submit(form, COLLEAGUE)["errors"] == {"amount": "Only an approver can decide this."}
    assert state(desk, action) == "proposed"


def test_a_group_that_cannot_be_read_approves_nothing(slack, make_desk):
    slack.groups["S0MONEY"] = [COLLEAGUE]
    desk = make_desk(SLACK_APPROVERS="S0MONEY")
    action, card = desk.approval()

    slack.fail("usergroups.users.list", 503)
    desk.click(card, "approve", COLLEAGUE)

    assert state(desk, action) == "proposed" and "Try again" in slack.told(COLLEAGUE)[0]


def test_the_amount_can_be_changed_up_to_what_is_left(desk, db):
    action, card = desk.approval(refunded=Decimal(0))
    form = desk.click(card, "change_amount")
    assert "Up to $200.00" in form.words

    for typed, why in {
        "200.01": "Only $200.00 is left",
        "0": "more than zero",
        "1,200": "figures",
        "NaN": "figures",
    }.items():
        assert why in desk.submit(form, amount=typed)["errors"]["amount"]
    assert desk.submit(form, amount="$120,50") == {}

    assert orders.get(db, "5001").refunded == Decimal("120.50") and "$120.50" in card.words
    assert state(desk, action) == "done"


def test_one_click_rejects_even_if_the_form_never_opens(desk, slack, db):
    action, card = desk.approval()
    slack.fail("views.open", "expired_trigger_id")

    desk.click(card, "reject")

    assert state(desk, action) == "rejected" and f"*Rejected* by <@{APPROVER}>" in card.words
    desk.submit(desk.click(card, "give_reason"), reason="Signed for at the door")
    assert "Signed for at the door" in card.words
    assert "Signed for" not in " ".join(actions.told(db, action))


def test_the_order_is_read_again_at_the_click(slack, make_desk, db, monkeypatch):
    def refunded_in_the_shop(action_id):
        db.transact(lambda tx: orders.save(tx, orders.get(tx, "5001").but(refunded=Decimal(150))))

    monkeypatch.setattr("bot.parts.shops.order_refresher", lambda service: refunded_in_the_shop)
    desk = make_desk()
    action, card = desk.approval()

    desk.click(card, "approve")

    assert state(desk, action) == "proposed" and "Only $50.00 is left" in slack.told(APPROVER)[0]


def test_a_click_that_outlasts_the_acknowledgement_is_still_carried_out_or_refused(desk, slack, monkeypatch):
    action, card = desk.approval()
    monkeypatch.setattr(app, "DEADLINE", 0)

    slack.click(card, "approve", COLLEAGUE)
    slack.click(card, "approve")

    wait_until(lambda: state(desk, action) == "approved" and slack.told(COLLEAGUE))


def test_without_a_shop_connection_the_card_becomes_a_task(make_desk, db):
    desk = make_desk()
    action, card = desk.approval()
    desk.click(card, "approve")
    assert "To do by hand" in card.words and "Practice" not in card.words

    desk.click(card, "mark_done", COLLEAGUE)

    assert state(desk, action) == "done" and "*Done*" in card.words


def test_a_task_that_could_not_be_done_shows_as_failed(make_desk):
    desk = make_desk()
    action, card = desk.approval()
    desk.click(card, "approve")

    desk.submit(desk.click(card, "mark_failed"), reason="The card has expired")

    assert state(desk, action) == "failed" and "*Failed*" in card.words and "The card has expired" in card.words


def test_an_ignored_approval_is_chased_once_and_then_passed_to_a_lead(slack, make_desk, db):
    desk = make_desk(SLACK_LEADS="S0LEADS")
    _, card = desk.approval()

    def after(minutes):
        db.transact(lambda tx: tx.run("UPDATE actions SET created_at = now() - %s", [timedelta(minutes=minutes)]))
        reminders.remind(db)
        desk.work()
        return [post["text"].split()[0] for post in slack.posted(thread=card)]

    assert after(30) == []
    assert after(70) == after(80) == [f"<@{APPROVER}>"]
    assert after(250) == after(900) == [f"<@{APPROVER}>", "<!subteam^S0LEADS>"]


def test_nobody_is_chased_outside_the_teams_hours(desk, db):
    action, _ = desk.approval()
    db.transact(lambda tx: policy.change(tx, "test", hours={"days": [(now().weekday() + 3) % 7]}))
    db.transact(lambda tx: tx.run("UPDATE actions SET created_at = now() - INTERVAL '9 hours'"))

    reminders.remind(db)

    assert ledger.get(db, action.id).chased == 0


def test_thin_answers_from_slack_are_enough(desk, slack):
    slack.thin = True
    action, card = desk.approval()
    case_card = desk.escalation(email="ben@example.org")

    desk.click(card, "approve")
    desk.click(case_card, "claim", COLLEAGUE)

    assert state(desk, action) == "done" and desk.case("ben@example.org").owner == COLLEAGUE


def test_a_button_that_names_no_record_is_answered(desk, slack):
    _, card = desk.approval()

    desk.click(card, "approve", value="5001")
    desk.click(card, "approve", value="00000000-0000-4000-8000-000000000000")

    assert slack.told(APPROVER) == ["This button no longer does anything.", "This request no longer exists."]


def test_staff_pick_the_order_and_then_its_items_and_hear_of_a_rejection_in_the_thread(desk, slack, db):
    builders.add_order(db, "5000")
    builders.add_order(db, items=[("Jar", 4, "16.00")], total=Decimal(32))
    first = desk.click(desk.escalation(), "start_refund", COLLEAGUE)
    form = desk.submit(first, COLLEAGUE, order="5001")["view"]
    assert "3 for $24.00" in form.words

    assert desk.submit(form, COLLEAGUE, item0="3", reason="Lids <!channel> missing") == {}
    card = slack.cards("approve")[-1]
    assert "3 × Jar (paid $24.00)" in card.words and "Started by" in card.words and "Lids &lt;!channel" in card.words

    desk.click(card, "reject")
    assert any(f"<@{COLLEAGUE}> Your refund was rejected" in post.words for post in slack.posted(thread=card))


@pytest.mark.parametrize(
    ("kind", "fields", "shown"),
    [
        ("exchange", {"variant": NewVariant(label="Long", price=30)}, "Long, $30.00, stock not known"),
        ("replace", {"cause": "wrong"}, "Replacement for order 5001"),
        ("refund", {"cause": "price_drop", "amount": "3"}, "The price has dropped"),
    ],
)
def test_each_remedy_has_a_card_that_approves_it(desk, slack, db, kind, fields, shown):
    action = actions.ask(db, builders.add_order(db), kind, **fields)
    desk.work()
    card = slack.cards("approve")[-1]
    assert shown in card.words and "1 × Linen apron (paid $24.00)" in card.words
    desk.click(card, "approve")
    assert state(desk, action) == "done" and ("return_arrived" in card.buttons) == (kind == "exchange")


def test_a_part_refund_with_no_sum_asks_its_approver_for_one(desk, slack, db):
    action = actions.ask(db, builders.add_order(db), cause="keep", amount=None)
    desk.work()
    assert not slack.cards("approve")
    desk.submit(desk.click(slack.cards("change_amount")[-1], "change_amount"), amount="6")
    assert (state(desk, action), orders.get(db, "5001").refunded) == ("done", 6)


def test_the_card_of_a_call_shows_what_is_sent_and_no_sum_for_a_customer_without_orders(desk, slack, db):
    action = actions.ask_for_call(db, Call(name="pause", label="Pause the box", url="/boxes/7", body={"months": 2}))
    desk.work()
    card = slack.cards("approve")[-1]
    assert all(fact in card.words for fact in ("Pause the box", "POST /boxes/7", "months")) and "$" not in card.words
    desk.click(card, "approve")
    assert state(desk, action) == "done"


def test_a_refund_that_the_order_shows_and_the_ledger_lacks_is_on_the_card(desk):
    _, card = desk.approval(refunded=Decimal(15), total=Decimal(215))
    assert "$15.00 of order 5001 was refunded" in card.words and "None" not in card.words
