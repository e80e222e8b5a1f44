"""The settings of the chat and of the HTTP API."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field
from redis.connection import parse_url

from core.records import CommaList, Record

Count = Annotated[int, Field(ge=1)]


def as_browsers_send_them(origins: tuple[str, ...]) -> tuple[str, ...]:
    origins = tuple(re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", o.lower().rstrip("/")) for o in origins)
    if not all(re.fullmatch(r"\*|https?://[a-z0-9.:\[\]_-]+", origin) for origin in origins):
        raise ValueError("each must be a scheme and a host with no path, such as https://shop.example")
    return origins


def _redis_can_read(url: str) -> str:
    try:
        parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError:
        raise ValueError("must look like redis://HOST:6379/0") from None
    return url


class ChatSettings(Record):
    api_key: str | None = None
    api_messages_per_minute: Count = 6000
    """For each customer. The shop's server as a whole has no limit."""
    chat_origins: Annotated[CommaList, AfterValidator(as_browsers_send_them)] = ()
    chat_secret: Annotated[str, Field(min_length=32)] | None = None
    chat_proof_minutes: Count = 120
    chat_mail_after_seconds: Annotated[int, Field(ge=0)] = 60
    chat_messages_per_minute: Count = 20
    chat_ip_per_minute: Count = 240
    chat_max_sockets: Count = 5000
    redis_url: Annotated[str, AfterValidator(_redis_can_read)] | None = None
