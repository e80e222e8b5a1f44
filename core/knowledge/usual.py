"""The questions that every shop gets, each with what an answer to it looks like."""

import re
from functools import cache

from core.knowledge import vocabulary
from core.knowledge.queries import Query
from core.records import Record


class Usual(Record):
    asked: str = ""
    about: str
    also: str
    has: str
    like: str
    enough: float = 0.52

    def fits(self, query: Query) -> bool:
        about, also = ({vocabulary.concept(word) for word in each.split()} for each in (self.about, self.also))
        named = query.concepts.difference(*(mention.concepts - about for mention in query.products))
        return about <= named <= about | also and re.search(self.asked, query.text, re.I) is not None

    def is_met_by(self, sentence: str) -> bool:
        return re.search(self.has, sentence, re.I) is not None


def of(query: Query, home: str | None) -> Usual | None:
    """Not for a question that is about some place in particular."""
    if query.background or any(place.within[0] != home for place in query.places):
        return None
    return next((usual for usual in _all() if usual.fits(query)), None)


@cache
def _all() -> list[Usual]:
    return [Usual.model_validate(each) for each in vocabulary.data("usual")]
