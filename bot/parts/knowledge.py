from collections.abc import Iterable
from typing import TypeVar

from bot.service import Service
from core.knowledge import embeddings
from core.knowledge.embeddings import Embedder

T = TypeVar("T")


def attach(service: Service) -> None:
    pass


def embedder(service: Service) -> Embedder:
    return embeddings.load(service.settings.embedding_model)


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    """The items, with a progress bar on standard error."""
    from rich.console import Console
    from rich.progress import track

    return track(items, label, total, console=Console(stderr=True))
