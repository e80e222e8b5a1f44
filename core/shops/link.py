"""The way to a shop: a circuit breaker, and HTTP whose failures say whether a write may have happened."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, TypeVar

import httpx
import pybreaker

from core.shops.connector import Denied, NoAnswer, Throttled
from core.shops.orders import ShopDown

T = TypeVar("T")
FAILURES_TO_TRIP = 5
SHORT_WAIT = 2.0
LARGEST_ANSWER = 50_000_000


class Breaker:
    """After a few failures in a row the shop is left alone for a while, and nobody waits for a time-out."""

    def __init__(self, rest: float) -> None:
        self._rest, self._cause = rest, ""
        self._circuit = pybreaker.CircuitBreaker(
            FAILURES_TO_TRIP,
            rest,
            exclude=[lambda error: isinstance(error, Throttled) or not isinstance(error, ShopDown)],
            throw_new_error_on_trip=False,  # or the failure that trips it would no longer be a NoAnswer
        )

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            with self._circuit.calling():  # `call` would hold a lock, and let one request through at a time
                yield
        except pybreaker.CircuitBreakerError:
            raise ShopDown(self._cause, self._rest / 2) from None
        except ShopDown as down:
            self._cause = str(down)
            raise


class HttpLink:
    def __init__(self, url: str, timeout: float, largest: int = LARGEST_ANSWER, **options: Any) -> None:
        self._client = httpx.Client(base_url=url, timeout=timeout, **options)
        self._timeout, self._largest = timeout, largest
        self._breaker = Breaker(timeout)

    def read(self, path: str, method: str = "GET", **options: Any) -> tuple[int, Any]:
        """The status and JSON of a request that changes nothing."""
        return patiently(lambda: self._request(method, path, ShopDown, self._timeout, **options))

    def write(self, path: str, method: str = "POST", **options: Any) -> tuple[int, Any]:
        """Raises `NoAnswer` if it may have taken effect. It gets longer, as the shop may be calling a bank."""
        return self._request(method, path, NoAnswer, 3 * self._timeout, **options)

    def _request(
        self,
        method: str,
        path: str,
        unanswered: type[ShopDown],
        timeout: float,
        answer_in_5xx: str | None = None,
        needs_json: bool = True,
        **options: Any,
    ) -> tuple[int, Any]:
        with self._breaker.guard():
            deadline = time.monotonic() + timeout
            try:
                with self._client.stream(method, path, timeout=timeout, **options) as response:
                    content = body(response, self._largest, deadline, unanswered)
            except (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout) as error:
                raise ShopDown(f"no connection: {error}") from None
            except httpx.HTTPError as error:
                raise unanswered(f"no answer: {type(error).__name__}") from None
            status = response.status_code
            if status == 429:
                wait = response.headers.get("Retry-After", "")
                raise Throttled("too many requests", min(300, float(wait)) if _is_seconds(wait) else SHORT_WAIT)
            if status in (401, 403):
                raise Denied(f"the credentials were refused (HTTP {status})", 30)
            spoke = answer_in_5xx is not None and answer_in_5xx.encode() in content
            if 300 <= status < 400 or status in (408, 409) or (status >= 500 and not spoke):
                raise unanswered(f"HTTP {status}")
            try:
                return status, json.loads(content, parse_float=Decimal)
            except (ValueError, RecursionError):
                if 400 <= status < 500 or not needs_json:
                    return status, None
                raise unanswered("the answer is not JSON") from None


def body(response: httpx.Response, largest: int, deadline: float, failure: type[Exception]) -> bytearray:
    """httpx's time-out is for each chunk, so an answer that trickles in would never meet it."""
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > largest:
            raise failure(f"the answer is larger than {largest:,} bytes")
        if time.monotonic() > deadline:
            raise failure("the answer took too long")
    return content


def patiently(read: Callable[[], T]) -> T:
    """A customer would rather wait a moment than get a holding reply."""
    try:
        return read()
    except Throttled as throttled:
        if throttled.retry_in > SHORT_WAIT:
            raise
        time.sleep(throttled.retry_in)
        return read()


def found(answer: tuple[int, Any]) -> Any:
    """The body of a read that must succeed."""
    status, body = answer
    if status != 200:
        raise ShopDown(f"HTTP {status}")
    return body


def _is_seconds(text: str) -> bool:
    return text.replace(".", "", 1).isdecimal()
