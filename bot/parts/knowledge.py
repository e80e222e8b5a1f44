"""The embedding model, and keeping the stored vectors and the catalogue of articles up to date."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TypeVar

from bot.service import Chore, Service
from core import team
from core.db import key_values
from core.health import Finding
from core.knowledge import articles, embeddings, reembedding, stored_model
from core.knowledge.embeddings import Embedder

T = TypeVar("T")
OTHER_MODEL = "knowledge:model"


def attach(service: Service) -> None:
    service.chores += [
        Chore("catalogue", 30, partial(_refresh, service)),
        Chore("vectors", 900, partial(_embed_stragglers, service)),
    ]


def embedder(service: Service) -> Embedder:
    """Only a setting changes the model. A shell that lacks it must not change a live database back."""
    chosen = "EMBEDDING_MODEL" in service.env
    model = embeddings.load(service.settings.embedding_model if chosen else stored_model.get(service.db).name)
    reembedding.adopt(service.db, model, lambda steps, total: progress(steps, "Embedding for the new model", total))
    return model


def checks(service: Service) -> Iterator[Finding]:
    count, model = articles.count(service.db), service.embedder.name
    fix = "Without articles every question goes to a person. Run `throughline import kb PATH`."
    yield Finding(subject="Articles", ok=count > 0, detail=f"{count} published", fix=fix)
    problem = stored_model.mismatch(service.db, model)
    yield Finding(subject="Embedding model", ok=not problem, detail=problem or model, fix="Check EMBEDDING_MODEL.")


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    """The items, with a progress bar on standard error."""
    from rich.console import Console
    from rich.progress import track

    return track(items, label, total, console=Console(stderr=True), disable=total == 0)


def _refresh(service: Service) -> None:
    """Reads changed articles before a customer has to wait for that."""
    if problem := stored_model.mismatch(service.db, service.embedder.name):
        service.db.transact(lambda tx: team.alert(tx, OTHER_MODEL, problem), repeatable=True)
    service.library.catalogue(service.db)


def _embed_stragglers(service: Service) -> None:
    """During a change of model, processes that have not been restarted yet go on storing the old one's vectors."""
    if key_values.get(service.db, stored_model.MARK) and not stored_model.mismatch(service.db, service.embedder.name):
        for _ in reembedding.steps(service.db, service.embedder):
            pass
