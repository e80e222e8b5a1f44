"""A practice home settles every action with pretend money, and talks to no real shop or mail server."""

from core.db import marks
from core.db.database import Reader, Tx


def is_on(db: Reader) -> bool:
    return bool(marks.get(db, "practice"))


def turn_on(tx: Tx) -> None:
    marks.put(tx, "practice", True)
