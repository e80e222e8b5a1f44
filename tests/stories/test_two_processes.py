"""Two real `serve` processes on one database and one real Redis."""

from contextlib import ExitStack

import httpx
import pytest
from redis import Redis as Client

from channels.webchat.visitors import shop_token
from core.db import relay
from tests.support.chat import SECRET, Guest, Redis
from tests.support.processes import Server, free_port, wait_until

ANA, KEY = "ana@example.org", "k" * 32


@pytest.fixture
def pair(env, tmp_path):
    with Redis() as redis, ExitStack() as stack:
        env = env | {"REDIS_URL": redis.url, "CHAT_SECRET": SECRET, "API_KEY": KEY, "API_MESSAGES_PER_MINUTE": "2"}
        servers = [Server(env | {"PORT": str(free_port())}, tmp_path).start() for _ in range(2)]
        for server in servers:
            stack.callback(server.stop)
        yield redis, servers


def post(server, email, key):
    message = {"id": key, "email": email, "text": "Hello"}
    headers = {"Authorization": f"Bearer {KEY}"}
    return httpx.post(f"{server.url}/api/messages", json=message, headers=headers, timeout=60, trust_env=False)


def is_relaying(redis):
    return redis.call("PUBSUB NUMSUB", relay.CHANNEL)[0][1] == 2


def test_they_share_chats_and_limits_through_redis_and_go_on_without_it(pair):
    redis, (first, second) = pair
    wait_until(lambda: is_relaying(redis))
    here, there = (Guest(server.url, token=shop_token(SECRET, ANA)) for server in (first, second))

    with here.socket, there.socket:
        with Client.from_url(redis.url) as client, client.pubsub(ignore_subscribe_messages=True) as overheard:
            overheard.subscribe(relay.CHANNEL)
            wait_until(lambda: redis.call("PUBSUB NUMSUB", relay.CHANNEL)[0][1] == 3)
            reply = here.ask("Hello")
            there.until(lambda: reply in there.texts)
            assert ANA.encode() not in wait_until(overheard.get_message)["data"]
        answers = [post(server, "bo@example.org", str(n)) for n, server in enumerate([first, second] * 2)]
        assert [answer.status_code for answer in answers] == [200, 200, 429, 429]

        redis.stop()
        reply = there.ask("Thank you")
        here.until(lambda: reply in here.texts)
        assert post(first, "cy@example.org", "1").status_code == 200

        redis.start()
        wait_until(lambda: is_relaying(redis))
        assert here.texts == there.texts and len(here.replies) == 2
