"""What can be compared exactly between two texts: quotations, figures and links."""

import re
from decimal import Decimal

from core.text import words

_LINK = re.compile(
    r"(?a:https?://[^\s<>\"'\x80-\U0010ffff]+|(?<![\w.+-])[\w.+-]+(?:@[\w.-]+)?\.[a-z]{2,}\b(?:/[!-~]*)?)"
)
_GROUPED = r"\d{1,3}(?:[,.\u202f]\d{3})+(?!\d)(?:[.,]\d\d?(?!\d))?"
_FIGURE = re.compile(rf"{_GROUPED}|(?<!\d[.,])\d+[.,]\d+(?![.,]?\d)|\d+")
_RANGE = r"\d[\d.,\u202f]{0,20}(?: ?(?:[-–]|to) ?\d[\d.,]{0,20})?"
_SUM = re.compile(rf"(?:[$€£¥₹]|(?:USD|EUR|GBP)) ?{_RANGE}|{_RANGE}\s?(?:[$€£](?!\d)|USD|EUR|GBP|dollar|euro|pound)")
_NUMBERING = re.compile(r"^\s*\d\d?[.)] ", re.M)
_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_SPELT = {word: n for n, word in enumerate(_SMALL.split(), 1)} | {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}


def quotation(quoted: str, text: str) -> str | None:
    """The stretch of `text` that has these words in a row, whatever their case and punctuation."""
    parts = re.findall(r"[^\W_]+", quoted[:2000])
    pattern = r"[\W_]*".join(map(re.escape, parts))
    found = re.search(rf"(?<!\d){pattern}(?!\d)", text, re.I) if parts else None
    return found[0] if found else None


def links(text: str) -> set[str]:
    """Web and mail addresses, without their scheme."""
    found = (link.rstrip(".,;:!?)]/'\"") for link in _LINK.findall(text))
    return {re.sub(r"^(?:https?://)?(?:www\.)?", "", link) for link in found}


def figures(text: str) -> set[Decimal]:
    """By value, so that 1,200.50 and 1.200,5 are one. The zeros of "9:00" and a list's numbering are none."""
    return set(map(_value, _FIGURE.findall(_NUMBERING.sub("", _LINK.sub(" ", text))))) - {Decimal(0)}


def sums(text: str) -> set[Decimal]:
    """The figures that stand by a currency."""
    return figures("; ".join(_SUM.findall(text)))


def numbers(text: str) -> set[Decimal]:
    """The figures, and the numbers that are spelt in English."""
    return figures(text) | {Decimal(_SPELT[word]) for word in words.split(text) if word in _SPELT}


def _value(figure: str) -> Decimal:
    whole = figure if figure.startswith("0") else re.sub(r"(?<=\d)[,.\u202f](?=\d{3}(?!\d))", "", figure)
    return Decimal(re.sub(r"\D(?=.*\D)|\u202f", "", whole).replace(",", "."))
