import shutil

import pytest

from core.errors import Refused
from core.nlu import procedures
from core.nlu.plan import Planner

WRAPPING = """\
reply: We wrap any order for $3.
examples: |
  can you wrap it as a present
  is gift wrapping available
  I'd like my order wrapped
  how much is wrapping paper and a ribbon
"""


@pytest.fixture
def own_cache(planner, cache, tmp_path):
    """A cache that holds the shipped examples' vectors and nothing learnt from them."""
    folder = tmp_path / "cache"
    folder.mkdir()
    for vectors in cache.glob("vectors-*.npz"):
        shutil.copy(vectors, folder)
    return folder


def test_a_shops_procedure_is_learnt_from_a_few_examples_and_only_they_are_embedded(counted, own_cache, tmp_path):
    (tmp_path / "wrapping.yaml").write_text(WRAPPING)
    planner = Planner(counted, procedures.load(tmp_path), own_cache)
    assert len(counted.texts) <= 4
    (request,) = planner.plan("Do you do gift wrap?").requests
    assert (request.procedure.name, request.sure) == ("wrapping", True)
    assert planner.plan("Do you sell gift cards?").requests[0].procedure.name == "question"
    assert planner.plan("I'd like my order cancelled").requests[0].procedure.name == "cancel_order"


def test_a_damaged_cache_is_learnt_again(counted, own_cache):
    few = {name: each.but(examples=each.examples[:8]) for name, each in procedures.load().items()}
    before = Planner(counted, few, own_cache).plan("cancel order 12").requests[0]
    (learnt,) = own_cache.glob("heads-*.npz")
    learnt.write_bytes(learnt.read_bytes()[:1000])
    after = Planner(counted, few, own_cache).plan("cancel order 12").requests[0]
    assert (after.procedure, after.confidence) == (before.procedure, pytest.approx(before.confidence))
    assert learnt.stat().st_size > 1000


def test_a_cache_that_cannot_be_written_is_named(embedder, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refused, match="XDG_CACHE_HOME"):
        Planner(embedder, procedures.load(), tmp_path / "file" / "cache")
