"""The part of a question or a staff answer that holds for any customer. The text has been through `scrub`."""

import re

from core.customers.impersonal import BLANK
from core.text.sentences import split

MAX_QUESTION = 240

_GREETING = re.compile(
    r"^(?:(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|hola|bonjour|hallo|guten tag)\b"
    r"(?: there| team| all)?[ ,]*(?:\[name\])?[\s,.!:–—-]*|\[name\][,:]\s*)",
    re.I,
)
_ADDRESSED = re.compile(r", \[name\](?=[,.!?]|$)")
_LEAD_IN = re.compile(
    r"^(?:(?:good|great|quick) question|thanks|thank you|sorry (?:for|about|to))[^,:.!?]{0,40}[,:–—] (?:but )?"
    r"|^(?:I['’]m |I am )?(?:sorry|afraid),? (?:but |that )?(?=(?:we|our|there|it|that|this)\b)",
    re.I,
)
# An article is read by people who asked the other way round, so it must not open with a bare yes or no.
_VERDICT = re.compile(
    r"^(?:(?:yes|yep|sure|absolutely|of course)[,:!.–— ]+(?=(?:\S+ ){3})|no[,:!.] (?=[^.!?]*(?:\bno|n['’]t)))", re.I
)
_COURTESY = re.compile(
    r"^(?:thanks|thank you|many thanks|sorry|so sorry|apologies|(?:good|great) question|no problem|you['’]re welcome"
    r"|(?:i['’]m|i am|we['’]re|we are) (?:so |very |really )?(?:sorry|glad)|(?:i )?hope|happy to help|glad"
    r"|of course[.!]|have a (?:good|great|nice|lovely)|let (?:me|us) know if|bear with"
    r"|(?:one|just a) (?:moment|sec|minute)|enjoy|gracias|merci|danke|vielen dank|lo siento|désolée?|entschuldigung)",
    re.I,
)
_THINGS = "order|parcel|package|account|refund|payment|card|address|subscription|case|ticket|request|return|replacement"
# What a member of staff did or will do is about one case. "We" alone is the shop, and may state its policy.
_ONE_OFF = re.compile(
    r"\bI(?:['’](?:ve|ll|m)| have| will| am| just| can see| see| checked| looked| \w+ed| sent| gave| made| put)\b"
    r"|\bwe(?:['’]ve| have)? (?:just |now |already )?"
    r"(?:refunded|cancell?ed|sent|resent|issued|credited|updated|waived)\b"
    rf"|\byour (?:\w+ )?(?:{_THINGS})s? (?:was|were|has been|have been|has|had|shows|left|shipped|went"
    r"|is (?:now|still|currently|on its way|due))\b"
    r"|\b(?:let me|get back to you|this (?:one )?time|just this once|as an? (?:one-off|exception|courtesy)"
    r"|goodwill|in your case|for you today|password is|looking into)\b"
    r"|\b(?:ich habe|ich werde|j['’]ai|je vais|voy a|le he|te he|ausnahmsweise|exceptionnellement)\b",
    re.I,
)
_YES_OR_NO = re.compile(r"^(?:yes|yeah|yep|no|nope|sure|absolutely|ok|okay|done|sí|oui|non|ja|nein)\W*$", re.I)


def sentences(text: str) -> list[str]:
    """Without the greeting, or the name of whoever is addressed. A list item is one sentence."""
    blocks = re.split(r"\n\s*\n|\n(?=\s*(?:[-*•]|\d+[.)]) )", _GREETING.sub("", text.strip()))
    found = (part for block in blocks for part in _split(" ".join(block.split())))
    return [sentence for part in found if (sentence := _capitalised(_LEAD_IN.sub("", _ADDRESSED.sub("", part))))]


def of_question(text: str) -> str:
    """What is asked, in a line. Of a long message, that is its questions."""
    said = [sentence for sentence in sentences(text) if sentence.endswith("?") or not _COURTESY.match(sentence)]
    if len(" ".join(said)) > MAX_QUESTION // 2:
        said = [sentence for sentence in said if sentence.endswith("?")] or said
    line = " ".join(said)
    return line if len(line) <= MAX_QUESTION else line[:MAX_QUESTION].rpartition(" ")[0] + "…"


def of_answer(text: str) -> str:
    """The sentences that could stand in an article. Empty if the answer was all about one customer."""
    kept = [
        sentence
        for sentence in sentences(text)
        if not (sentence.endswith("?") or BLANK.search(sentence) or _COURTESY.match(sentence))
        and not _ONE_OFF.search(sentence)
    ]
    if all(_YES_OR_NO.match(sentence) for sentence in kept):
        return ""
    return _capitalised(_VERDICT.sub("", joined(kept)))


def joined(kept: list[str]) -> str:
    return "".join(("\n" if _is_item(sentence) else " ") + sentence for sentence in kept).strip()


def _split(block: str) -> list[str]:
    return [block] if _is_item(block) else split(block)


def _is_item(sentence: str) -> bool:
    return re.match(r"(?:[-*•]|\d+[.)]) ", sentence) is not None


def _capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
