"""What the shop's articles and catalogue say to one question, and how sure that is."""

from typing import Literal

from core.db.database import Reader
from core.knowledge.search import Library, Passage
from core.records import Record

Topic = Literal["shipping", "returns", "product", "stock", "help", "safety", "discount", "payment", "account", "shop"]


class Question(Record):
    text: str
    """The words that ask it, without the rest of their message."""
    topic: Topic | None = None
    """None if the reader doubts that it is a question for a shop at all."""
    goods: tuple[str, ...] = ()
    """The words by which the message names the goods that it asks about."""
    context: str = ""
    """What else the message tells, which may hold the country or the product that the question leaves out."""
    earlier: str = ""
    """The question before this one in the conversation, which a follow-up leans on."""
    bought: tuple[str, ...] = ()
    """The names of the ordered items that the conversation is about."""


class Answer(Record):
    level: Literal["sure", "unsure", "none"] = "none"
    passages: tuple[Passage, ...] = ()
    """If sure, what to quote. If unsure, up to three to suggest, the likeliest first."""


def answer(db: Reader, library: Library, question: Question) -> Answer:
    found = library.search(db, question.text)
    return Answer(level="sure", passages=found.passages[:1]) if found.confident else Answer()
