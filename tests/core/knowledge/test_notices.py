from datetime import timedelta

import pytest

from core.errors import Refused
from core.knowledge import notices
from core.knowledge.search import Library
from core.records import now

LATE = "The carrier is four days late."


def post(db, text, *questions, hours=24):
    return db.transact(lambda tx: notices.post(tx, text, now() + timedelta(hours=hours), "lee", questions))


@pytest.fixture
def shown(db, embedder):
    library = Library(embedder)
    return lambda text: [notice.text for notice in library.notices(db, text, embedder.embed([text])[0])]


def test_a_notice_applies_at_once_to_messages_on_its_subject_alone(db, shown):
    assert shown("Where is my order?") == []
    post(db, LATE)
    for text in ("Where is my order?", "my parcel hasn't arrived", "where is my lamp", "How long does shipping take?"):
        assert shown(text) == [LATE], text
    for text in ("I forgot my password", "do you sell gift cards", "what is your return policy?", "thanks"):
        assert shown(text) == [], text


def test_its_own_questions_replace_those_of_its_subject(db, shown):
    post(db, "We cannot deliver to Canada during the strike.", "Can I order from Toronto?")
    assert shown("can i order from toronto")
    assert not shown("Where is my order?")


def test_a_notice_expires_by_itself(db, shown, monkeypatch):
    post(db, LATE)
    monkeypatch.setattr(notices, "now", lambda: now() + timedelta(hours=25))
    assert shown("Where is my order?") == []


def test_a_notice_can_be_ended_and_both_steps_are_audited_once(db, shown):
    notice = post(db, LATE)
    for _ in range(2):
        db.transact(lambda tx: notices.end(tx, notice.id, "kim"))
    assert shown("Where is my order?") == []
    assert db.tuples("SELECT event, actor FROM audit ORDER BY seq") == [
        ("notice.posted", "lee"),
        ("notice.ended", "kim"),
    ]


@pytest.mark.parametrize(
    ("text", "hours", "why"), [(" ", 1, "1 to 600"), ("x" * 601, 1, "1 to 600"), (LATE, -1, "future")]
)
def test_a_bad_notice_is_refused(db, text, hours, why):
    with pytest.raises(Refused, match=why):
        post(db, text, hours=hours)
