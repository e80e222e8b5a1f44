import random
import time
from datetime import timedelta
from threading import Event

from bot import worker
from bot.worker import WorkerPool
from core import team
from core.db import jobs
from core.errors import Later
from tests.support.processes import wait_until

LEASE = timedelta(seconds=30)


def add(db, n=0, **options):
    db.transact(lambda tx: jobs.add(tx, "test", {"n": n}, **options))


def claim(db, lease=LEASE):
    return db.transact(lambda tx: jobs.claim(tx, ["test"], 10, lease))


def test_two_workers_run_each_job_once_and_keep_each_lanes_order(db):
    done = []

    def handle(job):
        time.sleep(random.random() / 200)
        done.append(job.payload["n"])

    for n in range(60):
        add(db, n, lane=f"lane {n % 3}")
    pools = [WorkerPool("test", {"test": handle}, threads=3)]
    with worker.working(db, pools, LEASE), worker.working(db, pools, LEASE):
        wait_until(lambda: not db.value("SELECT count(*) FROM jobs"))
    assert [[n for n in done if n % 3 == lane] for lane in range(3)] == [list(range(lane, 60, 3)) for lane in range(3)]


def test_a_dead_workers_job_comes_back_and_only_its_new_holder_can_finish_it(db):
    add(db)
    (first,) = claim(db, timedelta())
    (second,) = claim(db)
    db.transact(lambda tx: jobs.finish(tx, first))
    assert db.value("SELECT count(*) FROM jobs") == 1
    db.transact(lambda tx: jobs.finish(tx, second))
    assert db.value("SELECT count(*) FROM jobs") == 0


def test_a_running_jobs_lease_is_renewed(db):
    release = Event()
    add(db)
    with worker.working(
        db, [WorkerPool("test", {"test": lambda job: release.wait(60)}, threads=1)], timedelta(seconds=1)
    ):
        leased = wait_until(lambda: db.value("SELECT run_at FROM jobs WHERE claims = 1"))
        assert wait_until(lambda: db.value("SELECT run_at FROM jobs WHERE claims = 1") > leased)
        release.set()


def test_a_job_that_keeps_failing_becomes_a_dead_letter_that_is_shown_and_can_be_retried(db):
    pool = WorkerPool("test", {"test": lambda job: 1 / 0}, attempts=2)
    add(db, lane="one")
    add(db, 1, lane="one")
    for _ in range(2):
        db.transact(lambda tx: tx.run("UPDATE jobs SET run_at = now()"))
        worker.run(db, pool, *claim(db))
    (dead,) = jobs.dead_letters(db)
    assert "ZeroDivisionError" in team.standing_alerts(db)[0].text
    assert [job.payload for job in claim(db)] == [{"n": 1}]
    assert db.transact(lambda tx: jobs.retry(tx, dead.id))
    assert [job.payload for job in claim(db)] == [{"n": 0}]


def test_waiting_is_not_failing(db):
    def wait(job):
        raise Later(0)

    add(db)
    for _ in range(3):
        worker.run(db, WorkerPool("test", {"test": wait}, attempts=1), *claim(db))
    assert [job.failures for job in claim(db)] == [0]


def test_a_running_job_keeps_its_lease_while_a_claim_is_stuck(db, monkeypatch):
    running, release = Event(), Event()
    pool = WorkerPool("test", {"test": lambda job: (running.set(), release.wait(60))})
    add(db)
    with worker.working(db, [pool], timedelta(seconds=1)):
        assert running.wait(60)
        stuck = Event()
        monkeypatch.setattr(jobs, "is_due", lambda *_: stuck.set() or not release.wait(60))
        assert stuck.wait(60)
        until = db.value("SELECT run_at FROM jobs")
        wait_until(lambda: db.value("SELECT run_at FROM jobs") > until)
        release.set()
