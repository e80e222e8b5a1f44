"""What the API and the widget's routes share: the shapes of input, and refusals as HTTP says them."""

from typing import Annotated

from fastapi import HTTPException
from pydantic import AfterValidator, StringConstraints, ValidationError

from core.conversations import inbox

LONGEST_JSON = 12 * inbox.MAX_TEXT + 4096
"""JSON may spell one character as two six-byte escapes."""


def _has_words(text: str) -> str:
    if not text.replace("\0", "").strip():
        raise ValueError("must not be empty")
    return text


Words = Annotated[str, AfterValidator(_has_words)]
Address = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, to_lower=True, max_length=254, pattern=r"^\s*[^@\s<>,;\x00]+@[^@\s<>,;\x00]+\s*$"
    ),
]


def check_length(text: str) -> None:
    if len(text) > inbox.MAX_TEXT:
        raise HTTPException(413, f"text: is longer than {inbox.MAX_TEXT:,} characters.")


def check_wait(seconds: int) -> None:
    """Refuse the request if its bucket was empty."""
    if seconds:
        raise HTTPException(429, f"Too many messages. Try again in {seconds} s.", {"Retry-After": str(seconds)})


def invalid(error: ValidationError, name: str = "body") -> HTTPException:
    first = error.errors()[0]
    mismatch = first["type"] == "string_pattern_mismatch"
    problem = "is not in the expected form" if mismatch else first["msg"].removeprefix("Value error, ")
    return HTTPException(422, f"{first['loc'][0] if first['loc'] else name}: {problem}")
