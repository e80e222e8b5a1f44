"""The shop's articles. Every change is a new version, and at most one version of each is published.

Whatever embeds takes the database and not a transaction, because no model may be called inside one.
"""

import re
import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from core import audit
from core.db import blobs, key_values
from core.db.database import Database, Reader, Tx, as_json
from core.errors import Refused
from core.knowledge import chunking, keywords, stored_model
from core.knowledge.chunking import Piece
from core.knowledge.embeddings import Embedder, Vector, literal, packed
from core.records import Record, now

REVISION = "knowledge.revision"
MAX_BODY, MAX_LINE, MAX_QUESTIONS = 1_000_000, 500, 1000


class Draft(Record):
    """What an author writes."""

    id: str
    title: str
    body: str
    """Markdown, without the title."""
    questions: tuple[str, ...] = ()
    """Ways in which people ask for it."""
    staff_only: bool = False
    url: str | None = None


class Article(Draft):
    version: int
    author: str
    at: datetime
    published: bool = True
    """This is the version that search finds."""

    @property
    def draft(self) -> Draft:
        return Draft(**{name: getattr(self, name) for name in Draft.model_fields})


@dataclass(frozen=True)
class Prepared:
    """A draft that has been checked and embedded, and can be stored."""

    draft: Draft
    model: str
    pieces: list[Piece]
    vectors: Vector
    details: Vector
    """Of each passage's heading and sentences."""

    @classmethod
    def of(cls, embedder: Embedder, draft: Draft) -> Self:
        draft = tidied(draft)
        cut = chunking.cut(draft.title, draft.body, draft.questions)
        if cut[-1].kind != "passage":
            raise Refused("The article has no text.")
        vectors = embedder.embed([piece.wording(draft.title) for piece in cut])
        details = embedder.embed([detail for piece in cut for detail in piece.details(draft.title)])
        return cls(draft, embedder.name, cut, vectors, details)


_SELECT = """SELECT v.id, v.version, title, body, questions, staff_only, url, author, at, a.id IS NOT NULL AS published
    FROM article_versions AS v LEFT JOIN articles AS a ON a.id = v.id AND a.version = v.version"""
_LATEST = "v.version = (SELECT max(version) FROM article_versions WHERE id = v.id)"
_LISTED = f"""{_LATEST} AND (%(staff)s OR (a.id IS NOT NULL AND NOT staff_only))
    AND strpos(lower(v.id || ' ' || title), lower(%(containing)s)) > 0"""


def get(db: Reader, id: str, version: int | None = None, *, staff: bool = False) -> Article | None:
    """The latest version, or the one named. Only staff get what is staff-only or not published."""
    which = "v.version = %(version)s" if version else _LATEST
    article = db.row(Article, f"{_SELECT} WHERE v.id = %(id)s AND {which}", {"id": id, "version": version})
    return article if article and (staff or (article.published and not article.staff_only)) else None


def page(db: Reader, *, staff: bool = False, containing: str = "", offset: int = 0, limit: int = 50) -> list[Article]:
    """The latest version of each article, by title. Staff also get those that are staff-only or not published."""
    sql = f"{_SELECT} WHERE {_LISTED} ORDER BY lower(title), v.id LIMIT %(limit)s OFFSET %(offset)s"
    return db.rows(Article, sql, {"staff": staff, "containing": containing, "limit": limit, "offset": offset})


def staff_only_bodies(db: Reader) -> list[str]:
    sql = "SELECT body FROM articles AS a JOIN article_versions AS v ON v.id = a.id AND v.version = a.version"
    return [body for (body,) in db.tuples(f"{sql} WHERE staff_only")]


def count(db: Reader) -> int:
    """How many are published."""
    return int(db.value("SELECT count(*) FROM articles"))


def versions(db: Reader, id: str) -> list[Article]:
    """For staff. Newest first."""
    return db.rows(Article, f"{_SELECT} WHERE v.id = %s ORDER BY v.version DESC", [id])


def publish(db: Database, embedder: Embedder, draft: Draft, author: str) -> Article:
    """Make this the article's published version. One that says the same as the present version changes nothing."""
    if present := _standing(db, tidied(draft)):
        return present
    prepared = Prepared.of(embedder, draft)
    return db.transact(lambda tx: store(tx, prepared, author))


def store(tx: Tx, prepared: Prepared, author: str) -> Article:
    """The second half of `publish`, for a caller that has more to change in the same transaction."""
    draft = prepared.draft
    if present := _standing(tx, draft):
        return present
    version = 1 + (tx.value("SELECT max(version) FROM article_versions WHERE id = %s", [draft.id]) or 0)
    article = Article(**draft.__dict__, version=version, author=author, at=now())
    tx.run(
        """INSERT INTO article_versions (id, version, title, body, questions, staff_only, url, author, at) VALUES
        (%(id)s, %(version)s, %(title)s, %(body)s, %(questions)s, %(staff_only)s, %(url)s, %(author)s, %(at)s)""",
        article.__dict__ | {"questions": as_json(article.questions)},
    )
    index(tx, prepared, version)
    audit.append(tx, audit.SHOP, "article.published", author, {"article": draft.id, "version": version})
    return article


def index(tx: Tx, prepared: Prepared, version: int) -> None:
    """Put this version in place of whatever search holds of the article."""
    stored_model.require(tx, prepared.model)
    draft = prepared.draft
    _withdraw(tx, draft.id)
    headings = dict.fromkeys(piece.heading for piece in prepared.pieces)
    words = keywords.packed("\n".join([draft.title, *(piece.text for piece in prepared.pieces), *headings]))
    details = packed(prepared.details)
    tx.run(
        "INSERT INTO articles (id, version, model, pieces, words, details) VALUES (%s, %s, %s, %s, %s, %s)",
        [draft.id, version, prepared.model, as_json(prepared.pieces), words, blobs.head(details)],
    )
    blobs.append_rest(tx, "articles", "details", "id", draft.id, details)
    for number, vector in enumerate(prepared.vectors):
        sql = "INSERT INTO article_vectors (article, piece, embedding) VALUES (%s, %s, %s::vector)"
        tx.run(sql, [draft.id, number, literal(vector)])


def roll_back(db: Database, embedder: Embedder, id: str, version: int, author: str) -> Article:
    """Publish an earlier version again, as the newest."""
    earlier = get(db, id, version, staff=True)
    if not earlier:
        raise Refused(f"The article {id} has no version {version}.")
    return publish(db, embedder, earlier.draft, author)


def unpublish(tx: Tx, id: str, author: str) -> None:
    """Take an article out of search. Its versions stay."""
    if version := tx.value("SELECT version FROM articles WHERE id = %s", [id]):
        _withdraw(tx, id)
        audit.append(tx, audit.SHOP, "article.unpublished", author, {"article": id, "version": version})


def redact(tx: Tx, draft: Draft, version: int) -> None:
    """Change a stored version's words, which only an erasure may do. A published one must be indexed again."""
    sql = "UPDATE article_versions SET title = %s, body = %s, questions = %s WHERE id = %s AND version = %s"
    tx.run(sql, [draft.title, draft.body, as_json(draft.questions), draft.id, version])


def free_id(db: Reader, title: str) -> str:
    """An id for a new article. One that was renamed keeps the id that its first title gave it."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:80] or "article"
    candidate, number = stem, 1
    while get(db, candidate, staff=True):
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def revision(db: Reader) -> str:
    """A token that changes whenever what is published does. Notices are not part of it."""
    return str(key_values.get(db, REVISION) or "")


def revise(tx: Tx) -> None:
    key_values.put(tx, REVISION, secrets.token_hex(12))


def tidied(draft: Draft) -> Draft:
    """The draft as it is stored, or a refusal that says what is wrong with it."""
    id, title, url = draft.id.strip(), " ".join(draft.title.split()), (draft.url or "").strip()
    body = draft.body.replace("\r\n", "\n").replace("\r", "\n").strip("\n").rstrip()
    questions = tuple(dict.fromkeys(" ".join(question.split()) for question in draft.questions if question.strip()))
    problems = {
        "An article needs an id and a title.": not id or not title,
        "An article's id cannot hold a slash.": "/" in id,
        f"An id, title or question can have at most {MAX_LINE} characters.": any(
            len(line) > MAX_LINE for line in (id, title, *questions)
        ),
        f"An article can have at most {MAX_BODY:,} characters. Split it up.": len(body) > MAX_BODY,
        f"An article can have at most {MAX_QUESTIONS:,} questions.": len(questions) > MAX_QUESTIONS,
        "An article's url must start with https:// or http://.": url and not url.startswith(("https://", "http://")),
        "An article must be text, and this holds a NUL character.": "\0" in "".join([id, title, body, url, *questions]),
    }
    if problem := next((problem for problem, holds in problems.items() if holds), None):
        raise Refused(problem)
    return Draft(id=id, title=title, body=body, questions=questions, staff_only=draft.staff_only, url=url or None)


def _standing(db: Reader, draft: Draft) -> Article | None:
    present = get(db, draft.id, staff=True)
    return present if present and present.published and present.draft == draft else None


def _withdraw(tx: Tx, id: str) -> None:
    tx.run("DELETE FROM article_vectors WHERE article = %s", [id])
    tx.run("DELETE FROM articles WHERE id = %s", [id])
    revise(tx)
