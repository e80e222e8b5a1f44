import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

from core.conversations import desk
from core.conversations.messages import Option
from core.customers import privacy
from core.db.database import as_json
from core.errors import Refused
from core.knowledge import articles
from core.knowledge.search import Library
from core.learning import clusters, drafts, flags, gaps, judge
from tests.support.builders import APPROVER, COLLEAGUE
from tests.support.tickets import LEAD, UNANSWERED, answer, follow_up, ticket

ENGRAVING = {
    "Can you engrave a name on a knife?": "Hi, yes: we engrave knives with up to 20 letters for $8.",
    "Do you offer engraving on your knives?": "We engrave any knife for $8, up to 20 letters. It takes two days.",
    "I'd like initials etched on the blade, is that possible?": "We can engrave up to 20 letters on a knife, for $8.",
}
PARKING = ("Is there parking at your showroom?", "Where can I park when I visit the showroom?")
SHARPENING = articles.Draft(
    id="sharpening",
    title="Knife sharpening",
    body="We sharpen any knife bought from us for $5. Post it to our workshop.",
)


@pytest.fixture
def library(embedder):
    return Library(embedder)


@pytest.fixture
def asked(db, embedder):
    def escalate(question, reply=None, **more):
        turn = ticket(db, question, embedder=embedder, **UNANSWERED | more)
        if reply:
            answer(db, turn, reply)
        return turn

    return escalate


@pytest.fixture
def found(db, library):
    def open_drafts(ask=None):
        judge.catch_up(db)
        gaps.find(db, library, ask)
        return drafts.ranked(db)

    return open_drafts


@pytest.fixture
def engraving(asked):
    return [asked(question, reply) for question, reply in ENGRAVING.items()]


def test_one_question_in_different_words_becomes_one_draft_from_what_staff_said(engraving, found):
    (draft,) = found()
    assert (draft.kind, draft.tickets, draft.written_by, draft.ready) == ("new", 3, "staff", True)
    assert draft.title in ENGRAVING
    assert draft.body.count("$8") == 1
    assert {piece.question for piece in draft.evidence} == set(ENGRAVING)


def test_drafts_are_ranked_by_the_tickets_that_they_would_have_saved(engraving, asked, found):
    for question in PARKING:
        asked(question)
    asked("Do you have a recipe for marmalade?", "We have no recipes.")
    assert [draft.tickets for draft in found()] == [3, 2]


def test_one_customer_asking_twice_makes_no_draft(asked, found):
    for question in PARKING:
        asked(question, "There is free parking behind the showroom.", email="ana@example.org")
    assert found() == []


def test_a_hand_over_that_no_article_could_save_is_no_gap(asked, found):
    for _ in range(2):
        asked("The knife cut my hand", "Please see a doctor.", reason="injury")
    assert found() == []


def test_without_a_staff_answer_the_draft_is_the_open_question(db, embedder, asked, found):
    for question in PARKING:
        turn = asked(question, reply=None)
        db.transact(lambda tx, turn=turn: desk.note(tx, turn.case_id, LEAD, "Parking costs $3, but keep that quiet."))
    (draft,) = found(ask=lambda instructions, text: pytest.fail("a model has nothing to write from"))
    assert (draft.title in PARKING, draft.body, draft.ready) == (True, "", False)
    assert [piece.answer for piece in draft.evidence] == [None, None]
    with pytest.raises(Refused, match="Nobody has answered"):
        drafts.publish(db, embedder, draft.id, LEAD)
    published = drafts.publish(db, embedder, draft.id, LEAD, "Parking", "Park behind the showroom.")
    assert articles.get(db, published.article).body == "Park behind the showroom."


def test_an_open_question_takes_up_a_late_answer(db, asked, found):
    turns = [asked(question) for question in PARKING]
    (before,) = found()
    answer(db, turns[0], "There is free parking behind the showroom.")
    (after,) = found()
    assert (after.id, after.body, after.tickets) == (before.id, "There is free parking behind the showroom.", 2)


def test_an_answer_to_a_later_request_is_not_taken_for_this_one(db, asked, found):
    for question in PARKING:
        turn = asked(question)
        follow_up(db, turn.case_id, "Also, cancel my order", intent="cancel_order", outcome="proposed")
        answer(db, turn, "Cancellations take two days.")
    assert [draft.body for draft in found()] == [""]


def test_a_draft_holds_no_personal_details_but_keeps_the_shops_own_address(db, embedder, asked, found):
    asked(
        "Hi, I'm Wendeline Okoro (wen@example.org). Do you sell wholesale to restaurants?",
        "Hi Wendeline, restaurants get wholesale prices from trade@shop.example. "
        "Your order 88213 was sent today.\n\nBest,\nOdile",
        name="Wendeline Okoro",
    )
    asked(
        "Can my restaurant buy wholesale? Call me on 020 7946 0958.",
        "Restaurants can get wholesale prices from trade@shop.example. Your account manager is on 07700 900123.",
    )
    (draft,) = found()
    article = articles.get(db, drafts.publish(db, embedder, draft.id, LEAD).article)
    shown = draft.model_dump_json(include={"title", "body"}) + article.draft.model_dump_json()
    shown += " ".join(f"{piece.question} {piece.answer}" for piece in draft.evidence)
    assert "trade@shop.example" in article.body
    assert not [d for d in ("Wendeline", "Okoro", "wen@", "88213", "Odile", "7946", "900123") if d in shown]


def test_a_drafts_words_stand_while_its_evidence_grows(engraving, asked, found):
    (before,) = found()
    asked("Could you engrave my knife?", "We engrave knives for $80, up to 20 letters.")
    (after,) = found()
    assert (after.id, after.title, after.body, after.tickets) == (before.id, before.title, before.body, 4)


def test_nothing_is_published_until_a_lead_does_it(db, embedder, library, engraving, found):
    (draft,) = found()
    revision = articles.revision(db)
    with pytest.raises(Refused, match="Only a lead"):
        drafts.publish(db, embedder, draft.id, APPROVER)
    assert articles.count(db) == 0
    published = drafts.publish(db, embedder, draft.id, LEAD)
    assert set(articles.get(db, published.article).questions) == set(ENGRAVING)
    assert articles.revision(db) != revision
    hit = library.search(db, "Is it possible to get a knife engraved?")
    assert (hit.confident, hit.passages[0].article) == (True, published.article)
    assert found() == []


def test_of_simultaneous_decisions_one_takes_effect(db, embedder, engraving, found):
    (draft,) = found()

    def decide(n):
        with suppress(Refused):
            return (
                drafts.publish(db, embedder, draft.id, LEAD)
                if n
                else db.transact(lambda tx: drafts.reject(tx, draft.id, LEAD))
            )

    with ThreadPoolExecutor(4) as people:
        (winner,) = filter(None, people.map(decide, range(4)))
    assert db.value("SELECT count(*) FROM article_versions") == (winner.state == "published")


def test_rounds_side_by_side_write_one_draft(db, library, engraving):
    with ThreadPoolExecutor(3) as workers:
        list(workers.map(lambda _: gaps.find(db, library), range(3)))
    assert [draft.tickets for draft in drafts.ranked(db)] == [3]


@pytest.mark.parametrize("refusal", ["reject", "roll back"])
def test_a_refused_draft_does_not_come_back(db, embedder, engraving, asked, found, refusal):
    (draft,) = found()
    if refusal == "reject":
        db.transact(lambda tx: drafts.reject(tx, draft.id, LEAD))
    else:
        drafts.publish(db, embedder, draft.id, LEAD)
        drafts.roll_back(db, embedder, draft.id, LEAD)
    for question in ("Could I get a knife engraved?", "Is knife engraving available?", "Can you engrave knives?"):
        asked(question, "That service has ended for good.")
    assert (found(), articles.count(db)) == ([], 0)
    with pytest.raises(Refused, match=r"already .* by Odile"):
        drafts.publish(db, embedder, draft.id, LEAD)
    for question in PARKING:
        asked(question)
    assert len(found()) == 1


def test_a_gap_close_to_an_article_is_an_edit_that_can_be_rolled_back(db, embedder, asked, found):
    articles.publish(db, embedder, SHARPENING, "lead")
    for question in ("Do you sharpen serrated knives too?", "Can you sharpen my serrated bread knife?"):
        asked(question, "We sharpen serrated knives too, for $9.")
    (draft,) = found()
    assert (draft.kind, draft.article, draft.title) == ("edit", "sharpening", SHARPENING.title)
    drafts.publish(db, embedder, draft.id, LEAD)
    edited = articles.get(db, "sharpening")
    assert edited.body.startswith(SHARPENING.body)
    assert edited.body.endswith("for $9.")
    drafts.roll_back(db, embedder, draft.id, LEAD)
    assert articles.get(db, "sharpening").draft == SHARPENING


def test_an_edit_keeps_a_change_made_meanwhile_and_is_not_rolled_back_over_a_later_one(db, embedder, asked, found):
    articles.publish(db, embedder, SHARPENING, "lead")
    for question in ("Do you sharpen serrated knives too?", "Can you sharpen my serrated bread knife?"):
        asked(question, "We sharpen serrated knives too, for $9.")
    (draft,) = found()
    articles.publish(db, embedder, SHARPENING.but(body="We sharpen knives for $6."), "lead")
    assert "$6" in drafts.publish(db, embedder, draft.id, LEAD).body
    articles.publish(db, embedder, SHARPENING.but(body="We sharpen knives for $7."), "lead")
    with pytest.raises(Refused, match="changed since"):
        drafts.roll_back(db, embedder, draft.id, LEAD)


def test_when_the_article_says_it_already_the_edit_only_adds_the_questions(db, embedder, asked, found):
    articles.publish(db, embedder, SHARPENING, "lead")
    questions = ("My blade has gone dull, what now?", "The blade is blunt, can anything be done?")
    for question in questions:
        asked(question, "We sharpen any knife bought from us for $5.")
    (draft,) = found()
    assert (draft.kind, draft.answer, draft.ready) == ("edit", "", True)
    drafts.publish(db, embedder, draft.id, LEAD)
    article = articles.get(db, "sharpening")
    assert (article.body, set(article.questions)) == (SHARPENING.body, set(questions))


def test_single_questions_that_one_article_answers_share_one_edit(db, embedder, asked, found):
    articles.publish(db, embedder, SHARPENING.but(body=f"{SHARPENING.body} Return postage is paid by us."), "lead")
    asked("It barely cuts a tomato any more", "We sharpen any knife bought from us for $5.")
    assert [draft.tickets for draft in found()] == [1]
    asked("Where do I send it?", "Post it to our workshop. Return postage is paid by us.")
    assert [(draft.article, draft.answer, draft.tickets) for draft in found()] == [("sharpening", "", 2)]


def test_messages_that_are_only_personal_details_make_no_draft(asked, found):
    for number in ("020 7946 0958", "020 7946 0959"):
        asked(number)
    assert found() == []


def test_one_flagged_and_corrected_answer_is_enough_for_an_edit(db, embedder, found):
    articles.publish(db, embedder, SHARPENING, "lead")
    turn = ticket(db, "What does sharpening cost?", embedder=embedder, sources=("sharpening",))
    db.transact(lambda tx: flags.add(tx, turn.id, COLLEAGUE))
    answer(db, turn, "We sharpen any knife bought from us for $7.")
    (draft,) = found()
    assert (draft.article, draft.answer) == ("sharpening", "We sharpen any knife bought from us for $7.")


def test_a_staff_only_article_is_never_the_one_to_edit(db, embedder, asked, found):
    articles.publish(db, embedder, SHARPENING.but(staff_only=True), "lead")
    for question in ("Do you sharpen knives?", "Can you sharpen my knife?"):
        asked(question, "We sharpen knives for $5.")
    assert [draft.kind for draft in found()] == ["new"]


def test_a_gap_that_an_article_has_closed_since_needs_no_draft(db, embedder, asked, found):
    for question in ("Do you sharpen knives?", "Can you sharpen my knife?"):
        asked(question)
    assert len(found()) == 1
    articles.publish(db, embedder, SHARPENING.but(questions=("Do you sharpen knives?",)), "lead")
    assert found() == []


def test_a_model_words_the_draft(engraving, found):
    written = {"title": "Knife engraving", "body": "We engrave knives for $8, with up to 20 letters."}
    (draft,) = found(lambda instructions, text: json.dumps(written))
    assert (draft.written_by, draft.title, draft.body) == ("model", *written.values())


@pytest.mark.parametrize(
    "body",
    [
        "We engrave knives for $5, with up to 20 letters.",
        "We engrave knives for $8. Delivery to the moon is always free.",
        "We engrave knives for $8. Order at https://engrave.example/now",
        "We engrave knives for $8. Write to wen@example.org about engraving.",
        None,
    ],
)
def test_what_a_model_invents_or_fails_to_say_is_replaced_by_the_staff_answers(engraving, found, body):
    (draft,) = found(lambda instructions, text: body and json.dumps({"title": "Knife engraving", "body": body}))
    assert (draft.written_by, "20 letters" in draft.body) == ("staff", True)


def test_an_erased_customers_words_leave_the_draft(db, embedder, engraving, found):
    (draft,) = found()
    quoted = engraving[list(ENGRAVING).index(draft.title)]
    db.transact(lambda tx: privacy.erase(tx, quoted.customer_id, LEAD.id))
    assert draft.title not in drafts.get(db, draft.id).model_dump_json()
    assert not drafts.get(db, draft.id).ready
    (rewritten,) = found()
    assert (rewritten.tickets, rewritten.ready) == (2, True)


def test_many_questions_fall_into_their_topics_across_blocks():
    chance = np.random.default_rng(1)
    topics = chance.integers(0, 40, 700)
    points = chance.normal(size=(40, 64))[topics] + 0.6 * chance.normal(size=(700, 64))
    points = (points / np.linalg.norm(points, axis=1, keepdims=True)).astype(np.float32)
    labels = clusters.group(points, np.zeros_like(points))
    assert len(set(labels)) == len(set(zip(labels, topics, strict=True))) == 40


@pytest.fixture
def suggested(db, embedder):
    articles.publish(db, embedder, SHARPENING, "lee")
    options = as_json(
        [Option(label="Knife sharpening", source="sharpening"), Option(label="I would rather ask a person now")]
    )

    def suggest(question, choice, **then):
        turn = ticket(db, question, embedder=embedder, outcome="asked", reason="suggested")
        db.transact(lambda tx: tx.run("UPDATE messages SET options = %s WHERE id = %s", [options, turn.reply_id]))
        return follow_up(db, turn.case_id, choice, embedder=embedder, **then)

    return suggest


def test_a_suggestion_that_customers_pick_becomes_their_questions_on_that_article(db, embedder, suggested, found):
    blunt = ("My blade has gone blunt, can you help?", "The blade is blunt now, what can I do?")
    for question in blunt:
        suggested(question, "Knife sharpening", sources=("sharpening",))
    (draft,) = found()
    assert (draft.article, draft.written_by, draft.ready) == ("sharpening", "customers", True)
    drafts.publish(db, embedder, draft.id, LEAD)
    article = articles.get(db, "sharpening")
    assert (set(article.questions), article.body) == (set(blunt), SHARPENING.body)


def test_a_refused_suggestion_makes_a_gap_of_the_question_and_not_of_the_refusal(db, suggested, found):
    for question, reply in ENGRAVING.items():
        answer(db, suggested(question, "I would rather ask a person now", **UNANSWERED), reply)
    (draft,) = found()
    assert {piece.question for piece in draft.evidence} == set(ENGRAVING) and "$8" in draft.body
