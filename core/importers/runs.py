"""Long work that a lead starts in the console: its files, how far it has got, and its report."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID, uuid4

from core import audit
from core.conversations.attachments import Upload
from core.db import blobs, jobs
from core.db.database import Reader, Tx, as_json
from core.errors import Refused
from core.records import Record, columns, now

JOB = "run"
KEPT_FOR = timedelta(days=2)
MOST_FILES, MOST_BYTES, MOST_LINES = 500, 50_000_000, 100
TOO_LARGE = f"An upload can have {MOST_FILES} files and {MOST_BYTES // 10**6} MB. `throughline import` takes more."
Kind = Literal["site", "articles", "products", "orders", "conversations", "backtest"]
State = Literal["running", "done", "partial", "refused"]


class Run(Record):
    id: UUID
    kind: Kind
    title: str
    options: dict[str, str]
    state: State = "running"
    step: str = "Waiting to start"
    done: int = 0
    total: int | None = None
    report: tuple[str, ...] = ()
    started_by: str
    at: datetime


COLUMNS = columns(Run)


def start(tx: Tx, kind: Kind, title: str, person_id: str, options: dict[str, str], files: Sequence[Upload] = ()) -> Run:
    """Runs go one at a time, in the order in which they were started. Only the last few of a kind are kept."""
    if len(files) > MOST_FILES or sum(len(file.content) for file in files) > MOST_BYTES:
        raise Refused(TOO_LARGE)
    run = Run(id=uuid4(), kind=kind, title=title, options=options, started_by=person_id, at=now())
    tx.run(
        """DELETE FROM runs WHERE id IN (
        SELECT id FROM runs WHERE kind = %s AND state <> 'running' ORDER BY at DESC LIMIT 100 OFFSET 2)""",
        [kind],
    )
    tx.insert("runs", run)
    for file in files:
        sql = "INSERT INTO run_files (id, run_id, name, content) VALUES (%s, %s, %s, %s)"
        tx.run(sql, [file_id := uuid4(), run.id, file.name, blobs.head(file.content)])
        blobs.append_rest(tx, "run_files", "content", "id", file_id, file.content)
    jobs.add(tx, JOB, {"id": run.id}, lane=JOB)
    audit.append(tx, audit.SHOP, "run.started", person_id, {"kind": kind, "files": len(files)})
    return run


def forget(tx: Tx) -> None:
    """A report may quote a line of an export, so it is not kept for long."""
    tx.run("DELETE FROM runs WHERE state <> 'running' AND at < %s", [now() - KEPT_FOR])


def get(db: Reader, run_id: UUID | str) -> Run | None:
    return db.row(Run, f"SELECT {COLUMNS} FROM runs WHERE id = %s", [run_id])


def latest(db: Reader, kinds: Collection[Kind]) -> list[Run]:
    return db.rows(Run, f"SELECT {COLUMNS} FROM runs WHERE kind = ANY(%s) ORDER BY at DESC LIMIT 20", [list(kinds)])


def files(db: Reader, run_id: UUID) -> Iterator[tuple[str, bytes]]:
    for file_id, name in db.tuples("SELECT id, name FROM run_files WHERE run_id = %s ORDER BY name", [run_id]):
        yield name, db.value("SELECT content FROM run_files WHERE id = %s", [file_id])


def advance(tx: Tx, run_id: UUID, step: str, done: int, total: int | None) -> None:
    tx.run("UPDATE runs SET step = %s, done = %s, total = %s WHERE id = %s", [step, done, total, run_id])


def finish(tx: Tx, run_id: UUID | str, state: State, report: Sequence[str]) -> None:
    more = [f"And {len(report) - MOST_LINES:,} more."] if len(report) > MOST_LINES else []
    tx.run(
        "UPDATE runs SET state = %s, report = %s WHERE id = %s", [state, as_json([*report[:MOST_LINES], *more]), run_id]
    )
    tx.run("DELETE FROM run_files WHERE run_id = %s", [run_id])
