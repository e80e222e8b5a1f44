import pytest

from channels.slack import erasure
from core import team
from core.customers import privacy
from core.db import jobs
from core.knowledge import articles
from core.learning import digests, drafts, gaps
from core.records import now
from tests.support import tickets
from tests.support.slack import APPROVER, COLLEAGUE

QUESTIONS = ("Do you offer gift wrapping?", "Can you gift wrap my order?", "Is gift wrapping available?")
ANSWER = "We gift wrap any order for 3 dollars. Tick the gift box at checkout."


@pytest.fixture
def morning(db, embedder):
    """Posts a digest with one draft, and returns that draft's card."""

    def post(desk, answer=ANSWER):
        for question in QUESTIONS:
            turn = tickets.ticket(db, question, embedder=embedder, **tickets.UNANSWERED)
            if answer:
                tickets.answer(db, turn, answer)
        gaps.find(db, desk.service.library)
        digest = digests.compose(db, now().date(), "checkpoint")
        db.transact(lambda tx: digests.add(tx, digest))
        for _ in range(2):
            db.transact(lambda tx: jobs.add(tx, team.DIGEST_READY, {"id": digest.id}))
        desk.work()
        (card,) = desk.slack.cards("reject_article")
        return card

    return post


def test_the_digest_has_the_figures_and_each_draft_with_its_evidence(desk, slack, morning):
    card = morning(desk)

    (digest,) = [post for post in slack.posted() if "Digest for" in post.words]
    assert slack.posted(thread=digest) == [card]
    assert all(fact in digest.words for fact in ("*Tickets*\n3", "confirmed", "assumed", "Overdue promises"))
    assert all(words in card.words for words in (*QUESTIONS, "3 dollars"))


def test_only_a_lead_publishes_and_can_roll_it_back(slack, make_desk, db, morning):
    desk = make_desk(SLACK_LEADS=COLLEAGUE)
    card = morning(desk)
    desk.click(card, "publish", APPROVER)
    assert articles.count(db) == 0 and slack.told(APPROVER) == ["Only a lead can decide a draft."]

    desk.click(card, "publish", COLLEAGUE)
    assert articles.count(db) == 1 and f"*Published* by <@{COLLEAGUE}>" in card.words

    desk.click(card, "roll_back", COLLEAGUE)
    assert articles.count(db) == 0 and "Rolled back" in card.words


def test_an_open_question_is_published_only_with_a_leads_own_answer(desk, db, morning):
    card = morning(desk, answer=None)
    assert "publish" not in card.buttons

    desk.submit(desk.click(card, "edit_article"), title="Gift wrapping", body="It is free in December.")

    assert articles.get(db, "gift-wrapping").body == "It is free in December." and "free in December" in card.words


def test_a_rejected_draft_says_so(desk, db, morning):
    card = morning(desk)

    desk.click(card, "reject_article")

    assert drafts.count(db) == articles.count(db) == 0 and "*Rejected*" in card.words


def test_an_erased_customers_question_leaves_the_draft(desk, db, morning):
    card = morning(desk)
    customer_id = db.value("SELECT customer_id FROM messages WHERE text = %s", [QUESTIONS[1]])

    db.transact(lambda tx: (erasure.forget(tx, customer_id), privacy.erase(tx, customer_id, "test")))
    desk.work()

    assert QUESTIONS[1] not in card.words
