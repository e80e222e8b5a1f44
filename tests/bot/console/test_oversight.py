"""The dashboard, alerts, tasks, privacy, audit and set-up."""

import re
from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from bot.console import charts
from core import audit, health, identities, team
from core.actions import ledger
from core.conversations.attachments import Upload
from core.db import jobs
from core.shops import practice
from tests.support import builders, tickets
from tests.support import ledger as actions
from tests.support.console import proposed_refund, waiting_case, words


def test_the_dashboard_counts_what_happened(db, staffer):
    agent = staffer("agent")
    assert "No conversations in this period" in agent.read("/dashboard")
    closed = {"state": "resolved", "resolved_by": "agent"}
    for case in (closed | {"confirmed": True, "rating": 5}, closed, closed | {"channel": "chat"}):
        tickets.ticket(db, case=case)
    tickets.ticket(db, **tickets.UNANSWERED)
    health.report(db, "Mailbox", "The password was refused.")
    page = agent.read("/dashboard", days=7)
    for figure in ("Conversations 4", "75% 25% confirmed, 50% assumed", "Mail 3", "No article 1", "Mailbox Failing"):
        assert figure in page


@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 50)), min_size=1, max_size=90))
def test_every_column_fits_inside_its_chart(counts):
    days = {date(2027, 1, 1) + timedelta(n): {"a": a, "b": b} for n, (a, b) in enumerate(counts)}
    chart = charts.stacked(days, ["a", "b"])
    assert max(chart.grid) >= max(map(sum, counts))
    for column in chart.columns:
        assert 0 <= column.left < column.left + column.width <= 100
        assert column.slices[-1].start + column.slices[-1].size <= 100.02


def test_an_alert_is_dismissed_and_a_dead_job_tried_again(db, staffer):
    def go_wrong(tx):
        team.alert(tx, "bounce", "A reply bounced.")
        jobs.add(tx, "doomed", {})
        jobs.fail(tx, *jobs.claim(tx, ["doomed"], 1, timedelta(minutes=1)), "The server said no.", None)

    db.transact(go_wrong)
    lead = staffer("lead")
    assert re.search("A reply bounced.*The server said no", lead.read("/attention"))
    lead.do(f"/alerts/{team.standing_alerts(db)[0].id}/clear")
    lead.do(f"/jobs/{jobs.dead_letters(db)[0].id}/retry")
    assert (team.standing_alerts(db), jobs.dead_letters(db)) == ([], [])


def test_without_a_shop_an_action_is_a_task_that_anyone_marks_done(db, service, staffer, drain):
    action, agent = actions.grant(db, builders.add_order(db)), staffer("agent")
    drain(service)
    assert "To do by hand" in agent.read("/approvals")
    agent.do(f"/actions/{action.id}/done")
    assert ledger.get(db, action.id).state == "done"


def test_a_return_that_arrives_starts_its_refund(db, service, staffer, drain):
    db.transact(practice.turn_on)
    action, agent = actions.grant(db, builders.add_order(db), "return"), staffer("agent")
    drain(service)
    assert "The parcel is back" in agent.read("/approvals", view="returns")
    agent.do(f"/actions/{action.id}/arrived")
    assert [one.kind for one in ledger.on_order(db, "5001")] == ["return", "refund"]


def test_a_request_that_came_back_is_not_approved_from_the_old_page(db, staffer):
    action = proposed_refund(db, waiting_case(db))
    db.transact(lambda tx: ledger.save(tx, action.but(rule="refunded_meanwhile"), action))
    assert "has changed" in words(staffer("approver").post(f"/actions/{action.id}/approve", rule=action.rule))
    assert ledger.get(db, action.id).state == "proposed"


def test_an_erasure_leaves_nothing_in_any_table_and_the_log_verifies(db, service, staffer, drain):
    photo = Upload(name="zinnia.png", media_type="image/png", content=b"zinnia")
    case = waiting_case(db, "Zinnia here, at Quill Lane.", "zinnia@example.org", [photo], name="Zinnia Quill")
    action, lead, path = proposed_refund(db, case), staffer("lead"), f"/customers/{case.customer_id}"
    lead.do(f"/cases/{case.id}/reply", text="Hello Zinnia.")
    lead.do(f"/cases/{case.id}/note", text="Zinnia rang.")
    assert "is still open" in lead.do("/privacy/find", who="Zinnia@example.org")
    lead.do(f"/actions/{action.id}/reject", reason="Zinnia sent no photo")
    drain(service)
    assert "Quill Lane" in str(lead.post(f"{path}/export").json()["messages"])
    assert "Customer exported by lead@shop.example" in lead.read(f"{path}/audit")
    assert "Attachments 1" in lead.read(f"{path}/privacy")
    assert lead.post(f"{path}/erase", confirm="yes").status_code == 409
    assert identities.get(db, case.customer_id)

    assert "Receipt of erasure" in lead.do(f"{path}/erase", confirm="Erase")
    for table, column in db.tuples(
        "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'"
    ):
        assert not re.search("zinnia|quill", str(db.tuples(f"SELECT {column} FROM {table}")), re.I), (table, column)
    assert "An erased customer" in lead.read("/approvals", view="ledger")
    assert "records erased" in lead.read("/privacy")
    assert lead.get(f"/cases/{case.id}").status_code == 404
    assert "The log verifies" in lead.do("/audit")


def test_verifying_names_an_altered_entry(db, staffer):
    lead = staffer("lead")
    db.transact(lambda tx: tx.run("UPDATE audit SET actor = 'someone else'"))
    assert f"Entry 1 of chain {audit.SHOP} was altered." in lead.do("/audit")


def test_the_checklist_follows_the_set_up_and_runs_doctor_only_when_asked(db, staffer):
    lead = staffer("lead")
    assert "Add your team : to do" in lead.read("/setup")
    staffer("agent")
    page = lead.read("/setup")
    assert "Add your team : done" in page
    assert "Led by Lea Lead" not in page
    assert "Led by Lea Lead" in lead.do("/setup")


def test_a_real_home_offers_no_way_to_chat_as_a_customer(staffer):
    lead = staffer("lead")
    assert "Practice shop" not in lead.read("/queue")
    assert lead.get("/practice").status_code == 404
