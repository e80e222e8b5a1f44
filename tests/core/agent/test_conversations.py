import pytest

from tests.support import conversations


@pytest.fixture(scope="module")
def shop(shared_service):
    conversations.open_shop(shared_service)
    return shared_service


def case(name):
    missed = conversations.ALL[name].get("missed")
    return pytest.param(name, marks=[pytest.mark.xfail(reason=missed, strict=True)] if missed else [])


@pytest.mark.parametrize("name", [case(name) for name in conversations.ALL])
def test_the_conversation_goes_as_written(shop, name):
    talk = conversations.ALL[name]
    assert not conversations.faults(talk, conversations.play(shop, talk))
