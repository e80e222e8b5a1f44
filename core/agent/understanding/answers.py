"""Yes and no. Money moves on a yes, so every word of one must be a word that we know to be harmless."""

import re
from functools import cache
from typing import Literal

from core.agent.understanding import words

Answer = Literal["yes", "no", "qualified"]

_THUMB = re.compile("[👍👌✅][\U0001f3fb-\U0001f3ff]?")
_FRIENDLY = re.compile(r"[:;]-?[)d]|[🙂😊😀😃☺🙏❤]")
_DOUBT = re.compile(r"[^\w\s.,!;:*\"()–—¡-]")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_SIGNED = re.compile(r"(?:\n\s*[-–—]*\s*|(?<=[Tt]hanks), |(?<=egards), )[A-Z][a-z]+(?: [A-Z][a-z]*\.?)?\s*\Z")


def read(body: str, english: frozenset[str] = frozenset()) -> Answer | None:
    """`english` holds ordinary words, which tells a name under the message from a last word such as "Later"."""
    if (name := _SIGNED.search(body[-80:])) and _is_name(name[0], english):
        body = body.removesuffix(name[0])
    text = _DRAWN_OUT.sub(r"\1", _FRIENDLY.sub(" ", _THUMB.sub(" yes ", words.fold(body[:2000]))))
    spoken = words.plain(text)
    said = [match.lastgroup for match in _phrase().finditer(spoken)]
    meant = [kind for kind in said if kind != "polite"]
    if not meant:
        return None
    if meant[0] == "refuse":
        return "no" if len(meant) == 1 or not words.pattern("answers.not_no").match(spoken) else None
    if set(meant) <= {"agree", "noted"} and not _DOUBT.search(text):
        # "Great, thanks" acknowledges an offer without taking it.
        return "yes" if "agree" in meant else None
    if meant[0] != "agree":
        return None
    return "no" if set(meant) == {"agree", "refuse"} and meant[-1] == "refuse" and "yes" not in spoken else "qualified"


def _is_name(line: str, english: frozenset[str]) -> bool:
    spoken = words.plain(line)
    return english.isdisjoint(spoken.split()) and all(m.lastgroup == "other" for m in _phrase().finditer(spoken))


@cache
def _phrase() -> re.Pattern[str]:
    kinds = (rf"(?P<{kind}>{words.either(f'answers.{kind}')})\b" for kind in ("agree", "refuse", "noted", "polite"))
    return re.compile("|".join([*kinds, r"(?P<other>\w+)"]))
