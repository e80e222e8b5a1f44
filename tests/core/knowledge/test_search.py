import tomllib
from pathlib import Path

import pytest

from core.db import database
from core.knowledge import article_index, articles, examples, importing, search
from core.knowledge.articles import Draft
from core.knowledge.search import Library

SAMPLE = Path(__file__).parents[3] / "kb" / "articles"
QUESTIONS = tomllib.loads(Path(__file__).with_name("questions.toml").read_text())
RETURNS = Draft(id="returns", title="Returns", body="You can return anything within 30 days of delivery.")
SECRET = Draft(id="limits", title="Refund limits", body="Refunds over $50 need approval by a lead.", staff_only=True)


@pytest.fixture(params=["held in memory", "asked of the database"])
def library(request, embedder, monkeypatch):
    if request.param == "asked of the database":
        monkeypatch.setattr(article_index, "MOST_HELD", 0)
    return Library(embedder)


@pytest.fixture
def sample(db, embedder):
    result = importing.import_path(db, embedder, SAMPLE)
    assert result.published >= 35 and not result.unread


def test_the_sample_shop_answers_most_paraphrases_and_declines_the_rest(db, library, sample):
    for question in ("what is your return policy?", "how long do I have to return something?"):
        found = library.search(db, question)
        assert found.confident and "30 days" in found.passages[0].text

    results = [(library.search(db, text), id, words) for text, id, words in QUESTIONS["answerable"]]
    first = [(found, words) for found, id, words in results if found.passages[0].article == id]
    assert len(first) >= 0.85 * len(results)
    assert sum(found.confident for found, _ in first) >= 0.65 * len(results)
    assert sum(words in found.passages[0].text for found, words in first) >= 0.9 * len(first)
    guessed = [text for text in QUESTIONS["unanswerable"] if library.search(db, text).confident]
    assert len(guessed) <= 0.1 * len(QUESTIONS["unanswerable"]), guessed


def test_more_examples_than_can_be_learnt_from_are_still_matched(db, library, sample, monkeypatch):
    monkeypatch.setattr(examples, "MOST", 10)
    found = library.search(db, "Is there a showroom that I could visit?")
    assert found.confident and found.passages[0].article == "about-the-shop"
    assert not library.search(db, "What is the capital of Peru?").confident


def test_the_answer_is_one_passage_with_its_source(db, embedder, library):
    body = "Delivery takes 3 to 5 days.\n\n## Islands\n\nParcels to **Hawaii** take 10 days."
    articles.publish(db, embedder, Draft(id="d", title="Delivery", body=body, url="https://example.com/d"), "lee")
    (passage,) = library.search(db, "How long is delivery to Hawaii?").passages
    assert (passage.text, passage.version, passage.url) == (
        "Islands\nParcels to Hawaii take 10 days.",
        1,
        "https://example.com/d",
    )


def test_a_product_code_finds_its_article(db, embedder, library):
    for code in ("KT-204", "KT-402", "KT-240"):
        articles.publish(db, embedder, Draft(id=code, title="Kettle", body=f"Descale the {code} monthly."), "lee")
    assert library.search(db, "descaling kt-402").passages[0].article == "KT-402"


def test_a_misspelt_question_finds_its_article(db, embedder, library):
    warranty = Draft(id="warranty", title="Warranty", body="It lasts a year.", questions=("Is there a warranty?",))
    for draft in (RETURNS, warranty):
        articles.publish(db, embedder, draft, "lee")
    assert library.search(db, "warrnty").passages[0].article == "warranty"


def test_a_complaint_goes_to_the_article_that_has_complaints_among_its_questions(db, embedder, library):
    asked = ("Can I pay by card?", "Can I pay with my Visa card?", "Which cards can I pay with?")
    how = Draft(id="cards", title="Paying by card", body="We take Visa.", questions=asked)
    trouble = Draft(id="declined", title="Declined", body="Ask your bank.", questions=("My card won't go through",))
    for draft in (how, trouble):
        articles.publish(db, embedder, draft, "lee")
    assert library.search(db, "Is card payment possible?").passages[0].article == "cards"
    assert library.search(db, "My card payment didn’t work").passages[0].article == "declined"


def test_every_change_shows_in_the_next_search(db, embedder, library, monkeypatch):
    monkeypatch.setattr(search, "LARGE_LIBRARY_SECONDS", 3600)

    def answers(**options):
        return [passage.text for passage in library.search(db, "Can I return it?", **options).passages]

    assert answers() == []
    articles.publish(db, embedder, RETURNS, "lee")
    assert answers() == [RETURNS.body]
    articles.publish(db, embedder, RETURNS.but(body="Returns are closed."), "lee")
    assert answers() == ["Returns are closed."]
    articles.publish(db, embedder, RETURNS.but(staff_only=True), "lee")
    assert (answers(), answers(staff=True)) == ([], [RETURNS.body])
    db.transact(lambda tx: articles.unpublish(tx, "returns", "lee"))
    assert answers(staff=True) == []


def test_a_search_by_staff_leaves_nothing_behind_for_a_customer(db, embedder, library):
    for draft in (RETURNS, SECRET):
        articles.publish(db, embedder, draft, "lee")
    assert library.search(db, "refund limits", staff=True).passages[0].article == "limits"
    assert [passage.article for passage in library.search(db, "refund limits", limit=10).passages] == ["returns"]


def test_an_article_published_in_a_rehearsal_is_gone_after_it(db, embedder, library):
    articles.publish(db, embedder, RETURNS, "lee")
    with db.rehearsal() as rehearsal:
        articles.publish(rehearsal, embedder, RETURNS.but(body="Draft wording."), "lee")
        assert library.search(rehearsal, "returns").passages[0].text == "Draft wording."
    assert library.search(db, "returns").passages[0].text == RETURNS.body


@pytest.mark.parametrize(
    "text", ["", " ?! ", "a & (b <-> '\0", "😀", "lamp " * 100_000], ids=lambda text: ascii(text[:9])
)
def test_odd_questions_get_no_answer(db, embedder, library, text):
    articles.publish(db, embedder, RETURNS, "lee")
    assert not library.search(db, text).confident


def test_a_turn_costs_a_small_library_one_query_for_search_and_one_for_notices(db, embedder, monkeypatch):
    articles.publish(db, embedder, RETURNS, "lee")
    library, vector = Library(embedder), embedder.embed(["returns"])[0]
    library.articles(db)
    statements, execute = [], database.execute
    monkeypatch.setattr(database, "execute", lambda *args: statements.append(args[1]) or execute(*args))
    monkeypatch.setattr(library, "embedder", type("Mute", (), {"multilingual": False}))
    assert library.search(db, "returns", vector).confident
    assert library.notices(db, "returns", vector) == ()
    assert len(statements) == 2
