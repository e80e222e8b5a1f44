"""One running installation: its settings, its database, and whatever the parts attach to it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from bot import logs, settings
from bot.progress import progress
from bot.settings import Environment, R, Settings
from bot.worker import WorkerPool
from core.db import database, key_values, local, migrate
from core.db.database import Database
from core.errors import Refused
from core.shops import practice

if TYPE_CHECKING:  # what is slow to import is loaded only by the commands that need it
    from fastapi import APIRouter

    from core.actions.live import LiveOrders
    from core.agent.turn import Agent
    from core.health import Finding
    from core.knowledge.embeddings import Embedder
    from core.knowledge.search import Library
    from core.models.chain import Models
    from core.shops.calls import Client
    from core.shops.connector import Connector

Role = Literal["web", "worker", "mail", "slack"]
DISKLESS = {"DYNO": "Heroku", "AWS_LAMBDA_FUNCTION_NAME": "AWS Lambda"}
"""Platforms that discard a process's files, by a variable that each sets."""


@dataclass(frozen=True)
class Chore:
    """Something that every worker does regularly. It must be safe to run in several at once."""

    name: str
    seconds: float
    run: Callable[[], object]


@dataclass
class Service:
    env: Environment
    settings: Settings
    db: Database
    database_url: str
    routers: list["APIRouter"] = field(default_factory=list)
    monitoring: "APIRouter | None" = None
    """What a process without the web role serves, if anything."""
    pools: list[WorkerPool] = field(default_factory=list)
    chores: list[Chore] = field(default_factory=list)
    listeners: dict[Role, list[Callable[[], AbstractContextManager[object]]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    """What runs in the background for as long as a process has that role."""
    polls: list[Callable[[float], object]] = field(default_factory=list)
    """What stands in for listeners where nothing runs in the background. Each gets the seconds that it may take."""
    is_frozen_between_requests: bool = False
    checks: dict[str, Callable[["Service"], Iterator["Finding"]]] = field(default_factory=dict)
    """What `doctor` runs, by subject."""

    def load(self, group: type[R]) -> R:
        return settings.load(group, self.env)

    @cached_property
    def practice(self) -> bool:
        return practice.is_on(self.db)

    @cached_property
    def secret(self) -> str:
        return key_values.secret(self.db)

    @cached_property
    def embedder(self) -> "Embedder":
        """Only a setting changes the model. A shell that lacks it must not change a live database back."""
        from core.knowledge import embeddings, reembedding, stored_model

        chosen = "EMBEDDING_MODEL" in self.env
        model = embeddings.load(self.settings.embedding_model if chosen else stored_model.get(self.db).name)
        reembedding.adopt(self.db, model, lambda steps, total: progress(steps, "Embedding again", total))
        return model

    @cached_property
    def library(self) -> "Library":
        from core.knowledge.search import Library

        return Library(self.embedder)

    @cached_property
    def shops(self) -> Mapping[str, "Connector"]:
        """A practice home connects to none."""
        from bot import connectors
        from core.shops.settings import ShopSettings

        chosen = self.load(ShopSettings)
        return {} if self.practice else {shop.name: shop for shop in connectors.configured(chosen)}

    @cached_property
    def calls(self) -> "Client":
        """The shop's own API, for its flows. A practice home reaches no host."""
        from core.shops.calls import Client
        from core.shops.settings import ShopSettings

        return Client(None if self.practice else self.load(ShopSettings))

    @cached_property
    def live_orders(self) -> "LiveOrders | None":
        from core.actions.live import Live

        return Live(self.shops).orders_of if self.shops else None

    @cached_property
    def models(self) -> "Models | None":
        """One for the whole process, so that one breaker stands for each model."""
        from core.models.chain import Models
        from core.models.settings import ModelSettings

        return Models(self.db, self.load(ModelSettings)) if "LLM_MODELS" in self.env else None

    @cached_property
    def agent(self) -> "Agent":
        from bot import understanding
        from core.agent.reasoning.reader import ModelReader
        from core.agent.turn import Agent
        from core.dialogue.situation import Facilities

        flows, reader = understanding.load(self.env, self.settings.throughline_home, self.embedder)
        facilities = Facilities(self.library, flows, reader, self.calls, can_mail="SMTP_URL" in self.env)
        return Agent(facilities, self.live_orders, ModelReader(self.models) if self.models else None)


@contextmanager
def opened(env: Environment | None = None) -> Iterator[Service]:
    """Connect to the database, starting the local one if need be, and bring its schema up to date."""
    env = settings.environment() if env is None else env
    general = settings.load(Settings, env)
    if not general.database_url and (platform := next((name for mark, name in DISKLESS.items() if mark in env), None)):
        raise Refused(f"DATABASE_URL must be set on {platform}, whose disk would not keep a local database.")
    logs.configure("warning")
    with ExitStack() as stack:
        url = general.database_url or stack.enter_context(local.server(general.throughline_home.expanduser()))
        db = stack.enter_context(database.connect(url))
        migrate.migrate(db)
        yield Service(env, general, db, url)
