"""Finds promises in what staff wrote: a commitment, with no condition or denial, to one of three things."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from uuid import uuid5

from core.conversations import promises
from core.conversations.messages import Message
from core.conversations.promises import Kind, Promise
from core.db.database import Tx
from core.nlu import goods
from core.shops.orders import Order

DEFAULT_DAYS: dict[Kind, int] = {"refund": 5, "replacement": 7, "follow_up": 2}

_COMMITS = re.compile(
    r"""\b(?:I|we|you|they|it|someone|team|colleague|manager)(?:'ll|\ will|\ shall|(?:'m|'re|\ am|\ are)\ going\ to)\b
    |\b(?:I|we)(?:'ve|\ have|\ had)?\ (?:(?:now|just|already|also|gone\ ahead\ and)\ )*
        (?:issued|processed|refunded|arranged|approved|authori[sz]ed|initiated|started|credited|put\ through|promise)\b
    |\b(?:I|we)(?:'m|'re|\ am|\ are)\ (?:now\ )?(?:issuing|processing|refunding|arranging|sending|shipping)\b
    |\b(?:will\ (?:be|get|go|follow|reach|arrive|ship|land|appear|show)
        |(?:is|are)\ (?:on\ (?:its|the|their)\ way|being))\b
    |\b(?:has|have)\ been\ (?:issued|processed|approved|refunded|arranged|initiated)\b
    |^(?:(?:a|your|the|full|partial)\ )*(?:refund|replacement)\ (?:of\ \S+\ )?(?:is\ |was\ )?
        (?:approved|issued|processed|confirmed|agreed|authori[sz]ed)\b|^(?:refunding|will\ refund)\b
    |\b(?:consider\ (?:it|this|that)|(?:coming|heading)\ your\ way)\b
    |\b(?:you\ (?:should|can\ expect)|expect\ (?:a|the|your)|let\ me\ (?:refund|issue|process|get\ back))\b
    |\b\w{3,}(?:aré|eré|iré|aremos|eremos|iremos|irá|irás|erons|erai|evrez|erez)\b|\b(?:vamos|voy)\ a\b
    |\b(?:vais|allons)\b|\b(?:werde|werden|wird|erstatte|erstatten|erhalten|melde|melden|schicke|schicken)\b""",
    re.I | re.X,
)
_HEDGES = re.compile(
    r"""\b(?:if|unless|once|when|whether|as\ soon\ as\ (?:we|the|it|you)|after\ (?:we|you|the\ item)|upon
    |provided|in\ case|should\ (?:it|the|you)|otherwise|may|might|could|would|maybe|perhaps|usually|normally|typically
    |generally|try|hope
    |not|no|never|cannot|unable|si|cuando|ne|pas|dès|falls|wenn|sobald|nicht|keine?n?)\b|n't\b""",
    re.I | re.X,
)
_ASIDES = re.compile(
    r"\b(?:no (?:need|worries|problem|questions|(?:extra )?(?:charge|cost))|(?:do not|don't) (?:worry|need))\b[^,;]*"
    r"|\b(?:let me know|get in touch|just ask) if\b.*"
    r"|\b(?:sorry|apolog\w+|since|because|as(?! soon))\b.*?(?=,| so | and |$)|\b(?:that|which) (?:never|did ?n[o']t).*",
    re.I,
)
_ONLY_LOOKS = re.compile(
    r"\b(?:look(?:ing)? into|check|ask|review|see (?:about|what)|find out|discuss|investigate|chase)\b", re.I
)
_KINDS: dict[Kind, re.Pattern[str]] = {
    "refund": re.compile(
        r"\b(?:refund(?:ed|ing)?(?! (?:polic|form|request|process|page|team))|reimburs\w+|money back"
        r"|credit(?:ed)? (?:back|\S+ to your|your (?:card|account))"
        r"|(?:[$€£][\d.,]+|money|amount|payment) (?:\w+ )?(?:back|returned) (?:to you|in your)"
        r"|(?:give|get|have|send|pay)(?: you)? (?:\w+ ){0,2}[$€£][\d.,]+ back|pay you back"
        r"|reverse (?:the|that|your) (?:charge|payment)"
        r"|back (?:on|to) your (?:card|account)|reembols\w+|rembours\w+|(?:rück)?erstatt\w+|geld zurück)\b",
        re.I,
    ),
    "replacement": re.compile(
        r"\b(?:replace(?:ment|d)?|re-?s(?:end|hip)\w*|(?:send|ship)\w* (?:you |out )*(?:a new|another|new)"
        r"|reemplaz\w+|remplace\w*|ersatz\w*)\b",
        re.I,
    ),
    "follow_up": re.compile(
        r"\b(?:(?:get|come) back to you|follow up|(?:update|call|e-?mail|contact|write to) you|let you know|in touch"
        r"|hear (?:back|from)|keep you (?:posted|updated)|responder\w+|recontact\w+|melden? (?:uns|mich))\b",
        re.I,
    ),
}
_AMOUNT = re.compile(
    r"[$€£¥]\s?(\d[\d.,]*\d|\d)|(\d[\d.,]*\d|\d)\s?(?:[$€£]|(?:usd|eur|gbp|dollars?|euros?|pounds?)\b)", re.I
)
_SHARE = re.compile(r"\b(\d{1,2}) ?(?:%|per ?cent)|\b(half)\b(?! an? (?:hour|day))", re.I)
_SOME = re.compile(
    r"\b(?:partial(?:ly)?|(?:part|some) of|the difference|(?:refund|reimburse)\w* (?:you )?(?:for |of )?(?:the|your) "
    r"(?:\w+ )?(?:shipping|postage|delivery|fee|tax|duty))\b",
    re.I,
)
_IN_FULL = re.compile(r"\b(?:(?:whole|entire|full) order|order in full|everything)\b", re.I)
_DENIES = re.compile(
    r"\b(?:can't|cannot|can not|won't|will not|unable|not able|no longer|not (?:eligible|approved|possible|going)"
    r"|cancell?ed (?:the|that|your) (?:refund|replacement)|withdrawn?|declined|rejected|denied|disregard"
    r"|be no (?:refund|replacement)|no (?:refund|replacement) (?:will|can)"
    r"|instead of (?:a|the) (?:refund|replacement)|(?:refund|replacement) (?:has been|is|was) cancell?ed)\b",
    re.I,
)
_FOR_NOW = re.compile(
    r"\b(?:yet|until|before|today|sooner|faster|speed|see|find|long|if|unless|forget|more than)\b", re.I
)
_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "seven": 7, "ten": 10, "few": 3, "couple": 2}
_SPAN = re.compile(
    rf"\b(\d{{1,3}}|{'|'.join(_NUMBERS)}) (?:of )?(business |working )?(hour|hora|heure|stunde|day|día|jour|tag|week)",
    re.I,
)
_DAYS_AHEAD = {
    r"today|tonight|right away|straight away|immediately|end of (?:the )?day|hoy|aujourd'hui|heute": 0,
    r"tomorrow|mañana|demain|morgen": 1,
    r"(?:this|end of the) week": 5,
    r"next week": 10,
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def find(message: Message, orders: Sequence[Order], order_number: str | None = None) -> list[Promise]:
    """At most one promise of each kind. `order_number` is what the conversation is about, if the words name none."""
    text = message.text.replace("’", "'")
    found: dict[Kind, Promise] = {}
    for kind, sentence in _commitments(text):
        about = named_order(sentence, orders) or named_order(text, orders) or order_number
        due = _due(sentence, message.at) or _due(text, message.at)
        promise = Promise(
            id=uuid5(message.id, kind),
            customer_id=message.customer_id,
            message_id=message.id,
            kind=kind,
            order_number=about,
            amount=_amount(sentence) if kind == "refund" else None,
            text=sentence[:500],
            made_by=message.author or "Staff",
            made_at=message.at,
            due_at=due or message.at + timedelta(days=DEFAULT_DAYS[kind]),
        )
        found.setdefault(kind, promise)
    return list(found.values())


def take_back(tx: Tx, message: Message, orders: Sequence[Order]) -> None:
    """Cancel the earlier promises that this message of the staff's goes back on."""
    kinds = withdrawn(message.text)
    about = named_order(message.text, orders) if kinds else None
    for promise in promises.of_customer(tx, message.customer_id) if kinds else ():
        is_same_order = None in (about, promise.order_number) or about == promise.order_number
        if promise.kind in kinds and promise.made_at < message.at and is_same_order:
            promises.close(tx, promise.id, "cancelled")


def withdrawn(text: str) -> set[Kind]:
    """What staff say will not happen. "I can't refund it until Monday" only puts it off."""
    clauses = re.split(r"[.!?;]\s|\n| but |, ", text[:5000].replace("’", "'"))
    denials = [clause for clause in clauses if _DENIES.search(clause) and not _FOR_NOW.search(clause)]
    goods: tuple[Kind, ...] = ("refund", "replacement")
    return {kind for kind in goods if any(map(_KINDS[kind].search, denials))}


def share(sentence: str) -> Decimal | None:
    """The part of the price that a promise with no amount is for. None if only a person can tell."""
    if match := _SHARE.search(sentence):
        return Decimal(match[1] or 50) / 100
    return None if _SOME.search(sentence) else Decimal(1)


def is_in_full(sentence: str) -> bool:
    return bool(_IN_FULL.search(sentence))


def named_order(text: str, orders: Sequence[Order]) -> str | None:
    """The one order that a text names, by number or by an item."""
    numbers = {order.number for order in goods.orders_in(text, orders)}
    return numbers.pop() if len(numbers) == 1 else None


def _commitments(text: str) -> Iterator[tuple[Kind, str]]:
    for sentence in re.split(r"(?<=[.!?])\s+|\n\s*\n", text):
        sentence = " ".join(sentence.split())
        if sentence.endswith("?") or len(sentence) > 1000:
            continue
        for clause in re.split(r"[,;]? but |; | - | — ", sentence):
            core = _ASIDES.sub("", clause)
            if not _COMMITS.search(core):
                continue
            for kind, pattern in _KINDS.items():
                match = pattern.search(core)
                if match and _is_firm(kind, core[: match.start()], core):
                    yield kind, sentence


def _is_firm(kind: Kind, lead_up: str, clause: str) -> bool:
    if kind == "follow_up":  # "I'll let you know when it ships" commits
        return not _HEDGES.search(lead_up)
    return not _HEDGES.search(clause) and not _ONLY_LOOKS.search(lead_up)  # "I'll refund it once it is back" does not


def _amount(sentence: str) -> Decimal | None:
    """Of several sums, the one nearest to the word for a refund. "Half of the $80" is a share of its sum."""
    word = _KINDS["refund"].search(sentence)
    start, end = word.span() if word else (0, 0)
    sums = _AMOUNT.finditer(sentence)
    match = min(sums, key=lambda found: max(found.start() - end, 2 * (start - found.end())), default=None)
    if match is None:
        return None
    whole, cents = re.fullmatch(r"(.*?)(?:[.,](\d{1,2}))?", match[1] or match[2]).groups()  # type: ignore[union-attr]
    lead_up = sentence[max(0, match.start() - 25) : match.start()]
    part = (share(lead_up) or 1) if re.search(r"\b(?:of|half)(?: the| your)? $", lead_up) else 1
    return Decimal(f"{re.sub(r'[.,]', '', whole)}.{cents or 0}") * part or None


def _due(text: str, said_at: datetime) -> datetime | None:
    text = text.lower()
    if span := _SPAN.search(text):
        count = int(span[1]) if span[1].isdigit() else _NUMBERS[span[1]]
        if span[3] in ("hour", "hora", "heure", "stunde"):
            return said_at + timedelta(hours=count)
        return said_at + timedelta(days=count * 7 if span[3] == "week" else -(-count * 7 // 5) if span[2] else count)
    ahead = [days for words, days in _DAYS_AHEAD.items() if re.search(rf"\b(?:{words})\b", text)]
    ahead += [(n - said_at.weekday() - 1) % 7 + 1 for n, day in enumerate(_WEEKDAYS) if day in text]
    return (said_at + timedelta(days=max(ahead))).replace(hour=23, minute=59) if ahead else None
