from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from threading import Lock
from unittest.mock import Mock

import pytest

from bot import worker
from core import audit_check, identities, policy, team, wording
from core.actions import approvals, ledger
from core.agent import finish
from core.conversations import cases, desk, inbox, messages
from core.customers import privacy
from core.db import jobs
from core.dialogue import engine
from core.errors import Later, Refused
from core.shops.orders import ShopDown
from tests.support.builders import APPROVER, COLLEAGUE, add_order, days_ago, incoming

BROKEN = "My apron arrived torn, please refund it"


@pytest.fixture(autouse=True)
def _order(db):
    add_order(db)


def said(db, role="agent"):
    customer = identities.find(db, "email:ana@example.org")
    return [message for message in messages.timeline(db, customer.id, 200) if message.role == role]


def receive(db, *args, **fields):
    return db.transact(lambda tx: inbox.receive(tx, incoming(*args, **fields)))


def change(db, **changes):
    db.transact(lambda tx: policy.change(tx, "test", **changes))


def test_a_second_delivery_gets_the_first_ones_result(db, say):
    first, second = (say("Where is my order?", key="one") for _ in range(2))
    assert first.public() == second.public()
    assert len(said(db)) == 1


def test_one_customers_message_id_gives_nothing_to_another(db, say):
    say("Where is my order?", key="one")
    with pytest.raises(Refused):
        say("Where is my order?", "ben@example.org", key="one")


def test_simultaneous_yeses_on_separate_agents_make_one_action(service, say):
    say(BROKEN)
    agents = [replace(service.agent, _locks=[Lock()]) for _ in range(8)]
    with ThreadPoolExecutor(8) as threads:
        results = list(threads.map(lambda agent: agent.respond(service.db, incoming("yes")), agents))
    assert [result.turn.outcome for result in results].count("acted") == 1
    assert len(ledger.on_order(service.db, "5001")) == 1
    assert audit_check.verify(service.db).fault is None


def test_messages_that_wait_together_get_one_reply(service, drain):
    for text in ("Hello", "my apron", "where is it?"):
        receive(service.db, text)
    drain(service)
    assert ["5001" in reply.text for reply in said(service.db)] == [True]


def test_a_yes_written_before_the_offer_does_not_accept_it(service, drain, monkeypatch):
    decide = engine.respond

    def interrupted(situation):
        receive(service.db, "yes", key="early")
        return decide(situation)

    monkeypatch.setattr(engine, "respond", interrupted)
    receive(service.db, BROKEN)
    drain(service)
    assert len(said(service.db)) == 2
    assert not ledger.on_order(service.db, "5001")


def test_a_claim_in_the_middle_of_a_turn_silences_it(service, say, monkeypatch):
    case_id, decide = say(BROKEN).turn.case_id, engine.respond

    def overtaken(situation):
        service.db.transact(lambda tx: desk.claim(tx, case_id, COLLEAGUE))
        return decide(situation)

    monkeypatch.setattr(engine, "respond", overtaken)
    result = say("yes")
    assert (result.turn.outcome, result.text) == ("ignored", "")
    assert not ledger.on_order(service.db, "5001")


@pytest.mark.parametrize("end", [desk.resolve, desk.hand_back])
def test_the_agent_speaks_again_when_ownership_ends_and_an_old_hand_over_causes_no_new_one(db, say, end):
    case_id = say("I want to talk to a person").turn.case_id
    db.transact(lambda tx: desk.reply(tx, case_id, COLLEAGUE, "Hello, I am here."))
    assert say("Where is my order?").turn.outcome == "ignored"
    db.transact(lambda tx: desk.reply(tx, case_id, COLLEAGUE, "It left this morning."))
    db.transact(lambda tx: end(tx, case_id, COLLEAGUE))
    result = say(BROKEN)
    assert (result.turn.outcome, result.turn.case_id, cases.get(db, case_id).state) == ("asked", case_id, "open")


def test_an_offer_on_one_channel_is_not_accepted_by_a_yes_on_another(db, say):
    say(BROKEN, channel="chat")
    assert say("yes", channel="slack").turn.action is None
    assert say("yes", channel="chat").turn.outcome == "acted"


def test_unproven_mail_accepts_an_offer_only_with_its_token(db, say):
    token = say(BROKEN, channel="email", proven=False).reply.tokens[0]
    for words, tokens in (("yes", ()), ("yes", ("0" * 24,)), ("no", ()), ("Where is my order?", ())):
        assert say(words, channel="email", proven=False, tokens=tokens).turn.action is None
    assert say("yes", channel="email", proven=False, tokens=(token,)).turn.outcome == "acted"
    assert say("yes", channel="email", proven=False, tokens=(token,)).turn.action is None


def test_unproven_mail_does_not_change_the_profile(db, say):
    say("Hola, quisiera saber dónde está mi pedido, por favor", channel="email", proven=False, name="Mallory")
    customer = identities.find(db, "email:ana@example.org")
    assert (customer.name, customer.language) == (None, None)


def test_an_offer_expires(db, say):
    case = cases.get(db, say(BROKEN).turn.case_id)
    case.checkpoint["offers"][0]["expires_at"] = days_ago(0).isoformat()
    db.transact(lambda tx: tx.update("cases", case))
    assert say("yes").turn.action is None


def test_a_yes_to_an_amount_that_has_changed_is_asked_again(db, say):
    say(BROKEN)
    add_order(db, refunded="10.00")
    result = say("yes")
    assert (result.turn.outcome, "$14.00" in result.text) == ("asked", True)


def test_in_draft_only_mode_nothing_is_said_or_paid_without_a_person(db, say):
    change(db, draft_only=True)
    result = say(BROKEN)
    assert (result.text, result.reply.state) == ("", "draft")
    assert say("yes").turn.action is None
    draft = say(BROKEN).reply
    db.transact(lambda tx: desk.send_draft(tx, draft.id, COLLEAGUE))
    assert say("yes").turn.outcome == "proposed"


def test_a_paused_agent_queues_the_case_in_silence(db, say):
    change(db, paused=True)
    result = say("Where is my order?")
    assert (result.text, cases.get(db, result.turn.case_id).state) == ("", "waiting")


def test_a_topic_can_be_reserved_for_people(db, say):
    change(db, always_human=["refund"])
    assert say(BROKEN).turn.reason == "always_human"


def test_a_fault_in_the_agent_puts_the_message_in_front_of_a_person(db, say, monkeypatch):
    monkeypatch.setattr(engine, "respond", lambda situation: 1 / 0)
    result = say("Where is my order?")
    assert (result.turn.reason, cases.get(db, result.turn.case_id).state) == ("error", "waiting")


def test_while_the_shop_is_down_the_customer_is_told_once_and_the_work_resumes(service, say, drain):
    def down(*_):
        raise ShopDown

    service.agent.live_orders = down
    assert "can't reach" in say("Where is my order?").text
    with pytest.raises(Later):
        drain(service, delayed=True)
    service.agent.live_orders = None
    drain(service, delayed=True)
    assert ["5001" in reply.text for reply in said(service.db)] == [False, True]


def test_a_quiet_case_is_assumed_resolved_and_thanks_confirm_one(db, say):
    quiet = say("Where is my order?").turn.case_id
    say("Where is my order?", "ben@example.org")
    thanked = say("Thank you, that is all", "ben@example.org").turn.case_id
    db.transact(lambda tx: tx.run("UPDATE cases SET updated_at = %s", [days_ago(2)]))
    desk.tidy(db)
    assert [(c.state, c.confirmed) for c in (cases.get(db, quiet), cases.get(db, thanked))] == [
        ("resolved", False),
        ("resolved", True),
    ]


@pytest.mark.parametrize("language", wording.LANGUAGES[1:])
def test_every_sentence_exists_in_every_language_with_the_same_facts(language):
    def sentences(language):
        topics = [name[3:-6] for name in wording._environment("en").list_templates() if name.startswith("en/")]
        macros = {
            (t, name): m for t in topics for name, m in vars(wording._topic(language, t)).items() if name[0] != "_"
        }
        files = {name[3:] for name in wording._environment("en").list_templates() if name.startswith(language)}
        return files, {key: getattr(macro, "arguments", None) for key, macro in macros.items()}

    assert sentences(language) == sentences("en")


@pytest.mark.parametrize("words", ["I have refunded $10.00 for the apron.", "Your refund has been issued."])
def test_telling_a_customer_of_a_refund_promises_no_second_one(service, say, drain, words):
    db, case_id = service.db, say("I want to talk to a person").turn.case_id
    db.transact(lambda tx: approvals.start_refund(tx, case_id, APPROVER, "5001", Decimal(10)))
    db.transact(lambda tx: desk.reply(tx, case_id, APPROVER, words))
    db.transact(lambda tx: desk.resolve(tx, case_id, APPROVER))
    drain(service)
    assert say("Where is my refund?").turn.action is None


def test_a_yes_to_an_offer_that_has_lapsed_accepts_no_other(db, say):
    add_order(db, "5002", items=[("Desk fan", 1, "30.00")])
    token = say(BROKEN, channel="email").reply.tokens[0]
    say("I want to return the fan", channel="email")
    assert say("yes", channel="email", tokens=(token,)).turn.action is None


def test_forged_mail_neither_cancels_an_offer_nor_changes_what_the_case_is_about(db, say):
    add_order(db, "5002", items=[("Desk fan", 1, "30.00")])
    case_id = say(BROKEN, channel="chat").turn.case_id
    for words in ("Where is order 5002?", "I want to talk to a person"):
        say(words, channel="email", proven=False)
    assert cases.get(db, case_id).order_number == "5001"
    assert say("yes", channel="chat").turn.outcome == "acted"


def test_a_refund_that_an_erased_profile_had_is_still_known(service, say, drain):
    say(BROKEN)
    customer_id = say("yes").turn.customer_id
    (action,) = ledger.on_order(service.db, "5001")
    service.db.transact(lambda tx: tx.update("actions", action.but(state="done"), action))
    service.db.transact(lambda tx: privacy.erase(tx, customer_id, "test"))
    add_order(service.db)
    assert "nothing more to refund" in say(BROKEN).text


def test_an_action_that_the_commit_keeps_refusing_goes_to_a_person(db, say, monkeypatch):
    say(BROKEN)
    monkeypatch.setattr(finish, "_enter", Mock(side_effect=finish.Stale))
    assert say("yes").turn.outcome == "escalated"


def test_an_injury_reaches_a_person_while_the_shop_is_down(service, say):
    service.agent.live_orders = Mock(side_effect=ShopDown)
    assert say("Order 5001 caught fire and burned my hand").turn.reason == "injury"


def test_a_message_that_the_agent_keeps_failing_on_is_held_and_blocks_no_other(service, say, monkeypatch):
    db, pool = service.db, service.pools[0]
    poison = receive(db, "Where is my order?")
    with monkeypatch.context() as patch:
        patch.setattr(service.agent.facilities.reader, "read", Mock(side_effect=ValueError))
        for _ in range(pool.attempts):
            db.transact(lambda tx: tx.run("UPDATE jobs SET run_at = now()"))
            worker.run(db, pool, *db.transact(lambda tx: jobs.claim(tx, pool.handlers, 1, timedelta(minutes=1))))
    assert messages.get(db, poison.id).state == "held"
    assert any("no reply" in alert.text for alert in team.standing_alerts(db))
    assert say(BROKEN).turn.outcome == "asked"


def test_a_case_stays_in_the_queue_until_its_last_draft_is_sent(db, say):
    change(db, draft_only=True)
    states = []
    for draft in [say(words).reply for words in ("Where is my order?", BROKEN)]:
        db.transact(lambda tx, draft=draft: desk.send_draft(tx, draft.id, COLLEAGUE))
        states.append(cases.get(db, draft.case_id).state)
    assert states == ["waiting", "open"]


def test_resolving_a_case_sends_the_outcome_that_waited_for_its_owner(db, say):
    say("I dropped my apron on the hob and burnt a hole in it. Could I have a refund?")
    turn = say("yes").turn
    db.transact(lambda tx: desk.claim(tx, turn.case_id, APPROVER))
    db.transact(lambda tx: approvals.reject(tx, turn.trace.action_id, APPROVER))
    assert said(db)[-1].state == "draft"
    db.transact(lambda tx: desk.resolve(tx, turn.case_id, APPROVER))
    assert said(db)[-1].state == "sent"
