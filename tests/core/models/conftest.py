import pytest

from bot import settings
from core.models.chain import Models
from core.models.settings import ModelSettings
from tests.support.models import ModelServer


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def connect(db, server):
    return lambda *providers, **more: Models(db, settings.load(ModelSettings, server.env(*providers, **more)))
