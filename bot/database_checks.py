"""What `throughline doctor` asks of the database: its version, its connection, and its plans."""

import re
from collections.abc import Iterable, Iterator, Mapping
from ipaddress import ip_address
from typing import Any, NamedTuple

import psycopg

from core.db.database import Database, execute
from core.health import Finding

OLDEST = {"CockroachDB": (25, 4), "PostgreSQL": (16,)}
LARGE_TABLE = 10_000
"""Below this many rows, a planner may be right to prefer a scan."""


class Search(NamedTuple):
    """A nearest-neighbour query, and the index that each engine should answer it from."""

    subject: str
    table: str
    sql: str
    cockroach_index: str
    postgres_index: str


def server(db: Database) -> Iterator[Finding]:
    with db.connection() as connection:
        info = connection.info
        reported = info.parameter_status("crdb_version") or info.parameter_status("server_version") or ""
        host, mode, encrypted = info.host, info.get_parameters().get("sslmode", "prefer"), connection.pgconn.ssl_in_use
    yield version("CockroachDB" if db.cockroach else "PostgreSQL", reported)
    yield transport(host, mode, encrypted)
    if db.cockroach:
        yield _vector_feature(db)


def version(engine: str, reported: str) -> Finding:
    number = re.search(r"\d+(\.\d+)*", reported)
    oldest = OLDEST[engine]
    return Finding(
        subject="Database",
        ok=number is not None and tuple(map(int, number[0].split("."))) >= oldest,
        detail=f"{engine} {number[0] if number else reported}",
        fix=f"Upgrade to {engine} {'.'.join(map(str, oldest))} or later.",
    )


def transport(host: str, mode: str, encrypted: bool) -> Finding:
    """Only `verify-full` proves which server is at the other end."""
    if _is_this_machine(host):
        return Finding(subject="Database TLS", ok=True, detail="Not needed: the connection stays on this machine.")
    return Finding(
        subject="Database TLS",
        ok=encrypted and mode == "verify-full",
        detail=f"sslmode is {mode}, and the connection is {'encrypted' if encrypted else 'not encrypted'}.",
        fix="Add sslmode=verify-full&sslrootcert=CA_FILE to DATABASE_URL.",
    )


def index_use(db: Database, search: Search, params: Mapping[str, Any]) -> Finding:
    index = search.cockroach_index if db.cockroach else search.postgres_index
    sign = "vector search" if db.cockroach else index
    if sign in _plan(db, search.sql, params):
        return Finding(subject=search.subject, ok=True, detail=f"Uses {index}.")
    if sign not in _forced_plan(db, search, params):
        fix = f"Check that {index} exists as migrations/ defines it. Until then each search reads the whole table."
        return Finding(subject=search.subject, ok=False, detail=f"Cannot use {index}.", fix=fix)
    small = not _is_large(db, search.table)
    return Finding(
        subject=search.subject,
        ok=small,
        detail=f"Can use {index}, but {'the table is too small to need it' if small else 'does not'}.",
        fix=f"Run `ANALYZE {search.table}` on the database.",
    )


def full_scans(db: Database, subject: str, statements: Iterable[str], params: Mapping[str, Any]) -> Finding:
    """Explains the statements without running them."""
    scanned = sorted({table for sql in statements for table in scanned_tables(_plan(db, sql, params))})
    large = [table for table in scanned if _is_large(db, table)]
    if large:
        fix = "Run `ANALYZE` on each, and check that its indexes exist as migrations/ defines them."
        return Finding(subject=subject, ok=False, detail=f"Reads all of {', '.join(large)}.", fix=fix)
    detail = f"Reads no table of over {LARGE_TABLE:,} rows in full." if scanned else "Reads no table in full."
    return Finding(subject=subject, ok=True, detail=detail)


def scanned_tables(plan: str) -> set[str]:
    """Those that a plan of either engine reads in full. A partial index is not the whole table."""
    postgres = re.findall(r"Seq Scan on (\w+)", plan)
    cockroach = re.findall(r"table: (\w+)@\w+\n\W*spans: FULL SCAN", plan)
    return {*postgres, *cockroach}


def _is_large(db: Database, table: str) -> bool:
    return db.value(f"SELECT 1 FROM {table} LIMIT 1 OFFSET {LARGE_TABLE}") is not None


def _plan(db: Database, sql: str, params: Mapping[str, Any]) -> str:
    return "\n".join(line for (line,) in db.tuples(f"EXPLAIN {sql}", params))


def _forced_plan(db: Database, search: Search, params: Mapping[str, Any]) -> str:
    if not db.cockroach:
        with db.rehearsal() as rehearsal, rehearsal.connection() as connection:
            execute(connection, "SET LOCAL enable_seqscan = off")
            execute(connection, "SET LOCAL enable_sort = off")
            return _plan(rehearsal, search.sql, params)
    hinted = search.sql.replace(f"FROM {search.table}", f"FROM {search.table}@{search.cockroach_index}")
    try:
        return _plan(db, f"{hinted} -- only: cockroach", params)
    except psycopg.ProgrammingError:  # the index is missing, or does not fit the query
        return ""


def _vector_feature(db: Database) -> Finding:
    subject = "Vector indexes"
    try:
        on = db.value("SHOW CLUSTER SETTING feature.vector_index.enabled -- only: cockroach")
    except psycopg.errors.InsufficientPrivilege:
        return Finding(subject=subject, ok=True, detail="This user may not read the setting. See the searches below.")
    fix = "As an admin, run `SET CLUSTER SETTING feature.vector_index.enabled = true`."
    return Finding(subject=subject, ok=bool(on), detail=f"The feature is {'on' if on else 'off'}.", fix=fix)


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.startswith("/")
