"""Checks of the whole set-up, for `throughline doctor` and the console's checklist."""

from collections.abc import Iterator

from bot import wiring
from bot.service import Service
from core.errors import Refused
from core.health import Finding


def findings(service: Service) -> Iterator[Finding]:
    """Each part's checks. They may call the services that are configured."""
    for part in wiring.PARTS:
        subject = part.__name__.rpartition(".")[2].capitalize()
        try:
            yield from getattr(part, "checks", lambda service: ())(service)
        except Refused as refusal:
            yield Finding(subject=subject, ok=False, detail=str(refusal), fix="Correct the setting.")
