"""What whoever runs the service looks at: liveness, metrics, and checks of the database and the queue."""

import hmac
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import Annotated
from uuid import uuid4

from babel.dates import format_timedelta
from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import Field

from bot import backlog, database_checks
from bot.database_checks import Search
from bot.service import Chore, Service
from core import identities
from core.conversations import inbox
from core.customers import privacy
from core.db import jobs, local
from core.db.database import Database
from core.dialogue import context
from core.health import Finding
from core.knowledge import article_index, embeddings
from core.memory import history, patterns
from core.records import Record

LONGEST_LAG = timedelta(minutes=5)
SEARCHES = (
    Search("Article search", "article_vectors", article_index.NEAREST_SQL, *["article_vectors_nearest"] * 2),
    Search("Similar cases", "patterns", patterns.NEAREST_SQL, *["patterns_nearest"] * 2),
    Search("History search", "memories", history.NEAREST_SQL, "memories_nearest", "memories_of_customer"),
)


class OperationsSettings(Record):
    metrics_token: Annotated[str, Field(min_length=16)] | None = None


def attach(service: Service) -> None:
    router = APIRouter()
    router.add_route("/livez", _alive)
    service.routers.append(router)
    if not service.settings.database_url:
        home = service.settings.throughline_home.expanduser()
        service.chores.append(Chore("database", 3, partial(local.keep_up, home)))
    if token := service.load(OperationsSettings).metrics_token:
        _publish_metrics(service, router, token)
        service.monitoring = router


def checks(service: Service) -> Iterator[Finding]:
    yield from database_checks.server(service.db)
    params = {"vector": embeddings.literal(service.embedder.embed(["Where is my order?"])[0]), "customer": uuid4()}
    for search in SEARCHES:
        yield database_checks.index_use(service.db, search, params)
    yield from hot_statements(service.db)
    kinds = backlog.by_kind(service.db)
    due, lag = sum(each.due for each in kinds), max((each.lag for each in kinds), default=timedelta())
    yield Finding(
        subject="Queue",
        ok=lag < LONGEST_LAG,
        detail=f"{due:,} due, the oldest for {format_timedelta(lag, locale='en')}." if due else "No job is waiting.",
        fix="Run `throughline serve`, or more of its worker role. If one is running, its log names the jobs that fail.",
    )
    dead = ", ".join(f"{each.dead:,} of kind {each.kind}" for each in kinds if each.dead)
    fix = "See why with `throughline dead-letters list`, then run `throughline dead-letters retry --all`."
    yield Finding(subject="Dead letters", ok=not dead, detail=f"{dead or None}.", fix=fix)


def hot_statements(db: Database) -> Iterator[Finding]:
    """What runs on every turn, on every poll of the queue, and while an erasure holds its locks."""
    address = "nobody@example.org"
    handle = identities.email_handle(address)
    yield database_checks.full_scans(db, "A turn's read", [context.SQL], {"handle": handle, "key": handle})
    claim = {"kinds": [inbox.TURN], "limit": 4, "lease": timedelta(seconds=20)}
    yield database_checks.full_scans(db, "Claiming jobs", [jobs.CLAIM_SQL], claim)
    scope = privacy.Scope(profiles=[uuid4()], handles=[handle], addresses=[address])
    lasting = [sql for table, sql in privacy.counting_sql(db).items() if table not in privacy.SHORT_LIVED]
    yield database_checks.full_scans(db, "Erasure", lasting, dict(scope))


async def _alive(request: Request) -> Response:
    """On the event loop, because during an outage every thread may be waiting for the database."""
    return Response('{"status":"ok"}', media_type="application/json")


def _publish_metrics(service: Service, router: APIRouter, token: str) -> None:
    from prometheus_client import CONTENT_TYPE_LATEST

    from bot.metrics import Metrics

    metrics = Metrics(service.db)
    service.agent.observers.append(metrics.observe)

    def scrape(request: Request) -> Response:
        offered = request.headers.get("authorization", "")
        if not hmac.compare_digest(offered.encode("latin-1"), f"Bearer {token}".encode()):
            raise HTTPException(401, "Send Authorization: Bearer METRICS_TOKEN.", {"WWW-Authenticate": "Bearer"})
        return Response(metrics.text(), media_type=CONTENT_TYPE_LATEST)

    router.add_route("/metrics", scrape)
