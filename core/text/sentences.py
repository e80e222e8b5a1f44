"""Where sentences begin and end, in careful prose and in chat without capitals."""

import re

_BOUNDARY = re.compile(
    r"""(?P<stop>(?<![.!?…])[.!?…]++["'”’)\]]*+)(?:[^\S\n]++|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]+[ :]))"""
    r"|(?P<wide>[。！？]++)|(?P<line>\n\s*+)"
)
_LAST_WORD = re.compile(r"[\w.@/'’]*$")
_NEVER_LAST = re.compile(
    r"mrs?|ms|mx|dr|prof|e\.?g|i\.e|vs|cf|approx|incl|excl|attn|p\.[os]|z\.b|bzw|ca|sra?|mme", re.I
)
_BEFORE_A_NUMBER = re.compile(
    r"nos?|nr|num|ref|ord|apt|ste|ext|tel|art|fig|vol|min|max|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec", re.I
)
_SOMETIMES_LAST = re.compile(r"(?:[a-z]\.)+[a-z]|etc|inc|ltd|co|st|rd|ave|blvd|dept|oz|lbs?|ft|fl|pcs|hrs?|mins?", re.I)
_MONTH = re.compile(r"(?:Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember)\b")
_OPENER = re.compile(r"(?:I|We|You|It|They|The|This|That|My|Our|Your|If|Please|Can|Could|Is|Do|How|What|When|Where)\b")
_OPEN_END = re.compile(r"(?:,|\b(?:an?|the|my|your|our|of|to|for|in|on|at|with|from|and|or|but|that|if|is|was|order))$")
WRAPPED = 55
"""A line of at least this many characters may have been broken by a mail program and not by its writer."""


def spans(text: str) -> list[tuple[int, int]]:
    """Each sentence's start and end, without the space around it. A line break ends one, unless it only wraps it."""
    found, start = [], 0
    for boundary in _BOUNDARY.finditer(text):
        if _ends_line(text, boundary) if boundary["line"] else _ends_sentence(text, start, boundary):
            found.append((start, boundary.end()))
            start = boundary.end()
    trimmed = (_trimmed(text, *span) for span in [*found, (start, len(text))])
    return [(start, end) for start, end in trimmed if start < end]


def split(text: str) -> list[str]:
    """The sentences, each on one line."""
    return [" ".join(text[start:end].split()) for start, end in spans(text)]


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    part = text[start:end]
    return end - len(part.lstrip()), start + len(part.rstrip())


def _ends_line(text: str, boundary: re.Match[str]) -> bool:
    line = text[max(boundary.start() - 2 * WRAPPED, 0) : boundary.start()].rpartition("\n")[2].rstrip()
    following = text[boundary.end() : boundary.end() + 2]
    if boundary[0].count("\n") > 1 or len(line) < WRAPPED or line[-1] in ".!?…:" or following in ("- ", "* ", "• "):
        return True
    return not (following[:1].islower() or _OPEN_END.search(line))


def _ends_sentence(text: str, start: int, boundary: re.Match[str]) -> bool:
    at, following = boundary.start(), text[boundary.end() : boundary.end() + 12]
    if boundary["wide"]:
        return True
    if boundary["stop"][-1] not in ".!?…" and following[:1].islower():  # a quotation inside a sentence
        return False
    if boundary["stop"] != ".":
        return True
    before = text[max(at - 40, start) : at]
    word = _LAST_WORD.findall(before)[0]
    if _NEVER_LAST.fullmatch(word) or (_BEFORE_A_NUMBER.fullmatch(word) and re.match(r"#?[A-Z]{0,3}\d", following)):
        return False
    if word.isdigit() and len(word) <= 2:  # the number of a list's item, or a German date
        return before.strip() != word and not _MONTH.match(following)
    if word == "in" and before[-5:-2].strip()[-1:].isdigit():  # inches
        return not following[:1].islower()
    if _SOMETIMES_LAST.fullmatch(word) or (len(word) == 1 and word.isupper()):
        return _OPENER.match(following) is not None
    return True
