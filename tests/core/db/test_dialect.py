import pytest

from core.db import migrate
from tests.support import dialect, schema

NEAR = "ORDER BY embedding <=> %s::vector"
OFFENDERS = {
    "two-writes": [
        "WITH gone AS (DELETE FROM jobs WHERE dead RETURNING id) UPDATE jobs SET failures = 0",
        "WITH a AS (INSERT INTO receipts VALUES (%s)) INSERT INTO receipts VALUES (%s) ON CONFLICT DO NOTHING",
    ],
    "knn-shape": [
        f"SELECT case_id FROM patterns JOIN cases ON id = case_id {NEAR} LIMIT 5",
        f"SELECT case_id FROM patterns {NEAR} LIMIT 5 OFFSET 5",
        "SELECT embedding <=> %s::vector AS distance FROM patterns ORDER BY distance",
    ],
    "knn-filter": [
        f"SELECT model FROM memories {NEAR} LIMIT 5",
        f"SELECT model FROM memories WHERE customer_id > %s {NEAR} LIMIT 5",
        f"SELECT model FROM memories WHERE customer_id = %s AND model = %s {NEAR} LIMIT 5",
    ],
    "knn-operator": ["SELECT model FROM patterns ORDER BY embedding <-> %s::vector LIMIT 5"],
    "null-order": [
        "SELECT id FROM cases ORDER BY escalated_at",
        "SELECT lower(name) AS called FROM customers ORDER BY called DESC",
        "SELECT c.id FROM cases c LEFT JOIN turns t ON t.case_id = c.id ORDER BY t.at",
        "SELECT array_agg(id ORDER BY rating) FROM cases",
    ],
    "integer-division": ["SELECT priority / 2 FROM cases", "SELECT count(rating) / count(*) FROM cases"],
    "mixed-numbers": [
        "SELECT sum(tone) / count(*) FROM scores",
        "SELECT coalesce(amount, chased) FROM actions",
        "SELECT greatest(sum(rating), count(*)) FROM cases",
        "VALUES (1::int4), (1::float8)",
    ],
    "fts-operator": ["SELECT %s::tsvector || %s::tsvector"],
    "trigram": ["SELECT name <-> 'ana' FROM customers"],
    "untyped-parameter": ["SELECT substr(%s, 7)", "SELECT concat(name, %s) FROM customers"],
    "conflict-predicate": ["INSERT INTO alerts (key) VALUES (%s) ON CONFLICT (key) DO NOTHING"],
    "ddl-not-alone": ["ALTER TABLE jobs ADD COLUMN note TEXT; UPDATE jobs SET note = ''"],
    "not-rerunnable": ["CREATE TABLE t (id UUID PRIMARY KEY)", "CREATE INDEX i ON jobs (kind)"],
    "no-primary-key": ["CREATE TABLE IF NOT EXISTS t (id UUID)"],
    "json-key": [
        "CREATE TABLE IF NOT EXISTS t (id JSONB PRIMARY KEY)",
        "CREATE UNIQUE INDEX IF NOT EXISTS i ON jobs (payload)",
    ],
    "include": [
        "CREATE INDEX IF NOT EXISTS i ON jobs (kind) INCLUDE (id)",
        "CREATE INDEX IF NOT EXISTS i ON jobs USING gin (payload) INCLUDE (kind)",
    ],
    "hnsw-options": [
        "CREATE INDEX IF NOT EXISTS i ON memories USING hnsw (customer_id, embedding vector_cosine_ops)",
        "CREATE INDEX IF NOT EXISTS i ON patterns USING hnsw (embedding vector_cosine_ops) WITH (m = 8)",
    ],
    "not-postgres": [
        "DELETE FROM jobs ORDER BY run_at LIMIT 5",
        "CREATE TABLE IF NOT EXISTS t (id UUID PRIMARY KEY, kind TEXT, INDEX (kind))",
        "CREATE TABLE IF NOT EXISTS t (id UUID PRIMARY KEY, kind TEXT, INDEX by_kind (kind))",
    ],
    "array-subquery": ["SELECT id FROM actions WHERE order_number = ANY(ARRAY(SELECT number FROM orders))"],
    "advisory": ["SELECT pg_advisory_lock(1)"],
}
SOUND = [
    "WITH a AS (INSERT INTO receipts (id) VALUES (%s)) INSERT INTO receipts (id) VALUES (%s)",
    f"SELECT model FROM memories WHERE customer_id IN (%s, %s) {NEAR} LIMIT 5",
    f"SELECT model FROM memories {NEAR} LIMIT 5 -- exact scan",
    "SELECT id FROM cases ORDER BY escalated_at NULLS LAST, coalesce(resolved_at, opened_at), rating IS NULL",
    "SELECT id FROM cases WHERE resolved_at > %s AND rating IS NOT NULL ORDER BY resolved_at, rating",
    "SELECT sum(tone) / count(*)::float8, max(tone) * 2, coalesce(min(tone), 0) FROM scores",
    "INSERT INTO alerts (key) VALUES (%s) ON CONFLICT (key) WHERE cleared_at IS NULL DO NOTHING",
    "SELECT 'pg_advisory_lock(1)' -- LISTEN",
]


@pytest.mark.parametrize(("rule", "sql"), [(rule, sql) for rule, examples in OFFENDERS.items() for sql in examples])
def test_each_rule_catches_its_example(rule, sql):
    assert dialect.faults(sql) == [rule]


@pytest.mark.parametrize("sql", SOUND)
def test_what_both_engines_run_alike_passes(sql):
    assert dialect.faults(sql) == []


def test_an_update_on_conflict_must_match_one_index_only(monkeypatch):
    marks = schema.tables()["marks"]
    monkeypatch.setattr(marks, "unique", marks.unique * 2)
    sql = "INSERT INTO marks (name) VALUES ('a') ON CONFLICT (name) DO UPDATE SET value = '1'"
    assert dialect.faults(sql) == ["conflict-ambiguous"]


def test_the_suite_notices_a_change_of_schema_inside_a_transaction(db, dialect_log):
    db.transact(lambda tx: tx.run("DROP TABLE IF EXISTS nothing_of_ours"))
    assert "ddl-not-alone" in dialect_log.read_text()
    dialect_log.write_text("")


@pytest.mark.parametrize("cockroach", [True, False])
def test_each_engines_migrations_pass(cockroach):
    assert [sql for _, sql in migrate.steps(cockroach) if dialect.faults(sql)] == []
