"""Which language a message is in."""

import re

import pycld2

_UNREADABLE = re.compile(r"[^\w\s.,?!¿¡'’-]|[\x00-\x1f\x7f-\x9f]")


def detect(text: str, *, guess: bool = False) -> str | None:
    """None for a text too short to tell, unless the caller would rather have a guess."""
    reliable, _, ((_, code, _, _), *_) = pycld2.detect(_UNREADABLE.sub(" ", text[:1000]), bestEffort=guess)
    return str(code).partition("-")[0] if (reliable or guess) and code != "un" else None
