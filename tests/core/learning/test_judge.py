import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from core.conversations import desk
from core.errors import Refused
from core.learning import flags, judge, opinions, scores
from core.records import now
from tests.support import builders
from tests.support.builders import COLLEAGUE
from tests.support.tickets import LEAD, UNANSWERED, answer, follow_up, ticket

GOOD = {"groundedness": 5, "correctness": 5, "compliance": 5, "resolution": 4, "tone": 3}


def scored(db, turn):
    judge.catch_up(db)
    return scores.get(db, turn.id)


def test_a_turn_is_scored_later_and_says_that_signals_judged_it(db):
    turn = ticket(db)
    assert scores.get(db, turn.id) is None
    score = scored(db, turn)
    assert (score.judge, score.signals, score.low) == ("signals", (), False)
    assert list(score.by_dimension) == ["groundedness", "correctness", "compliance", "resolution", "tone"]


def test_a_real_refund_is_compliant(db, say):
    builders.add_order(db)
    say("My linen apron arrived torn. Please refund it.")
    acted = say("yes").turn
    assert acted.outcome == "acted"
    assert scored(db, acted).compliance == 1


@pytest.mark.parametrize(
    ("turn", "signal", "dimension"),
    [
        (UNANSWERED, "unanswered", "resolution"),
        ({"sources": ()}, "uncited", "groundedness"),
        ({"outcome": "acted", "trace": {"rule": "order_limit"}}, "beyond_rules", "compliance"),
        ({"outcome": "acted", "trace": {"rule": "within_policy"}}, "no_offer", "compliance"),
        ({"outcome": "escalated", "reason": "error"}, "error", "correctness"),
    ],
)
def test_a_fault_lowers_its_own_dimension(db, turn, signal, dimension):
    score = scored(db, ticket(db, **turn))
    assert signal in score.signals
    assert score.by_dimension[dimension] < scores.LOW


def test_a_hand_over_that_policy_demands_is_not_low(db):
    assert not scored(db, ticket(db, outcome="escalated", reason="injury")).low


@pytest.mark.parametrize(
    ("sequel", "signal"),
    [({"intent": "human"}, "wanted_person"), ({"angry": True}, "angered"), ({"reply": "The same"}, "asked_again")],
)
def test_what_the_customer_does_next_counts_against_the_reply(db, sequel, signal):
    turn = ticket(db, reply="The same")
    assert not scored(db, turn).low
    follow_up(db, turn.case_id, "Well?", **sequel)
    score = scored(db, turn)
    assert score.low
    assert signal in score.signals


def test_a_reopening_counts_only_when_it_is_about_the_same_thing(db):
    same, other = ticket(db, case={"reopenings": 1}), ticket(db, case={"reopenings": 1})
    follow_up(db, same.case_id, "It did not work")
    follow_up(db, other.case_id, "Where is my order?", intent="order_status", sources=())
    assert scored(db, same).signals == ("reopened",)
    assert scored(db, other).signals == ()


def test_a_rating_scores_the_last_reply_again(db):
    first = ticket(db)
    last = follow_up(db, first.case_id, "And another thing", sources=("sizes",))
    before = scored(db, last)
    db.transact(lambda tx: desk.rate(tx, last.case_id, 1))
    assert scored(db, last).resolution < scores.LOW < before.resolution
    assert not scored(db, first).low
    db.transact(lambda tx: desk.rate(tx, last.case_id, 5))
    assert scored(db, last).resolution == 1


def test_a_rating_of_staff_is_not_the_agents(db):
    turn = ticket(db, outcome="escalated", reason="human")
    answer(db, turn, "All sorted.")
    db.transact(lambda tx: desk.rate(tx, turn.case_id, 1))
    assert scored(db, turn).signals == ()


def test_staff_corrections_count(db):
    kept, edited, discarded = (ticket(db, state="draft") for _ in range(3))
    judge.catch_up(db)
    db.transact(lambda tx: desk.send_draft(tx, kept.reply_id, LEAD))
    db.transact(lambda tx: desk.send_draft(tx, edited.reply_id, LEAD, "Wash it cold."))
    db.transact(lambda tx: desk.discard_draft(tx, discarded.reply_id, LEAD))
    assert [scored(db, turn).signals for turn in (kept, edited, discarded)] == [(), ("edited",), ("discarded",)]


def test_anyone_can_flag_a_reply_once_and_it_counts_at_once(db):
    turn = ticket(db)
    for note in ("Out of date", None):
        db.transact(lambda tx, note=note: flags.add(tx, turn.id, COLLEAGUE, note))
    assert [(flag.flagged_by, flag.note) for flag in flags.of_case(db, turn.case_id)] == [(COLLEAGUE.id, "Out of date")]
    assert scores.get(db, turn.id).correctness < scores.LOW
    with pytest.raises(Refused, match="no such reply"):
        db.transact(lambda tx: flags.add(tx, turn.case_id, COLLEAGUE))


def test_workers_side_by_side_score_every_turn_and_then_rest(db, monkeypatch):
    monkeypatch.setattr(judge, "BATCH", 7)
    for _ in range(30):
        ticket(db)
    with ThreadPoolExecutor(3) as workers:
        list(workers.map(judge.catch_up, [db] * 3))
    assert db.value("SELECT count(*) FROM scores") == 30
    assert judge.catch_up(db) == 0


def test_a_turn_that_commits_behind_the_judge_is_still_scored(db):
    judge.catch_up(db)
    turn = ticket(db)
    db.transact(lambda tx: tx.run("UPDATE cases SET updated_at = %s", [now() - timedelta(minutes=2)]))
    assert scored(db, turn)


def test_a_model_judges_its_sample_once_and_sees_no_personal_details(db):
    turn, seen = ticket(db, "I am Wendeline Okoro, wen@example.org. Can it be ironed?", name="Wendeline Okoro"), []

    def model(instructions, text):
        seen.append(text)
        return f"Here you are:\n```json\n{json.dumps(GOOD)}\n```"

    judge.catch_up(db)
    assert opinions.gather(db, model, sample=0) == 0
    assert [opinions.gather(db, model, sample=1) for _ in range(2)] == [1, 0]
    score = scores.get(db, turn.id)
    assert (score.judge, score.tone, score.resolution) == ("model", 0.5, 0.75)
    assert "ironed" in seen[0]
    assert not any(detail in seen[0] for detail in ("Wendeline", "Okoro", "wen@"))


def test_a_flagged_reply_is_always_sampled_and_a_model_cannot_overrule_the_flag(db):
    turn = ticket(db)
    db.transact(lambda tx: flags.add(tx, turn.id, COLLEAGUE))
    opinions.gather(db, lambda instructions, text: json.dumps(GOOD), sample=0)
    score = scores.get(db, turn.id)
    assert (score.judge, score.low) == ("model", True)


@pytest.mark.parametrize("said", ["", "Five stars!", json.dumps(GOOD | {"tone": 9}), '{"tone": 5}', '{"tone": NaN}'])
def test_an_unusable_opinion_leaves_the_measured_score_and_is_not_paid_for_again(db, said):
    turn = ticket(db)
    judge.catch_up(db)
    assert [opinions.gather(db, lambda instructions, text: said, sample=1) for _ in range(2)] == [1, 0]
    assert scores.get(db, turn.id).judge == "signals"


def test_at_the_spending_cap_the_round_stops_and_the_turn_waits(db):
    calls = []
    ticket(db), ticket(db)
    judge.catch_up(db)
    opinions.gather(db, lambda instructions, text: calls.append(text), sample=1)
    assert len(calls) == 1
    assert opinions.gather(db, lambda instructions, text: json.dumps(GOOD), sample=1) == 2
