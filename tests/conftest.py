"""Every test gets a real, empty database: on DATABASE_URL's server if that is set, and otherwise on a local one."""

import os
import socket
import subprocess
from contextlib import ExitStack
from functools import cache
from uuid import uuid4

import numpy as np
import psycopg
import pytest
from hypothesis import settings as hypothesis_settings
from psycopg.conninfo import make_conninfo

from bot import service as services
from bot import wiring, worker
from core.db import database, local, migrate
from core.knowledge import embeddings
from tests.support import builders, harness, prepare
from tests.support.processes import COMMAND, Server, free_port, process_env

os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def dialect_log(tmp_path_factory):
    log = tmp_path_factory.mktemp("dialect") / "faults"
    os.environ["TEST_DIALECT_LOG"] = str(log)
    harness.check_dialect(harness._append)
    harness.inject_commit_errors(0.05)
    return log


@pytest.fixture(autouse=True)
def _guards(dialect_log, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", harness.loopback_only())
    dialect_log.write_text("")
    yield
    assert not dialect_log.read_text(), "SQL outside the dialect that CockroachDB and PostgreSQL share"


@pytest.fixture(scope="session")
def database_url(tmp_path_factory, dialect_log):
    with ExitStack() as stack:
        server = os.environ.get("DATABASE_URL") or stack.enter_context(local.server(tmp_path_factory.mktemp("home")))
        name = f"throughline_test_{uuid4().hex[:12]}"
        with psycopg.connect(server, autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        yield make_conninfo(server, dbname=name)
        if "DATABASE_URL" in os.environ:
            with psycopg.connect(server, autocommit=True) as admin:
                admin.execute(f"DROP DATABASE {name}")


@pytest.fixture(scope="session")
def _database(database_url):
    with database.connect(database_url, size=24) as db:
        migrate.migrate(db)
        yield db


@pytest.fixture
def db(_database):
    """One in twenty commits fails with 40001 or 40003, as on a busy CockroachDB."""
    return harness.emptied(_database)


class RememberingEmbedder:
    """The real model, asked only once for each text."""

    def __init__(self, model):
        self.name, self.dimensions, self.multilingual = model.name, model.dimensions, model.multilingual
        self.knows = model.knows
        self._embed = cache(lambda text: model.embed([text])[0])

    def embed(self, texts):
        return np.array([self._embed(text) for text in texts], dtype=np.float32).reshape(len(texts), self.dimensions)


@pytest.fixture(scope="session")
def embedder():
    return RememberingEmbedder(embeddings.load())


@pytest.fixture
def env(db, database_url, tmp_path):
    """The settings of the product under test. Add to it before asking for `service`, or pass more to `serve`."""
    return {"DATABASE_URL": database_url, "THROUGHLINE_HOME": str(tmp_path / "home"), "PORT": str(free_port())}


def _wired(values, db, embedder):
    service = services.Service(values, services.settings.load(services.Settings, values), db, values["DATABASE_URL"])
    service.embedder = embedder
    return wiring.wire(service)


@pytest.fixture(scope="module")
def shared_service(_database, database_url, embedder, tmp_path_factory):
    """For a module whose tests change nothing, and so can share what it stores."""
    values = {"DATABASE_URL": database_url, "THROUGHLINE_HOME": str(tmp_path_factory.mktemp("home"))}
    return _wired(values, harness.emptied(_database), embedder)


@pytest.fixture
def make_service(env, db, embedder):
    """The whole program, wired in this process with nothing started. `wiring.running(service)` starts it."""

    return lambda **more: _wired(env | more, db, embedder)


@pytest.fixture
def service(make_service):
    return make_service()


@pytest.fixture
def say(service):
    """`say("Where is my order?")` is one turn with a proven customer. It takes `builders.incoming`'s arguments."""
    return lambda text, *args, **fields: service.agent.respond(service.db, builders.incoming(text, *args, **fields))


@pytest.fixture
def drain():
    """`drain(service)` runs every job that is due, here and now. A job that fails is raised."""

    def run_all(service, *, delayed=False):
        db = service.db
        if delayed:
            db.transact(lambda tx: tx.run("UPDATE jobs SET run_at = now() WHERE NOT dead"))
        worker.drain(db, service.pools)

    return run_all


@pytest.fixture
def throughline(env, tmp_path):
    """Runs the real command and returns the finished process. It must succeed unless `check=False`."""

    def run(*args, stdin="", check=True, **more):
        call = [*COMMAND, *map(str, args)]
        options = {"env": process_env(env | more), "cwd": tmp_path, "capture_output": True, "text": True}
        done = subprocess.run(call, input=stdin, **options)
        assert not check or done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture
def serve(env, tmp_path):
    """`serve("--role", "web", API_KEY="k")` starts a real `throughline serve`."""
    servers = []

    def start(*args, **more):
        servers.append(Server(env | {"PORT": str(free_port())} | more, tmp_path, *args))
        return servers[-1].start()

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="module")
def browser():
    """Chromium from PATH if there is one, and otherwise Playwright's own."""
    from playwright.sync_api import sync_playwright

    path = prepare.browser_path()
    quiet = [
        "--disable-gpu",
        "--disable-quic",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)
