"""Carries out the imports and back-tests that a lead starts in the console."""

import re
from collections.abc import Iterable, Iterator, Sized
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import TypeVar

from bot.parts import knowledge, learning, models
from bot.service import Chore, Service
from bot.worker import WorkerPool
from core.conversations.inbox import storable
from core.db.database import Database, Tx
from core.db.jobs import Job
from core.errors import Refused
from core.importers import runs
from core.importers.runs import Run, State

T = TypeVar("T")
FIELDS = {
    "--currency": "“Currency”",
    "--dates": "“Dates”",
    "--decimal": "“Decimal mark”",
    "--staff": "“The team's addresses”",
    "--site": "“The shop's address”",
    "--add": "“Keep the other products”",
}
"""The importers name the command's options, and the console's forms have these in their place."""


def attach(service: Service) -> None:
    service.chores.append(Chore("runs", 3600, partial(service.db.transact, runs.forget, repeatable=True)))
    service.pools.append(
        WorkerPool("runs", {runs.JOB: partial(_run, service)}, threads=1, attempts=2, give_up=_give_up)
    )


class _Progress:
    """Writes at most once a second."""

    def __init__(self, db: Database, run: Run) -> None:
        self._db, self._run, self._next = db, run, 0.0

    def __call__(self, step: str, done: int, total: int | None) -> None:
        if monotonic() >= self._next:
            self._next = monotonic() + 1
            self._db.transact(lambda tx: runs.advance(tx, self._run.id, step, done, total), repeatable=True)

    def track(self, items: Iterable[T], step: str) -> Iterator[T]:
        for done, item in enumerate(items):
            self(step, done, len(items) if isinstance(items, Sized) else None)
            yield item


def _run(service: Service, job: Job) -> None:
    run = runs.get(service.db, job.payload["id"])
    if run is None or run.state != "running":
        return
    with TemporaryDirectory() as name:
        try:
            state, report = _work(service, run, _unpack(service.db, run, Path(name)), _Progress(service.db, run))
        except Refused as refusal:
            state, report = "refused", [str(refusal)]
    lines = [re.sub(r"--[a-z]+", lambda flag: FIELDS.get(flag[0], flag[0]), line) for line in report]
    lines = [storable(line.replace(f"{name}/", "")) for line in lines]
    service.db.transact(lambda tx: runs.finish(tx, run.id, state, lines), repeatable=True)


def _give_up(tx: Tx, job: Job, cause: str) -> None:
    runs.finish(tx, job.payload["id"], "refused", ["It stopped on an error, which Attention shows. Try it again."])


def _unpack(db: Database, run: Run, folder: Path) -> Path:
    """A file's name comes from a browser, so only its last part is used."""
    for name, content in runs.files(db, run.id):
        last = re.split(r"[/\\]", name)[-1].lstrip(".").encode()[-200:].decode(errors="ignore")
        path = folder / (last or "upload")
        if path.suffix.lower() in (".zip", ".gz", ".tgz", ".7z"):
            raise Refused(f"{path.name} is an archive. Unpack it, and upload the files in it. Nothing was imported.")
        if run.kind != "articles" and not content.strip():
            raise Refused(f"{path.name} is empty. Nothing was imported.")
        if path.exists():
            raise Refused(f"Two files are called {path.name}. Rename one. Nothing was imported.")
        path.write_bytes(content)
    return folder


def _work(service: Service, run: Run, folder: Path, progress: _Progress) -> tuple[State, list[str]]:
    from bot.parts import imports
    from core.importers.products import load
    from core.knowledge import importing, sites
    from core.learning import backtest

    db, paths, option = service.db, sorted(folder.iterdir()), run.options.get
    match run.kind:
        case "site":
            transport = knowledge.console_transport(service)
            result = sites.import_site(
                db, service.embedder, run.title, partial(progress.track, step="Reading"), transport
            )
            db.transact(lambda tx: sites.follow(tx, run.title, True, from_console=True))
        case "articles":
            result = importing.import_path(db, service.embedder, folder, partial(progress.track, step="Importing"))
        case "products":
            loaded = load.load(db, paths, site=option("site"), currency=option("currency"), whole=not option("add"))
            return "done", imports.products_report(*loaded)
        case "orders":
            hints = option("currency"), option("dates"), option("decimal")
            return "done", imports.orders(service, paths[0], *hints, progress)
        case "conversations":
            report = imports.conversations(service, paths, option("staff", "").replace(",", " ").split(), progress)
            learning.screen_past(service, progress.track)
            return "done", [*report, learning.draft_now(service)]
        case "backtest":
            ask = models.asker(service) if option("model") else None
            tested = backtest.run(db, service.agent, int(run.options["size"]), progress.track, ask)
            return "done", [f"Replayed {tested.conversations:,} conversations.", learning.draft_now(service)]
    changed = result.published or result.unchanged or result.unpublished
    return "done" if not result.unread else "partial" if changed else "refused", imports.articles_report(result)
