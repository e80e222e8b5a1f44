"""Checkpoints as format 1 stored them."""

from datetime import timedelta

import pytest

from core.conversations import cases, messages
from core.db import migrate
from core.records import now
from tests.support.builders import add_order


@pytest.fixture
def stored(db, say):
    def store(talk, proposal=None):
        result = say("hello")
        offer = {"token": "t", "proposal": proposal, "procedure": proposal and proposal["kind"], "thread": "api"}
        offer |= {"made_at": now().isoformat(), "expires_at": (now() + timedelta(days=1)).isoformat()}
        case = cases.get(db, result.turn.case_id)
        checkpoint = {"talks": {"api": talk}, "offers": [offer] if proposal else [], "contacts": 1}
        db.transact(lambda tx: tx.update("cases", case.but(checkpoint=checkpoint), case))
        db.transact(lambda tx: messages.save(tx, result.reply.but(tokens=("t",))))
        for name, statement in migrate.steps(db.cockroach):
            if name.startswith("016"):
                db.transact(lambda tx, sql=statement: tx.run(sql))
        assert "talks" not in cases.get(db, case.id).checkpoint

    add_order(db)
    add_order(db, "5002", items=[("Desk fan", 1, "30.00")], status="paid", age=1)
    return store


@pytest.mark.parametrize(("cause", "outcome"), [("damaged", "acted"), ("unwanted", "proposed"), ("other", "proposed")])
def test_an_open_offer_is_accepted_and_the_request_behind_it_follows(stored, say, cause, outcome):
    lines = [{"item": 0, "quantity": 1}]
    queued = {"procedure": "cancel_order", "text": "and cancel the fan"}
    proposal = {"kind": "refund", "order_number": "5001", "amount": "24.00", "currency": "USD", "lines": lines}
    stored(
        {"procedure": "refund", "order_number": "5001", "lines": lines, "queued": queued}, proposal | {"cause": cause}
    )
    result = say("yes")
    assert (result.turn.outcome, result.turn.action.amount) == (outcome, "24.00")
    assert "cancel order 5002" in result.text


def test_an_open_question_still_gets_its_answer(stored, say):
    stored({"procedure": "change_address", "awaiting": "address", "order_number": "5002"})
    assert "order 5002 to 4 Mill Lane" in say("4 Mill Lane, York YO1 7HH").text
