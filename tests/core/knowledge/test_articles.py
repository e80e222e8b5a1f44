from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from core import audit
from core.errors import Refused
from core.knowledge import articles
from core.knowledge.articles import Draft

RETURNS = Draft(id="returns", title="Returns", body="You can return anything within 30 days.")


def events(db):
    return [event for (event,) in db.tuples("SELECT event FROM audit WHERE chain = %s ORDER BY seq", [audit.SHOP])]


def test_a_change_is_a_new_audited_version_and_no_change_is_none(db, embedder):
    first = articles.publish(db, embedder, RETURNS, "lee")
    revision = articles.revision(db)
    assert articles.publish(db, embedder, RETURNS.but(body=RETURNS.body + "\r\n"), "kim") == first
    assert articles.revision(db) == revision

    articles.publish(db, embedder, RETURNS.but(body="Within 60 days."), "kim")
    assert [(a.version, a.author, a.published) for a in articles.versions(db, "returns")] == [
        (2, "kim", True),
        (1, "lee", False),
    ]
    assert articles.revision(db) != revision
    assert events(db) == ["article.published"] * 2


def test_rolling_back_publishes_the_earlier_text_as_the_newest_version(db, embedder):
    articles.publish(db, embedder, RETURNS, "lee")
    articles.publish(db, embedder, RETURNS.but(body="No returns."), "lee")
    articles.roll_back(db, embedder, "returns", 1, "kim")
    assert (articles.get(db, "returns").version, articles.get(db, "returns").body) == (3, RETURNS.body)
    with pytest.raises(Refused, match="no version 9"):
        articles.roll_back(db, embedder, "returns", 9, "kim")


def test_only_staff_see_what_is_staff_only_or_unpublished(db, embedder):
    articles.publish(db, embedder, RETURNS.but(staff_only=True), "lee")
    articles.publish(db, embedder, RETURNS.but(id="old"), "lee")
    db.transact(lambda tx: articles.unpublish(tx, "old", "lee"))
    assert articles.page(db) == []
    assert articles.get(db, "returns") is None and articles.get(db, "old", 1) is None
    assert [(a.id, a.published) for a in articles.page(db, staff=True)] == [("old", False), ("returns", True)]
    assert events(db)[-1] == "article.unpublished"
    assert articles.publish(db, embedder, RETURNS.but(id="old"), "lee").published


def test_the_list_is_paged_by_title_and_can_be_narrowed(db, embedder):
    for title in ("cherry", "Apple", "Banana 100%"):
        articles.publish(db, embedder, RETURNS.but(id=title[0], title=title), "lee")
    assert [a.title for a in articles.page(db, offset=1, limit=1)] == ["Banana 100%"]
    assert [a.title for a in articles.page(db, containing="%")] == ["Banana 100%"]


def test_simultaneous_authors_each_get_a_version(db, embedder):
    drafts = [RETURNS.but(body=f"Within {days} days.") for days in range(10, 16)]
    with ThreadPoolExecutor(6) as pool:
        published = list(pool.map(lambda draft: articles.publish(db, embedder, draft, "lee"), drafts))
    assert sorted(article.version for article in published) == [1, 2, 3, 4, 5, 6]
    assert db.value("SELECT count(*) FROM article_vectors") == 2


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"title": " "}, "title"),
        ({"body": "## Only a heading"}, "no text"),
        ({"url": "javascript:alert(1)"}, "https://"),
        ({"body": "a\0b"}, "NUL"),
        ({"body": "word " * 300_000}, "Split it up"),
    ],
)
def test_a_bad_article_is_refused_with_the_reason(db, embedder, change, why):
    with pytest.raises(Refused, match=why):
        articles.publish(db, embedder, RETURNS.but(**change), "lee")
    assert articles.count(db) == 0


def test_the_vectors_of_a_long_list_are_stored_whole_in_statements_that_cockroachdb_takes(db, embedder):
    articles.publish(db, embedder, RETURNS, "lee")
    prepared = articles.Prepared.of(embedder, RETURNS)
    prepared = replace(prepared, details=prepared.details[:1].repeat(50_000, axis=0))
    db.transact(lambda tx: articles.index(tx, prepared, 1))
    assert db.value("SELECT length(details) FROM articles") == prepared.details.size > 16 * 2**20
