"""What a model's reply is held against, and what the guard can say about it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from core.agent.draft import Draft
from core.conversations.promises import Promise
from core.knowledge.search import Passage
from core.shops.actions import Action
from core.shops.orders import Order


@dataclass(frozen=True)
class Evidence:
    language: str
    english: frozenset[str]
    """The words by which English is told from other languages."""
    at: datetime
    zone: str = "UTC"
    question: str = ""
    said: tuple[str, ...] = ()
    """Earlier messages. Like the question, they may be repeated but prove nothing."""
    said_at: tuple[datetime, ...] = ()
    names: tuple[str, ...] = ()
    """The shop's name, and the customer's own name and addresses."""
    passages: tuple[Passage, ...] = ()
    orders: tuple[Order, ...] = ()
    actions: tuple[Action, ...] = ()
    promises: tuple[Promise, ...] = ()
    staff_only: frozenset[int] = frozenset()
    """The `reading.runs` of the articles that customers may not see."""


class Objection(NamedTuple):
    text: str
    firm: bool = True
    """False for a doubt, which the critic may clear."""


@dataclass(frozen=True)
class Written(Draft):
    """A draft in a model's own words. Any other is made of templates and the shop's text."""

    evidence: Evidence | None = None
    sources: str = ""
    """The end of the text, in which a template names the cited articles."""
