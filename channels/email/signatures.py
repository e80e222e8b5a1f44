"""Drops a signature. Whatever might be the sender's own words stays."""

import re
from itertools import dropwhile

from channels.email import boilerplate
from channels.email.boilerplate import RULE, SPEAKS
from channels.email.introductions import LONGEST_MARK
from channels.email.quotes import MAX_OWN_LINES, SIGNATURE_MARK

FAREWELLS = (
    r"(?:with |many |my )?(?:(?:very )?best|kind(?:est)?|warm(?:est)?)? ?(?:regards|wishes)|best|cheers|take care"
    r"|sincerely(?: yours)?|yours(?: sincerely| truly| faithfully)?|all the best|br|rgds"
    r"|thanks? (?:and|&) (?:best |kind )?regards"
    r"|(?:mit )?(?:(?:freundlich|best|viel|lieb|herzlich|schön)e[nm]? )?gr(?:ü|ue|u)(?:ß|ss)(?:en?)?|mfg|lg|vg"
    r"|(?:bien |très )?cordialement|bien à vous|(?:sincères |meilleures )?salutations|amicalement"
    r"|(?:un )?(?:cordial )?saludos?(?: cordiales)?|atentamente|atenciosamente|cumprimentos"
    r"|(?:cordiali |distinti )?saluti|(?:met )?(?:vriendelijke )?groet(?:en)?|mvg|mvh"
    r"|(?:med )?(?:venlig|vennlig) hilsen|(?:med )?vänliga? hälsning(?:ar)?|(?:ystävällisin )?terveisin"
    r"|pozdrawiam|z poważaniem|s pozdravem|с уважением"
)
FAREWELL = re.compile(rf"(?i:(?:{FAREWELLS})(?: ?[/|] ?(?:{FAREWELLS}))*)(?:[ ,.!]*|, [A-Z]\w+(?: [A-Z]\w+)?)$")
DASHED_NAME = re.compile(r"(?:--|—) ?[A-Z][a-z]+(?: [A-Z][\w.]+)?$")
THANKS = re.compile(
    r"(?:many )?(?:thanks?(?: you)?(?: again| in advance)?|(?:vielen )?danke?|merci|(?:muchas )?gracias)[ ,.!]*$", re.I
)
NAME = re.compile(r"\*?[A-ZÀ-Þ][^\W\d]+(?: [A-ZÀ-Þ][^\s\d]*){1,2}$")
CONTACT = re.compile(r"https?:|www\.|\w@\w|\w\.(?:com|org|net)\b|\d[\d ()./-]{7}\d")
AFTERTHOUGHT = re.compile(
    r"\W*p\.? ?(?:p\.? ?)?[sd]\b|.*\b(?:order|bestell\w*|commande|pedido|ordine|invoice|tracking"
    r"|refund)\b\D{0,15}\d{3}",
    re.I,
)
POINTS_DOWN = re.compile(
    r"ad+res+e?\b|direcci|anschrift|\bbelow\b|\bunten\b|ci-dessous|\babajo\b|\bdetails\b|\bfollow", re.I
)
LONGEST_SIGNATURE = 30


def strip(passage: list[str], after_quote: bool) -> list[str]:
    lines = boilerplate.strip(passage, after_quote) if len(passage) < 2 * MAX_OWN_LINES else passage
    for _ in range(2):  # a typed farewell may stand above the program's signature
        for at in range(max(0, len(lines) - LONGEST_SIGNATURE), len(lines)):
            if (start := _signature_start(lines, at, after_quote)) is not None:
                lines = [*lines[:start], *_afterthoughts(lines[start:])]
                break
    from_end = list(dropwhile(RULE.match, reversed(lines)))
    return list(dropwhile(RULE.match, reversed(from_end)))


def _signature_start(lines: list[str], at: int, after_quote: bool) -> int | None:
    line, is_first = lines[at][:LONGEST_MARK], not any(lines[:at])
    if not line or (is_first and not after_quote):
        return None
    if line == SIGNATURE_MARK or (is_first and line == "--"):
        return at
    if not any(mark.match(line) for mark in (RULE, FAREWELL, DASHED_NAME, THANKS, NAME)):
        return None
    rest = [each[:LONGEST_MARK] for each in lines[at + 1 :]]
    rest = [each for each in rest[: len(rest) - len(_afterthoughts(rest))] if not RULE.match(each)]
    above = " ".join(each[-LONGEST_MARK:] for each in lines[max(0, at - 8) : at]).rstrip()
    if above.endswith(":") or (POINTS_DOWN.search(above) and any(re.search(r"\d", each) for each in rest)):
        return None
    if line == "--":  # people also type this between two thoughts
        return at if all(map(_is_card_line, rest[:1])) else None
    if RULE.match(line):
        return at if _is_card(rest) and (_contacts(rest) or any(map(NAME.match, rest[:1]))) else None
    if FAREWELL.match(line) or DASHED_NAME.match(line):
        return at if _is_card(rest) else None
    if THANKS.match(line):  # these may be all that the sender has to say
        return at + 1 if len(rest) > 1 and _is_card(rest) else None
    return at if not lines[at - 1] and _contacts(rest) > 1 and _is_card(rest) else None


def _is_card(lines: list[str]) -> bool:
    """Whether these lines read like a business card, which may have a motto among its ways to reach someone."""
    if any(SPEAKS.search(line) or len(line) > 160 for line in lines):
        return False
    fitting = sum(map(_is_card_line, lines))
    return fitting == len(lines) or (_contacts(lines) > 0 and fitting * 5 >= len(lines) * 3)


def _is_card_line(line: str) -> bool:
    words = re.findall(r"[^\W\d]{4,}", line)
    is_name = " " not in line or not words or sum(word[0].islower() for word in words) * 2 < len(words)
    return bool((is_name or CONTACT.search(line)) and not SPEAKS.search(line))


def _contacts(lines: list[str]) -> int:
    return sum(bool(CONTACT.search(line)) for line in lines)


def _afterthoughts(signature: list[str]) -> list[str]:
    """A postscript or an order number under the name, with all that follows it."""
    start = next((at for at, line in enumerate(signature) if AFTERTHOUGHT.match(line[:LONGEST_MARK])), len(signature))
    return signature[start:]
