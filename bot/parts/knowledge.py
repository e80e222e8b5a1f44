"""The embedding model, and keeping the stored vectors and the catalogue of articles up to date."""

from collections.abc import Iterator
from functools import partial

from bot.service import Chore, Service
from core import team
from core.db import key_values
from core.health import Finding
from core.knowledge import articles, reembedding, stored_model

OTHER_MODEL = "knowledge:model"


def attach(service: Service) -> None:
    service.chores += [
        Chore("catalogue", 30, partial(_refresh, service)),
        Chore("vectors", 900, partial(_embed_stragglers, service)),
    ]


def checks(service: Service) -> Iterator[Finding]:
    count, model = articles.count(service.db), service.embedder.name
    fix = "Without articles every question goes to a person. Run `throughline import kb PATH`."
    yield Finding(subject="Articles", ok=count > 0, detail=f"{count} published", fix=fix)
    problem = stored_model.mismatch(service.db, model)
    yield Finding(subject="Embedding model", ok=not problem, detail=problem or model, fix="Check EMBEDDING_MODEL.")


def _refresh(service: Service) -> None:
    """Reads changed articles before a customer has to wait for that."""
    if problem := stored_model.mismatch(service.db, service.embedder.name):
        service.db.transact(lambda tx: team.alert(tx, OTHER_MODEL, problem), repeatable=True)
    service.library.articles(service.db)
    service.library.products(service.db)


def _embed_stragglers(service: Service) -> None:
    """During a change of model, processes that have not been restarted yet go on storing the old one's vectors."""
    if key_values.get(service.db, stored_model.MARK) and not stored_model.mismatch(service.db, service.embedder.name):
        for _ in reembedding.steps(service.db, service.embedder):
            pass
