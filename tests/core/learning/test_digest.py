import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, time, timedelta

import pytest

from bot.parts import learning
from core import audit_check, health, letters, policy, team
from core.conversations import desk
from core.errors import Refused
from core.learning import digests, drafts, gaps, rounds
from core.records import now
from tests.support import builders, ledger
from tests.support.builders import days_ago
from tests.support.tickets import LEAD, UNANSWERED, answer, ticket

TOPICS = ("engrave knives", "rent out tents", "repair bicycles", "host weddings", "tune pianos", "sell live crickets")


@pytest.fixture
def daily(service):
    learning_rounds = learning.rounds(service)
    return rounds.Rounds(**vars(learning_rounds) | {"digest_at": time(0), "digest_to": ("lead@shop.example",)})


@pytest.fixture
def clock(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr(digests, "now", lambda: datetime.fromisoformat(moment).replace(tzinfo=UTC))

    return set_to


def queued(db, kind):
    return [payload for (payload,) in db.tuples("SELECT payload FROM jobs WHERE kind = %s", [kind])]


def gap(db, embedder, topic, customers=2, reply=True):
    for n in range(customers):
        turn = ticket(db, f"Do you {topic}{'?' * (n + 1)}", embedder=embedder, at=days_ago(1), **UNANSWERED)
        if reply:
            answer(db, turn, f"We {topic} on request.")


def test_it_is_due_at_its_hour_in_the_shops_time_zone(db, clock):
    db.transact(lambda tx: policy.change(tx, "lead", time_zone="Pacific/Auckland"))
    ticket(db, at=datetime(2026, 3, 9, 2, tzinfo=UTC))
    clock("2026-03-09T18:59")
    assert digests.due(db, time(8)) is None
    clock("2026-03-09T19:00")
    assert digests.due(db, time(8)) == date(2026, 3, 9)


def test_a_shop_without_a_finished_day_gets_none(db, daily):
    ticket(db)
    daily.digest()
    assert queued(db, team.DIGEST_READY) == []


def test_it_goes_out_once_however_many_workers_make_it(db, daily):
    ticket(db, at=days_ago(1))
    day = digests.due(db, daily.digest_at)
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(daily.send_digest, [day] * 4))
    daily.digest()
    assert (len(queued(db, team.DIGEST_READY)), len(queued(db, letters.SEND))) == (1, 1)


def test_after_downtime_one_late_digest_covers_every_missed_day(db, daily):
    for days in (5, 4, 2, 1):
        ticket(db, at=days_ago(days))
    daily.send_digest(days_ago(5).date())
    daily.digest()
    late = max((digests.get(db, job["id"]) for job in queued(db, team.DIGEST_READY)), key=lambda digest: digest.day)
    assert (late.figures.first, late.day, late.figures.tickets) == (days_ago(4).date(), days_ago(1).date(), 3)


def test_it_still_goes_out_when_finding_gaps_fails(db, daily, monkeypatch):
    ticket(db, at=days_ago(1))
    monkeypatch.setattr(gaps, "find", lambda *args: 1 / 0)
    daily.digest()
    assert len(queued(db, team.DIGEST_READY)) == 1


def test_it_carries_the_five_largest_drafts_what_is_overdue_and_a_checkpoint(db, embedder, daily):
    for n, topic in enumerate(TOPICS):
        gap(db, embedder, topic, customers=3 if n else 2)
    turn = ticket(db)
    db.transact(lambda tx: desk.record_promise(tx, turn.case_id, LEAD, "follow_up", "We will call", days_ago(2)))
    ledger.ask(db, builders.add_order(db), "cancel_order")
    db.transact(lambda tx: tx.run("UPDATE actions SET created_at = %s", [now() - timedelta(hours=3)]))
    health.report(db, "imap", "wen@example.org was refused")
    daily.digest()
    digest = digests.get(db, queued(db, team.DIGEST_READY)[0]["id"])
    assert ([draft.tickets for draft in digests.drafts_of(db, digest)], digest.open_drafts) == ([3] * 5, 6)
    assert (digest.overdue_promises.count, digest.overdue_approvals.count) == (1, 1)
    assert [channel.failing for channel in digest.channels] == [True]
    assert audit_check.verify(db, digest.checkpoint).fault is None
    assert not re.search("pianos|wen@", json.dumps(db.value("SELECT digest FROM digests")))


def test_the_mail_fits_a_phone_and_keeps_customers_words_as_text(db, embedder, daily, browser):
    gap(db, embedder, f"engrave <img src=x onerror=alert(1)> and <b>{'w' * 70}</b>")
    gap(db, embedder, "rent out tents", reply=False)
    daily.digest()
    (letter,) = queued(db, letters.SEND)
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.set_content(letter["html"])
    assert page.locator("img").count() == 0
    assert "<img src=x" in page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert [page.get_by_role("link", name=name).count() for name in ("Publish", "Edit", "Reject")] == [1, 2, 2]
    for draft in drafts.ranked(db):
        assert f"{daily.url}/console/knowledge/drafts/{draft.id}" in letter["text"]


def test_the_command_previews_and_sends_nothing(db, embedder, throughline):
    gap(db, embedder, "engrave knives")
    shown = throughline("digest", DIGEST_TO="lead@shop.example").stdout
    assert "TICKETS: 2" in shown
    assert "We engrave knives on request." in shown
    assert db.value("SELECT count(*) FROM digests") == 0
    assert queued(db, letters.SEND) == []


@pytest.mark.parametrize(
    "typed", ["a@shop.example,b@shop.example", "a@shop.example; b@shop.example;", "A <a@shop.example>, b@shop.example"]
)
def test_recipients_are_read_as_people_type_them(make_service, typed):
    settings = make_service(DIGEST_TO=typed, DIGEST_AT="7:30").load(learning.LearningSettings)
    assert (settings.digest_to, settings.digest_at) == (("a@shop.example", "b@shop.example"), time(7, 30))


@pytest.mark.parametrize(("name", "value"), [("DIGEST_TO", "lead"), ("DIGEST_AT", "8pm"), ("JUDGE_SAMPLE", "10")])
def test_a_bad_setting_stops_start_up_by_name(make_service, name, value):
    with pytest.raises(Refused, match=name):
        make_service(**{name: value})


def test_doctor_says_when_the_digest_cannot_be_mailed(make_service):
    assert [finding.ok for finding in learning.checks(make_service(DIGEST_TO="lead@shop.example"))] == [False]
