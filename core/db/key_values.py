"""Small named values that every process shares: a signing key, a mailbox's position, whether this is practice."""

import secrets
from datetime import datetime, timedelta
from typing import Any

from core.db.database import Database, Reader, Tx, as_json
from core.records import now


def get(db: Reader, name: str) -> Any:
    return db.value("SELECT value FROM marks WHERE name = %s", [name])


def among(db: Reader, names: list[str]) -> set[str]:
    """Those of these marks that are set."""
    return {name for (name,) in db.tuples("SELECT name FROM marks WHERE name = ANY(%s)", [names])}


def put(tx: Tx, name: str, value: object) -> None:
    tx.run(
        "INSERT INTO marks (name, value) VALUES (%s, %s) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        [name, as_json(value)],
    )


def once(tx: Tx, name: str, value: object = True) -> bool:
    """Set a mark that is not set yet. True for exactly one caller."""
    sql = "INSERT INTO marks (name, value) VALUES (%s, %s) ON CONFLICT (name) DO NOTHING RETURNING name"
    return tx.value(sql, [name, as_json(value)]) is not None


def due(tx: Tx, name: str, every: timedelta) -> bool:
    """True for one caller in each period."""
    last = get(tx, name)
    if last and now() - datetime.fromisoformat(last) < every:
        return False
    put(tx, name, now())
    return True


def secret(db: Database) -> str:
    """The installation's signing key, made on first use."""
    if not get(db, "secret"):
        db.transact(lambda tx: once(tx, "secret", secrets.token_urlsafe(48)), repeatable=True)
    return str(get(db, "secret"))
