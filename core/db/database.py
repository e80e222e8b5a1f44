"""Connections, serializable transactions and their retries."""

import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar
from uuid import UUID, uuid4

import orjson
import psycopg
from psycopg.types.json import set_json_dumps, set_json_loads
from psycopg_pool import ConnectionPool, PoolTimeout
from pydantic_core import to_json

from core.db.notifier import Notifier
from core.errors import Refused
from core.records import Record

T = TypeVar("T")
R = TypeVar("R", bound=Record)
Params = Sequence[Any] | Mapping[str, Any] | None
Connection = psycopg.Connection[tuple[Any, ...]]
Cursor = psycopg.Cursor[tuple[Any, ...]]

ROLLED_BACK = {"40001", "40P01"}
OUTCOME_UNKNOWN = "40003"
ATTEMPTS = 30


class Reader(ABC):
    """What a database and a transaction have in common. Functions that only read take this."""

    @abstractmethod
    def _query(self, sql: str, params: Params) -> Cursor: ...

    def tuples(self, sql: str, params: Params = None) -> list[tuple[Any, ...]]:
        return self._query(sql, params).fetchall()

    def value(self, sql: str, params: Params = None) -> Any:
        """The first column of the first row, or None."""
        row = self._query(sql, params).fetchone()
        return row[0] if row else None

    def rows(self, record: type[R], sql: str, params: Params = None) -> list[R]:
        cursor = self._query(sql, params)
        rows = cursor.fetchall()
        names = [column.name for column in cursor.description or ()]
        return [record.model_validate(dict(zip(names, row, strict=True))) for row in rows]

    def row(self, record: type[R], sql: str, params: Params = None) -> R | None:
        return next(iter(self.rows(record, sql, params)), None)


class Tx(Reader):
    """One transaction. Its statements are pipelined, so only a read waits for the server."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.topics: set[str] = set()

    def _query(self, sql: str, params: Params) -> Cursor:
        return execute(self._connection, sql, params)

    def run(self, sql: str, params: Params = None) -> None:
        """Send a write. Its error surfaces at the next read or at the commit; use RETURNING to see its effect."""
        self._query(sql, params)

    def insert(self, table: str, record: Record, clause: str = "") -> None:
        """Store a record whose fields are the table's columns."""
        fields = record.__dict__
        sql = f"INSERT INTO {table} ({', '.join(fields)}) VALUES ({', '.join(['%s'] * len(fields))}) {clause}"
        self.run(sql, [_column(value) for value in fields.values()])

    def update(self, table: str, record: Record, before: Record | None = None) -> None:
        """Store a record over the row with its id. With `before`, only the fields that differ are written."""
        old = before.__dict__ if before else {}
        fields = {k: v for k, v in record.__dict__.items() if k != "id" and (k not in old or old[k] != v)}
        if fields:
            sql = f"UPDATE {table} SET {', '.join(f'{name} = %s' for name in fields)} WHERE id = %s"
            self.run(sql, [*map(_column, fields.values()), record.__dict__["id"]])

    def ring(self, topic: str) -> None:
        """Wake the topic's listeners once this transaction has committed."""
        self.topics.add(topic)


class Database(Reader):
    """A pool of connections. A read on the database itself is one statement, outside any transaction."""

    def __init__(self, pool: ConnectionPool[Connection], cockroach: bool) -> None:
        self._pool = pool
        self.cockroach = cockroach
        self.notifier = Notifier()

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """A connection in autocommit, for DDL and COPY."""
        connection = self._pool.getconn()
        try:
            yield connection
        finally:
            if connection.broken:  # after a restart the idle ones are dead too
                self._pool.check()
            self._pool.putconn(connection)

    def _query(self, sql: str, params: Params) -> Cursor:
        for attempt in _attempts():
            with self.connection() as connection:
                try:
                    return execute(connection, sql, params)
                except psycopg.OperationalError as error:
                    _raise_unless_passing(error, connection, attempt)
        raise AssertionError("the last attempt raises")

    def transact(self, work: Callable[[Tx], T], *, repeatable: bool = False) -> T:
        """Run `work` in a transaction that takes effect exactly once.

        `work` may be called several times, so it must make no network or model call and change nothing
        but the database. When a commit's outcome is unknown, a receipt row tells whether it happened.
        `repeatable` work is harmless to commit twice, and saves that row.
        """
        receipt = None if repeatable else uuid4()
        uncertain: list[tuple[T, set[str]]] = []
        for attempt in _attempts():
            with self.connection() as connection:
                tx, finished = Tx(connection), []
                try:
                    with self._transaction(connection):
                        if receipt and not _sign(tx, receipt, again=bool(uncertain)):
                            finished.append(uncertain[-1])
                        else:
                            finished.append((work(tx), tx.topics))
                except psycopg.OperationalError as error:
                    _raise_unless_passing(error, connection, attempt)
                    if error.sqlstate not in ROLLED_BACK:
                        uncertain += finished
                    continue
            result, topics = finished[0]
            for topic in topics:
                self.notifier.ring(topic)
            return result
        raise AssertionError("the last attempt raises")

    @contextmanager
    def _transaction(self, connection: Connection) -> Iterator[None]:
        try:
            with connection.pipeline():
                connection.execute("BEGIN")
                yield
                connection.execute("COMMIT")
        except BaseException:
            if not connection.closed:
                connection.rollback()
            raise

    @contextmanager
    def rehearsal(self) -> Iterator["Rehearsal"]:
        """A database on which everything works as usual, and all is rolled back at the end."""
        with self.connection() as connection, connection.transaction(force_rollback=True):
            if self.cockroach:  # or live reads would wait for the rehearsal's rows until it ends
                execute(connection, "SET TRANSACTION PRIORITY LOW -- only: cockroach")
            yield Rehearsal(self, connection)


class Rehearsal(Database):
    """One open transaction that stands in for the database. It belongs to one thread and wakes nobody."""

    def __init__(self, database: Database, connection: Connection) -> None:
        super().__init__(database._pool, database.cockroach)
        self._held = connection

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        yield self._held

    def _query(self, sql: str, params: Params) -> Cursor:
        return execute(self._held, sql, params)

    def transact(self, work: Callable[[Tx], T], *, repeatable: bool = False) -> T:
        with self._held.transaction():
            return work(Tx(self._held))


def rehearse(db: Database, work: Callable[[Rehearsal], T]) -> T:
    """Run `work` on a rehearsal, from the start again if live work gets in its way."""
    for attempt in _attempts():
        try:
            with db.rehearsal() as rehearsal:
                return work(rehearsal)
        except psycopg.OperationalError as error:
            if error.sqlstate not in ROLLED_BACK or attempt == ATTEMPTS:
                raise
    raise AssertionError("the last attempt raises")


@contextmanager
def connect(url: str, size: int = 12) -> Iterator[Database]:
    try:
        with psycopg.connect(url, connect_timeout=10) as probe:
            cockroach = probe.info.parameter_status("crdb_version") is not None
    except psycopg.Error as error:
        raise Refused(f"DATABASE_URL: {' '.join(str(error).split())}") from error
    with ConnectionPool(
        url, min_size=2, max_size=size, timeout=10, kwargs={"autocommit": True}, configure=_configure, open=True
    ) as pool:
        yield Database(pool, cockroach)


def execute(connection: Connection, sql: str, params: Params = None) -> Cursor:
    """Every statement passes through here."""
    return connection.execute(sql, params)


def as_json(value: object) -> psycopg.types.json.Jsonb:
    """A JSONB parameter. Records, decimals, ids and times may be inside."""
    return psycopg.types.json.Jsonb(value)


def is_outage(error: BaseException) -> bool:
    return isinstance(error, psycopg.OperationalError | PoolTimeout)


def _column(value: object) -> object:
    return as_json(value) if isinstance(value, Record | dict | tuple) else value


def _configure(connection: Connection) -> None:
    set_json_dumps(to_json, connection)
    set_json_loads(orjson.loads, connection)
    connection.execute("SET default_transaction_isolation = 'serializable'")
    connection.execute("SET TIME ZONE 'UTC'")


def _sign(tx: Tx, receipt: UUID, again: bool) -> bool:
    """Write the transaction's receipt. False if an earlier attempt turns out to have committed it."""
    sql = "INSERT INTO receipts (id) VALUES (%s) ON CONFLICT (id) DO NOTHING RETURNING id"
    if again:
        return tx.value(sql, [receipt]) is not None
    tx.run(sql, [receipt])
    return True


def _raise_unless_passing(error: psycopg.OperationalError, connection: Connection, attempt: int) -> None:
    passing = error.sqlstate in ROLLED_BACK or error.sqlstate == OUTCOME_UNKNOWN or connection.closed
    if not passing or attempt == ATTEMPTS:
        raise error


def _attempts() -> Iterator[int]:
    """Counts attempts, with pauses between them that hold no connection.

    Slow transactions get longer pauses, or a crowd of them, such as refunds under one daily cap, would never thin out.
    """
    for attempt in range(1, ATTEMPTS + 1):
        began = time.monotonic()
        yield attempt
        longest = min(5, max(0.5, 10 * (time.monotonic() - began)))
        time.sleep(random.uniform(0, min(longest, 0.002 * 2**attempt)))
