"""Order numbers, codes, sums and addresses: what must be copied exactly, so is read by rule."""

import re
from collections.abc import Sequence
from decimal import Decimal

from core.text import words

_EMAIL = re.compile(r"(?<![\w.+'-])\w[\w.+'-]{0,63}@(?:[\w-]{1,63}\.){1,6}[^\W\d_]{2,24}")
_CODE = re.compile(r"(?<![\w#$€£+-])(?<!\d[ .,])(\d{3})[ -]?(\d{3})(?![\w-]|[ .,]\d)")
_NUMBER = re.compile(
    r"(?<![\w-])(?:order[-:]?|no)?((?:[a-z]{1,5}-?)?\d{1,20}(?:-\d{1,12}){0,3}(?:-?[a-z]{1,2})?)(?![\w-])", re.I
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_SOMETHING_ELSE = re.compile(
    rf"""https?://\S+ | [$€£₹]\ ?\d[\d.,]* | \b(?:rs|usd|eur|gbp|inr)\.?\ ?\d[\d.,]*
    | \b\d{{1,3}}(?:,\d{{3}})*[.,]\d\d\b | \b\d{{1,2}},\d{{3}}\b | \b\d{{1,2}}:\d\d\b
    | \b\d{{1,4}}[/.]\d{{1,2}}[/.]\d{{1,4}}\b | \b\d{{4}}-\d\d-\d\d\b | \b\d\d?-\d\d?-\d{{2,4}}\b
    | \b\d\d?/\d{{2,4}}\b | \b{_MONTH}\ (?:\d\d?(?:st|nd|rd|th)?,?\ )?(?:19|20)\d\d\b
    | \+\d[\d\ ()-]{{7,18}} | (?:\(\d{{3}}\)\ ?|\b\d{{3}}[\ .-])\d{{3}}[\ .-]\d{{4}}\b
    | \b0\d{{2,4}}\ \d{{3,7}}(?:\ \d{{3,4}})?\b""",
    re.I | re.X,
)
_STREET = re.compile(
    rf"""(?:\b(?:flat|apt|apartment|unit|suite)\.?\ \w{{1,5}},?\ )?
    (?<![\w#])\d{{1,5}}[a-z]?,?\ (?:(?!{words.either("entities.not_street")}\b)[\w.'’-]+\ ){{1,4}}
      {words.either("entities.street")}\b
    | (?<![\w#])\d{{1,4}}(?:\ ?bis)?,?\ (?:rue|avenue|av\.|boulevard|bd|chemin|all[ée]e|impasse|quai|place|route)\ \w
    | \b(?:calle|avenida|avda\.?|plaza|paseo|carrer|rua)\ [\w\ .'’]{{2,40}},?\ \d
    | \b(?:[\w-]{{2,30}}(?:stra(?:ß|ss)e|str\.|weg|platz|allee|gasse|straat)|\w{{2,30}}er\ (?:stra(?:ß|ss)e|str\.))\ \d
    | \bp\.?\ ?o\.?\ box\ \d""",
    re.I | re.X,
)
_ANNOUNCED = re.compile(
    r"\b(?:address (?:is|to|should be)|(?:send|ship|deliver) (?:it|them) to)[:\s]+"
    r"(?=[^\n.]{0,50}\d[^\n.]{0,50},|(?-i:[A-Z])[^\n.,]{2,40},[^\n.]{0,80}\d)",
    re.I,
)
_ADDRESS_END = re.compile(
    r"[?!;(]|\n\s*\n|(?<!\b[A-Z])(?<!\bSt)(?<!\bRd)(?<!\bDr)(?<!\bNo)(?<!\bAve)(?<!\b[Aa]pt)(?<![Ss]tr)\.(?:\s|$)|"
    r"(?i:[\s,]+(?:instead|please|pls|thanks?|thx|because|since|as|but|not|rather|if|for|on order|order|to|"
    r"and (?:i|can|also|not)|i|is|was|can|could|by mistake|"
    r"por favor|gracias|bitte|danke|merci|s['’]il)\b(?<!IS))"
)
_FIGURE = r"(\d{1,3}(?:,\d{3})+|\d{1,7})(?:[.,](\d\d?)\b)?"
_SUM = re.compile(
    rf"[$€£¥₹] ?{_FIGURE}|(?<![\w.,]){_FIGURE} ?(?:[$€£]|(?:dollar|buck|euro|pound|quid|usd|eur|gbp)s?\b)", re.I
)
_PERCENT = re.compile(r"\b(\d\d?) ?(?:%|per ?cent)", re.I)


def sums(text: str) -> tuple[Decimal, ...]:
    found = (Decimal(f"{(a or c).replace(',', '')}.{b or d or 0}") for a, b, c, d in _SUM.findall(text))
    return tuple(dict.fromkeys(found))[:10]


def percent(text: str) -> Decimal | None:
    found = set(_PERCENT.findall(text))
    return Decimal(found.pop()) if len(found) == 1 else None


def email(text: str) -> str | None:
    found = _EMAIL.findall(text) if "@" in text else []
    return found[-1].lower() if found else None


def code(text: str) -> str | None:
    found = _CODE.search(text)
    return found[1] + found[2] if found else None


def address(text: str) -> str | None:
    """The address to deliver to. Of "from A to B", or "B, not A", that is B."""
    wanted = [(start, end) for start, end in _addresses(text) if not _follows("entities.former", text, start)]
    if not wanted:
        return None
    return ", ".join(filter(None, (" ".join(row.split()).strip(" ,") for row in text[slice(*wanted[-1])].splitlines())))


def without_addresses(text: str) -> str:
    """Postal and mail addresses hold numbers that are no orders, and words of any language."""
    for start, end in reversed(_addresses(text)):
        text = f"{text[:start]} _ {text[end:]}"
    return _EMAIL.sub(" _ ", text) if "@" in text else text


def order_numbers(text: str) -> tuple[str, ...]:
    if not any(map(str.isdigit, text)):
        return ()
    text = _SOMETHING_ELSE.sub(" _ ", without_addresses(text))
    numbers: list[str] = []
    for match in _NUMBER.finditer(text):
        if not _is_order_number(text, match):
            continue
        if _follows("entities.correction", text, match.start()):
            numbers = numbers[:-1]
        if not _follows("entities.not_this", text, match.start()):
            numbers.append(match[1].upper())
    return tuple(dict.fromkeys(numbers))[:10]


def _is_order_number(text: str, match: re.Match[str]) -> bool:
    number, start = match[1], match.start()
    digits = sum(map(str.isdigit, number))
    if words.pattern("entities.unit").match(words.fold(text[match.end() : match.end() + 16]).lstrip(" ")):
        return False
    if re.fullmatch(r"\d+(?:st|nd|rd|th|ml|cm|mm|kg|gb|oz|am|pm|[gwvkx])|\d{1,3}-\d{1,3}", number, re.I):
        return False
    if _follows("entities.other_number", text, start):
        return False
    if text[:start].endswith(("#", "# ")):
        return True
    if _follows("entities.order_word", text, start):
        return digits >= 3 or (digits == 2 and not text[match.end() : match.end() + 2].strip(" .,?!"))
    return 4 <= digits <= 9 or (digits == 3 and (text.strip(" .!") == number or not number.isdigit()))


def _follows(phrases: str, text: str, at: int) -> bool:
    """Whether one of these phrases, whose patterns end in `$`, comes just before this place."""
    return bool(words.pattern(phrases).search(words.plain(text[max(0, at - 40) : at])))


def _addresses(text: str) -> Sequence[tuple[int, int]]:
    if not any(map(str.isdigit, text)):
        return ()
    spans: list[tuple[int, int]] = []
    starts = [m.span() for m in _STREET.finditer(text) if not _follows("entities.order_word", text, m.start())]
    announced = [(match.end(), match.end()) for match in _ANNOUNCED.finditer(text)]
    for start, street_end in sorted(starts + announced)[:10]:
        if not spans or start >= spans[-1][1]:
            end = _ADDRESS_END.search(text, street_end, start + 200)
            spans.append((start, end.start() if end else min(len(text), start + 200)))
    return [(start, end) for start, end in spans if any(map(str.isdigit, text[start:end]))]
