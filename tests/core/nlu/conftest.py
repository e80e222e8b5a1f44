import pytest
from platformdirs import user_cache_path

from core.dialogue import flow_files
from core.nlu.commands import Background
from core.nlu.local import LocalReader


@pytest.fixture(scope="session")
def cache():
    return user_cache_path("throughline") / "understanding"


@pytest.fixture(scope="session")
def reader(embedder, cache):
    return LocalReader(embedder, flow_files.load(), cache)


@pytest.fixture
def read(reader):
    return lambda text, subject=None, **known: reader.read(text, subject, Background(**known))
