import json
from datetime import timedelta

import pytest

from bot.parts import learning, privacy
from core import policy
from core.customers import privacy as retention
from core.errors import Refused
from core.knowledge import articles
from core.learning import backtest, drafts, past_replies, playback, rewind, saved, simulation
from core.records import now
from core.shops import orders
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


def played(pair):
    return [each.customer for each in pair.rounds if each.agent is not None]


def test_a_detail_that_the_agent_asks_for_comes_from_a_later_message(db, service, run):
    builders.add_order(db, "5001", age=66)
    builders.add_order(db, "5002", age=65, items=(("Oak tray", 1, "30.00"),))
    said = ("I want to return something.", "Which order was that?", "It is 5002.", "A label is attached.", "Thanks!")
    store(service, conversation(*said, email="ana@example.org"))
    (pair,) = run()[1].values()
    assert (pair.reply.handling, played(pair), "Oak tray" in pair.rounds[1].agent) == ("offered", [*said[:3:2]], True)
    backtest.mark(db, service.agent, pair.reply.case_id, LEAD, "right")
    (scenario,) = saved.everything(db)
    assert (len(scenario.messages), simulation.Simulator(db, service.agent).play(scenario).problems) == (2, ())


@pytest.mark.parametrize(
    ("staff", "later", "is_played"),
    [
        ("Parking is free.", WANTS_A_PERSON[0], True),
        ("It is. Anything else?", "Do you offer engraving on knives?", True),
        ("Parking is free.", "Lovely, thank you.", False),
        ("What brings you in?", "I want to return a kettle.", False),
        ("It is. I will refund your parking ticket.", "Where is my refund?", False),
    ],
)
def test_a_later_message_is_played_unless_it_only_reacts_to_staff(db, service, run, staff, later, is_played):
    articles.publish(db, service.embedder, PARKING, "lead")
    store(service, conversation(ASKS_PARKING[0], staff, later))
    (pair,) = run()[1].values()
    assert (later in played(pair), pair.reply.handling == "answered") == (is_played, not is_played)


def test_a_yes_to_staff_is_no_yes_to_the_agents_offer(db, service, run):
    builders.add_order(db, age=65)
    said = ("My linen apron arrived torn. Please refund it.", "We could send a patch.", "Yes please.")
    store(service, conversation(*said, email="ana@example.org"))
    (pair,) = run()[1].values()
    assert (pair.reply.handling, played(pair)) == ("offered", [said[0]])


def test_each_message_meets_the_order_as_it_stood_when_it_was_written(db, service, run):
    builders.add_order(db, age=60.5, tracking=Tracking(carrier="UPS", number="1Z777"))
    first, answer, again = conversation("Where is my order?", "Soon.", "Has it shipped yet?", email="ana@example.org")
    store(service, [first, answer, again.but(at=days_ago(58.5))])
    (pair,) = run()[1].values()
    assert ["1Z777" in each.agent for each in pair.rounds] == [False, True]


@pytest.mark.parametrize(
    ("asked", "answered", "record", "expected"),
    [
        ("My linen apron arrived torn. Please refund it.", "Sorry!", {}, "Shall I"),
        (
            "Please cancel my order.",
            "Done.",
            {"status": "cancelled", "shipped_at": None, "delivered_at": None},
            "Shall I",
        ),
        (
            "Where is my order?",
            "I have refunded you.",
            {"status": "cancelled", "shipped_at": None, "delivered_at": None},
            "hasn't shipped",
        ),
        ("Has my refund been paid?", "Last week.", {}, "refunded"),
    ],
)
def test_a_refund_is_undone_only_if_it_came_after_the_customer_wrote(
    db, service, run, asked, answered, record, expected
):
    order = builders.order(age=65)
    db.transact(lambda tx: orders.save(tx, order.but(refunded=order.total, **record)))
    store(service, conversation(asked, answered, email="ana@example.org"))
    (pair,) = run()[1].values()
    assert expected in pair.reply.text
    backtest.mark(db, service.agent, pair.reply.case_id, LEAD, "right")
    assert simulation.Simulator(db, service.agent).play(*saved.everything(db)).problems == ()


def test_a_mails_subject_is_part_of_its_request(db, service, run):
    builders.add_order(db, "5001", age=62, tracking=Tracking(carrier="UPS", number="1Z777"))
    builders.add_order(db, "5002", age=62, tracking=Tracking(carrier="UPS", number="1Z888"))
    mails = conversation("Where is my parcel?", "On its way.", email="ana@example.org")
    store(service, [mail.but(subject="Order 5002") for mail in mails])
    (pair,) = run()[1].values()
    assert ("1Z888" in pair.reply.text, "1Z777" in pair.reply.text, pair.subject) == (True, False, "Order 5002")


def test_a_mark_outlasts_the_dates_of_its_reply(db, service, run, monkeypatch):
    builders.add_order(db, age=62)
    store(service, conversation("Where is my order?", "On its way.", email="ana@example.org"))
    with monkeypatch.context() as patch:
        patch.setattr(playback, "now", lambda: now() + timedelta(days=40))
        (pair,) = run()[1].values()
    backtest.mark(db, service.agent, pair.reply.case_id, LEAD, "right")
    report, pairs = run()
    assert (report.accuracy.right, pairs[pair.customer].reply.text != pair.reply.text) == (1, True)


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
        backtest.mark(db, service.agent, pair.reply.case_id, LEAD, mark)
        (scenario,) = saved.everything(db)
        return not simulation.Simulator(db, service.agent).play(scenario).problems

    assert (passes_when_marked("wrong"), passes_when_marked("right")) == (False, True)
    assert run()[0].accuracy.right == 1
    db.transact(lambda tx: articles.unpublish(tx, "parking", "lead"))
    assert (passes_when_marked("right"), run()[0].accuracy.checked) == (False, 0)


def test_a_conversation_that_hangs_on_a_personal_detail_is_marked_but_makes_no_scenario(db, service, run):
    articles.publish(db, service.embedder, PARKING, "lead")
    asked, answer = conversation(*ASKS_PARKING)
    store(service, [asked, answer.but(author="Showroom Parking")])
    (pair,) = run()[1].values()
    assert not backtest.mark(db, service.agent, pair.reply.case_id, LEAD, "right")
    assert (backtest.latest(db).accuracy.right, saved.everything(db)) == (1, [])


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
    backtest.mark(db, service.agent, pair.reply.case_id, LEAD, "right")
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


@pytest.mark.parametrize("together", [True, False])
def test_like_questions_about_different_goods_get_a_draft_each(service, together):
    def about(thing, price):
        return [
            conversation(f"Can I rent a {thing}?", f"You can rent a {thing} for ${price} a day."),
            conversation(f"Do you rent out a {thing} by the day?", f"We rent a {thing} out at ${price} a day."),
        ]

    kayaks, canoes = about("kayak", 30), about("canoe", 45)
    found = (
        drafts_from(service, *kayaks, *canoes)
        if together
        else drafts_from(service, *kayaks) and drafts_from(service, *canoes)
    )
    assert sorted((draft.tickets, draft.body.count("$")) for draft in found) == [(2, 1)] * 2


def test_two_things_that_staff_turned_down_alike_make_no_draft(service):
    refusals = (conversation(f"Do you sell {goods}?", f"We don't sell {goods}.") for goods in ("kayaks", "canoes"))
    assert drafts_from(service, *refusals) == []


def test_a_right_offer_that_becomes_a_question_fails_its_scenario(db, service, run):
    builders.add_order(db, age=65)
    store(service, conversation("My linen apron arrived torn. Please refund it.", "Done.", email="ana@example.org"))
    (pair,) = run()[1].values()
    backtest.mark(db, service.agent, pair.reply.case_id, LEAD, "right")
    (scenario,) = saved.everything(db)
    ambiguous = scenario.but(orders=scenario.orders | {"other": scenario.orders["order"]})
    assert simulation.Simulator(db, service.agent).play(ambiguous).problems == ("It made no offer.",)


def test_the_command_reports_by_topic_and_simulate_says_whose_scenarios_it_has(db, service, throughline):
    store(service, conversation(*WANTS_A_PERSON))
    shown = throughline("backtest", "--verbose").stdout
    assert ("Staff: Here I am." in shown, "Accuracy: Not checked" in shown) == (True, True)
    assert "only the sample's scenarios" in throughline("simulate", "--only", "person", check=False).stderr
    (pair,) = backtest.pairs(db, backtest.latest(db).id, 5)
    backtest.mark(db, service.agent, pair.reply.case_id, LEAD, "right")
    assert "From your own conversations: 1, of which 1 passed" in throughline("simulate", "--own").stderr
