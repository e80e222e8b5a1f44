"""Settings come from the environment or `.env`. Each part declares its own as a record, named as the variables are."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import Field, ValidationError

from core.errors import Refused
from core.records import CommaList, Record

R = TypeVar("R", bound=Record)
Environment = Mapping[str, str]


class Settings(Record):
    throughline_home: Path = Field(default_factory=lambda: user_data_path("throughline"))
    database_url: str | None = None
    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    public_url: Annotated[str, Field(pattern=r"^https?://[^/\s]+/?$")] | None = None
    """Where people and webhooks reach this installation, if not at HOST and PORT."""
    trusted_proxies: CommaList = ("127.0.0.1", "::1")
    """Whose X-Forwarded-For is believed."""
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    job_lease_seconds: Annotated[float, Field(ge=1)] = 20
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @property
    def url(self) -> str:
        return (self.public_url or f"http://{self.host}:{self.port}").rstrip("/")


def environment() -> Environment:
    """A variable that is empty counts as not set."""
    values = {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ}
    return {name: value.strip() for name, value in values.items() if value and value.strip()}


def load(group: type[R], env: Environment) -> R:
    """Read a group of settings. The error names the bad one but not its value, which may be a secret."""
    try:
        return group.model_validate({name: env[name.upper()] for name in group.model_fields if name.upper() in env})
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ")
        raise Refused(f"{str(first['loc'][0]).upper()}: {problem}" if first["loc"] else problem) from None
