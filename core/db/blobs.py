"""Large values, written in parts: CockroachDB refuses a statement whose input is over 16 MiB."""

from core.db.database import Tx

PART = 4 * 2**20


def head(content: bytes) -> bytes:
    """What the row is inserted with."""
    return content[:PART]


def append_rest(tx: Tx, table: str, column: str, key: str, value: object, content: bytes) -> None:
    """Complete a column that was inserted with `head`, in the row whose `key` has this value."""
    for start in range(PART, len(content), PART):
        # Waiting for each part keeps the connection's buffer, which never shrinks, at the size of one.
        sql = f"UPDATE {table} SET {column} = {column} || %s WHERE {key} = %s RETURNING {key}"
        tx.value(sql, [content[start : start + PART], value])
