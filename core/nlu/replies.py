"""Reads an answer to the agent's last reply: a picked option, a yes or a no.

Money moves on a yes, so one needs a known word of agreement, and nothing beside it that the tagger does not take for a
courtesy or for the offer itself.
"""

import re
from collections.abc import Sequence

from core.nlu.commands import Agree, Choice, Decline, Slots
from core.nlu.labels import COURTESIES
from core.nlu.requests import is_question
from core.nlu.tagger import Segment
from core.shops.actions import Proposal
from core.text import words

CERTAIN = 0.85
_MAY_NAME = {
    "refund": {"refund"},
    "return": {"return", "refund"},
    "exchange": {"exchange", "return", "ship"},
    "replace": {"replace", "ship"},
    "cancel_order": {"cancel", "refund"},
    "cancel_items": {"cancel", "refund"},
    "change_address": {"address", "ship"},
}
_THUMB = re.compile("[👍👌✅][\U0001f3fb-\U0001f3ff]?")
_DOUBT = re.compile(r"\?|\.\.\.|…|[🙄🤔👎😒❌]")


def picked(text: str, choices: Sequence[Choice]) -> Choice | None:
    """By its label, its number or its place."""
    spoken = _without("polite", words.plain(text[:400]))
    for number, choice in enumerate(choices, 1):
        label = _without("polite", words.plain(choice.label))
        if spoken in (label, f"{number} {label}") or re.fullmatch(rf"(?:option |number |no )?{number}", spoken):
            return choice
    for place, names in words.signals("reading")["positions"].items() if choices else ():
        if place < len(choices) and re.fullmatch(
            rf"(?:its )?(?:\w{{2,3}} )?(?:{names})(?: one| option| order)?", spoken
        ):
            return choices[int(place)]
    return None


def bare(text: str) -> Agree | Decline | None:
    """An answer made only of words for yes or no, in any of the agent's languages."""
    spoken = _without("polite", words.plain(_THUMB.sub(" yes ", text))) if len(text) < 200 else ""
    if not spoken or _DOUBT.search(text):
        return None
    if not _without("agree", spoken):
        return Agree(words=text, is_bare=not _without("acknowledge", spoken))
    return None if _without("refuse", spoken) else Decline(words=text)


def is_yes(segments: Sequence[Segment], slots: Slots, offer: Proposal | None) -> bool:
    """It may repeat the offer's own action, goods, amount and order number, and nothing else."""
    text = " ".join(segment.text for segment in segments if segment.act != "signature")
    spoken, actions = words.plain(text), words.signals("reading")["actions"]
    if (
        _DOUBT.search(text)
        or words.pattern("reading.hedge").search(_without("agree", spoken))
        or spoken == _without("agree", spoken)
    ):
        return False
    named = {name for name, phrase in actions.items() if re.search(rf"\b(?:{phrase})\b", spoken)}
    if offer and not (named <= _MAY_NAME.get(offer.kind, named) and _repeats(slots, offer)):
        return False
    if offer and (named or slots.orders):
        known = (*(actions[name] for name in named), *(words.plain(each.words) for each in slots.goods), *slots.orders)
        rest = re.sub(rf"\b(?:{'|'.join(filter(None, known))})\b", " ", spoken, flags=re.I)
        if not _without("around", _without("polite", _without("agree", rest))):
            return True
    allowed = ("yes", *COURTESIES, *([offer.kind] if offer and offer.kind in segments[0].odds else []))
    first = next((each for each in segments if each.act not in COURTESIES), segments[0])
    has_figures = re.search(r"\d", text) and not (slots.amounts or slots.orders or slots.goods)
    is_sure = first.odds["yes"] >= CERTAIN and not (has_figures or is_question(first))
    return is_sure and all(segment.any_of(allowed) >= CERTAIN for segment in segments)


def adds(text: str) -> bool:
    """The goods that it names join those named before."""
    return words.pattern("reading.also").search(words.plain(text)) is not None


def _repeats(slots: Slots, offer: Proposal) -> bool:
    offered = {(offer.order_number, line.item): line.quantity for line in offer.lines}
    counts = (None, "plural", "all", *offered.values())
    return (
        all(offer.order_number.endswith(number) for number in slots.orders)
        and all(amount == offer.amount for amount in slots.amounts)
        and slots.address in (None, offer.address)
        and not (slots.percent or offered.keys() & set(slots.spared))
        and all(each.count in counts and (not each.words or offered.keys() & set(each.lines)) for each in slots.goods)
    )


def _without(kind: str, spoken: str) -> str:
    return " ".join(words.pattern(f"reading.{kind}").sub(" ", spoken).split())
