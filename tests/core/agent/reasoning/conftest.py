import pytest

from core.knowledge import articles
from tests.support import builders
from tests.support.models import ModelServer

RETURNS = articles.Draft(
    id="returns",
    title="Returns",
    body="With a receipt, you can return items within 30 days. Without a receipt, we give store credit for 14 days.",
)


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def shop(make_service, server, db, embedder, monkeypatch):
    """`shop()` is a service whose search is never confident, so that every question is the model's."""

    def start(*providers, **more):
        service = make_service(**server.env(*providers, **more))
        search = service.library.search
        monkeypatch.setattr(service.library, "search", lambda *a, **k: search(*a, **k).but(confident=False))
        service.say = lambda *a, **k: service.agent.respond(db, builders.incoming(*a, **k))
        return service

    articles.publish(db, embedder, RETURNS, "lead")
    builders.add_order(db, "5001")
    builders.add_order(db, "6002", email="bo@example.org", items=[("Rain jacket", 1, "85.00")])
    return start
