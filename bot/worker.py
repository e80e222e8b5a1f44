"""Runs jobs: each pool has one claimer and a few threads."""

from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from threading import Event, Thread
from uuid import UUID

import structlog

from core import team
from core.db import jobs
from core.db.database import Database, Tx, is_outage
from core.db.jobs import Job
from core.errors import Later

POLL_SECONDS = 0.2
log = structlog.get_logger()


@dataclass(frozen=True)
class WorkerPool:
    """Threads of their own for some kinds of job, so that one slow service holds up no other.

    A job runs at least once, so a handler must be safe to repeat. It raises `Later` to wait, and anything else to fail.
    """

    name: str
    handlers: Mapping[str, Callable[[Job], object]]
    threads: int = 2
    attempts: int = 12
    """The waits between them double from one second up to ten minutes. After the last, the job is a dead letter."""
    give_up: Callable[[Tx, Job, str], object] | None = None


def run(db: Database, pool: WorkerPool, job: Job) -> None:
    try:
        pool.handlers[job.kind](job)
    except Later as later:
        wait = timedelta(seconds=later.seconds)
        db.transact(lambda tx: jobs.postpone(tx, job, wait), repeatable=True)
    except Exception as error:
        log.warning("job.failed", kind=job.kind, job=str(job.id), failures=job.failures + 1, exc_info=True)
        if not is_outage(error):  # otherwise the lease runs out, and the job comes back
            cause = f"{type(error).__name__}: {error}"[:500]
            db.transact(lambda tx: _fail(tx, pool, job, cause))
    else:
        db.transact(lambda tx: jobs.finish(tx, job), repeatable=True)


def _fail(tx: Tx, pool: WorkerPool, job: Job, cause: str) -> None:
    if job.failures + 1 < pool.attempts:
        jobs.fail(tx, job, cause, timedelta(seconds=min(600, 2**job.failures)))
        return
    jobs.fail(tx, job, cause, None)
    if pool.give_up:
        pool.give_up(tx, job, cause)
    if job.kind != team.ALERT_RAISED:
        text = f"A job of kind {job.kind} failed {pool.attempts} times and is now a dead letter: {cause}"
        team.alert(tx, f"dead:{job.id}", text, customer_id=job.customer_id)


def revive(tx: Tx, job_id: UUID) -> bool:
    """Retry a dead letter and take down its alert. False if it is not one."""
    team.clear_alert(tx, f"dead:{job_id}")
    return jobs.retry(tx, job_id)


def drain(db: Database, pools: list[WorkerPool], only: Collection[str] | None = None) -> None:
    """Run every job that is due, here and now. A job that fails is raised."""
    handlers = {kind: run for pool in pools for kind, run in pool.handlers.items() if only is None or kind in only}
    while due := db.transact(lambda tx: jobs.claim(tx, handlers, 10, timedelta(minutes=5))):
        for job in due:
            handlers[job.kind](job)
            db.transact(partial(jobs.finish, job=job), repeatable=True)


class Claimer:
    """Keeps one pool's threads busy, and their leases alive."""

    def __init__(self, db: Database, pool: WorkerPool, lease: timedelta) -> None:
        self._db, self._pool, self._lease = db, pool, lease
        self._topics = {f"jobs:{kind}" for kind in pool.handlers}
        self._running: dict[UUID, Job] = {}
        self._wake = Event()
        self._ended = Event()
        self.stopping = False

    @property
    def is_busy(self) -> bool:
        return bool(self._running)

    def hear(self, topic: str) -> None:
        if topic in self._topics:
            self._wake.set()

    def stop(self) -> None:
        self.stopping = True
        self._wake.set()

    def loop(self) -> None:
        Thread(target=self._keep_leases, daemon=True).start()
        with ThreadPoolExecutor(self._pool.threads, self._pool.name) as threads:
            while not self.stopping or self._running:
                self._wake.clear()
                try:
                    for job in self._claim():
                        self._running[job.id] = job
                        threads.submit(self._work, job)
                except Exception:
                    log.warning("jobs.unreachable", pool=self._pool.name, exc_info=True)
                self._wake.wait(POLL_SECONDS)
        self._ended.set()

    def _claim(self) -> list[Job]:
        free, kinds = self._pool.threads - len(self._running), self._pool.handlers
        if self.stopping or not free or not jobs.is_due(self._db, kinds):
            return []
        return self._db.transact(lambda tx: jobs.claim(tx, kinds, free, self._lease))

    def _keep_leases(self) -> None:
        """In a thread of its own: a claim that keeps being retried must not hand running jobs to a second worker."""
        while not self._ended.wait(self._lease.total_seconds() / 4):
            try:
                for job in list(self._running.values()):
                    self._db.transact(partial(jobs.renew, job=job, lease=self._lease), repeatable=True)
            except Exception:
                log.warning("jobs.unrenewed", pool=self._pool.name, exc_info=True)

    def _work(self, job: Job) -> None:
        try:
            run(self._db, self._pool, job)
        except Exception:
            log.warning("job.unrecorded", kind=job.kind, job=str(job.id), exc_info=True)
        finally:
            if self._running.get(job.id) is job:
                del self._running[job.id]
            self._wake.set()


@contextmanager
def working(
    db: Database, pools: list[WorkerPool], lease: timedelta, *, abandon: bool = True
) -> Iterator[list[Claimer]]:
    """Run the pools in the background. On the way out they finish what they hold and take no more.

    With `abandon`, a job that needs longer than one lease to finish is left to another worker.
    """
    claimers = [Claimer(db, pool, lease) for pool in pools]
    threads = [Thread(target=claimer.loop, daemon=True) for claimer in claimers]
    with ExitStack() as stack:
        for claimer, thread in zip(claimers, threads, strict=True):
            stack.enter_context(db.notifier.listening(claimer.hear))
            thread.start()
        try:
            yield claimers
        finally:
            for claimer in claimers:
                claimer.stop()
            for thread in threads:
                thread.join(lease.total_seconds() if abandon else None)
