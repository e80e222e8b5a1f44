"""Copies of the local database, in pg_dump's format."""

import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, TypeVar

from core.db import database, local, migrate
from core.db.database import Database
from core.errors import Refused
from core.records import now

T = TypeVar("T")
SIGNATURE = b"PGDMP"


def save(home: Path, file: Path) -> None:
    """One consistent moment, taken while the service runs. The file appears whole or not at all, and is private."""
    if not (home / "postgres").exists():
        raise Refused(f"There is no database in {home}. Check THROUGHLINE_HOME.")
    if file.exists():
        raise Refused(f"{file} exists already. Choose another name.")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder, local.server(home) as url:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("wb") as output:
                _run("pg_dump", url, "--format=custom", stdout=output)
                os.fsync(output.fileno())
            draft.rename(file)
    except OSError as error:
        raise Refused(f"{file} cannot be written: {error.strerror}.") from error


def restore(home: Path, file: Path, prepare: Callable[[Database], T], *, replace: bool) -> tuple[T, Path | None]:
    """Make the backup the home's database. Returns what `prepare` did, and where the former database now lies.

    The new database is built beside the old one and swapped in last, so a failure changes nothing, and the old one
    need not even start. `prepare` runs on it before anything else can.
    """
    data = home / "postgres"
    with file.open("rb") as source:
        if source.read(len(SIGNATURE)) != SIGNATURE:
            raise Refused(f"{file.name} is not a file made by `throughline backup`.")
    with local.vacated(home), tempfile.TemporaryDirectory(dir=home, prefix="restoring-") as staging:
        if data.exists() and not replace:
            raise Refused(f"{home} has a database already. With --replace it is set aside, not deleted.")
        with local.server(Path(staging)) as url:
            with file.open("rb") as source:
                _run("pg_restore", url, "--no-owner", "--no-privileges", "--single-transaction", stdin=source)
            with database.connect(url) as db:
                if db.value("SELECT to_regclass('audit')") is None:
                    raise Refused(f"{file.name} is a backup of another program's database.")
                migrate.migrate(db)
                prepared = prepare(db)
                with db.connection() as connection:
                    database.execute(connection, "ANALYZE")
        former = data.rename(home / f"postgres-until-{now():%Y%m%dT%H%M%SZ}") if data.exists() else None
        Path(staging, "postgres").rename(data)
    return prepared, former


def _run(
    program: str, url: str, *options: str, stdin: IO[bytes] | None = None, stdout: IO[bytes] | None = None
) -> None:
    command = [str(local.programs() / program), f"--dbname={url}", *options]
    done = subprocess.run(command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, text=True, errors="replace")
    if done.returncode:
        cause = done.stderr.partition("\n")[0]
        raise Refused(f"Nothing was changed, because {program} failed: {cause.removeprefix(f'{program}: error: ')}")
