"""Takes personal details out of what customers and staff wrote, before it is shown or sent anywhere else.

It knows the names on record and the shapes of the usual details. It can miss one, so a person reads every draft.
"""

import re
from collections.abc import Collection, Iterable
from uuid import UUID

from core.db.database import Reader
from core.shops import orders

_NAME = r"[A-ZÀ-Þ][\w'’-]+(?: [A-ZÀ-Þ][\w'’-]+){0,2}"
_STREET = r"street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|court|ct|way|place|close|terrace|square"
SHAPES = {
    "email": r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}",
    # A link to a page is the shop's. One with a query or an id may open somebody's order.
    "link": r"\b(?:https?://|www\.)[^\s?#]{0,300}?(?:[?#]|\d{3}|[0-9a-f]{12})\S*[^\s.,;:!?)]",
    "card": r"\*[* -]{3,30}\d{4}|(?i:(?<=ending in )|(?<=ending ))\d{4}\b",
    "address": rf"\b\d{{1,5}}[a-z]?,? (?:[A-Z][\w'’.-]* ){{1,3}}(?i:{_STREET})\b(?:, {_NAME})?"
    r"|(?i:\b\d{1,5}[a-z]?,? (?:[a-z]+ ){1,2}(?:street|road|avenue|lane|boulevard)\b)"
    r"|\b[\w-]{2,30}(?:straße|strasse|str\.|weg|platz|gasse|allee) \d{1,4}[a-z]?\b"
    r"|\b\d{1,4},? (?:rue|avenue|boulevard|chemin) [^,.\n]{2,40}|\b(?:[Cc]alle|[Aa]venida) [^,.\n]{2,40}(?:, \d+)?"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b",
    "phone": r"(?<![\w$€£.,])(?!\d{4}-\d\d-\d\d\b)\+?\(?\d(?:[ ().-]{0,2}\d){7,17}\b",
    "number": r"#\s?[\w-]{0,8}\d[\w-]*|(?<![\w$€£.,])\d{5,}\b"
    r"|\b(?=[A-Z-]{0,20}\d)(?=[\d-]{0,20}[A-Z])[A-Z\d][A-Z\d-]{6,}\b"
    r"|(?i:(?<=order )|(?<=order no )|(?<=order no\. )|(?<=order number )|(?<=invoice ))\d{4,}\b",
    "name": r"(?i:(?<=\bmy name is )|(?<=\bme llamo )|(?<=\bje m'appelle )|(?<=\bmein name ist ))\w+(?: [A-Z]\w+)?"
    r"|(?i:(?<=\bhi )|(?<=\bhello )|(?<=\bdear )|(?<=\bhey )|(?<=\bhola )|(?<=\bbonjour )|(?<=\bhallo )"
    rf"|(?<=\bmr )|(?<=\bmrs )|(?<=\bms )|(?<=\bmr\. )|(?<=\bmrs\. )|(?<=\bms\. )){_NAME}(?=\s*[,.!\n]|$)"
    r"|(?i:(?<=\bmy wife )|(?<=\bmy husband )|(?<=\bmy son )|(?<=\bmy daughter )|(?<=\bmy friend )|(?<=\bmy mum )"
    rf"|(?<=\bmy mother )|(?<=\bmy father )|(?<=\bmy partner )|(?<=\bmy sister )|(?<=\bmy brother )){_NAME}",
}
DETAIL = re.compile("|".join(f"(?P<{kind}>{shape})" for kind, shape in SHAPES.items()))
BLANK = re.compile(rf"\[(?:{'|'.join(SHAPES)})\]")
"""What stands in the place of a detail, such as `[email]`."""

_CLOSINGS = (
    "thanks|thank you|many thanks|thanks again|cheers|best|regards|(?:kind|best|warm) regards|best wishes|warmly"
    "|all the best|sincerely|yours|saludos|gracias|cordialement|merci|viele grüße|mit freundlichen grüßen"
)
_SIGNATURE = re.compile(
    rf"\n[ \t]*(?:(?i:{_CLOSINGS})[,.!]?|--)[ \t]*\n(?:[^\n?]{{0,60}}(?:\n|\Z)){{1,8}}\Z"
    rf"|(?:(?<=[.!?])[ \t]|\n)(?:(?i:{_CLOSINGS}),|[-–—]) ?{_NAME}\.?\Z"
    rf"|(?<=[.!?])[ \t]*\n\s{{0,5}}{_NAME}(?: x+)?(?:\n[^\n.!?]{{0,60}}){{0,4}}\Z"  # a name alone
)
_NOT_NAMES = frozenset({"the", "and", "team", "support", "staff", "agent", "customer", "shop", "service", "import"})


def on_record(db: Reader, customer_id: UUID) -> dict[str, str]:
    """What is known to be this customer's own, each with its kind: names, order numbers, tracking and addresses."""
    sql = """SELECT name FROM customers WHERE id = %(id)s
        UNION SELECT author FROM messages WHERE customer_id = %(id)s AND role <> 'agent'"""
    known = names(name for (name,) in db.tuples(sql, {"id": customer_id}))
    address = db.value("SELECT email FROM customers WHERE id = %s", [customer_id])
    for order in orders.of_address(db, address) if address else ():
        known |= names([order.name])
        known |= {part.strip(): "address" for part in re.split(r"[,\n]", order.address or "")[:-1] if len(part) > 4}
        known |= {order.number: "number"} | ({order.tracking.number: "number"} if order.tracking else {})
    return known


def names(people: Iterable[str | None]) -> dict[str, str]:
    words = (word for name in people for word in re.findall(r"[^\W\d_]{2,}", name or ""))
    return {word: "name" for word in words if word.lower() not in _NOT_NAMES}


def scrub(text: str, known: dict[str, str], public: Collection[str] = ()) -> str:
    """The text without its signature, and with a blank for each detail that is not `public`."""
    text = _SIGNATURE.sub("", text.replace("\r\n", "\n").strip())
    text = DETAIL.sub(lambda found: found[0] if found[0] in public else f"[{found.lastgroup}]", text)
    lowered = text.lower()
    for detail in sorted((detail for detail in known if detail and detail.lower() in lowered), key=len, reverse=True):
        text = re.sub(rf"(?<![\w\[]){_spellings(detail, known[detail])}(?![\w\]])", f"[{known[detail]}]", text)
    return re.sub(r"(\[\w+\])(?:,? \1)+", r"\1", text)


def _spellings(detail: str, kind: str) -> str:
    """Will, May and Mark are also words, which must stay when written small."""
    common = {"will", "may", "mark", "bill", "grant", "rose", "black", "white", "brown", "green", "long", "price", "an"}
    if kind == "name" and (detail.lower() in common or len(detail) < 3):
        return re.escape(detail.capitalize())
    return f"(?i:{re.escape(detail)})"


def details(text: str) -> set[str]:
    """The details in a text that could be the shop's own: a contact address, a link, a product code."""
    return {found[0] for found in DETAIL.finditer(text) if found.lastgroup not in ("name", "card")}
