import json
from threading import Event

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from channels.webchat import feed, pages, views
from core import identities, policy, wording
from core.conversations import desk, inbox
from core.db.notifier import Notifier
from tests.support import builders
from tests.support.builders import COLLEAGUE
from tests.support.chat import dial
from tests.support.processes import wait_until

ANA = "ana@example.org"


def refusal(service, **options):
    with pytest.raises(InvalidStatus) as error:
        dial(service.settings.url, **options)
    return error.value.response


def test_a_visitor_is_answered_and_finds_the_chat_again_after_a_reload(start, guest):
    service = start()
    visitor = guest(service)
    reply = visitor.ask("Hello, my card is 4242 4242 4242 4242")
    again = guest(service, session=visitor.session)
    assert again.texts == ["Hello, my card is **** **** **** 4242", reply]
    assert guest(service).lines == []


def test_a_message_sent_twice_gets_one_reply(start, guest, db):
    service = start()
    visitor = guest(service)
    visitor.ask("Hello", id="once")
    assert guest(service, session=visitor.session).write("Hello", id="once") == {"type": "stored", "id": "once"}
    assert db.value("SELECT count(*) FROM messages") == 2


def test_typing_shows_while_the_agent_thinks_and_what_waits_together_gets_one_reply(start, guest, monkeypatch):
    service, go = start(), Event()
    answer = service.agent.answer_waiting
    monkeypatch.setattr(service.agent, "answer_waiting", lambda *args: go.wait(60) and answer(*args))
    visitor = guest(service)
    visitor.write("Hello")
    visitor.write("Anyone there?")
    visitor.until(lambda: visitor.standing["typing"])
    go.set()
    visitor.until(lambda: not visitor.standing["typing"])
    assert [line["role"] for line in visitor.lines] == ["customer", "customer", "agent"]


def test_an_acknowledged_message_is_answered_even_if_its_process_never_runs_the_turn(start, guest, drain, monkeypatch):
    service = start(CHAT_MAIL_AFTER_SECONDS="0")
    monkeypatch.setattr("channels.webchat.counter.Counter._answer", lambda *args: None)
    visitor = guest(service)
    visitor.write("Hello")
    drain(service, delayed=True)
    visitor.until(lambda: visitor.replies)
    assert len(visitor.replies) == 1


@pytest.mark.parametrize("language", wording.LANGUAGES)
def test_the_buttons_decline_and_accept_an_offer(start, guest, db, language):
    builders.add_order(db)
    ana, labels = guest(start(), ANA), pages.labels(language)
    for label, actions in ((labels["no"], 0), (labels["yes"], 1)):
        ana.ask("I want to return the linen apron")
        assert ana.standing["offer"]
        ana.ask(label, offer=ana.standing["offer"])
        assert (ana.standing["offer"], db.value("SELECT count(*) FROM actions")) == (None, actions)


def test_staff_replies_arrive_by_name_and_notes_and_drafts_never_do(start, guest, db, case_of):
    service = start()
    ana = guest(service, ANA)
    ana.ask("I want to talk to a person")
    assert ana.standing["waiting"]
    case = case_of(ANA)
    db.transact(lambda tx: desk.note(tx, case.id, COLLEAGUE, "PRIVATE note"))
    db.transact(lambda tx: desk.claim(tx, case.id, COLLEAGUE))
    customer = identities.get(db, case.customer_id)
    _, dropped = (db.transact(lambda tx: desk.tell(tx, customer, case.id, "PRIVATE draft")) for _ in range(2))
    db.transact(lambda tx: desk.discard_draft(tx, dropped.id, COLLEAGUE))
    db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, "I am here"))
    ana.until(lambda: ana.texts[-1] == "I am here")
    assert ana.lines[-1]["author"] == ana.standing["person"] == "Colleague"
    assert "PRIVATE" not in json.dumps(ana.frames + guest(service, ANA).frames)


def test_a_reply_held_as_a_draft_appears_once_it_is_sent(start, guest, db):
    db.transact(lambda tx: policy.change(tx, "lead", draft_only=True))
    ana = guest(start(), ANA)
    ana.write("Where is my order?")
    ana.until(lambda: ana.standing["waiting"])
    assert not ana.replies
    draft = db.value("SELECT id FROM messages WHERE state = 'draft'")
    db.transact(lambda tx: desk.send_draft(tx, draft, COLLEAGUE))
    ana.until(lambda: ana.replies)


def test_the_bell_alone_brings_a_reply(start, guest, db, case_of, monkeypatch):
    monkeypatch.setattr(feed, "POLL_SECONDS", 3600)
    ana = guest(start(), ANA)
    ana.ask("Hello")
    case = case_of(ANA)
    db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, "Rung"))
    ana.until(lambda: ana.texts[-1] == "Rung")


def test_one_shared_poll_alone_brings_a_reply_and_rereads_nobody_else(start, guest, db, case_of, monkeypatch):
    service = start()
    monkeypatch.setattr(Notifier, "ring", lambda *args: None)
    ana, *others = guest(service, ANA), *(guest(service) for _ in range(4))
    ana.ask("Hello")
    polled, read, stamps, read_views = [], [], views.stamps, views.read
    monkeypatch.setattr(views, "stamps", lambda db, handles: polled.append(len(handles)) or stamps(db, handles))
    monkeypatch.setattr(views, "read", lambda db, handles: read.extend(handles) or read_views(db, handles))
    case = case_of(ANA)
    db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, "Polled"))
    ana.until(lambda: ana.texts[-1] == "Polled")
    wait_until(lambda: polled)
    assert set(polled) == {1 + len(others)} and set(read) == {f"email:{ANA}"}


def test_a_rating_reaches_the_visitors_own_case(start, guest, case_of):
    service = start()
    visitor, ana = guest(service), guest(service, ANA)
    for someone in (visitor, ana):
        someone.ask("Hello")
    ana.tell(type="rate", rating=5)
    ana.until(lambda: not ana.standing["rateable"])
    assert (case_of(ANA).rating, case_of().rating) == (5, None)


def test_only_our_own_and_listed_origins_may_connect(start, guest):
    service = start(CHAT_ORIGINS="https://Shop.example:443/, http://localhost:3000")
    assert guest(service, origin="https://shop.example").session
    for origin in ("https://shop.example.org", "http://shop.example", "http://localhost:3001", "null"):
        assert refusal(service, origin=origin).status_code == 403


def test_a_visitor_and_an_address_each_have_a_bucket(start, guest):
    service = start(CHAT_MESSAGES_PER_MINUTE="1", CHAT_IP_PER_MINUTE="3")

    def behind_proxy(address):
        return {"additional_headers": {"X-Forwarded-For": address}}

    visitor = guest(service, **behind_proxy("2001:db8::1"))
    visitor.write("Hello")
    refused = visitor.write("Hello again")
    assert refused["status"] == 429 and refused["retry_after"] > 0
    for neighbour in ("2001:db8::2", "2001:db8::3"):
        guest(service, **behind_proxy(neighbour))
    response = refusal(service, **behind_proxy("2001:db8::4"))
    assert response.status_code == 429 and int(response.headers["Retry-After"]) > 0
    assert guest(service, **behind_proxy("192.0.2.1")).write("Hello")["type"] == "stored"


def test_a_full_process_turns_new_sockets_away(start, guest):
    service = start(CHAT_MAX_SOCKETS="1")
    guest(service)
    assert refusal(service).status_code == 503


def test_bad_messages_are_refused_and_bad_frames_close_the_socket(start, guest, db):
    service = start()
    visitor = guest(service)
    assert visitor.write("a" * (inbox.MAX_TEXT + 1))["status"] == 413
    assert visitor.write(" \0")["status"] == 422
    for frame in ("{", '{"type": "rate", "rating": 9}', b"\xff"):
        other = guest(service)
        other.socket.send(frame)
        with pytest.raises(ConnectionClosed, match="1008"):
            other.hear()
    assert db.value("SELECT count(*) FROM messages") == 0
