import pytest

from tests.support.shops.desk import STAND_INS, connected


@pytest.fixture(params=STAND_INS)
def desk(request, make_service, monkeypatch):
    with connected(request.param, make_service, monkeypatch) as desk:
        yield desk
