"""Puts right the few words that a request turns on, since a misspelt word embeds as something else."""

import re
from functools import cache

from core.text import words

_WORD = re.compile(r"\b[A-Za-z]{4,13}\b")


def mend(text: str, english: frozenset[str]) -> str:
    def mended(match: re.Match[str]) -> str:
        word = match[0].lower()
        meant = _slips().get(word, match[0])
        # A dropped letter can make a real word ("were"). Two swapped ones do not, though an example may hold the slip.
        return match[0] if word in english and (len(word) != len(meant) or word == meant) else meant

    return _WORD.sub(mended, text)


@cache
def _slips() -> dict[str, str]:
    """A changed letter is left alone: "cancer" and "older" are words of their own."""
    slips = {}
    for word in words.signals("grammar")["keywords"].split():
        for at in range(1, len(word)):
            before, letter, after = word[:at], word[at], word[at + 1 :]
            for slip in (before + after, before + letter * 2 + after, before + after[:1] + letter + after[1:]):
                slips[slip] = word
    return slips
