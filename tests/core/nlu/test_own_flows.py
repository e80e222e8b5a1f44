import pytest

from core.dialogue import flow_files
from core.errors import Refused
from core.nlu.commands import Background
from core.nlu.local import LocalReader

WRAPPING = """\
reply: We wrap any order for $3.
examples: |
  can you wrap it as a present
  is gift wrapping available
  I'd like my order wrapped
  how much is wrapping paper and a ribbon
"""


@pytest.fixture
def flows(tmp_path):
    (tmp_path / "wrapping.yaml").write_text(WRAPPING)
    return flow_files.load(tmp_path)


def test_a_shops_flow_is_started_by_words_like_its_examples(embedder, flows, tmp_path):
    reader = LocalReader(embedder, flows, tmp_path / "cache")

    def started(text):
        return [getattr(each, "flow", "question") for each in reader.read(text, None, Background()).commands]

    assert started("Do you do gift wrap?") == ["wrapping"]
    assert started("Do you sell gift cards?") == ["question"]
    assert started("I'd like my order cancelled") == ["cancel_order"]


def test_a_cache_that_cannot_be_written_is_named(embedder, flows, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refused, match="XDG_CACHE_HOME"):
        LocalReader(embedder, flows, tmp_path / "file" / "cache")
