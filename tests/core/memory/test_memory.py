import json
from datetime import timedelta

import pytest

from core import identities, policy, team
from core.agent import briefing, memory
from core.conversations import cases, desk, messages, promises
from core.dialogue import context
from core.importers.conversations import past
from core.memory import history, patterns, upkeep
from core.records import now
from tests.support import recall
from tests.support.builders import COLLEAGUE, add_order, days_ago


def earlier(service, *said, email="ana@example.org"):
    records = [
        past.PastMessage(
            id=f"m{n}", conversation=f"c{days}", email=email, at=days_ago(days - n / 9999), role=role, text=text
        )
        for n, (days, role, text) in enumerate(said)
    ]
    return past.store(service.db, service.embedder, records)


def ana(db):
    return identities.find(db, "email:ana@example.org")


def test_the_right_message_is_among_the_first_five_for_nine_questions_in_ten(db, embedder):
    hit_5, questions = recall.hit_rate(db, embedder, routine_conversations=50)
    assert questions == 200
    assert hit_5 >= 90


def test_a_question_that_names_the_customer_finds_what_she_said_and_not_greetings_to_her(service):
    greetings = [(n, "agent", f"Hello Marta, what can we do for you today, Marta? ({n})") for n in range(2, 12)]
    earlier(service, *greetings, (20, "customer", "I keep bees, so the smoker gets a lot of use."))
    (found,) = history.search(service.db, service.embedder, ana(service.db).id, "What is Marta's hobby?", 1)
    assert "bees" in found.text


def test_history_search_spans_channels_and_stays_with_one_customer(service, say):
    say("My kettle is making a whistling noise", channel="chat")
    say("The kettle noise is getting worse", channel="email")
    say("My kettle is noisy as well", "ben@example.org")
    found = history.search(service.db, service.embedder, ana(service.db).id, "noisy kettle", 10)
    assert {each.text for each in found if each.role == "customer"} == {
        "My kettle is making a whistling noise",
        "The kettle noise is getting worse",
    }


def test_an_import_can_be_repeated_has_no_owner_and_sends_nothing(service):
    said = [(3, "customer", "Is it on its way?"), (3, "agent", "It is.")]
    assert (earlier(service, *said), earlier(service, *said)) == (2, 0)
    (case,) = cases.of_customer(service.db, ana(service.db).id)
    assert (case.state, case.owner) == ("resolved", None)
    assert "Is it on its way?" in case.summary
    assert {kind for (kind,) in service.db.tuples("SELECT kind FROM jobs")} == {cases.CLOSED}


def test_the_search_command_names_imported_messages_by_their_own_ids(service, throughline):
    earlier(service, (9, "customer", "I am allergic to nickel"), (5, "customer", "Where is my parcel?"))
    result = json.loads(throughline("search", "--json", "--customer", "Ana@example.org", "any allergies?").stdout)
    assert result["hits"][0]["id"] == "m0"


@pytest.mark.parametrize("room", [300, 1800])
def test_working_memory_is_bounded_and_keeps_the_promise_among_5000_messages(service, room):
    add_order(service.db)
    earlier(service, (3, "agent", "We will send you a replacement apron by next week."))
    service.db.transact(lambda tx: policy.change(tx, "test", memory_characters=room))
    fill = """INSERT INTO messages (id, customer_id, handle, channel, role, text, proven, state, route, tokens, at)
        SELECT gen_random_uuid(), %s, 'email:ana@example.org', 'chat', 'customer', repeat('More small talk. ', 9), true,
        'read', '{}', '[]', now() - INTERVAL '1 day' FROM generate_series(1, 5000)"""
    service.db.transact(lambda tx: tx.run(fill, [ana(tx).id]))
    known = context.read(service.db, "email:ana@example.org")
    facts = "".join(memory.working_memory(service.db, service.embedder, known, "What about my apron?", now()))
    assert len(facts) <= room
    assert "replacement apron" in facts


def test_a_staff_reply_becomes_a_promise_and_the_team_is_chased_once_it_is_overdue(service, say, drain):
    db = service.db
    add_order(db)
    case_id = say("I want to talk to a person").turn.case_id
    db.transact(lambda tx: desk.reply(tx, case_id, COLLEAGUE, "Sorry! I'll refund $24 for the apron by tomorrow."))
    drain(service)
    (promise,) = [each for each in promises.of_customer(db, ana(db).id) if each.state == "open"]
    assert (promise.kind, promise.order_number, promise.amount, promise.made_by) == ("refund", "5001", 24, "Colleague")
    upkeep.chase_promises(db)
    assert not team.standing_alerts(db)
    db.transact(lambda tx: tx.run("UPDATE promises SET due_at = %s", [days_ago(1)]))
    upkeep.chase_promises(db)
    upkeep.chase_promises(db)
    assert ["overdue" in alert.text for alert in team.standing_alerts(db)] == [True]


def test_a_promise_that_the_shop_has_paid_is_closed_and_not_chased(service):
    add_order(service.db, refunded="24.00", age=20)
    earlier(service, (9, "agent", "I will refund order 5001 today."))
    upkeep.chase_promises(service.db)
    assert [promise.state for promise in promises.of_customer(service.db, ana(service.db).id)] == ["kept"]
    assert not team.standing_alerts(service.db)


def test_a_hand_over_is_the_agents_own_promise_until_a_person_replies(service, say):
    case_id = say("Can I speak to a human?").turn.case_id
    (promise,) = promises.of_customer(service.db, ana(service.db).id)
    assert promise.made_by == "agent"
    assert timedelta(hours=23) < promise.due_at - now() <= timedelta(hours=24)
    service.db.transact(lambda tx: desk.reply(tx, case_id, COLLEAGUE, "Hello, how can I help?"))
    assert promises.get(service.db, promise.id).state == "kept"


def test_resolved_cases_become_patterns_without_text_and_reach_the_briefing(service, say, drain):
    db = service.db
    for name in ("ben", "cara"):
        add_order(db, f"60{len(name)}", f"{name}@example.org")
        say("My apron arrived torn, please refund it", f"{name}@example.org")
        case_id = say("yes", f"{name}@example.org").turn.case_id
        db.transact(lambda tx, case_id=case_id: desk.resolve(tx, case_id, COLLEAGUE, "Private words about Ben"))
    drain(service)
    case = cases.get(db, say("The apron arrived ripped. I want to speak to a manager").turn.case_id)
    facts = briefing.of_case(db, service.library, case)
    assert facts.usual_resolution == patterns.usual(facts.similar) == "refund"
    assert "Ben" not in str(db.tuples("SELECT category, resolution FROM patterns"))
    assert "torn" in cases.get(db, case_id).summary


def test_an_overdue_promise_puts_a_case_ahead_in_the_queue(service, say):
    earlier(service, (9, "agent", "We will send a replacement tomorrow."))
    say("I'd like to talk to a person", "ben@example.org")
    say("I'd like to talk to a person")
    first, second = cases.queue(service.db)
    assert first.customer_id == ana(service.db).id
    assert first.priority > second.priority


def test_card_numbers_are_masked_before_they_are_stored(service, say):
    say("My card is 4242 4242 4242 4242, where is my order?")
    assert "4242 4242" not in messages.timeline(service.db, ana(service.db).id)[0].text
