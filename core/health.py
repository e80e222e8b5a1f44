"""When each channel last worked, and what `throughline doctor` finds."""

from datetime import datetime, timedelta

from core import team
from core.db.database import Database, Reader, Tx
from core.records import Record, columns, now


class Finding(Record):
    """One check of a set-up. `fix` says what to do when it is not `ok`."""

    subject: str
    ok: bool
    detail: str
    fix: str = ""


class Health(Record):
    name: str
    good_at: datetime
    failed_at: datetime | None
    error: str | None

    @property
    def failing(self) -> bool:
        return self.failed_at is not None and self.failed_at >= self.good_at


def report(db: Database, name: str, error: str | None = None) -> None:
    """Note that a channel just worked, or why it did not."""
    if error:
        sql = """INSERT INTO channel_health (name, good_at, failed_at, error) VALUES (%(name)s, now(), now(), %(error)s)
            ON CONFLICT (name) DO UPDATE SET failed_at = now(), error = %(error)s"""
    else:
        sql = """INSERT INTO channel_health (name, good_at) VALUES (%(name)s, now())
            ON CONFLICT (name) DO UPDATE SET good_at = now(), error = NULL"""
    db.transact(lambda tx: tx.run(sql, {"name": name, "error": error}), repeatable=True)


def remark(db: Database, name: str, trouble: str) -> None:
    """Note trouble that may lie with one message. It shows until the channel next works, and raises no alarm."""
    sql = """INSERT INTO channel_health (name, good_at, error) VALUES (%(name)s, now(), %(error)s)
        ON CONFLICT (name) DO UPDATE SET error = %(error)s"""
    db.transact(lambda tx: tx.run(sql, {"name": name, "error": trouble}), repeatable=True)


def channels(db: Reader) -> list[Health]:
    return db.rows(Health, f"SELECT {columns(Health)} FROM channel_health ORDER BY name")


def watch(tx: Tx, name: str, *, silent_for: timedelta | None, failing_for: timedelta) -> None:
    """Raise the channel's alarm if it has been silent or failing for too long, and clear it otherwise."""
    tx.run("INSERT INTO channel_health (name, good_at) VALUES (%s, now()) ON CONFLICT (name) DO NOTHING", [name])
    health = next(channel for channel in channels(tx) if channel.name == name)
    idle, since = now() - health.good_at, f"{health.good_at:%Y-%m-%d %H:%M} UTC"
    if health.failing and idle >= failing_for:
        team.alert(tx, f"channel:{name}", f"{name} has not worked since {since}: {health.error}")
    elif silent_for is not None and idle >= silent_for:
        team.alert(tx, f"channel:{name}", f"{name} has been silent since {since}. Check that it is still connected.")
    else:
        team.clear_alert(tx, f"channel:{name}")
