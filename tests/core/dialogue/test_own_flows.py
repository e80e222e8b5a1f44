"""The examples in kb/examples, and other flows that a shop might write, against its API on loopback."""

import shutil
from importlib.resources import files

import pytest

from core.actions import approvals, ledger
from tests.support.builders import APPROVER, add_order, incoming
from tests.support.shops.own_api import OwnApiStandIn

EXAMPLES = "examples: [spin the prize wheel, I want to spin the wheel, let me have a go on the prize wheel]\n"


@pytest.fixture
def api():
    with OwnApiStandIn() as api:
        api.pages["/subscriptions"] = (
            200,
            {"subscriptions": [{"id": 7, "name": "Tea box"}, {"id": "../8", "name": "Coffee box"}]},
        )
        yield api


@pytest.fixture
def open_shop(make_service, api, tmp_path):
    def open_shop(**own):
        shutil.copytree(files("kb") / "examples", tmp_path / "flows")
        for name, text in own.items():
            (tmp_path / "flows" / f"{name}.yaml").write_text(text)
        service = make_service(PROCEDURES_DIR=str(tmp_path / "flows"), **api.env)
        return service, lambda text, **fields: service.agent.respond(service.db, incoming(text, **fields))

    return open_shop


def approve(service, drain, result):
    service.db.transact(lambda tx: approvals.approve(tx, result.turn.trace.action_id, APPROVER))
    drain(service)
    return ledger.get(service.db, result.turn.trace.action_id)


def test_a_pause_reads_asks_confirms_and_writes_once_approved(open_shop, api, drain):
    service, say = open_shop()
    assert [each.label for each in say("I'd like to pause my subscription").reply.options] == ["Tea box", "Coffee box"]
    say("the tea one")
    assert "from 1 to 3" in say("12").text
    assert "pause Tea box for 2 months?" in say("two months please").text
    result = say("yes")
    assert (result.turn.outcome, api.accepted) == ("proposed", [])
    action, (call,) = approve(service, drain, result), api.accepted
    assert (action.state, call.path, call.json) == ("done", "/subscriptions/7/pause", {"months": 2})
    assert call.headers["Idempotency-Key"] == str(action.id)


def test_ending_a_subscription_is_not_taken_for_a_pause(open_shop):
    assert open_shop()[1]("Cancel my subscription for good").turn.reason == "subscription"


def test_a_visitor_reaches_no_api(open_shop, api):
    result = open_shop()[1]("pause my subscription", handle="visitor:1")
    assert (result.turn.reason, api.calls) == ("needs_proof", [])


def test_a_warranty_claim_carries_the_customers_words_as_data(open_shop, api, drain):
    service, say = open_shop()
    add_order(service.db, items=[("Stand mixer", 1, "300.00")], age=200)
    assert "describe the fault" in say("After six months of use the mixer has stopped turning").text
    assert "warranty claim for Stand mixer" in say("The motor only hums on speed {{3}}").text
    approve(service, drain, say("yes"))
    assert [call.json for call in api.accepted] == [
        {"order": "5001", "goods": "Stand mixer", "fault": "The motor only hums on speed {{3}}"}
    ]


@pytest.mark.parametrize(
    "steps",
    [
        "steps: [{switch: wheel}]",
        "steps: [{say: '{{ customer.nonesuch.x }}'}]",
        "steps: [{say: '{{ policy.__class__.__mro__ }}'}]",
        "writes: {w: {label: W, url: 'https://x.example'}}\nsteps: [{require: identity}, {confirm: Sure, act: w}]",
    ],
)
def test_a_flow_that_loops_or_fails_goes_to_a_person(open_shop, steps):
    result = open_shop(wheel=EXAMPLES + steps)[1]("spin the prize wheel")
    assert (result.turn.outcome, result.turn.reason) == ("escalated", "flow_failed")


def test_a_flow_grants_no_authority(open_shop):
    service, say = open_shop(wheel=EXAMPLES + "steps: [{collect: order}, {reason: damaged, act: refund}]")
    add_order(service.db)
    assert say("spin the prize wheel").turn.action is None
    assert say("yes").turn.outcome == "proposed"


def test_overrides_in_the_short_form_keep_their_meaning(open_shop):
    service, say = open_shop(
        **{"return": "does: hand_over\nreply: Our take-back desk does that.", "greeting": "reply: Ahoy {{ you }}"}
    )
    add_order(service.db)
    assert say("hello").text.endswith("Ahoy {{ you }}")
    result = say("I want to return the apron")
    assert result.turn.outcome == "escalated" and "Our take-back desk does that." in result.text
