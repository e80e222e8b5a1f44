import pytest

from core import identities, team
from core.actions import ledger
from core.conversations import cases, desk, messages, promises
from core.customers import linking, privacy
from core.dialogue.context import read
from core.errors import Refused
from core.records import now
from tests.support import builders
from tests.support import ledger as actions
from tests.support.builders import COLLEAGUE

ANA, BEN, VISITOR = "ana@example.org", "ben@example.org", "visitor:1"
ANAS, BENS = f"email:{ANA}", f"email:{BEN}"


def link(db, handle, address=ANA):
    return db.transact(lambda tx: linking.link(tx, handle, address, "staff", COLLEAGUE.id))


def unlink(db, handle):
    db.transact(lambda tx: linking.unlink(tx, handle, COLLEAGUE.id))


def case_of(db, handle):
    return cases.current(db, identities.find(db, handle).id)


def known(db, handle):
    """All that the agent could tell this person, and all that they could read."""
    context = read(db, handle)
    said = [m.text for m in messages.timeline(db, context.customer.id) if m.state != "discarded" and m.role != "note"]
    return f"{context.model_dump(exclude={'head'})} {said} {cases.of_customer(db, context.customer.id)}".lower()


def assert_consistent(db):
    for table in ("messages", "turns", "actions"):
        sql = f"SELECT r.id FROM {table} r LEFT JOIN cases c ON c.id = r.case_id WHERE r.case_id IS NOT NULL"
        assert not db.tuples(f"{sql} AND c.customer_id IS DISTINCT FROM r.customer_id"), table
    assert not db.tuples(
        "SELECT 1 FROM memories v JOIN messages m ON m.id = v.message_id AND m.customer_id <> v.customer_id"
    )


@pytest.fixture
def visit(say):
    return lambda text, **fields: say(text, channel="chat", handle=VISITOR, **fields)


@pytest.fixture(autouse=True)
def orders(db):
    apron = builders.add_order(db, "QA-5001")
    return apron, builders.add_order(db, "QB-7002", BEN, (("Copper kettle", 1, "90.00"),))


def test_an_offer_made_before_a_link_can_still_be_accepted(db, say, visit):
    assert say("I want to return the linen apron").reply.tokens
    visit("Hello")
    ana = link(db, VISITOR)
    assert len(cases.of_customer(db, ana.id)) == 1
    assert say("yes").turn.outcome == "acted"
    assert_consistent(db)


def test_a_person_who_has_either_case_keeps_the_agent_silent_after_a_link(db, say, visit):
    say("Hello")
    case = visit("I want to talk to a person").turn.case_id
    db.transact(lambda tx: desk.claim(tx, case, COLLEAGUE))
    link(db, VISITOR)
    assert say("Where is my order?").reply is None and visit("Hello?").reply is None


@pytest.mark.parametrize("anas_case", ["open", "waiting"])
@pytest.mark.parametrize("visitors_case", ["open", "waiting"])
def test_after_an_unlink_neither_has_anything_of_the_other(db, say, visit, anas_case, visitors_case):
    openings = {"open": "Hello", "waiting": "I want to talk to a person"}
    say(f"{openings[anas_case]}, marigold")
    visit(f"{openings[visitors_case]}, zeppelin")
    link(db, VISITOR)
    assert "5001" in visit("Where is my order? zeppelin", name="Zeppelin").text
    say("Where is my order? marigold")
    shared = visit("I want to return it, zeppelin").turn.case_id
    db.transact(lambda tx: tx.run("UPDATE cases SET summary = 'marigold zeppelin' WHERE id = %s", [shared]))
    unlink(db, VISITOR)
    assert not any(word in known(db, VISITOR) for word in ("marigold", "qa-5001", "apron", ANA))
    assert "zeppelin" not in known(db, ANAS)
    assert known(db, VISITOR).count("zeppelin") >= 3 and "marigold" in known(db, ANAS)
    for handle, state in ((ANAS, anas_case), (VISITOR, visitors_case)):
        assert state == "open" or case_of(db, handle).state == "waiting"
    assert_consistent(db)
    say("yes"), visit("yes")
    assert db.value("SELECT count(*) FROM actions") == 0


def test_two_addresses_take_back_their_own_orders_actions_and_promises(db, say, orders):
    anas, bens = (actions.ask(db, order) for order in orders)
    promise = db.transact(lambda tx: desk.record_promise(tx, bens.case_id, COLLEAGUE, "follow_up", "I'll ring", now()))
    ana = link(db, BENS)
    assert ledger.get(db, bens.id).customer_id == promises.get(db, promise.id).customer_id == ana.id
    assert "QB-7002" in say("Where is order QB-7002?").text
    assert "QA-5001" in say("Where is order QA-5001?", BEN).text
    unlink(db, BENS)
    assert ledger.get(db, bens.id).customer_id == promises.get(db, promise.id).customer_id == bens.customer_id
    assert ledger.get(db, anas.id).customer_id == ana.id
    for handle, theirs, others in ((ANAS, "qb-7002", "kettle"), (BENS, "qa-5001", "apron")):
        assert theirs not in known(db, handle).replace(f"where is order {theirs}?", "")
        assert others not in known(db, handle)
    assert_consistent(db)


def test_what_a_stranger_set_in_motion_stays_with_the_order_and_the_team_is_told(db, visit):
    visit("Hello")
    ana = link(db, VISITOR)
    visit("I want to return the linen apron")
    assert visit("yes").turn.outcome == "acted"
    unlink(db, VISITOR)
    assert [action.kind for action in ledger.of_customer(db, ana.id)] == ["return"]
    assert "QA-5001" in team.standing_alerts(db)[0].text
    assert "qa-5001" not in known(db, VISITOR)
    assert_consistent(db)


def test_a_link_and_an_unlink_with_nothing_between_lose_nothing(db, say, visit):
    say("Where is my order?")
    visit("Where is my order?")
    before = db.tuples("SELECT id, customer_id, state FROM messages ORDER BY id")
    link(db, VISITOR)
    unlink(db, VISITOR)
    assert db.tuples("SELECT id, customer_id, state FROM messages ORDER BY id") == before
    assert_consistent(db)


def test_erasing_someone_after_an_unlink_leaves_the_other_whole(db, say, visit):
    say("Hello, marigold")
    visit("Hello, zeppelin")
    link(db, VISITOR)
    visit("Hello again, zeppelin")
    unlink(db, VISITOR)
    visitor = identities.find(db, VISITOR)
    db.transact(lambda tx: privacy.erase(tx, visitor.id, COLLEAGUE.id))
    left = str(privacy.export(db, identities.find(db, ANAS).id))
    assert "marigold" in left and "zeppelin" not in left


def test_a_second_link_first_undoes_the_first(db, visit):
    link(db, VISITOR)
    visit("Where is my order?")
    link(db, VISITOR, BEN)
    assert "qa-5001" not in known(db, BENS)
    assert_consistent(db)


def test_what_cannot_be_undone_cleanly_is_refused(db):
    link(db, VISITOR)
    with pytest.raises(Refused, match="Unlink them first"):
        link(db, ANAS, BEN)
    for handle in (ANAS, "visitor:unknown"):
        with pytest.raises(Refused, match="not linked"):
            unlink(db, handle)
