"""Runs the numbered SQL files one rerunnable statement at a time, because CockroachDB's DDL is not transactional.

A statement that follows `-- only: cockroach` or `-- only: postgres` runs on that engine alone.
"""

import hashlib
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from importlib.resources import files
from uuid import uuid4

import psycopg

from core.db.database import Database, execute

LEASE = timedelta(seconds=60)
PROGRESS = """CREATE TABLE IF NOT EXISTS migrations (
    step TEXT PRIMARY KEY, holder UUID, at TIMESTAMPTZ NOT NULL DEFAULT now())"""


def steps(cockroach: bool) -> Iterator[tuple[str, str]]:
    """Each statement for this engine, under a name made of its file and its text."""
    other_engine = "-- only: postgres" if cockroach else "-- only: cockroach"
    for file in sorted(files("migrations").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".sql"):
            for statement in re.split(r";\s*\n", file.read_text(encoding="utf-8")):
                words = " ".join(re.sub(r"--.*", "", statement).split())
                if words and other_engine not in statement:
                    yield f"{file.name}:{hashlib.sha256(words.encode()).hexdigest()[:12]}", statement.strip()


def pending(db: Database) -> list[tuple[str, str]]:
    try:
        done = {step for (step,) in db.tuples("SELECT step FROM migrations")}
    except psycopg.errors.UndefinedTable:
        done = set()
    return [(step, statement) for step, statement in steps(db.cockroach) if step not in done]


def migrate(db: Database) -> int:
    """Bring the schema up to date, and return how many statements that took."""
    if not pending(db):
        return 0
    with lease(db), db.connection() as connection:
        todo = pending(db)
        for step, statement in todo:
            execute(connection, statement)
            execute(connection, "INSERT INTO migrations (step) VALUES (%s) ON CONFLICT (step) DO NOTHING", [step])
            execute(connection, "UPDATE migrations SET at = now() WHERE step = 'lease'")
    return len(todo)


@contextmanager
def lease(db: Database) -> Iterator[None]:
    """One migrator at a time. Advisory locks would be simpler, but on CockroachDB they do not lock."""
    with db.connection() as connection:
        try:
            execute(connection, PROGRESS)
        except (psycopg.errors.UniqueViolation, psycopg.errors.DuplicateTable, psycopg.errors.DuplicateObject):
            time.sleep(0.1)  # another process made it in the same instant
    holder = uuid4()
    take = """INSERT INTO migrations (step, holder) VALUES ('lease', %(holder)s) ON CONFLICT (step) DO UPDATE
        SET holder = %(holder)s, at = now() WHERE migrations.at < now() - %(lease)s OR migrations.holder = %(holder)s
        RETURNING holder"""
    while not db.value(take, {"holder": holder, "lease": LEASE}):
        time.sleep(0.2)
    try:
        yield
    finally:
        db.value("DELETE FROM migrations WHERE step = 'lease' AND holder = %s RETURNING step", [holder])
