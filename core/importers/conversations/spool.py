"""Where what was read waits, on disk, until every file has been checked."""

import pickle
import sqlite3
from collections.abc import Iterator
from typing import Any, Generic, TypeVar
from weakref import finalize

T = TypeVar("T")


class Spool(Generic[T]):
    """Values by a key and a name within it. A second value of the same name is ignored, unless it replaces."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute("CREATE TABLE spool (key, name, rank, value, UNIQUE (key, name))")
        finalize(self, self._db.close)

    def add(self, key: str, value: T, name: str | None = "", rank: float = 0, replace: bool = False) -> None:
        sql = f"INSERT OR {'REPLACE' if replace else 'IGNORE'} INTO spool VALUES (?, ?, ?, ?)"
        self._db.execute(sql, [_bytes(key), name and _bytes(name), rank, pickle.dumps(value)])

    def under(self, key: str) -> list[T]:
        return list(self._select("WHERE key = ? ORDER BY rank, rowid", _bytes(key)))

    def first(self, key: str) -> T | None:
        return next(iter(self.under(key)), None)

    def keys(self) -> Iterator[str]:
        for (key,) in self._db.execute("SELECT DISTINCT key FROM spool"):
            yield key.decode()

    def __iter__(self) -> Iterator[T]:
        return self._select("ORDER BY key, rank, rowid")

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM spool").fetchone()[0])

    def _select(self, clauses: str, *params: Any) -> Iterator[T]:
        for (value,) in self._db.execute(f"SELECT value FROM spool {clauses}", params):
            yield pickle.loads(value)


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
