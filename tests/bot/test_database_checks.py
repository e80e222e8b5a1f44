from uuid import uuid4

import pytest

from bot import database_checks
from bot.parts.operations import SEARCHES, hot_statements
from core.db.database import execute
from tests.support import builders, ledger, schema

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


COCKROACH_PLAN = """• hash join
├── • scan
│     table: orders@orders_pkey
│     spans: FULL SCAN
├── • scan
│     table: jobs@jobs_runnable (partial index)
│     spans: FULL SCAN
├── • scan
│     table: policies@policies_pkey
│     spans: LIMITED SCAN
└── • scan
      table: identities@identities_pkey
      spans: [/'a' - /'a']"""


def test_a_full_scan_is_found_in_a_plan_as_cockroachdb_prints_it():
    assert database_checks.scanned_tables(COCKROACH_PLAN) == {"orders"}


def test_hot_statements_use_indexes_in_a_large_shop_and_a_scan_is_reported(db):
    ledger.grant(db, builders.add_order(db))
    own = "md5(n::text)::uuid"
    copies = {
        "orders": {"number": "'x' || n::text", "email": "n::text"},
        "actions": {"id": own, "customer_id": own, "order_number": "'x' || n::text"},
        "identities": {"handle": "'email:' || n::text", "customer_id": own},
        "cases": {"id": own, "customer_id": own},
        "messages": {"id": own, "key": "n::text", "customer_id": own, "case_id": own},
    }
    with db.rehearsal() as shop, shop.connection() as connection:
        for table, varied in copies.items():
            names = [name for name in schema.tables()[table].types if name != "search_words"]
            values = ", ".join(varied.get(name, name) for name in names)
            source = f"(SELECT {', '.join(names)} FROM {table} LIMIT 1) AS one, generate_series(1, 10001) AS g (n)"
            execute(connection, f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM {source}")
            execute(connection, f"ANALYZE {table}")
        assert [finding.detail for finding in hot_statements(shop) if not finding.ok] == []

        unindexed = ["SELECT number FROM orders WHERE lower(email) = %(email)s"]
        finding = database_checks.full_scans(shop, "Orders", unindexed, {"email": "7"})
        assert (finding.ok, finding.detail) == (False, "Reads all of orders.")
