from concurrent.futures import ThreadPoolExecutor

import pytest

from core.conversations import desk
from core.errors import Refused
from core.learning import figures, flags, judge, reviews, scores, signals
from core.learning.accuracy import Accuracy
from core.records import now
from tests.support.builders import days_ago
from tests.support.tickets import LEAD, UNANSWERED, answer, follow_up, ticket

QUIET = {"state": "resolved", "resolved_by": "agent", "resolved_at": now()}


def review_all(db, wrong=()):
    for review in reviews.waiting(db):
        mark = "wrong" if review.turn_id in wrong else "right"
        db.transact(lambda tx, review=review, mark=mark: reviews.mark(tx, review.turn_id, LEAD, mark))


def test_what_nobody_read_has_no_score_and_no_accuracy(db):
    turn = ticket(db, sources=())
    judge.catch_up(db)
    got = figures.recent(db, 2)
    assert (got.scores, got.accuracy.share, got.accuracy.in_words) == ({}, None, "Not checked")
    shown = signals.checked(scores.get(db, turn.id))
    assert [name for name, value in shown.items() if value is not None] == ["groundedness"]


def test_planted_wrong_answers_lower_the_reviewed_accuracy(db):
    for _ in range(12):
        ticket(db, at=days_ago(3))
    planted = {ticket(db, at=days_ago(1)).id for _ in range(3)}
    for _ in range(9):
        ticket(db, at=days_ago(1))
    reviews.draw_daily(db, 12)
    review_all(db, planted)
    sound, spoilt = (figures.period(db, day, day).accuracy for day in (days_ago(3).date(), days_ago(1).date()))
    assert (sound.share, spoilt.share, spoilt.checked) == (1, 0.75, 12)
    assert {flag.turn_id for flag in flags.latest(db)} == planted


def test_a_day_is_sampled_once_and_only_from_what_customers_got(db):
    sent = {ticket(db, at=days_ago(1)).id for _ in range(6)}
    ticket(db, at=days_ago(1), state="draft")
    ticket(db)
    with ThreadPoolExecutor(3) as workers:
        list(workers.map(lambda _: reviews.draw_daily(db, 4), range(3)))
    drawn = {review.turn_id for review in reviews.waiting(db)}
    assert (len(drawn), drawn <= sent) == (4, True)
    assert reviews.draw_more(db, 10) == 3


def test_a_flag_outside_the_sample_is_not_a_review(db):
    turn = ticket(db)
    db.transact(lambda tx: flags.add(tx, turn.id, LEAD))
    with pytest.raises(Refused, match="not in the sample"):
        db.transact(lambda tx: reviews.mark(tx, turn.id, LEAD, "wrong"))
    assert figures.recent(db, 2).accuracy.checked == 0


def test_a_slip_of_the_finger_can_be_undone(db):
    turn = ticket(db)
    reviews.draw_more(db, 1)
    for mark in ("wrong", "right"):
        db.transact(lambda tx, mark=mark: reviews.mark(tx, turn.id, LEAD, mark))
    assert (figures.recent(db, 2).accuracy, flags.latest(db)) == (Accuracy(right=1), [])


def test_few_marks_give_a_wide_interval():
    assert Accuracy(right=10).interval == pytest.approx((0.722, 1), abs=0.001)
    assert Accuracy(right=81, wrong=182).interval == pytest.approx((0.2553, 0.3662), abs=0.0001)


@pytest.mark.parametrize(
    "turn",
    [
        {"outcome": "asked", "reason": "suggested"},
        {"outcome": "asked", "reason": "which_order", "intent": "order_status"},
        {"intent": "chat"},
        {"state": "discarded"},
        {"state": "failed"},
        UNANSWERED,
    ],
)
def test_silence_without_an_answer_is_no_resolution(db, turn):
    ticket(db, case=QUIET, **turn)
    got = figures.recent(db, 2)
    assert (got.abandoned, got.assumed, got.by_staff, got.resolution.new.tickets) == (1, 0, 0, 0)


def test_silence_after_a_picked_suggestion_or_a_persons_answer_is_one(db):
    picked = ticket(db, case=QUIET, outcome="asked", reason="suggested")
    follow_up(db, picked.case_id, "The first")
    follow_up(db, picked.case_id, "Bye", intent="chat")
    handed = ticket(db, **UNANSWERED)
    answer(db, handed, "We do.")
    db.transact(lambda tx: desk.hand_back(tx, handed.case_id, LEAD))
    db.transact(lambda tx: tx.run("UPDATE cases SET state = 'resolved', resolved_by = 'agent'"))
    got = figures.recent(db, 2)
    assert (got.abandoned, got.assumed, got.by_staff) == (0, 1, 1)
