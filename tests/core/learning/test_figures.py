from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest

from core import policy
from core.agent.turns import Usage
from core.conversations import desk
from core.errors import Refused
from core.importers.conversations import past
from core.learning import figures, judge, tallies
from core.records import now
from core.shops import practice
from tests.support import builders
from tests.support.builders import days_ago
from tests.support.tickets import LEAD, UNANSWERED, answer, ticket

BY_AGENT = {"state": "resolved", "resolved_by": "agent", "resolved_at": now()}


def test_an_empty_shop_has_figures_of_nothing(db):
    week = figures.recent(db, 7)
    assert (week.tickets, len(week.days), week.share(week.confirmed), week.rating, week.scores) == (
        0,
        7,
        None,
        None,
        {},
    )
    assert week.first_reply.new.median is None


def test_confirmed_and_assumed_resolutions_are_apart_and_over_all_tickets(db):
    ticket(db, case=BY_AGENT | {"confirmed": True, "rating": 5})
    ticket(db, case=BY_AGENT | {"channel": "chat"})
    ticket(db, case=BY_AGENT | {"rating": 1})
    ticket(db, case=BY_AGENT | {"confirmed": True, "escalated_at": now(), "reason": "human"})
    ticket(db, **UNANSWERED)
    got = figures.recent(db, 2)
    assert (got.confirmed, got.assumed, got.disputed, got.by_staff, got.open) == (1, 1, 1, 1, 1)
    assert got.share(got.confirmed) == 0.2
    assert got.by_channel == {"email": 4, "chat": 1}
    assert got.reasons == {"human": 1, "no_answer": 1}
    assert (got.rating, got.ratings[1]) == (3, 1)


def test_a_ticket_that_has_not_gone_quiet_yet_is_not_a_resolution(db):
    ticket(db)
    got = figures.recent(db, 2)
    assert (got.assumed, got.open, got.with_agent, got.resolution.new.tickets) == (0, 1, 1, 0)


def test_imported_history_is_not_volume(db, embedder):
    old = past.PastMessage(id="1", conversation="a", email="ana@example.org", at=now(), role="customer", text="Hello")
    past.store(db, embedder, [old])
    assert figures.recent(db, 2).tickets == 0


def test_days_are_the_shops_own_even_when_the_clocks_change(db):
    db.transact(lambda tx: policy.change(tx, "lead", time_zone="America/New_York"))
    for moment in ("2025-11-02T03:59", "2025-11-02T04:00", "2025-11-03T04:59", "2025-11-03T05:00"):
        ticket(db, at=datetime.fromisoformat(moment).replace(tzinfo=UTC))
    assert [day.tickets for day in figures.period(db, date(2025, 11, 1), date(2025, 11, 3)).days] == [1, 2, 1]


def test_repeat_issues_are_timed_beside_new_ones(db):
    for hours, repeated in ((1, False), (2, False), (9, False), (20, True)):
        turn = ticket(db, at=now() - timedelta(hours=hours), case={"repeated": repeated}, **UNANSWERED)
        answer(db, turn, "Here is the answer.")
        db.transact(lambda tx, turn=turn: desk.resolve(tx, turn.case_id, LEAD))
    got = figures.recent(db, 3)
    assert got.first_reply.new.p90 < 1
    assert got.staff_reply.new.median == pytest.approx(2 * 3600, rel=0.04)
    assert got.staff_reply.new.p90 == pytest.approx(9 * 3600, rel=0.04)
    assert (got.repeats, got.resolution.repeat.median) == (1, pytest.approx(20 * 3600, rel=0.04))


def test_refunds_count_once_paid_and_by_currency(db, service, say, drain):
    db.transact(practice.turn_on)
    db.transact(
        lambda tx: policy.change(tx, "lead", limits={"USD": {}, "JPY": {"order": 5000, "customer": 5000, "day": 9000}})
    )
    builders.add_order(db)
    builders.add_order(db, "5002", "kei@example.org", (("Linen apron", 1, "2400"),), currency="JPY")
    for email in ("ana@example.org", "kei@example.org"):
        say("My linen apron arrived torn. Please refund it.", email)
        say("yes", email)
    assert figures.recent(db, 2).refunds == ()
    drain(service)
    paid = {
        refund.currency: (refund.count, str(refund.amount), refund.automatic)
        for refund in figures.recent(db, 2).refunds
    }
    assert paid == {"USD": (1, "24.00", 24), "JPY": (1, "2400", 2400)}


def test_scores_memory_and_model_cost_are_summed(db):
    usage = Usage(path="model", calls=2, input_tokens=900, output_tokens=100, cost=Decimal("0.0015"))
    ticket(db, trace={"usage": usage, "memory": ("An earlier order",)})
    ticket(db, trace={"usage": usage}, **UNANSWERED)
    judge.catch_up(db)
    got = figures.recent(db, 2)
    assert (got.model_calls, got.model_tokens, got.model_cost) == (4, 2000, Decimal("0.003"))
    assert (got.scores, got.low_scores, got.judged_by) == ({}, 1, {"signals": 2})
    assert (got.memories, got.recalled) == (2, 1)


def test_stored_days_agree_with_live_ones_and_follow_a_late_change(db):
    turns = [ticket(db, at=days_ago(days), **UNANSWERED) for days in (0, 1, 3, 3, 9)]
    judge.catch_up(db)
    live = figures.recent(db, 30)
    tallies.roll_up(db)
    assert db.value("SELECT count(*) FROM daily_figures") == 9
    assert figures.recent(db, 30) == live
    db.transact(lambda tx: desk.resolve(tx, turns[-1].case_id, LEAD))
    assert figures.recent(db, 30).by_staff == 0
    tallies.roll_up(db)
    assert figures.recent(db, 30).by_staff == 1


def test_a_new_time_zone_does_not_read_the_old_ones_days(db):
    ticket(db, at=datetime.combine(days_ago(3).date(), datetime.min.time(), UTC) + timedelta(hours=23))
    tallies.roll_up(db)
    db.transact(lambda tx: policy.change(tx, "lead", time_zone="Asia/Tokyo"))
    assert [day.day for day in figures.recent(db, 7).days if day.tickets] == [days_ago(2).date()]


def test_a_period_that_runs_backwards_is_refused(db):
    with pytest.raises(Refused, match="ends after it starts"):
        figures.period(db, date(2026, 2, 2), date(2026, 2, 1))
