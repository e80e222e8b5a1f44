"""Proposed articles and edits, and what a person decides about them. Nothing here publishes by itself.

Once a draft has an answer its words never change, so Publish on yesterday's card publishes what the card shows.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal
from uuid import UUID

from core import audit
from core.db.database import Database, Reader, Tx
from core.errors import Refused
from core.knowledge import articles
from core.knowledge.articles import Article, Prepared
from core.knowledge.embeddings import Embedder
from core.learning import evidence, quotes
from core.learning.evidence import Evidence
from core.records import Record, columns, now
from core.team import Person

State = Literal["open", "published", "rejected", "rolled_back"]
MAX_EXAMPLES = 50
ERASED = "A question from a customer who has been erased"


class Stored(Record):
    id: UUID
    kind: Literal["new", "edit"]
    state: State = "open"
    article: str | None = None
    """The article that an edit is for, or that was published."""
    version: int | None = None
    """The version that was published."""
    written_by: Literal["staff", "model", "customers"] | None = None
    """`staff`: selected from their answers. None: nobody has answered, and the draft is the open question."""
    parts: int
    """How many parts its words have. Fewer are found once a customer has been erased."""
    decided_by: str | None = None
    decided_by_name: str | None = None
    created_at: datetime
    decided_at: datetime | None = None


class Draft(Stored):
    question: str
    answer: str
    """The new words. Empty for an open question, and for an edit that only adds ways of asking."""
    title: str
    body: str
    """With `title`, the whole article as Publish would leave it, or did. An editor starts from these."""
    based_on: int | None
    """The version of the article that `title` and `body` start from."""
    tickets: int
    """How many it would have saved."""
    evidence: tuple[Evidence, ...]

    @property
    def ready(self) -> bool:
        """It can be published as it is. An open question needs a body from the person who publishes it."""
        return self.state == "open" and self.written_by is not None and bool(self.body)


COLUMNS = columns(Stored)
_TICKETS = "(SELECT count(DISTINCT case_id) FROM draft_evidence WHERE draft_id = d.id)"


def ranked(db: Reader, limit: int = 20, shown: int = 3) -> list[Draft]:
    """The open drafts, by the tickets that they would have saved, each with `shown` pieces of evidence."""
    sql = f"""SELECT {COLUMNS} FROM drafts d WHERE state = 'open'
        ORDER BY {_TICKETS} DESC, written_by IS NULL, created_at LIMIT %s"""
    return [_whole(db, stored, shown) for stored in db.rows(Stored, sql, [limit])]


def decided(db: Reader, limit: int = 20) -> list[Draft]:
    """The latest decisions, without evidence."""
    sql = f"SELECT {COLUMNS} FROM drafts WHERE state <> 'open' ORDER BY decided_at DESC NULLS LAST LIMIT %s"
    return [_whole(db, stored, 0) for stored in db.rows(Stored, sql, [limit])]


def count(db: Reader) -> int:
    return int(db.value("SELECT count(*) FROM drafts WHERE state = 'open'"))


def get(db: Reader, draft_id: UUID | str, shown: int = 3) -> Draft | None:
    stored = _stored(db, draft_id)
    return _whole(db, stored, shown) if stored else None


def publish(
    db: Database,
    embedder: Embedder,
    draft_id: UUID | str,
    person: Person,
    title: str | None = None,
    body: str | None = None,
    *,
    based_on: int | None = None,
    examples: Mapping[UUID, str] | None = None,
) -> Draft:
    """Publish the draft, or the person's own title and body, with the customers' questions as its examples.

    `based_on` is the article's version that the person started from. `examples` are the questions as they left them,
    by message; without it, all are taken as they are.
    """
    stored = _to_decide(db, draft_id, person, "open")
    present = articles.get(db, stored.article, staff=True) if stored.article else None
    draft = _whole(db, stored, MAX_EXAMPLES)
    if body is None and not draft.ready:
        raise Refused("Nobody has answered this question yet. Choose Edit and write the answer.")
    if present and not present.published:
        raise Refused(f"The article “{present.title}” has been withdrawn. Publish it again, or reject this draft.")
    if present and based_on not in (None, present.version):
        raise Refused(f"{present.author} has published version {present.version} meanwhile. Start again from that one.")
    if examples is None:
        examples = {piece.message_id: piece.example for piece in draft.evidence}
    said = [(message_id, text) for message_id, text in examples.items() if text.strip()]
    title, body = draft.title if title is None else title, draft.body if body is None else body
    # An id is never erased, so it is not made from a customer's words.
    is_theirs = stored.written_by != "model" and not present and quotes.is_reworded(title, draft.question)
    name = f"answer {stored.id.hex[:6]}" if is_theirs else title
    start = present.draft if present else articles.Draft(id=articles.free_id(db, name), title=title, body=body)
    questions = (*start.questions, *(text for _, text in said))[: articles.MAX_QUESTIONS]
    prepared = Prepared.of(embedder, start.but(title=title, body=body, questions=questions))

    def commit(tx: Tx) -> Stored:
        before = _to_decide(tx, draft_id, person, "open")
        if articles.get(tx, start.id, staff=True) != present:
            raise Refused("The article has just been changed by someone else. Look at it again.")
        article = articles.store(tx, prepared, person.name)
        sql = "SELECT message_id, text FROM draft_parts WHERE draft_id = %s AND position = 0"
        heading = tx.tuples(sql, [stored.id])
        if not heading and stored.written_by != "model" and draft.question != ERASED:
            raise Refused("One of these customers has just been erased. Look at the draft again.")
        heading += [(message_id, title) for message_id, _ in heading if is_theirs]
        quotes.record(tx, article.id, said if stored.written_by == "model" else [*heading, *said])
        changed = article != present
        return _decide(
            tx, before, person, "published", article=article.id, version=article.version if changed else None
        )

    return _whole(db, db.transact(commit), 3)


def reject(tx: Tx, draft_id: UUID | str, person: Person) -> Draft:
    """It does not come back: later questions of its kind are filed under it."""
    return _whole(tx, _decide(tx, _to_decide(tx, draft_id, person, "open"), person, "rejected"), 3)


def reopen(tx: Tx, draft_id: UUID | str, person: Person) -> None:
    """Undo Reject."""
    before = _to_decide(tx, draft_id, person, "rejected")
    tx.update("drafts", before.but(state="open", decided_by=None, decided_by_name=None, decided_at=None), before)
    audit.append(tx, audit.SHOP, "article_draft.reopened", person.id, {"draft": before.id})


def roll_back(db: Database, embedder: Embedder, draft_id: UUID | str, person: Person) -> Draft:
    """Undo Publish: withdraw a new article, or restore the version before an edit. Then it counts as rejected."""
    stored = _to_decide(db, draft_id, person, "published")
    article, version = stored.article or "", stored.version
    earlier = articles.get(db, article, version - 1, staff=True) if version and version > 1 else None
    prepared = Prepared.of(embedder, earlier.draft) if earlier else None

    def commit(tx: Tx) -> Stored:
        before, latest = _to_decide(tx, draft_id, person, "published"), articles.get(tx, article, staff=True)
        if version and latest and latest.published:
            if latest.draft != _version(tx, before).draft:
                raise Refused("The article has been changed since. Choose the version to restore in its history.")
            if prepared:
                articles.store(tx, prepared, person.name)
            else:
                articles.unpublish(tx, article, person.name)
        return _decide(tx, before, person, "rolled_back")

    return _whole(db, db.transact(commit), 3)


def write(tx: Tx, stored: Stored, parts: Sequence[tuple[UUID, str]]) -> None:
    """Store an undecided draft's words: the question, then the answer's paragraphs, each with its evidence's id."""
    tx.insert(
        "drafts",
        stored.but(parts=len(parts)),
        """ON CONFLICT (id) DO UPDATE SET kind = excluded.kind, article = excluded.article,
        written_by = excluded.written_by, parts = excluded.parts""",
    )
    tx.run("DELETE FROM draft_parts WHERE draft_id = %s", [stored.id])
    for position, (message_id, text) in enumerate(parts):
        tx.run(
            """INSERT INTO draft_parts (draft_id, position, message_id, customer_id, text)
            SELECT %s::uuid, %s::int4, id, customer_id, %s::text FROM messages WHERE id = %s""",
            [stored.id, position, text, message_id],
        )


def discard(tx: Tx, draft_id: UUID) -> None:
    """Take an undecided draft apart, so that its questions are grouped afresh."""
    if tx.value("DELETE FROM drafts WHERE id = %s AND state = 'open' RETURNING id", [draft_id]):
        tx.run("DELETE FROM draft_parts WHERE draft_id = %s", [draft_id])
        tx.run("DELETE FROM draft_evidence WHERE draft_id = %s", [draft_id])


def _stored(db: Reader, draft_id: UUID | str) -> Stored | None:
    return db.row(Stored, f"SELECT {COLUMNS} FROM drafts WHERE id = %s", [draft_id])


def _whole(db: Reader, stored: Stored, shown: int) -> Draft:
    parts = dict(db.tuples("SELECT position, text FROM draft_parts WHERE draft_id = %s ORDER BY position", [stored.id]))
    if len(parts) < stored.parts and stored.state == "open":
        stored = stored.but(written_by=None)
    question = parts.pop(0, ERASED)
    answer = "\n\n".join(parts.values())
    title, body, article = question, answer, None
    if stored.article and (article := articles.get(db, stored.article, stored.version, staff=True)):
        adds = answer and stored.state in ("open", "rejected")
        title, body = article.title, f"{article.body}\n\n## {question}\n\n{answer}" if adds else article.body
    return Draft(
        **stored.__dict__,
        question=question,
        answer=answer,
        title=title,
        body=body,
        based_on=article.version if article else None,
        tickets=db.value(f"SELECT {_TICKETS} FROM drafts d WHERE id = %s", [stored.id]) or 0,
        evidence=tuple(evidence.of_draft(db, stored.id, max(shown, 6) if shown else 0)[:shown]),
    )


def _version(db: Reader, stored: Stored) -> Article:
    article = articles.get(db, stored.article or "", stored.version, staff=True)
    assert article
    return article


def _to_decide(db: Reader, draft_id: UUID | str, person: Person, state: State) -> Stored:
    if not person.is_lead:
        raise Refused("Only a lead can decide a draft.")
    stored = _stored(db, draft_id)
    if stored is None:
        raise Refused("This draft has been replaced by a newer one.")
    if stored.state == "open" != state:
        raise Refused(f"This draft has not been {state}.")
    if stored.state != state:
        raise Refused(f"This draft was already {stored.state.replace('_', ' ')} by {stored.decided_by_name}.")
    return stored


def _decide(tx: Tx, before: Stored, person: Person, state: State, **changes: object) -> Stored:
    stored = before.but(state=state, decided_by=person.id, decided_by_name=person.name, decided_at=now(), **changes)
    tx.update("drafts", stored, before)
    audit.append(tx, audit.SHOP, f"article_draft.{state}", person.id, {"draft": stored.id, "article": stored.article})
    return stored
