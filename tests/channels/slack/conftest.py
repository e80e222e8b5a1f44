import pytest

from core.shops import practice
from tests.support.slack import Slack
from tests.support.slack_desk import Desk


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    """On a loaded machine a press would be acknowledged before it is done."""
    monkeypatch.setattr("channels.slack.app.DEADLINE", 60)
    monkeypatch.setattr("channels.slack.api.HURRIED_SECONDS", 60)


@pytest.fixture
def slack():
    with Slack() as slack:
        yield slack


@pytest.fixture
def make_desk(slack, make_service):
    return lambda **more: Desk(slack, make_service(**slack.env | more))


@pytest.fixture
def desk(db, make_desk):
    """In a practice home, so that refunds settle."""
    db.transact(practice.turn_on)
    return make_desk()


@pytest.fixture
def ana(slack):
    return slack.add_user("U0ANA", "Ana@example.org")
