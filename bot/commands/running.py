"""Commands that run the agent: `serve`, `migrate` and `replay`."""

import ctypes
import gc
import signal
import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot.commands.groups import Groups, Json, print_json, tell


class RoleName(StrEnum):
    web = "web"
    worker = "worker"
    mail = "mail"
    slack = "slack"


def register(groups: Groups) -> None:
    for command in (serve, migrate, replay):
        groups.main.command()(command)


def serve(role: Annotated[list[RoleName] | None, typer.Option(help="Run only this part.")] = None) -> None:
    """Run everything that is configured."""
    gc.disable()  # start-up makes many objects that last, and nothing worth collecting
    sys.setswitchinterval(0.0003)  # a turn passes between threads, and the default lets each wait 5 ms
    import structlog

    from bot import logs, service, wiring
    from core import staff

    roles = [name for name in wiring.ROLES if not role or name in role]
    with suppress(KeyboardInterrupt), service.opened() as installation:
        logs.configure(installation.settings.log_level)
        wired = wiring.wire(installation)
        gc.freeze()
        gc.enable()  # before any thread runs, in case what follows has to wait for the database
        with wiring.running(wired, roles):
            members = staff.everyone(installation.db)
            if "SLACK_APPROVERS" not in installation.env and not any(member.may("approver") for member in members):
                advice = "Nobody can approve a refund. Set SLACK_APPROVERS, or run `throughline staff add`."
                structlog.get_logger().warning("no_approvers", detail=advice)
            gc.freeze()
            with suppress(AttributeError):  # only glibc has it
                ctypes.CDLL(None).malloc_trim(0)  # loading the networks leaves tens of megabytes unused
            logs.ready(installation.settings.url if "web" in roles else None, roles)
            wait_for_interrupt()


def wait_for_interrupt() -> None:
    with suppress(KeyboardInterrupt):
        while True:
            signal.pause()


def migrate() -> None:
    """Bring the database's schema up to date."""
    from bot import service

    with service.opened():
        tell("The schema is up to date.")


def replay(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)], json: Json = False) -> None:
    """Run conversations through the real agent, and change nothing."""
    from bot import service
    from bot.parts import mail
    from core.agent import replay

    scripts = replay.read(file)
    with service.opened() as installation:
        for script in scripts:
            if script.channel == "email":
                results = mail.replayed(installation, script)
            else:
                results = replay.play(installation.db, installation.agent, script)
            if json:
                print_json({"id": script.id, "turns": [result.public() for result in results]})
                continue
            print(f"== {script.id} ({script.sender or 'a visitor'})")
            for text, result in zip(script.messages, results, strict=True):
                turn = result.turn
                print(f"> {text}\n{result.text}\n  [{turn.intent}, {turn.outcome}: {turn.reason}]\n")
