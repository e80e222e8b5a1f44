"""A home that commit 9463000 wrote, opened by today's code. `write_fixture.py` tells what is in it.

The tests share the home, and each changes only its own customer.
"""

import html
import json
import re
import subprocess
from datetime import datetime
from pathlib import Path

import pytest

from bot import service as services
from bot import web, wiring
from channels.slack.app import BUTTONS
from core import audit_check, identities, policy, team
from core.actions import ledger
from core.conversations import cases, messages, promises
from core.customers import privacy
from core.db import jobs, local, migrate
from core.knowledge import articles, notices
from core.records import now
from core.shops import orders
from tests.support import builders, console
from tests.support.mailbox import Mailbox
from tests.support.processes import free_port
from tests.support.slack import APPROVER, Slack
from tests.support.slack_api import Shown
from tests.support.slack_desk import Desk

DUMP = Path(__file__).with_name("release.dump")
OUTSIDE = json.loads(DUMP.with_suffix(".json").read_text(encoding="utf-8"))


def as_if_written_now(sql):
    """Moves every time, but not those of the audit log, which its hashes cover."""
    age = now() - datetime.fromisoformat(OUTSIDE["written_at"])

    def moved(match):
        return match["audit"] or (datetime.fromisoformat(match[0]) + age).isoformat(match[0][10], "seconds")

    return re.sub(
        r"(?P<audit>COPY public\.audit .*?\n\\\.\n)|\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d", moved, sql, flags=re.S
    )


def load(url):
    programs, options = local.programs(), {"capture_output": True, "encoding": "utf-8", "check": True}
    sql = subprocess.run([programs / "pg_restore", "--no-owner", "--file=-", DUMP], **options).stdout
    subprocess.run([programs / "psql", "-X1", "--set=ON_ERROR_STOP=1", url], input=as_if_written_now(sql), **options)


@pytest.fixture(scope="module")
def desk(tmp_path_factory, dialect_log):
    home = tmp_path_factory.mktemp("released")
    with local.server(home) as url, Slack() as slack, Mailbox() as mailbox, pytest.MonkeyPatch.context() as patch:
        patch.setattr("channels.slack.app.DEADLINE", 60)
        patch.setattr("channels.slack.api.HURRIED_SECONDS", 60)
        load(url)
        slack.add_user("U0WAITING", "waiting@example.org")
        slack.messages += map(Shown, OUTSIDE["slack"])
        slack.members["D0WAITING"] = {"U0BOT", "U0WAITING"}
        env = slack.env | mailbox.env | {"THROUGHLINE_HOME": str(home), "PORT": str(free_port())}
        with services.opened(env) as service:
            yield Desk(slack, wiring.wire(service))


def customer(db, name):
    return identities.find(db, f"email:{name}@example.org").id


def actions(db, name):
    return [
        (each.kind, each.order_number, each.amount, each.state) for each in ledger.of_customer(db, customer(db, name))
    ]


def card(desk, button, name):
    return next(each for each in desk.slack.cards(button) if f"{name}@example.org" in each.words)


def test_history_ledger_and_promises_are_whole(desk):
    db = desk.db
    said = messages.timeline(db, customer(db, "refunded"))
    assert {each.text for each in said if each.role == "customer"} == {"My apron arrived torn, I want a refund", "yes"}
    assert actions(db, "refunded") == [("refund", "5001", 24, "done")] and orders.get(db, "5001").refunded == 24
    assert "We will call" in [each.text for each in promises.of_customer(db, customer(db, "escalated"))]
    assert identities.find(db, "email:erased@example.org") is None


def test_what_was_refunded_is_not_refunded_again(desk):
    for text in ("The apron in order 5001 arrived torn. Please refund it.", "yes"):
        desk.say(text, "refunded@example.org")
    assert actions(desk.db, "refunded") == [("refund", "5001", 24, "done")]


def test_every_version_of_the_policy_is_kept(desk):
    latest, *_, first = (version.policy for version in policy.versions(desk.db))
    assert (latest.shop_name, latest.return_days, latest.time_zone) == ("Larch & Loom", 45, "Europe/Dublin")
    assert (first.limits["USD"].order, latest.limits["USD"].order) == (50, 40)


def test_what_a_lead_held_back_stays_held_where_it_now_has_a_procedure_of_its_own(desk):
    upgraded, before, *_ = policy.versions(desk.db)
    assert before.policy.always_human == ("return",) and upgraded.author == "upgrade"
    assert upgraded.policy.draft_procedures == ("refund_status", "refund_amount")
    builders.add_order(desk.db, "5020", "swap@example.org")
    turn = desk.say("I would like to exchange the apron for a larger size", "swap@example.org").turn
    assert (turn.outcome, turn.reason) == ("escalated", "always_human")


def test_the_data_migrations_can_be_run_again(desk):
    before = policy.versions(desk.db), desk.db.tuples("SELECT id, checkpoint FROM cases ORDER BY id")
    for step, statement in migrate.steps(cockroach=False):
        if step.startswith(("016", "020")):
            with desk.db.connection() as connection:
                connection.execute(statement)
    assert (policy.versions(desk.db), desk.db.tuples("SELECT id, checkpoint FROM cases ORDER BY id")) == before


def test_articles_answer_and_those_for_staff_stay_hidden(desk):
    answer = desk.say("Do you offer gift wrapping?", "new@example.org")
    assert "wrapping" in answer.turn.sources and "recycled paper" in answer.text
    assert "$7" not in desk.say("What are your margins on aprons?", "curious@example.org").text
    assert articles.get(desk.db, "margins", staff=True).staff_only
    assert [notice.text for notice in notices.standing(desk.db)] == ["Our phone line is down."]


def test_queued_jobs_are_done(desk):
    db = desk.db
    desk.work()
    assert actions(db, "unpaid") == [("refund", "5011", 24, "done")]
    assert any(
        "5012" in each.text for each in messages.timeline(db, customer(db, "unanswered")) if each.role == "agent"
    )
    assert any("PayPal" in reply.words for reply in desk.slack.replies_to("U0WAITING"))
    assert not jobs.dead_letters(db) and not db.value("SELECT count(*) FROM jobs WHERE run_at <= now()")


def test_an_open_offer_is_accepted(desk):
    desk.say("yes", "offered@example.org")
    assert actions(desk.db, "offered") == [("refund", "5002", 24, "done")]


@pytest.mark.parametrize(
    ("name", "answer", "action"),
    [
        ("which-order", "5013", ("cancel_order", "5013", 30)),
        ("which-item", "the desk fan", ("refund", "5004", 30)),
        ("which-address", "4 Mill Lane, York YO1 7HH", ("change_address", "5005", None)),
    ],
)
def test_an_open_question_gets_its_answer(desk, name, answer, action):
    said = [desk.say(text, f"{name}@example.org").text for text in (answer, "yes")]
    assert [each[:3] for each in actions(desk.db, name)] == [action], said


def test_a_posted_card_approves_its_refund_and_is_redrawn(desk):
    posted = card(desk, "approve", "proposed")
    desk.click(posted, "approve")
    assert actions(desk.db, "proposed") == [("refund", "5006", 200, "done")]
    assert "approve" not in posted.buttons


def test_a_posted_card_claims_its_case(desk):
    desk.click(card(desk, "claim", "escalated"), "claim")
    assert cases.current(desk.db, customer(desk.db, "escalated")).owner == APPROVER


def test_a_posted_card_dismisses_its_alert(desk):
    desk.click(next(each for each in desk.slack.cards("dismiss") if "could not be read" in each.words), "dismiss")
    assert "mail:unreadable" not in [alert.key for alert in team.standing_alerts(desk.db)]


def test_every_posted_button_still_has_a_handler():
    posted = {button for message in OUTSIDE["slack"] for button in Shown(message).buttons}
    assert len(posted) > 10 and posted <= set(BUTTONS)


def test_an_unused_link_signs_in_and_every_page_that_it_leads_to_opens(desk):
    with web.serving(desk.service):
        url = desk.service.settings.url
        lead = console.Staffer(url)
        lead.enter(url + OUTSIDE["sign_in"])
        case_pages = {f"/console/cases/{case}" for (case,) in desk.db.tuples("SELECT id FROM cases")}
        todo, seen = {"/console/queue", *case_pages}, set()
        while todo:
            seen.add(path := todo.pop())
            page = lead.get(url + path)
            assert page.status_code == 200 and "sign-in" not in page.url.path, path
            todo |= {html.unescape(link) for link in re.findall(r'<a [^>]*href="(/console/[^"?#]*)"', page.text)} - seen
        lead.http.close()
    assert len(seen - case_pages) > 15


def test_chores_run_and_the_audit_chain_goes_on(desk):
    for chore in desk.service.chores:
        chore.run()
    desk.work()
    report = audit_check.verify(desk.db)
    assert report.fault is None and report.chains > 10


def test_a_customer_from_before_is_erased(desk):
    db, who = desk.db, customer(desk.db, "resolved")
    assert "engraving" in str(privacy.export(db, who))
    db.transact(lambda tx: privacy.erase(tx, who, "test"))
    assert not db.value("SELECT count(*) FROM messages WHERE text LIKE '%engrav%'")
    assert audit_check.verify(db).fault is None


def test_the_releases_backup_is_restored(throughline, tmp_path):
    assert "refunds are paused" in throughline("restore", DUMP, DATABASE_URL="").stderr
    with services.opened({"THROUGHLINE_HOME": str(tmp_path / "home")}) as shop:
        assert actions(shop.db, "refunded") == [("refund", "5001", 24, "done")]
        assert policy.current(shop.db).shop_name == "Larch & Loom"
        assert audit_check.verify(shop.db).fault is None
