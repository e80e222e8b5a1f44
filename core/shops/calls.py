"""A shop's own HTTP API, which its flows read from and write to.

The engine gets the client as `Service.calls`, and calls only `fill_url`, `Client.check` and `Client.read`. A write is
a ledger row of kind `call`, which the settler sends. Only the hosts in FLOW_API_HOSTS are ever contacted, and their
credentials come from FLOW_API_HEADERS, so that neither a flow's file nor the ledger holds a secret.
"""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlsplit

from core.errors import Refused
from core.shops.actions import Action
from core.shops.connector import Outcome, by_hand
from core.shops.link import HttpLink
from core.shops.settings import ShopSettings, origin

LARGEST_ANSWER = 1_000_000
LONGEST_URL = 2000
_PLACEHOLDER = re.compile(r"\{\{\s*([\w.]+)\s*\}\}|\{([\w.]+)\}")


class Client:
    """Redirects are not followed. A URL that starts with a slash is on the first host."""

    def __init__(self, settings: ShopSettings | None = None) -> None:
        settings = settings or ShopSettings()
        timeout, headers = settings.shop_timeout_seconds, settings.flow_api_headers
        self.hosts = settings.flow_api_hosts
        self._links = {host: HttpLink(host, timeout, LARGEST_ANSWER, headers=headers.get(host)) for host in self.hosts}

    def check(self, url: str) -> None:
        """Raises `Refused` unless the URL is on a configured host."""
        self._link(url)

    def read(self, url: str) -> Any:
        """The JSON at a URL. Raises `ShopDown` if asking again later may help, and otherwise `Refused`."""
        status, body = self._link(url).read(url)
        if status != 200:
            raise Refused(f"The shop's API answered HTTP {status}.")
        return body

    def write(self, action: Action) -> Outcome:
        """Send it once. Raises `NoAnswer` if it may have taken effect, and a plain `ShopDown` if it did not."""
        call = action.call
        assert call
        try:
            link = self._link(call.url)
        except Refused as refusal:
            return by_hand(str(refusal))
        headers = {"Idempotency-Key": str(action.id)}
        status, _ = link.write(call.url, call.method, json=call.body, headers=headers, needs_json=False)
        if status >= 400:
            return Outcome(state="refused", note=f"The shop's API refused it (HTTP {status}).")
        return Outcome(state="done")

    def _link(self, url: str) -> HttpLink:
        if not self.hosts:
            raise Refused("No host is set in FLOW_API_HOSTS.")
        if len(url) > LONGEST_URL or not url.isprintable():
            raise Refused(f"A URL must be one line of at most {LONGEST_URL:,} characters.")
        try:
            host = self.hosts[0] if re.match(r"/(?![/\\])", url) else origin(url)
        except ValueError:
            raise Refused("A URL must start with https:// and a host, or with a slash.") from None
        if host not in self._links:
            raise Refused(f"{host} is not in FLOW_API_HOSTS.")
        return self._links[host]


def fill_url(template: str, values: Mapping[str, object]) -> str:
    """Put values in the place of `{{ name }}` or `{{ name.field }}`. Each stays one path segment or query value."""
    parts = urlsplit(template)
    if "{" in parts.netloc or not (parts.netloc or template.startswith("/")):
        raise Refused("Only the path and the query of a URL can hold a value.")
    path_ends = len(template.partition("?")[0])

    def encoded(match: re.Match[str]) -> str:
        name = match[1] or match[2]
        text = _value(name, values)
        if match.start() < path_ends and not text.strip("."):  # it would name the folder above
            raise Refused(f"The value of {name} cannot be part of a path.")
        return quote(text, safe="", errors="replace")

    return _PLACEHOLDER.sub(encoded, template)


def _value(name: str, values: Mapping[str, object]) -> str:
    value: object = values
    for key in [name] if name in values else name.split("."):
        value = value.get(key) if isinstance(value, Mapping) else None
    if value is None or isinstance(value, Mapping | list | tuple):
        raise Refused(f"The URL needs one value for {name}.")
    return str(value).lower() if isinstance(value, bool) else str(value)
