"""Slack's Web API, with each failure sorted by what may have happened."""

import logging
import ssl
import time
from collections.abc import Callable, Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import URLError

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from channels.slack import pace
from channels.slack.settings import SlackSettings
from core import health
from core.db.database import Database
from core.errors import Later

Json = dict[str, Any]

HEALTH = "Slack"
PATIENT_SECONDS, HURRIED_SECONDS = 10, 2
MAY_HAVE_HAPPENED = {"internal_error", "fatal_error", "request_timeout", "service_unavailable"}
BAD_TOKEN = {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}
BAD_CHANNEL = {"channel_not_found", "not_in_channel", "is_archived", "restricted_action"}

QUIET = logging.Logger("slack", logging.CRITICAL)
"""For Slack's libraries, whose own logs quote whole payloads."""


class Declined(Exception):
    """Slack said no, and would again. The message is its error code."""


class Unavailable(Later):
    """Slack cannot be used just now, and did nothing."""


class Uncertain(Unavailable):
    """No clear answer came, so Slack may have done it."""


class Api:
    def __init__(self, db: Database, settings: SlackSettings) -> None:
        self._db, self._settings = db, settings
        self._reported: tuple[str | None, float] = (None, float("-inf"))
        tls = ssl.create_default_context() if settings.slack_api_url.startswith("https") else None
        # No retry handlers: by default the SDK sends a post again after a reset connection.
        self.client, self._hurried = (
            WebClient(settings.slack_bot_token, settings.slack_api_url, seconds, tls, logger=QUIET, retry_handlers=[])
            for seconds in (PATIENT_SECONDS, HURRIED_SECONDS)
        )

    def call(self, method: str, **arguments: Any) -> Json:
        """For jobs: waits its turn under the rate limits."""
        self.wait_turn(method, arguments.get("channel"))
        return self.send(method, **arguments)

    def wait_turn(self, method: str, channel: str | None) -> None:
        pace.wait_turn(self._db, pace.bucket(method, channel, self._settings.slack_rate_factor))

    def send(self, method: str, **arguments: Any) -> Json:
        """For a job that has waited its turn."""
        return self._send(self.client, method, arguments)

    def ask(self, method: str, **arguments: Any) -> Json:
        """For when a person is waiting: goes at once, and gives up soon."""
        return self._send(self._hurried, method, arguments)

    def _send(self, client: WebClient, method: str, arguments: Json) -> Json:
        try:
            response = getattr(client, method.replace(".", "_"))(**arguments)
        except SlackApiError as error:
            raise self._sorted(error, method, arguments.get("channel")) from None
        except (OSError, HTTPException) as error:
            # urllib wraps what fails before the request is out, and nothing that fails after.
            kind = Unavailable if isinstance(error, URLError) else Uncertain
            raise self._failing(kind, f"{method} got no answer ({getattr(error, 'reason', error)})") from None
        self._report(None)
        return {**response.data, "headers": {name.lower(): value for name, value in response.headers.items()}}

    def _sorted(self, error: SlackApiError, method: str, channel: str | None) -> Exception:
        status, code = error.response.status_code, str(error.response.get("error") or "unknown_error")
        if status == 429 or code in ("ratelimited", "rate_limited"):
            after = str(error.response.headers.get("Retry-After", ""))
            seconds = int(after) if after.isdigit() else 30
            pace.hold(self._db, pace.bucket(method, channel, self._settings.slack_rate_factor), seconds)
            return Unavailable(seconds, "Slack's rate limit")
        garbled = " " in code  # the SDK's own words for a body that is not JSON
        if status >= 500 or code in MAY_HAVE_HAPPENED or (garbled and status == 200):
            return self._failing(Uncertain, f"{method} failed with HTTP {status}")
        if code in BAD_TOKEN or (code in BAD_CHANNEL and channel and channel == self._settings.slack_team_channel):
            return self._failing(Unavailable, f"{method} was refused ({code})")
        return Declined(f"HTTP {status}" if garbled else code)

    def _failing(self, kind: type[Unavailable], why: str) -> Unavailable:
        self._report(why)
        return kind(3 / self._settings.slack_rate_factor, why)

    def _report(self, error: str | None) -> None:
        last_error, at = self._reported
        if error != last_error or time.monotonic() - at > 30:
            self._reported = (error, time.monotonic())
            health.report(self._db, HEALTH, error)


def pages(call: Callable[..., Json], method: str, **arguments: Any) -> Iterator[Json]:
    cursor = None
    while True:
        yield (page := call(method, cursor=cursor, limit=200, **arguments))
        if not (cursor := page.get("response_metadata", {}).get("next_cursor")):
            return
