"""Whether an offer in a draft still stands once a person has edited its words."""

import re

from core.conversations.cases import Case
from core.conversations.messages import Message
from core.errors import Refused
from core.shops.actions import Proposal
from core.text import sentences, words

_FIGURE = re.compile(r"[$€£¥]|\d+(?:[.,]\d+)*")


class Undecided(Refused):
    """The person must say whether the offer is to stand."""


def offer_in(draft: Message, case: Case) -> Proposal | None:
    """What a yes to this draft would do. Nothing while a person has the case, since the agent is silent then."""
    offers = () if case.with_person else case.checkpoint.get("offers", ())
    return next((Proposal.model_validate(each["proposal"]) for each in offers if each["token"] in draft.tokens), None)


def stands(offer: Proposal, drafted: str, edited: str, keep: bool | None) -> bool:
    """`keep` is the person's own answer, if they gave one. Even so, no offer stands under other figures."""
    if keep is False:
        return False
    has_address = not offer.address or offer.address not in drafted or offer.address in edited
    if set(_FIGURE.findall(drafted)) != set(_FIGURE.findall(edited)) or not has_address:
        raise Undecided(
            "Not sent yet. The figures differ from the assistant's offer, so a yes could not carry it out. "
            "Put them back, or choose to end the offer."
        )
    if keep is None and not _terms(drafted) <= set(map(words.plain, sentences.split(edited))):
        raise Undecided("Not sent yet. You changed the words of the offer. Choose what a yes should do.")
    return True


def _terms(text: str) -> set[str]:
    """The sentences that may state the offer or ask for the yes. Only a person can judge a change to them."""
    stating = (each for each in sentences.split(text) if "?" in each or _FIGURE.search(each))
    return set(map(words.plain, stating))
