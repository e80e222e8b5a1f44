from concurrent.futures import ThreadPoolExecutor

import pytest

from core.db import jobs, key_values


def count_up(tx):
    key_values.put(tx, "count", (key_values.get(tx, "count") or 0) + 1)


def test_each_transaction_takes_effect_once_despite_conflicts_and_unknown_commits(db):
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda _: db.transact(count_up), range(150)))
    assert key_values.get(db, "count") == 150


def test_a_transaction_that_raises_leaves_nothing(db):
    def fail(tx):
        count_up(tx)
        raise KeyError

    with pytest.raises(KeyError):
        db.transact(fail)
    assert key_values.get(db, "count") is None


def test_a_rehearsal_sees_its_own_work_and_leaves_nothing(db):
    with db.rehearsal() as rehearsal:
        rehearsal.transact(count_up)
        rehearsal.transact(count_up)
        assert key_values.get(rehearsal, "count") == 2
    assert key_values.get(db, "count") is None


def test_work_goes_on_after_the_server_drops_every_connection(db):
    if db.cockroach:
        pytest.skip("pg_terminate_backend is PostgreSQL's")
    db.transact(count_up)
    db.tuples(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    for _ in range(5):
        db.transact(count_up)
    assert key_values.get(db, "count") == 6


def test_only_old_receipts_are_forgotten(db):
    db.transact(count_up)
    db.transact(lambda tx: tx.run("UPDATE receipts SET at = now() - INTERVAL '2 hours'"), repeatable=True)
    db.transact(count_up)
    jobs.forget_receipts(db)
    assert db.value("SELECT count(*) FROM receipts") == 1
