"""Progress on standard error."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    """The items, with a progress bar."""
    from rich.console import Console
    from rich.progress import track

    return track(items, label, total, console=Console(stderr=True), disable=total == 0)
