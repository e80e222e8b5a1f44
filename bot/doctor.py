"""Checks of the whole set-up, for `throughline doctor` and the console's checklist."""

from collections.abc import Iterator

from bot.service import Service
from core.errors import Refused
from core.health import Finding


def findings(service: Service) -> Iterator[Finding]:
    """Each part's checks. They may call the services that are configured, and one that breaks stops no other."""
    for subject, check in service.checks.items():
        try:
            yield from check(service)
        except Refused as refusal:
            yield Finding(subject=subject, ok=False, detail=str(refusal), fix="Correct the setting.")
        except Exception as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            yield Finding(subject=subject, ok=False, detail=f"The check could not finish. {cause}")
