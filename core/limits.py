"""Token buckets. With Redis all processes share them; without it, or while it is down, each process keeps its own."""

import hashlib
import math
from datetime import timedelta
from time import monotonic

import structlog
from throttled import MemoryStore, RedisStore, Throttled, per_duration
from throttled.exceptions import StoreUnavailableError

REDIS_TIMEOUT = 0.25
REDIS_REST = 5.0
"""Seconds for which a Redis that failed is left alone, so that its time-out is not paid on every message."""
LOCAL_KEYS = 10_000
log = structlog.get_logger()


class Bucket:
    """Lets each key through `count` times at once, and `count` times per `period` from then on."""

    def __init__(self, name: str, count: int, period: timedelta, redis_url: str | None = None) -> None:
        def on(store: MemoryStore | RedisStore) -> Throttled:
            quota = per_duration(period, count)
            return Throttled(using="token_bucket", quota=quota, store=store, key_prefix=f"throughline:{name}")

        timeouts = {"SOCKET_TIMEOUT": REDIS_TIMEOUT, "SOCKET_CONNECT_TIMEOUT": REDIS_TIMEOUT}
        self._own = on(MemoryStore(options={"MAX_SIZE": LOCAL_KEYS}))
        self._shared = on(RedisStore(redis_url, timeouts)) if redis_url else None
        self._rests_until = 0.0

    def take(self, key: str) -> int:
        """Take a token: 0 if there was one, and otherwise the seconds until there is.

        It may call Redis, so it belongs neither in a transaction nor on an event loop.
        """
        key = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]  # keys are addresses
        result = self._own.limit(key)
        if self._shared and monotonic() >= self._rests_until:
            try:
                result = self._shared.limit(key)
            except StoreUnavailableError:
                self._rests_until = monotonic() + REDIS_REST
                log.warning("limits.redis_unreachable")
        return math.ceil(result.state.retry_after) if result.limited else 0
