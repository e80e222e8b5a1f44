"""Yes and no. Money moves on a yes, so every word of one must be a word that we know to be harmless."""

import re
from functools import cache
from typing import Literal

from core.text import words

Answer = Literal["yes", "no", "qualified"]

MAX_CHARACTERS = 500

_THUMB = re.compile("[👍👌✅][\U0001f3fb-\U0001f3ff]?")
_FRIENDLY = re.compile(r"[:;]-?[)d]|[🙂😊😀😃☺🙏❤]")
_DOUBT = re.compile(r"\.\.\.|[^\w\s.,!;:*\"()–—¡-]")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_SIGNED = re.compile(r"(?:\n\s*[-–—]*\s*|(?<=[Tt]hanks), |(?<=egards), )[A-Z][a-z]+(?: [A-Z][a-z]*\.?)?\s*\Z")


def read(body: str, english: frozenset[str] = frozenset()) -> Answer | None:
    """`english` holds ordinary words, which tells a name under the message from a last word such as "Later"."""
    if (name := _SIGNED.search(body[-80:])) and _is_name(name[0], english):
        body = body.removesuffix(name[0])
    text = _DRAWN_OUT.sub(r"\1", _FRIENDLY.sub(" ", _THUMB.sub(" yes ", words.fold(body[:MAX_CHARACTERS]))))
    spoken = words.plain(text)
    meant = (match.lastgroup for match in _phrase().finditer(spoken) if match.lastgroup != "polite")
    first = next(meant, None)
    if first == "refuse":
        return None if words.pattern("answers.not_no").match(spoken) else "no"
    if first not in ("agree", "noted"):
        return None
    kinds = {first, *meant}
    if kinds <= {"agree", "noted"} and not _DOUBT.search(text) and len(body) <= MAX_CHARACTERS:
        return "yes" if "agree" in kinds else None  # "Great, thanks" acknowledges an offer without taking it
    return "qualified" if first == "agree" else None


def restated(body: str, english: frozenset[str] = frozenset()) -> str | None:
    """The action in a message such as "Yes, cancel it", which is a clear yes but for naming that action."""
    for action, phrase in words.signals("answers")["restating"].items():
        rest, found = re.subn(
            rf"\b(?:i |i'?d |i would )?(?:{phrase})\b", "", body.replace("’", "'"), count=1, flags=re.I
        )
        if found and read(rest, english) == "yes":
            return str(action)
    return None


def _is_name(line: str, english: frozenset[str]) -> bool:
    spoken = words.plain(line)
    return english.isdisjoint(spoken.split()) and all(m.lastgroup == "other" for m in _phrase().finditer(spoken))


@cache
def _phrase() -> re.Pattern[str]:
    kinds = (rf"(?P<{kind}>{words.either(f'answers.{kind}')})\b" for kind in ("refuse", "agree", "noted", "polite"))
    return re.compile("|".join([*kinds, r"(?P<other>\w+)"]))
