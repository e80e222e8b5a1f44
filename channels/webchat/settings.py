"""The settings of the chat and of the HTTP API."""

from typing import Annotated

from pydantic import Field

from core.records import Record

Count = Annotated[int, Field(ge=1)]


class ChatSettings(Record):
    api_key: str | None = None
    api_messages_per_minute: Count = 6000
    """For each customer. The shop's server as a whole has no limit."""
    redis_url: Annotated[str, Field(pattern=r"^(rediss?|unix)://")] | None = None
