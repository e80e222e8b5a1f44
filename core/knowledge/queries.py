"""Reads a question for search: its spelling put right, and what a follow-up leaves out filled in."""

import re
from dataclasses import dataclass
from functools import cached_property

from core.knowledge import keywords, places, vocabulary
from core.knowledge.article_index import ArticleIndex
from core.knowledge.embeddings import Embedder
from core.knowledge.places import Place
from core.knowledge.product_index import Mention, ProductIndex
from core.knowledge.vocabulary import Term

LONGEST = 1000
_WORD = re.compile(r"[^\W\d_]+(?:['’]\w+)?")


@dataclass(frozen=True)
class Query:
    text: str
    """It can be understood alone."""
    background: str
    """What it follows on from. That helps to choose a passage, which need not have it."""
    places: tuple[Place, ...]
    products: tuple[Mention, ...]
    story: str = ""
    """What else the conversation has lately said."""
    of_goods: bool = False
    """The reader takes it to ask what a product is, or whether it can be had."""

    @cached_property
    def kinds(self) -> list[str]:
        """Such as a price or a duration."""
        return vocabulary.asked_for(self.text)

    @cached_property
    def terms(self) -> list[Term]:
        """What an answer must speak of, apart from places."""
        of_places = {word for place in self.places for word in place.words.split()} | {"us"}
        said = [term for term in vocabulary.terms(self.text) if not of_places.issuperset(term.words.split())]
        said = [term for term in said if "duration" not in self.kinds or term.concept not in vocabulary.listed("time")]
        if self.places and not said:  # all that is asked is whether it can be had there
            said = [Term("delivery", "delivery")]
        return list({term.concept: term for term in [*(Term(kind, "") for kind in self.kinds), *said]}.values())

    @cached_property
    def concepts(self) -> frozenset[str]:
        return frozenset(term.concept for term in self.terms)

    @cached_property
    def of_service(self) -> bool:
        """It is about delivery, payment or the like, and not only by a word of a product's name."""
        return bool(self.concepts.difference(*(each.concepts for each in self.products)) & vocabulary.listed("service"))


@dataclass(frozen=True)
class QueryReader:
    embedder: Embedder
    articles: ArticleIndex
    products: ProductIndex

    def read(self, text: str, earlier: str = "", around: tuple[str, ...] = ()) -> Query:
        """`around` is other text, the nearest first, that may name the product or the place."""
        text, background = self._spelt(text), ""
        if earlier and self._leans(text):
            text, background = self._continued(text, self._spelt(earlier))
        named = self.mentions(text)
        elsewhere = ([mention for mention in self.mentions(self._spelt(each)) if mention.firm] for each in around)
        if not any(mention.firm for mention in named):
            found = next(filter(None, elsewhere), [])
            named = found if len(found) == 1 or not named else named
        elif vocabulary.pattern("it").search(text) and not any(mention.is_by_name for mention in named):
            # "Does it come with a cable?" is not about the cables on sale.
            named = [mention for found in elsewhere for mention in found if mention.is_by_name][:1] or named
        titled = {concept for mention in named for concept in mention.concepts}
        there = [
            place
            for place in places.named(text) or places.named(background)
            if keywords.stem(place.words) not in titled
        ]
        return Query(text, background, tuple(there), tuple(named))

    def mentions(self, text: str) -> list[Mention]:
        return self.products.mentions(text, self.embedder.knows)

    def is_known(self, term: Term) -> bool:
        """Whether any article or product has it, in some wording."""
        return not term.words or any(map(self._is_held, [term.words, *vocabulary.wordings(term.concept)]))

    def wording(self, query: Query) -> str:
        """The question with the articles' own words added, where it has others for the same."""
        typed = set(keywords.words(query.text))
        others = [
            next(filter(self._is_held, vocabulary.wordings(term.concept)), "")
            for term in query.terms
            if term.words and not (self._is_held(term.words) and set(term.words.split()) <= typed)
        ]
        return " ".join(filter(None, [query.background, query.text, *others]))

    def without_product(self, query: Query, text: str) -> str:
        """The text without the words of a product's name that no article has."""
        named = frozenset[str]().union(*(mention.concepts for mention in query.products))
        foreign = [
            each.words for each in query.terms if each.concept in named and not self.articles.words.has(each.words)
        ]
        return _without(text, foreign) if foreign and len(foreign) < len(query.terms) else text

    def unnamed(self, query: Query) -> str:
        """A name such as "Express Trowel" says nothing of what is asked."""
        named = frozenset[str]().union(*(each.concepts for each in query.products if each.is_by_name))
        found = [each.words for each in vocabulary.terms(query.text, light=True) if each.concept in named]
        return _without(query.text, found[:-1]) if len(found) > 1 else query.text

    def _is_held(self, phrase: str) -> bool:
        return self.articles.words.has(phrase) or self.products.words.has(phrase)

    def _spelt(self, text: str) -> str:
        return _WORD.sub(lambda word: self._meant(word[0]), text[:LONGEST])

    def _meant(self, typed: str) -> str:
        word = "".join(keywords.words(typed))
        ordinary = self.embedder.knows(word) or self.embedder.knows(word.removesuffix("s")) or vocabulary.is_light(word)
        if ordinary or self._is_held(word) or vocabulary.wordings(vocabulary.concept(word)) or places.named(word):
            return typed
        spellers = (self.products.speller, self.articles.speller, vocabulary.speller())
        return next((meant for speller in spellers if (meant := speller.correct(word)) != word), typed)

    def _leans(self, text: str) -> bool:
        said = vocabulary.terms(text)
        if vocabulary.pattern("follow_up").search(text):
            return len(said) <= 4
        if not vocabulary.listed("service").isdisjoint(term.concept for term in said) and len(said) > 1:
            return False
        refers = vocabulary.pattern("pronoun").search(text) and not any(each.firm for each in self.mentions(text))
        return len(said) <= 3 and bool(refers or len(keywords.words(text)) <= 3)

    def _continued(self, text: str, earlier: str) -> tuple[str, str]:
        """The follow-up as a whole question, and its background."""
        named, before = self.mentions(text), self.mentions(earlier)
        there = {word for place in places.named(text) for word in place.words.split()}
        own = {term.concept for term in vocabulary.terms(text) if not there.issuperset(term.words.split())}
        own = own.difference(*(mention.concepts for mention in named)) | set(vocabulary.asked_for(text))
        replaced = [place.words for place in places.named(earlier)] if there else []
        product = [t.words for t in vocabulary.terms(earlier, light=True) if before and t.concept in before[0].concepts]
        rest = _without(earlier, replaced + (product if named else []))
        if not own:  # the same question, of another place or product
            return f"{rest} {vocabulary.pattern('follow_up').sub('', text).strip()}", ""
        if before and before[0].firm and not named:
            return f"{text} {' '.join(product)}", rest
        return text, rest


def _without(text: str, phrases: list[str]) -> str:
    unwanted = {word for phrase in phrases for word in phrase.split()} | ({"us"} if "usa" in phrases else set())
    return " ".join(word for word in text.split() if not unwanted.intersection(keywords.words(word)))
