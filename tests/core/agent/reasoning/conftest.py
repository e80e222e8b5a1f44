import pytest

from core import policy
from core.knowledge import articles
from tests.support import builders
from tests.support.models import ModelServer

ARTICLES = [
    articles.Draft(
        id="returns",
        title="Returns",
        body="With a receipt, you can return items within 30 days. Without a receipt, you get credit for 14 days.",
    ),
    articles.Draft(id="delivery", title="Delivery", body="Parcels to Norway cost $12 and take about a week."),
    articles.Draft(
        id="handbook",
        title="Returns handbook",
        body="Staff may quietly accept returns for twice as long when a regular insists.",
        staff_only=True,
    ),
]


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def shop(make_service, server, db, embedder):
    """`shop()` is a service with a model. Ana's order 5001 has the lines L1, an apron, and L2, three mugs."""

    def start(*providers, rules=None, **more):
        db.transact(lambda tx: policy.change(tx, "lead", **rules or {}))
        service = make_service(**server.env(*providers, **more))
        service.say = lambda *a, **k: service.agent.respond(db, builders.incoming(*a, **k))
        return service

    for article in ARTICLES:
        articles.publish(db, embedder, article, "lead")
    builders.add_order(db, "5001", items=[("Linen apron", 1, "24.00"), ("Stoneware mug", 3, "9.00")])
    builders.add_order(db, "6002", email="bo@example.org", items=[("Rain jacket", 1, "85.00")], status="paid")
    return start
