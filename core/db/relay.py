"""Carries notifications between processes through Redis. While Redis is down they are dropped, and polling does."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Full, Queue
from threading import Event, Thread
from uuid import uuid4

import redis
import structlog

from core.db.notifier import Notifier

CHANNEL = "throughline:bell"
PATIENCE = 0.5
"""Seconds between attempts to reach Redis, and between looks at whether to stop."""
log = structlog.get_logger()


def client(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_timeout=2, socket_connect_timeout=2, health_check_interval=15)


class Relay:
    def __init__(self, notifier: Notifier, server: redis.Redis) -> None:
        self._notifier, self._server = notifier, server
        self._name = uuid4().hex
        self._outgoing: Queue[str] = Queue(10_000)
        self.stopping = Event()

    def ring(self, topic: str) -> None:
        """Runs on the thread that has just committed, which must not wait for Redis."""
        with suppress(Full):
            self._outgoing.put_nowait(topic)

    def speak(self) -> None:
        while not (self.stopping.is_set() and self._outgoing.empty()):
            with suppress(Empty, redis.RedisError):  # the listening thread logs an outage
                topics = {self._outgoing.get(timeout=PATIENCE)}
                topics.update(self._outgoing.get() for _ in range(self._outgoing.qsize()))
                self._server.publish(CHANNEL, " ".join([self._name, *topics]))

    def listen(self) -> None:
        reachable = True
        while not self.stopping.is_set():
            try:
                with self._server.pubsub(ignore_subscribe_messages=True) as subscription:
                    subscription.subscribe(CHANNEL)
                    reachable = True
                    while not self.stopping.is_set():
                        if message := subscription.get_message(timeout=PATIENCE):
                            self._hear(message["data"])
            except redis.RedisError:
                if reachable:
                    log.warning("relay.redis_unreachable")
                reachable = False
                self.stopping.wait(PATIENCE)

    def _hear(self, data: bytes) -> None:
        sender, *topics = data.decode(errors="replace").split(" ")
        if sender != self._name:
            for topic in topics:
                self._notifier.hear(topic)


@contextmanager
def relaying(notifier: Notifier, url: str) -> Iterator[None]:
    with client(url) as server:
        relay = Relay(notifier, server)
        threads = [Thread(target=work, daemon=True, name="relay") for work in (relay.speak, relay.listen)]
        for thread in threads:
            thread.start()
        notifier.relay = relay.ring
        try:
            yield
        finally:
            notifier.relay = None
            relay.stopping.set()
            for thread in threads:
                thread.join()
