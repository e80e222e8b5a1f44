"""What every process under test runs with: a dialect check, injected commit errors and no outside look-ups.

`python -m tests.support.harness ARGS` is the `throughline` command with all three.
"""

import ipaddress
import os
import random
import socket
import sys
from contextlib import contextmanager

import psycopg

from core.db import database
from tests.support import dialect


def _size(params):
    if isinstance(params, dict | list | tuple):
        return sum(map(_size, params.values() if isinstance(params, dict) else params))
    return len(params) if isinstance(params, bytes | str) else 0


def check_dialect(report):
    execute = psycopg.Cursor.execute

    def checked(cursor, query, *args, **options):
        in_transaction = cursor.connection.info.transaction_status != psycopg.pq.TransactionStatus.IDLE
        if isinstance(query, str) and (faults := dialect.faults(query, in_transaction)):
            report(f"{faults}: {' '.join(query.split())}")
        if (size := _size(args[0] if args else None)) > 16 * 2**20:
            report(f"{size:,} bytes in one statement, where CockroachDB takes 16 MiB: {str(query)[:80]}")
        return execute(cursor, query, *args, **options)

    psycopg.Cursor.execute = checked


def inject_commit_errors(rate, seed=0):
    """As CockroachDB may: 40001 with nothing committed, and 40003 with or without the commit."""
    transaction, chance = database.Database._transaction, random.Random(seed)

    @contextmanager
    def unreliable(db, connection):
        fault = chance.choice(["retry", "unknown, lost", "unknown, committed"]) if chance.random() < rate else None
        with transaction(db, connection):
            yield
            if fault == "retry":
                raise psycopg.errors.SerializationFailure("injected")
            if fault == "unknown, lost":
                raise psycopg.errors.StatementCompletionUnknown("injected")
        if fault:
            raise psycopg.errors.StatementCompletionUnknown("injected")

    database.Database._transaction = unreliable


def loopback_only(getaddrinfo=socket.getaddrinfo):
    def look_up(host, *args, **options):
        name = host.decode() if isinstance(host, bytes) else host
        if name and name != "localhost":
            try:
                ipaddress.ip_address(name)
            except ValueError:
                raise socket.gaierror(socket.EAI_NONAME, f"tests make no DNS look-ups: {name}") from None
        return getaddrinfo(host, *args, **options)

    return look_up


def _append(fault):
    with open(os.environ["TEST_DIALECT_LOG"], "a") as log:  # noqa: PTH123
        print(fault, file=log)


if __name__ == "__main__":
    from bot.cli import main

    check_dialect(_append)
    inject_commit_errors(0.03)
    socket.getaddrinfo = loopback_only()
    sys.exit(main())


def emptied(db):
    sql = (
        "SELECT table_name FROM information_schema.tables WHERE table_schema = 'public' AND table_name <> 'migrations'"
    )
    tables = db.tuples(sql)
    db.transact(lambda tx: [tx.run(f"DELETE FROM {table}") for (table,) in tables], repeatable=True)
    return db
