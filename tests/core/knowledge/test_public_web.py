"""The resolver and the network are both stand-ins, so nothing is looked up or contacted."""

import httpx
import pytest

from core.knowledge.public_web import PublicOnly

PUBLIC = "93.184.215.14"


def client(answers, reached):
    def network(request):
        reached.append((request.url.host, request.headers["host"], request.extensions["sni_hostname"]))
        return httpx.Response(200)

    return httpx.Client(transport=PublicOnly(lambda host: answers.pop(0), httpx.MockTransport(network)))


@pytest.mark.parametrize(
    "addresses",
    [["127.0.0.1"], ["10.1.2.3"], ["100.64.0.9"], ["::1"], ["fd00::7"], ["::ffff:10.1.2.3"], ["64:ff9b::a01:203"]],
)
def test_a_name_with_any_private_address_is_not_contacted(addresses):
    reached = []
    with pytest.raises(httpx.ConnectError, match="not a public address"):
        client([[PUBLIC, *addresses]], reached).get("https://help.shop.example/")
    assert reached == []


def test_each_request_goes_to_the_address_that_was_checked_for_it():
    reached = []
    web = client([[PUBLIC], ["10.1.2.3"]], reached)
    web.get("https://help.shop.example/")
    with pytest.raises(httpx.ConnectError):
        web.get("https://help.shop.example/returns")
    assert reached == [(PUBLIC, "help.shop.example", "help.shop.example")]
