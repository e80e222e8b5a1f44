"""Reads from and writes to a shop's own API."""

from contextlib import suppress
from datetime import timedelta

import pytest

from bot import settings
from core.actions import ledger
from core.actions.settle import Settler
from core.customers import privacy
from core.db.jobs import Job
from core.errors import Later, Refused
from core.shops import calls, practice
from core.shops.actions import Call
from core.shops.orders import ShopDown
from core.shops.settings import ShopSettings
from tests.support.ledger import approve, ask_for_call, told
from tests.support.shops.own_api import OwnApiStandIn

PAUSE = Call(name="pause", label="Pause the tea box", url="/boxes/7/pause", body={"months": 2, "why": "On holiday"})


@pytest.fixture
def api():
    with OwnApiStandIn() as api:
        yield api


def client(api, **more):
    return calls.Client(settings.load(ShopSettings, api.env | more))


def settle(db, action, api):
    for _ in range(3):
        with suppress(Later):
            Settler(db, {}, timedelta(), api).run_job(Job.model_construct(payload={"id": action.id}))
    return ledger.get(db, action.id)


def test_a_read_carries_the_hosts_header_by_either_form_of_url(api):
    api.pages["/boxes"] = 200, [{"id": 7}]
    assert client(api).read("/boxes?email=a") == client(api).read(f"{api.url}/boxes") == [{"id": 7}]


@pytest.mark.parametrize(
    ("page", "error"),
    [((404, {}), Refused), ((302, ""), ShopDown), ((200, "<p>Hello"), ShopDown), ((200, ["x" * 10**6]), ShopDown)],
)
def test_a_read_follows_no_redirect_and_takes_only_json_of_a_bounded_size(api, page, error):
    api.pages = {"/boxes": page, "/moved": (200, [])}
    with pytest.raises(error):
        client(api).read("/boxes")
    assert len(api.calls) == 1


@pytest.mark.parametrize("url", ["{other}/boxes", "//{host}/boxes", "{own}@{host}/boxes", "boxes", "/boxes\r\nX: 1"])
def test_a_host_that_is_not_configured_is_never_contacted(api, url):
    with OwnApiStandIn() as other, pytest.raises(Refused):
        client(api).read(url.format(own=api.url, other=other.url, host=other.url.removeprefix("http://")))
    assert not api.calls and not other.calls


def test_a_customers_words_stay_one_value_in_a_url(api):
    words = "a/../b?c=d&e#f {{ id }}"
    api.pages["/boxes/7"] = 200, {}
    client(api).read(calls.fill_url("/boxes/{{ box.id }}?note={{ note }}", {"box": {"id": 7}, "note": words}))
    assert api.calls[0].query == {"note": words}
    assert calls.fill_url("/boxes/{name}/pause", {"name": "../x"}) == "/boxes/..%2Fx/pause"


@pytest.mark.parametrize(
    ("template", "value"), [("/a/{{ v }}/b", ".."), ("/a/{{ v }}", ""), ("https://{{ v }}/a", "x"), ("/{{ w }}", "x")]
)
def test_a_value_cannot_pick_the_host_or_leave_its_folder(template, value):
    with pytest.raises(Refused):
        calls.fill_url(template, {"v": value})


@pytest.mark.parametrize(
    "env",
    [
        {"FLOW_API_HOSTS": "http://api.shop.example"},
        {"FLOW_API_HOSTS": "api.shop.example", "FLOW_API_HEADERS": "Bearer hunter2"},
        {"FLOW_API_HOSTS": "api.shop.example", "FLOW_API_HEADERS": "other.example=X-Key: hunter2"},
    ],
)
def test_a_bad_setting_is_named_without_its_secret(env):
    with pytest.raises(Refused, match="FLOW_API_H") as refusal:
        settings.load(ShopSettings, env)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("fault", [None, 429])
def test_a_write_waits_for_approval_and_is_sent_once_under_its_id(db, api, fault):
    api.faults.append(fault)
    action = settle(db, ask_for_call(db, PAUSE), client(api))
    assert action.state == "proposed" and not api.calls
    assert settle(db, approve(db, action), client(api)).state == "done"
    (sent,) = api.accepted
    assert (sent.path, sent.json, sent.headers["Idempotency-Key"]) == (PAUSE.url, PAUSE.body, str(action.id))
    assert told(db, action) == ["We have carried out the request “Pause the tea box”."]
    db.transact(lambda tx: privacy.erase(tx, action.customer_id, "lead"))
    assert ledger.get(db, action.id).call is None


@pytest.mark.parametrize("fault", ["lost", 503, "paid, no answer", "paid, 502"])
def test_a_write_with_no_clear_answer_becomes_a_task_and_is_not_repeated(db, api, fault):
    api.faults.append(fault)
    action = settle(db, ask_for_call(db, PAUSE.but(needs_approval=False)), client(api))
    assert (action.state, action.is_task, len(api.calls), told(db, action)) == ("unknown", True, 1, [])


def test_a_write_that_is_refused_fails_and_one_that_cannot_be_sent_is_a_task(db, api):
    api.pages[PAUSE.url] = 422, {}
    direct, wrong_key = PAUSE.but(needs_approval=False), client(api, FLOW_API_HEADERS=f"{api.url}=X-Api-Key: stale")
    assert settle(db, ask_for_call(db, direct), client(api)).state == "failed"
    for unable in (calls.Client(), wrong_key):
        action = settle(db, ask_for_call(db, direct), unable)
        assert (action.state, action.is_task) == ("approved", True)


def test_a_practice_home_pretends(db, api, make_service):
    db.transact(practice.turn_on)
    action = settle(db, approve(db, ask_for_call(db, PAUSE)), make_service(**api.env).calls)
    assert action.state == "done" and not api.calls
