"""Tells what a sender has just written from the mail that they quote."""

import re
from collections.abc import Sequence

from channels.email import introductions
from channels.email.introductions import LONGEST_MARK

INVISIBLE = re.compile("[\\ufeff\\u200b\\u200e\\u200f\\u202a-\\u202e]")
QUOTED = re.compile(r">(?![:;]-?[(D)]|[._]<|From [a-z])")
"""Not a face such as `>:(`, nor the `>From` of a mailbox file."""
OPEN_LINK = re.compile(r"[(<\[]https?:[^\s)>\]]*$")
SIGNATURE_MARK = "-- "
WRAPPED_AT = 68
MAX_OWN_LINES = 2000
"""Past this many the rest is kept unexamined: a person will read so long a mail."""
ANSWERS_BELOW = re.compile(
    r"\b(?:(?:answers?|repl(?:y|ies)|comments|responses?) (?:are |is )?(?:in ?-?line|below|in (?:red|blue|bold|caps))"
    r"|antworten (?:stehen |siehe )?(?:unten|im text)|réponses (?:sont )?(?:ci-dessous|dans le texte|en rouge)"
    r"|respuestas (?:están )?(?:abajo|entre líneas|en rojo))",
    re.I,
)


def passages(body: str) -> list[list[str]]:
    """The sender's own runs of lines: above, between and below what they quote. All but the first follow a quote."""
    lines = [line if line == SIGNATURE_MARK else line.strip() for line in INVISIBLE.sub("", body).split("\n")]
    found: list[list[str]] = [[]]
    at = examined = 0
    while at < len(lines):
        line, step = lines[at], 1
        if not line:
            found[-1].append(line)
        elif (QUOTED.match(line) and not line.endswith(">>>")) or _spilled(lines, at):
            if found[-1] or len(found) == 1:
                found.append([])
        elif (examined := examined + 1) > MAX_OWN_LINES:
            found[-1] += lines[at:]
            break
        elif step := introductions.length(lines, at):
            found[-1].append(introductions.words_before(line))
            if not _goes_on(lines, at + step, found[0]):
                break
            found.append([])
        elif not QUOTED.match(line):
            found[-1].append(line)
        at += step or 1
    return found


def _goes_on(lines: Sequence[str], at: int, opening: list[str]) -> bool:
    """Whether the sender's own words may be found below this introduction."""
    if introductions.is_marked(lines, at) or ANSWERS_BELOW.search(" ".join(opening[:10])[:LONGEST_MARK]):
        return True
    following = next((place for place in range(at, min(at + 3, len(lines))) if lines[place]), None)
    count = 0 if following is None else introductions.length(lines, following)
    return following is not None and count > 0 and introductions.is_marked(lines, following + count)


def _spilled(lines: Sequence[str], at: int) -> bool:
    """The end of a quoted line, which a mail program wrapped without repeating the `>`."""
    if not (0 < at < len(lines) - 1 and lines[at - 1].startswith(">") and lines[at + 1].startswith(">")):
        return False
    above = lines[at - 1][-LONGEST_MARK:]
    unfinished = len(above) >= WRAPPED_AT and (above[-1].isalpha() or above[-1] == ",") and lines[at][0].islower()
    return unfinished or bool(OPEN_LINK.search(above))
