"""Makes every stored vector again when the model changes.

Each vector is stored with its model's name, and readers pass over those of another. So the work can stop and go on
at any point, and what a process with the old model writes meanwhile is found and made again.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

from core import audit
from core.db import migrate
from core.db.database import Database, Reader, Tx, execute
from core.errors import Refused
from core.knowledge import articles, front_matter, stored_model
from core.knowledge.articles import Article, Prepared
from core.knowledge.embeddings import Embedder, Vector, literal
from core.knowledge.stored_model import StoredModel

_BATCH = 16
Track = Callable[[Iterator[object], int], Iterable[object]]
"""Wraps the steps, of which there are this many, to show progress."""


@dataclass(frozen=True)
class Table:
    name: str
    key: str
    text: str
    """SQL for the text that a row's vector stands for."""

    @property
    def stale(self) -> str:
        return f"FROM {self.name} WHERE (model <> %(model)s OR embedding IS NULL)"


_OF_MESSAGES = (
    Table("memories", "message_id", "SELECT text FROM messages WHERE id = memories.message_id"),
    Table(
        "patterns",
        "case_id",
        "SELECT text FROM messages WHERE case_id = patterns.case_id AND role = 'customer' ORDER BY at LIMIT 1",
    ),
)
_STALE_ARTICLES = "FROM articles WHERE model <> %(model)s OR details IS NULL"
_TABLES = ("article_vectors", *(table.name for table in _OF_MESSAGES))


def adopt(db: Database, embedder: Embedder, track: Track = lambda steps, total: steps) -> None:
    """Make this the database's model, and cut again the articles that an earlier release stored."""
    wanted = StoredModel(name=embedder.name, dimensions=embedder.dimensions)
    if stored_model.get(db) == wanted:
        if outdated := db.value(f"SELECT count(*) {_STALE_ARTICLES}", {"model": embedder.name}):
            for _ in track(_article_steps(db, embedder), outdated):
                pass
        return
    with migrate.lease(db):  # the processes of one deployment all start at once
        before = stored_model.get(db)
        if before.dimensions != wanted.dimensions:
            _record(db, wanted.but(dimensions=None, complete=False))
            _resize(db, embedder.dimensions)
        _record(db, wanted.but(complete=False))
    for _ in track(steps(db, embedder), stale(db, embedder.name)):
        pass
    with db.connection() as connection:
        for table in _TABLES:
            execute(connection, f"ALTER TABLE {table} ALTER COLUMN embedding SET NOT NULL")
    db.transact(partial(_complete, wanted), repeatable=True)


def stale(db: Reader, model: str) -> int:
    """How many articles, messages and cases have vectors of another model, or none."""
    sources = [_STALE_ARTICLES, *(table.stale for table in _OF_MESSAGES)]
    return sum(db.value(f"SELECT count(*) {source}", {"model": model}) for source in sources)


def steps(db: Database, embedder: Embedder) -> Iterator[object]:
    """Embeds each of those again as it is iterated."""
    yield from _article_steps(db, embedder)
    for table in _OF_MESSAGES:
        sql = f"""SELECT {table.key}, ({table.text}) {table.stale} AND {table.key} > %(after)s
            ORDER BY {table.key} LIMIT {_BATCH}"""
        after = UUID(int=0)
        while rows := db.tuples(sql, {"model": embedder.name, "after": after}):
            vectors = embedder.embed([text or "" for _, text in rows])
            db.transact(partial(_store_rows, table, embedder.name, rows, vectors), repeatable=True)
            after = rows[-1][0]
            yield from rows


def _article_steps(db: Database, embedder: Embedder) -> Iterator[object]:
    for id, version in db.tuples(f"SELECT id, version {_STALE_ARTICLES}", {"model": embedder.name}):
        if article := articles.get(db, id, version, staff=True):
            try:
                prepared = Prepared.of(embedder, front_matter.obeyed(article.draft))
            except Refused:  # nothing of it may be shown
                db.transact(partial(articles.unpublish, id=id, author="system"), repeatable=True)
            else:
                db.transact(partial(_store_article, article, prepared), repeatable=True)
        yield id


def _record(db: Database, model: StoredModel) -> None:
    def record(tx: Tx) -> None:
        if stored_model.get(tx).name != model.name:
            audit.append(tx, audit.SHOP, "embedding_model.changed", "system", {"model": model.name})
        stored_model.put(tx, model)
        articles.revise(tx)

    db.transact(record, repeatable=True)


def _complete(model: StoredModel, tx: Tx) -> None:
    stored_model.require(tx, model.name)
    stored_model.put(tx, model)


def _empty_articles(tx: Tx) -> None:
    tx.run("UPDATE articles SET model = ''")
    tx.run("DELETE FROM article_vectors")


def _resize(db: Database, dimensions: int) -> None:
    """CockroachDB cannot change the type of an indexed column, so it is replaced, and its indexes are made again."""
    db.transact(_empty_articles, repeatable=True)
    with db.connection() as connection:
        for table in _TABLES:
            execute(connection, f"ALTER TABLE {table} DROP COLUMN IF EXISTS embedding CASCADE")
            execute(connection, f"ALTER TABLE {table} ADD COLUMN embedding VECTOR({dimensions:d})")
        for _, statement in migrate.steps(db.cockroach):
            if "vector_cosine_ops" in statement:
                execute(connection, statement)


def _store_article(article: Article, prepared: Prepared, tx: Tx) -> None:
    if tx.value("SELECT version FROM articles WHERE id = %s", [article.id]) != article.version:
        return
    if prepared.draft == article.draft:
        articles.index(tx, prepared, article.version)
    else:
        articles.store(tx, prepared, "system")


def _store_rows(table: Table, model: str, rows: list[tuple[Any, ...]], vectors: Vector, tx: Tx) -> None:
    stored_model.require(tx, model)
    for (key, text), vector in zip(rows, vectors, strict=True):
        if text is None:  # the message has been erased
            tx.run(f"DELETE FROM {table.name} WHERE {table.key} = %s", [key])
        else:
            sql = f"UPDATE {table.name} SET model = %s, embedding = %s::vector WHERE {table.key} = %s"
            tx.run(sql, [model, literal(vector), key])
