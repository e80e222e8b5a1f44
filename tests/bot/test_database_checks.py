from uuid import uuid4

import pytest

from bot import database_checks
from bot.parts.operations import SEARCHES

PARAMS = {"vector": str([1.0] * 384), "customer": uuid4()}


@pytest.mark.parametrize(
    ("engine", "reported", "ok"),
    [
        ("CockroachDB", "CockroachDB CCL v25.4.11 (x86_64-pc-linux-gnu, built 2026/05/01 10:00:00, go1.23.12)", True),
        ("CockroachDB", "CockroachDB CCL v26.1.0-alpha.1 (x86_64-pc-linux-gnu)", True),
        ("CockroachDB", "CockroachDB CCL v25.2.6 (x86_64-pc-linux-gnu)", False),
        ("PostgreSQL", "16.4 (Debian 16.4-1.pgdg120+2)", True),
        ("PostgreSQL", "15.8", False),
    ],
)
def test_an_old_server_fails(engine, reported, ok):
    assert database_checks.version(engine, reported).ok is ok


@pytest.mark.parametrize(
    ("host", "mode", "encrypted", "ok"),
    [
        ("/run/postgresql", "prefer", False, True),
        ("::1", "disable", False, True),
        ("db.example", "verify-full", True, True),
        ("db.example", "require", True, False),
        ("10.0.0.5", "prefer", False, False),
    ],
)
def test_a_database_on_another_machine_must_prove_who_it_is(host, mode, encrypted, ok):
    assert database_checks.transport(host, mode, encrypted).ok is ok


@pytest.mark.parametrize("search", SEARCHES, ids=lambda search: search.table)
def test_a_small_table_raises_no_alarm(db, search):
    with db.connection() as connection:
        connection.execute(f"ANALYZE {search.table}")
    assert database_checks.index_use(db, search, PARAMS).ok


def test_a_search_that_its_index_cannot_serve_fails(db):
    search = SEARCHES[0]._replace(sql=SEARCHES[0].sql.replace("<=>", "<->") + " /* -- exact scan */")
    finding = database_checks.index_use(db, search, PARAMS)
    assert not finding.ok and finding.detail == "Cannot use article_vectors_nearest."
