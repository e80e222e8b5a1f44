"""Commands for whoever runs the service: `doctor`, `dead-letters`, `backup` and `restore`."""

import shutil
import textwrap
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from uuid import UUID

import typer

from bot.commands.groups import Groups, Json, print_json, tell
from core.errors import Refused

if TYPE_CHECKING:
    from core.health import Finding

EVERY = 2**31 - 1


def register(groups: Groups) -> None:
    for command in (doctor, backup, restore):
        groups.main.command()(command)
    dead = typer.Typer(help="Jobs that failed too often and gave up.", no_args_is_help=True)
    dead.command("list")(list_dead)
    dead.command("retry")(retry_dead)
    groups.main.add_typer(dead, name="dead-letters")


def doctor(json: Json = False) -> None:
    """Check the database, the queue and everything that is configured, and say how to fix what is wrong."""
    from bot import doctor, logs, service, wiring

    logs.configure("error")
    failed = 0
    with service.opened() as installation:
        wiring.attach_checks(installation)
        for finding in doctor.findings(installation):
            (print_json if json else _show)(finding.but(fix="") if finding.ok else finding)
            failed += not finding.ok
    if failed:
        raise Refused(f"{failed} {'check' if failed == 1 else 'checks'} failed.")
    tell("Every check passed.")


def _show(finding: "Finding") -> None:
    margin, width = " " * 28, max(80, shutil.get_terminal_size((200, 0)).columns)
    fill = partial(textwrap.fill, width=width, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False)
    line = fill(f"{'ok' if finding.ok else 'FAIL':<5} {finding.subject:<21} {finding.detail}")
    typer.echo(typer.style(line[:5], "green" if finding.ok else "red", bold=True) + line[5:])
    if finding.fix:
        typer.echo(fill(f"{margin}Fix: {finding.fix}"))


def list_dead(json: Json = False) -> None:
    """Show each one and why it failed, newest first."""
    from bot import service
    from core.db import jobs

    with service.opened() as installation:
        dead = jobs.dead_letters(installation.db, EVERY)
    for job in dead:
        if json:  # without the payload, which for a letter may hold a code or a sign-in link
            print_json(job.model_dump(exclude={"payload", "claims"}))
        else:
            print(f"{job.id}  {job.created_at:%Y-%m-%d %H:%M}  {job.kind}  {' '.join((job.error or '').split())}")
    if not dead:
        tell("There are no dead letters.")


def retry_dead(
    ids: Annotated[list[UUID] | None, typer.Argument(help="As `dead-letters list` shows them.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Retry every dead letter.")] = False,
) -> None:
    """Give them a fresh set of attempts."""
    from bot import service, worker
    from core.db import jobs

    if bool(ids) == every:
        raise Refused("Name the jobs to retry, or pass --all.")
    with service.opened() as installation:
        db = installation.db
        chosen = list(dict.fromkeys(ids or [job.id for job in jobs.dead_letters(db, EVERY)]))
        unknown = [str(job_id) for job_id in chosen if not db.transact(partial(worker.revive, job_id=job_id))]
    tell(f"Queued again: {len(chosen) - len(unknown)}.")
    if unknown:
        raise Refused(f"Not a dead letter: {', '.join(unknown)}")


def backup(file: Annotated[Path, typer.Argument(dir_okay=False)]) -> None:
    """Copy the local database to a new file. The service can keep running."""
    from core.db import backup

    backup.save(_local_home(), file)
    tell(f"Saved to {file}. It holds customers' data and the signing key, and is not encrypted.")


def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    replace: Annotated[bool, typer.Option("--replace", help="Set the present database aside.")] = False,
) -> None:
    """Make a backup the local database. Stop the service first."""
    from bot import recovery
    from core.db import backup

    warning, former = backup.restore(_local_home(), file, recovery.quarantine, replace=replace)
    tell(warning)
    if former:
        tell(f"The former database is in {former}. Delete that folder when you no longer need it.")


def _local_home() -> Path:
    from bot import settings

    general = settings.load(settings.Settings, settings.environment())
    if general.database_url:
        raise Refused("DATABASE_URL is set, and this command is for the local database. Use that server's own backups.")
    return general.throughline_home.expanduser()
