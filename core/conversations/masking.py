"""Card numbers are masked before anything is stored."""

import re

GAP = r"(?:[^\S\n]{1,2}|[.\u2010-\u2015-]|[^\S\n][\u2013-][^\S\n]|[^\S\n]?\r?\n(?:>+ ?)?)"
"""Between groups of digits: spaces, a dash, a dot, or the end of a line that a mail program wrapped."""

NUMBER = re.compile(
    r"[2-6](?<![0-9]{2})(?=("
    r"(?:(?<![0-9][ -][0-9])(?:[ -]?[0-9]){12,18}|[0-9]{12,18}"
    rf"|[0-9]{{3}}(?:(?:{GAP}[0-9]{{4}}){{3}}|{GAP}[0-9]{{6}}{GAP}[0-9]{{4,5}}))"
    r")(?![0-9]))"
)
"""The digits after the first are found by looking ahead, so that a number just before a card's does not hide it."""

ISSUED = re.compile(
    r"4(?:\d{12}|\d{15}|\d{18})|3[47]\d{13}|3[0689]\d{12,14}|(?:2[2-7]|35|5\d|6\d)\d{14}(?:\d{3})?",
)
"""The first digits and lengths that card schemes use. Parcel numbers often pass the Luhn check too."""

INSIDE_A_CODE = re.compile(r"[A-Za-z]{0,2}[0-9][A-Za-z-]{1,3}\Z|(?<![A-Za-z])[A-Z]{1,2}\Z")


def mask_cards(text: str) -> str:
    """Replace all but the last four digits of each card number with `*`, keeping the text's length."""
    pieces, done = [], 0
    for match in NUMBER.finditer(text):
        start = match.start()
        if start < done or INSIDE_A_CODE.search(text[max(0, start - 6) : start]):
            continue
        if hidden := _to_hide(match[0] + match[1]):
            pieces += [text[done:start], re.sub(r"[0-9]", "*", text[start : start + hidden])]
            done = start + hidden
    return "".join([*pieces, text[done:]])


def _to_hide(candidate: str) -> int:
    """How many characters come before the card's last four digits. An expiry date or a code may follow the number."""
    groups = [group.end() for group in re.finditer(r"[0-9]+", candidate)]
    for end in reversed(groups):
        places = [place for place in range(end) if candidate[place].isdigit()]
        digits = "".join(candidate[place] for place in places)
        if len(digits) < 13:
            break
        if ISSUED.fullmatch(digits) and _passes_luhn(list(map(int, digits))):
            return places[-4]
    return 0


def _passes_luhn(digits: list[int]) -> bool:
    return (sum(digits[-1::-2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[-2::-2])) % 10 == 0
