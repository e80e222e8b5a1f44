import pytest
from platformdirs import user_cache_path

from core.nlu import procedures
from core.nlu.plan import Planner


@pytest.fixture(scope="session")
def cache():
    return user_cache_path("throughline") / "understanding"


@pytest.fixture(scope="session")
def planner(embedder, cache):
    return Planner(embedder, procedures.load(), cache)


@pytest.fixture
def counted(embedder):
    """The real model, with a list of the texts that it is given."""

    class Counted:
        name, dimensions, multilingual = embedder.name, embedder.dimensions, embedder.multilingual

        def __init__(self):
            self.texts = []

        def embed(self, texts):
            self.texts += texts
            return embedder.embed(texts)

    return Counted()
