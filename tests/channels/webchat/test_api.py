from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from core import policy
from core.conversations import desk, inbox
from core.errors import Later
from tests.support import builders
from tests.support.builders import COLLEAGUE

ANA = "ana@example.org"


@pytest.fixture
def connect(start, stack):
    def to(**settings):
        service = start(**{"API_KEY": "key"} | settings)
        client = httpx.Client(
            base_url=service.settings.url, headers={"Authorization": "Bearer key"}, timeout=60, trust_env=False
        )
        client.service = service
        return stack.enter_context(client)

    return to


def post(api, text="Where is my order?", id="1", email=ANA):
    return api.post("/api/messages", json={"id": id, "email": email, "text": text})


def listed(api, email=ANA, after=""):
    return api.get("/api/messages", params={"email": email, "after": after}).raise_for_status().json()


def test_a_message_returns_its_turn_and_a_repeated_id_the_same_one(connect, db):
    builders.add_order(db)
    api = connect()
    with ThreadPoolExecutor(4) as threads:
        first, *repeats = threads.map(lambda _: post(api).json(), range(4))
    assert set(first) == {
        "intent",
        "angry",
        "outcome",
        "reason",
        "reply",
        "sources",
        "action",
        "options",
        "handed_over",
    }
    assert first["intent"] == "order_status" and "5001" in first["reply"]
    assert repeats == [first] * 3
    assert post(api, email=" Ana@Example.org ", id=1).json() == first
    assert db.value("SELECT count(*) FROM turns") == 1


def test_two_customers_may_use_the_same_id(connect, db):
    builders.add_order(db)
    api = connect()
    post(api)
    other = post(api, email="ben@example.org")
    assert other.status_code == 200 and "5001" not in other.text


def test_the_api_is_off_without_a_key(start):
    url = start().settings.url
    assert httpx.post(f"{url}/api/messages", headers={"Authorization": "Bearer x"}, trust_env=False).status_code == 404


def test_a_wrong_key_is_refused_on_both_routes(connect, db):
    api = connect()
    for header in (b"", b"Bearer", b"Bearer keys", b"Basic key", "Bearer kéy".encode()):
        for method in ("GET", "POST"):
            assert (
                api.request(method, f"/api/messages?email={ANA}", headers={"Authorization": header}).status_code == 401
            )


def test_bad_input_is_refused_by_name_and_not_stored(connect, db):
    api = connect()
    for answer, status, start in (
        (post(api, email="ana"), 422, "email:"),
        (post(api, email="a\0@b"), 422, "email:"),
        (post(api, text=" \n"), 422, "text:"),
        (post(api, id=""), 422, "id:"),
        (post(api, text="a" * (inbox.MAX_TEXT + 1)), 413, "text:"),
        (api.post("/api/messages", content=b"{"), 422, "body:"),
        (api.post("/api/messages", content=b"[" * 100_000), 422, "body:"),
        (api.post("/api/messages", content=b" " * 300_000), 413, "The body"),
        (api.post("/api/messages", content=iter([b" " * 100_000] * 3)), 413, "The body"),
        (api.get("/api/messages"), 422, "email:"),
        (api.get(f"/api/messages?email={ANA}&after=soon"), 422, "after:"),
    ):
        assert (answer.status_code, answer.json()["detail"][: len(start)]) == (status, start)
    assert db.value("SELECT count(*) FROM messages") == 0


def test_one_customers_flood_does_not_throttle_the_next(connect):
    api = connect(API_MESSAGES_PER_MINUTE="1")
    post(api, "Hello")
    refused = post(api, "Hello", id="2")
    assert refused.status_code == 429 and int(refused.headers["Retry-After"]) > 0
    assert post(api, "Hello", email="ben@example.org").status_code == 200


def test_a_turn_that_cannot_finish_is_stored_and_answered_later(connect, drain, monkeypatch):
    def busy(*args):
        raise Later(1)

    api = connect()
    monkeypatch.setattr(api.service.agent, "respond", busy)
    assert post(api, "Hello", id="m 7").status_code == 202
    drain(api.service)
    assert [reply["reply_to"] for reply in listed(api)["messages"]] == ["m 7"]


def test_later_replies_are_listed_from_a_cursor_without_notes_or_drafts(connect, db, case_of):
    api = connect()
    post(api, "Hello")
    first = listed(api)
    db.transact(lambda tx: policy.change(tx, "lead", draft_only=True))
    assert post(api, "Where is my order?", id="2").json()["reply"] == ""
    case = case_of(ANA)
    db.transact(lambda tx: desk.note(tx, case.id, COLLEAGUE, "Between us"))
    assert listed(api, after=first["after"])["messages"] == []
    draft = db.value("SELECT id FROM messages WHERE state = 'draft'")
    db.transact(lambda tx: desk.discard_draft(tx, draft, COLLEAGUE))
    db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, "I am on it"))
    for cursor in (first["after"], first["messages"][0]["id"], "2"):
        (reply,) = listed(api, after=cursor)["messages"]
        assert (reply["role"], reply["author"], reply["text"]) == ("staff", "Colleague", "I am on it")
    assert listed(api, "ben@example.org")["messages"] == []


def test_a_listed_reply_has_its_options(connect, db):
    api = connect()
    post(api, "Hello")
    builders.offer_options(db, "Which one?", "Cups", "Tray")
    reply = listed(api)["messages"][-1]
    assert reply["options"] == [{"label": "Cups", "source": None}, {"label": "Tray", "source": None}]
    assert reply["text"] == "Which one?\n1. Cups\n2. Tray"
