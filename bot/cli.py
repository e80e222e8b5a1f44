"""The `throughline` command. Each module of `bot.commands` adds its own, and imports what is heavy only when run."""

import os
import signal
import sys
from types import FrameType

from bot.commands import console, demo, knowledge, learning, mail, operations, policy, privacy, running, shops, slack
from bot.commands.groups import Groups
from core.errors import Refused


def main() -> None:
    # Turns run side by side on small matrices, where a numerical library's own threads only spin.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    groups = Groups.new()
    for module in (demo, running, policy, knowledge, shops, mail, slack, learning, privacy, console, operations):
        module.register(groups)
    signal.signal(signal.SIGTERM, _interrupt)
    signal.signal(signal.SIGHUP, _interrupt)
    try:
        groups.main(prog_name="throughline")
    except Refused as refusal:
        sys.exit(f"throughline: {refusal}")


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Unwind as on Ctrl-C, so that the local database is stopped."""
    raise KeyboardInterrupt
