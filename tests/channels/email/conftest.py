import pytest

from tests.support.mailbox import Mailbox


@pytest.fixture
def mailbox():
    with Mailbox() as running:
        yield running
