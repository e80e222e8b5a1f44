"""Customers' own words in published articles: as ways of asking, a title or a heading. Erasure takes them out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from itertools import pairwise
from uuid import UUID

from core import identities
from core.db.database import Reader, Tx
from core.errors import Refused
from core.knowledge import articles
from core.knowledge.articles import Draft, Prepared
from core.knowledge.embeddings import Embedder
from core.learning import evidence

KEPT = 0.6
NEUTRAL = "A common question"
"""Stands in for a title or a heading when the article has no other way of asking."""


def record(tx: Tx, article: str, said: Iterable[tuple[UUID, str]]) -> None:
    """Each is a message, and the words taken from it."""
    for message_id, text in said:
        customer_id = tx.value("SELECT customer_id FROM messages WHERE id = %s", [message_id])
        if customer_id is None:
            raise Refused("One of these customers has just been erased. Look at the draft again.")
        tx.run(
            """INSERT INTO article_quotes (customer_id, article, text) VALUES (%s, %s, %s)
            ON CONFLICT (customer_id, article, text) DO NOTHING""",
            [customer_id, article, " ".join(text.split())],
        )


def of_customer(db: Reader, customer_id: UUID) -> dict[str, set[str]]:
    """By article. What another customer asked in the very same words is not theirs alone, and is left out."""
    profiles = [customer_id, *(identity.origin_id for identity in identities.of_customer(db, customer_id))]
    rows = db.tuples("SELECT article, text FROM article_quotes WHERE customer_id = ANY(%s)", [profiles])
    found = defaultdict(set)
    for article, text in [*rows, *_of_drafts(db, profiles)]:
        sql = "SELECT 1 FROM article_quotes WHERE article = %s AND text = %s AND NOT customer_id = ANY(%s) LIMIT 1"
        if text and not db.value(sql, [article, text, profiles]):
            found[article].add(text)
    return {article: _with_rewordings(db, article, texts) for article, texts in found.items()}


def is_reworded(text: str, quote: str) -> bool:
    """It keeps enough of the quote's words to be its writer's still."""
    words, quoted = (re.findall(r"\w+", each.lower()) for each in (text, quote))
    return SequenceMatcher(None, words, quoted).ratio() >= KEPT


def prepare_erasure(db: Reader, embedder: Embedder, quoted: Mapping[str, set[str]]) -> dict[str, Prepared]:
    """The published articles without those words, embedded ahead of the transaction."""
    published = (articles.get(db, article, staff=True) for article in quoted)
    return {
        each.id: Prepared.of(embedder, _without(each.draft, quoted[each.id]))
        for each in published
        if each and each.published
    }


def erase(tx: Tx, customer_id: UUID, prepared: Mapping[str, Prepared]) -> None:
    """Rewrite every version that quotes the customer, and what search holds of the published one."""
    for article, texts in of_customer(tx, customer_id).items():
        for version in articles.versions(tx, article):
            if (clean := _without(version.draft, texts)) == version.draft:
                continue
            articles.redact(tx, clean, version.version)
            if version.published:
                if article not in prepared or prepared[article].draft != articles.tidied(clean):
                    raise Refused("An article that quotes this customer has just been changed. Try again.")
                articles.index(tx, prepared[article], version.version)


def _with_rewordings(db: Reader, article: str, texts: set[str]) -> set[str]:
    """A line that an edit put in the place of a quote, and that is like it, is that quote retyped."""
    versions = sorted(articles.versions(db, article), key=lambda version: version.version)
    for before, after in pairwise(_places(version.draft) for version in versions):
        for old, new in zip(before, after, strict=True):
            gone = texts & old - new
            texts = texts | {line for line in new - old if any(is_reworded(line, quote) for quote in gone)}
    return texts


def _places(draft: Draft) -> tuple[set[str], ...]:
    """Where a question can stand."""
    return {draft.title}, set(draft.questions), set(filter(None, map(_heading, draft.body.split("\n"))))


def _heading(line: str) -> str | None:
    return line.lstrip("#").strip() if line.startswith("#") else None


def _of_drafts(db: Reader, profiles: list[UUID]) -> list[tuple[str, str]]:
    """What the published drafts themselves still tell. The first release kept no other record."""
    theirs = "JOIN drafts d ON d.id = draft_id WHERE customer_id = ANY(%s) AND d.state IN ('published', 'rolled_back')"
    filed = dict(db.tuples(f"SELECT message_id, d.article FROM draft_evidence {theirs}", [profiles]))
    sql = f"SELECT d.article, text FROM draft_parts {theirs} AND position = 0 AND d.written_by IS DISTINCT FROM 'model'"
    return db.tuples(sql, [profiles]) + [(filed[each.message_id], each.example) for each in evidence.read(db, filed)]


def _without(draft: Draft, texts: set[str]) -> Draft:
    questions = tuple(question for question in draft.questions if question not in texts)
    other = next(iter(questions), NEUTRAL)
    lines = (f"{line.split()[0]} {other}" if _heading(line) in texts else line for line in draft.body.split("\n"))
    return draft.but(title=other if draft.title in texts else draft.title, body="\n".join(lines), questions=questions)
