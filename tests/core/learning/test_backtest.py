import json
from datetime import timedelta

import pytest

from bot.parts import learning, privacy
from core import policy
from core.customers import privacy as retention
from core.errors import Refused
from core.knowledge import articles
from core.learning import backtest, drafts, past_replies, rewind, saved, simulation
from core.records import now
from core.shops.orders import Tracking
from tests.support import builders
from tests.support.builders import days_ago
from tests.support.past import conversation, store
from tests.support.tickets import LEAD

PARKING = articles.Draft(
    id="parking",
    title="Parking at the showroom",
    body="There is free parking behind the showroom.",
    questions=("Is there parking at the showroom?",),
)
ASKS_PARKING = ("Is there parking at the showroom?", "Parking is free, round the back.")
WANTS_A_PERSON = ("I would like to speak to a person, please.", "Here I am.")


def unseen(items, label):
    return items


@pytest.fixture
def run(service):
    def replayed(ask=None):
        report = backtest.run(service.db, service.agent, 50, unseen, ask)
        return report, {pair.customer: pair for pair in backtest.pairs(service.db, report.id, 50)}

    return replayed


def contents(db):
    tables = ("messages", "cases", "turns", "customers", "jobs", "actions", "policies", "audit", "promises")
    return [db.value(f"SELECT count(*) FROM {table}") for table in tables], db.tuples("SELECT record FROM orders")


def test_it_shows_the_agents_reply_beside_the_staffs_and_changes_nothing(db, service, run):
    articles.publish(db, service.embedder, PARKING, "lead")
    builders.add_order(db, age=70)
    db.transact(lambda tx: policy.change(tx, "lead", draft_only=True))
    store(service, conversation(*ASKS_PARKING, email="ana@example.org"), conversation(*WANTS_A_PERSON))
    before = contents(db)
    report, pairs = run()
    assert report.by_topic == {"question": {"answered": 1}, "human": {"handed_over": 1}}
    pair = pairs[ASKS_PARKING[0]]
    assert (PARKING.body in pair.reply.text, pair.staff) == (True, ASKS_PARKING[1])
    assert (report.accuracy.in_words, contents(db)) == ("Not checked", before)


def test_an_order_is_as_it_was_when_the_customer_wrote(db, service, run):
    builders.add_order(db, age=202, tracking=Tracking(carrier="UPS", number="1Z777"))
    builders.add_order(db, "5002", age=10)
    store(service, conversation("Where is my order?", "It left yesterday.", email="ana@example.org", days=200))
    reply = run()[1]["Where is my order?"].reply
    assert (reply.handling, "1Z777" in reply.text, "5002" in reply.text) == ("answered", True, False)


@pytest.mark.parametrize(("days", "status"), [(9.5, "paid"), (8, "shipped"), (5, "delivered")])
def test_an_order_is_wound_back_and_moved_to_today(days, status):
    then = rewind.order(builders.order(age=10), days_ago(days), timedelta(days))
    assert (then.status, bool(then.shipped_at), bool(then.delivered_at)) == (status, days < 9, days < 7)
    assert (now() - then.placed_at).total_seconds() == pytest.approx((10 - days) * 86400, abs=60)


def test_without_imported_conversations_it_says_so(run):
    with pytest.raises(Refused, match="Import past conversations"):
        run()


def test_marks_become_scenarios_that_notice_a_change(db, service, run):
    articles.publish(db, service.embedder, PARKING, "lead")
    store(service, conversation(*ASKS_PARKING))
    (pair,) = run()[1].values()

    def passes_when_marked(mark):
        db.transact(lambda tx: backtest.mark(tx, pair.reply.case_id, LEAD, mark))
        (scenario,) = saved.everything(db)
        return not simulation.Simulator(db, service.agent).play(scenario).problems

    assert (passes_when_marked("wrong"), passes_when_marked("right")) == (False, True)
    assert run()[0].accuracy.right == 1
    db.transact(lambda tx: articles.unpublish(tx, "parking", "lead"))
    assert (passes_when_marked("right"), run()[0].accuracy.checked) == (False, 0)


def test_a_models_marks_are_only_proposals_and_it_sees_no_address(db, service, run):
    store(service, conversation("Please have a person ring me, or write to wen@example.org.", "Will do."))
    seen = []
    report, _ = run(lambda instructions, text: seen.append(text) or json.dumps({"mark": "wrong"}))
    assert (report.proposed.wrong, report.accuracy.checked, saved.everything(db)) == (1, 0, [])
    assert "wen@" not in seen[0]


@pytest.mark.parametrize("how", ["erasure", "retention"])
def test_replies_and_scenarios_go_with_their_conversation(db, service, run, how):
    store(service, conversation(*WANTS_A_PERSON))
    (pair,) = run()[1].values()
    db.transact(lambda tx: backtest.mark(tx, pair.reply.case_id, LEAD, "right"))
    if how == "erasure":
        privacy.erase(service, pair.reply.customer_id, "lead")
    else:
        db.transact(lambda tx: retention.expire(tx, days_ago(30)))
    assert (backtest.latest(db).conversations, saved.everything(db)) == (0, [])


def drafts_from(service, *conversations):
    store(service, *conversations)
    learning.screen_past(service, unseen)
    learning.draft_now(service)
    assert past_replies.unscreened(service.db) == []
    return drafts.ranked(service.db)


def test_past_answers_become_a_draft_without_what_was_said_about_later_questions(service):
    later = ("And are you open on Sundays?", "We are closed on Sundays.")
    (draft,) = drafts_from(
        service,
        conversation("Do you offer engraving on knives?", "We engrave any knife for $8.", *later),
        conversation("Is knife engraving available?", "Knife engraving costs $8.", days=200),
        conversation("Do you engrave knives?", "We engrave knives for $3.", days=500),
    )
    assert (draft.ready, draft.tickets, "$8" in draft.body, "Sunday" in draft.body) == (True, 2, True, False)


def test_what_an_article_answers_or_was_about_one_order_makes_no_draft(db, service):
    articles.publish(db, service.embedder, PARKING, "lead")
    personal = ("Do you offer engraving on knives?", "I have asked the workshop for you.")
    assert drafts_from(service, *(conversation(*said) for said in (ASKS_PARKING, personal) * 2)) == []


def test_like_questions_about_different_places_get_a_draft_each(service):
    def about(country, price):
        return [
            conversation(f"Do you ship to {country}?", f"We ship to {country} for ${price}."),
            conversation(f"Do you deliver to {country}?", f"We deliver to {country}, and it costs ${price}."),
        ]

    assert len(drafts_from(service, *about("Austria", 9), *about("Germany", 7))) == 2
    found = drafts_from(service, *about("Switzerland", 19))
    assert sorted((draft.tickets, draft.body.count("$")) for draft in found) == [(2, 1)] * 3


def test_the_command_reports_by_topic_and_simulate_says_whose_scenarios_it_has(db, service, throughline):
    store(service, conversation(*WANTS_A_PERSON))
    shown = throughline("backtest", "--verbose").stdout
    assert ("Staff: Here I am." in shown, "Accuracy: Not checked" in shown) == (True, True)
    assert "only the sample's scenarios" in throughline("simulate", "--only", "person", check=False).stderr
    (pair,) = backtest.pairs(db, backtest.latest(db).id, 5)
    db.transact(lambda tx: backtest.mark(tx, pair.reply.case_id, LEAD, "right"))
    assert "From your own conversations: 1, of which 1 passed" in throughline("simulate", "--own").stderr
