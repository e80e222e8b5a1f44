"""What a process keeps of the products on sale, to find those that a question names or describes."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.db.database import Reader
from core.knowledge import keywords, vocabulary
from core.text.spelling import Speller

MOST_COMPARED = 300
_PAGE = 1000
_AFTER_THE_NAME = re.compile(r" [-–—|] |[,(]| (?:with|for|in) ", re.I)
_CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_NO_KIND = {"pack", "set", "of", "x", "ml", "g", "kg", "oz", "cm", "mm"}
_DETERMINERS = {"the", "your", "ur", "this", "these", "those", "my", "any", "many", "much"}


class Name(NamedTuple):
    title: tuple[str, ...]
    kind: str
    """The word of the title that says what the thing is."""
    type: frozenset[str]


class Mention(NamedTuple):
    handles: tuple[str, ...]
    """All that fit equally well."""
    concepts: frozenset[str]
    """Those of the text that name them."""
    firm: bool
    """It says what kind of thing is meant, has several words of the title, or is a proper name."""
    is_by_name: bool = False
    """It tells one product by more than its kind."""


class ProductIndex:
    def __init__(self, db: Reader) -> None:
        self._handles: list[str] = []
        self._names: list[Name] = []
        self._named_by: dict[str, list[int]] = defaultdict(list)
        self._spellings: dict[str, None] = {}
        self.words = keywords.Index(self._read(db))
        self.speller = Speller(self._spellings)

    def _read(self, db: Reader) -> Iterator[keywords.Bag]:
        sql = f"""SELECT handle, product->>'title', product->>'type', words FROM products
            WHERE visible AND handle > %s ORDER BY handle LIMIT {_PAGE}"""
        while rows := db.tuples(sql, self._handles[-1:] or [""]):
            for handle, title, type, words in rows:
                name = Name(_concepts(title), _kind(title), frozenset(_concepts(type)))
                for concept in {*name.title, *name.type}:
                    self._named_by[concept].append(len(self._handles))
                self._handles.append(handle)
                self._names.append(name)
                self._spellings |= dict.fromkeys(keywords.words(f"{title} {type}"))
                yield np.frombuffer(words, "<u4")

    def mentions(self, text: str, is_word: Callable[[str], bool]) -> list[Mention]:
        """The products that a text names, the most fully named first. No word names two."""
        terms = vocabulary.terms(text, light=True)
        left, words = {term.concept for term in terms}, keywords.words(text)
        pointed_at = {word for before, word in pairwise(words) if before in _DETERMINERS}
        telling = {term.concept for term in terms if not vocabulary.is_light(term.words)} - vocabulary.listed("service")
        enough = {term.concept for term in terms if term.words in pointed_at or not is_word(term.words)} & telling
        capitals = {word.lower() for word in _CAPITALISED.findall(text)}
        proper = {term.concept for term in terms if term.words in capitals or not is_word(term.words)} & enough
        found: list[Mention] = []
        while len(found) < 3 and (mention := self._best(left, telling, enough)):
            is_one, is_proper = len(mention.handles) == 1, not mention.firm and bool(mention.concepts & proper)
            is_by_name = is_one and (is_proper or (mention.firm and len(mention.concepts) > 1))
            found.append(mention._replace(firm=mention.firm or is_by_name, is_by_name=is_by_name))
            left -= mention.concepts
        return found

    def title(self, handle: str) -> frozenset[str]:
        return frozenset(self._names[self._handles.index(handle)].title)

    def described(self, text: str, limit: int) -> list[str]:
        """The products whose listings have the most of a text's words."""
        scores = self.words.scores(text)
        return [self._handles[number] for number in np.argsort(-scores)[:limit] if scores[number] > 0]

    def _best(self, said: set[str], telling: set[str], enough: set[str]) -> Mention | None:
        counts = Counter(number for concept in sorted(said) for number in self._named_by.get(concept, ()))
        fits: dict[tuple[float, ...], list[tuple[int, frozenset[str], bool]]] = defaultdict(list)
        for number, _ in counts.most_common(MOST_COMPARED):
            name = self._names[number]
            of_title, of_type = said.intersection(name.title), said & name.type & telling
            has_kind = name.kind in of_title & telling or (bool(of_type) and name.type <= said)
            firm = has_kind or len(of_title) > (1 if of_title & telling else 2)
            if firm or of_title & enough:
                leads = name.title[0] in of_title if len(of_title) > 1 else has_kind
                words = len(of_title | of_type) if of_title - {name.kind} - name.type else 1
                fit = (words, len(of_title) == len(set(name.title)), leads)
                fits[fit].append((number, frozenset(of_title | of_type), firm))
        if not fits:
            return None
        _, concepts, firm = (best := fits[max(fits)])[0]
        return Mention(tuple(self._handles[number] for number, same, _ in best if same == concepts), concepts, firm)


def _concepts(text: str) -> tuple[str, ...]:
    return tuple(term.concept for term in vocabulary.terms(text, light=True))


def _kind(title: str) -> str:
    named: Sequence[str] = _concepts(_AFTER_THE_NAME.split(title)[0])
    return next((word for word in reversed(named) if word not in _NO_KIND and not word.isdigit()), "")
