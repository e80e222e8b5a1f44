"""What the catalogue says to a question: a product's price, variants and stock, or its description."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from babel import Locale
from babel.numbers import get_territory_currencies

from core import money, wording
from core.db.database import Reader
from core.knowledge import chunking, keywords, products, vocabulary
from core.knowledge.product_index import Mention, ProductIndex
from core.knowledge.products import Product, Stored, Variant
from core.knowledge.queries import Query
from core.knowledge.search import Passage
from core.shops import orders

MOST_LISTED = 6
MOST_READ = 12
LONGEST = 640


class Finding(NamedTuple):
    passage: Passage
    """Its score is the share of the question that it speaks of."""
    concepts: frozenset[str] = frozenset()


class Choice(NamedTuple):
    stored: Stored
    variants: list[Variant]
    """Those that are asked about."""
    concepts: frozenset[str]
    """Those of the question that choose them."""


@dataclass(frozen=True)
class Catalogue:
    db: Reader
    query: Query
    language: str | None
    locale: str | None
    may_be_of_listing: bool = True
    """False where words such as "how much" or "left" plainly ask for something else."""

    def listings(self) -> list[Passage]:
        """For a question about the price or stock of several products, the listing of each."""
        named = [mention for mention in self.query.products if mention.firm]
        if len(named) < 2 or not self._asks_for_listing or self.query.places:
            return []
        every = frozenset[str]().union(*(mention.concepts for mention in named))
        found = [finding for mention in named for finding in self.about(mention, every)[:1]]
        settled = all(each.passage.score == 1 and not each.concepts for each in found)
        return [each.passage for each in found] if settled and len(found) == len(named) else []

    def about(self, mention: Mention, besides: frozenset[str] = frozenset()) -> list[Finding]:
        """What is said of the products named, best first. `besides` are concepts that are dealt with elsewhere."""
        choices = [self._choice(each, mention) for each in products.on_sale(self.db, mention.handles[:MOST_READ])]
        choices = [each for each in choices if len(each.concepts) == max(len(other.concepts) for other in choices)]
        if not choices:
            return []
        asked = self.query.concepts - mention.concepts - besides - vocabulary.listed("catalogue", "generic")
        listed = [choice for choice in choices if self._is_answered_by_listing(choice, asked)]
        if len(listed) > 1:
            return [Finding(self._range([each.stored for each in listed], len(mention.handles) > MOST_READ))]
        if listed:
            return [Finding(self._listing(listed[0], 1))]
        if not asked and self._says("about"):
            asked = mention.concepts & vocabulary.offered(choices[0].stored.product.title)
        findings = [
            found for each in choices for found in self.descriptions(each.stored.product, asked - each.concepts)
        ]
        if self._asks_for_listing and len(choices) > 1:
            listing = self._range([each.stored for each in choices], len(mention.handles) > MOST_READ)
            findings.append(Finding(listing.but(score=0.6)))
        elif self._asks_for_listing or not findings:
            findings.append(Finding(self._listing(choices[0], 0.6)))
        return sorted(findings, key=lambda finding: -finding.passage.score)

    def _is_answered_by_listing(self, choice: Choice, asked: frozenset[str]) -> bool:
        product = choice.stored.product
        options = {term.concept for term in vocabulary.terms(" ".join(product.option_names))}
        unlisted = asked - options - choice.concepts - self._of_a_listing
        if self._absent(choice) and len(product.variants) < 2:
            return False
        if not self.may_be_of_listing and not self.query.background:
            return False
        if self._says("stock") and len(unlisted) == 1 and unlisted <= vocabulary.offered(product.description[:2000]):
            return True
        if self._asks_for_listing:
            return unlisted <= _labelled(product)
        only_named = set(keywords.terms(self.query.text)) <= set(keywords.terms(product.title))
        chooses = bool(self.query.background and asked & choice.concepts)
        return not unlisted and ((only_named and not self._says("about")) or self._says("variety") or chooses)

    def _absent(self, choice: Choice) -> list[str]:
        """The colours and sizes that are asked for, and that the product does not list."""
        product = choice.stored.product
        has = (
            choice.concepts | _labelled(product) | vocabulary.offered(" ".join(each.label for each in choice.variants))
        )
        sizes = vocabulary.pattern("catalogue", "size").findall(self.query.text)
        colours = [each.words for each in self.query.terms if each.concept in vocabulary.listed("catalogue", "colours")]
        return [words for words in [*colours, *sizes] if not (_value_words(words) | vocabulary.offered(words)) & has]

    def like(self, index: ProductIndex) -> list[Finding]:
        """The products that a question describes and does not name."""
        terms = [term for term in self.query.terms if term.concept not in self._of_a_listing]
        wanted = frozenset(term.concept for term in terms)
        found = products.on_sale(self.db, index.described(" ".join(term.words for term in terms), MOST_LISTED))
        if (labelled := [each for each in found if wanted <= _labelled(each.product)]) and self._asks_for_listing:
            return [Finding(self._range(labelled, len(labelled) == MOST_LISTED))]
        findings = [finding for each in found for finding in self.descriptions(each.product, wanted)[:1]]
        return [each._replace(passage=each.passage.but(score=0.75 * each.passage.score)) for each in findings]

    def descriptions_of(self, mention: Mention) -> list[Finding]:
        found = products.on_sale(self.db, mention.handles[:1])
        return [finding for each in found for finding in self.descriptions(each.product, self.query.concepts)]

    def descriptions(self, product: Product, asked: frozenset[str]) -> list[Finding]:
        """The description, whole or in parts, by how much of what is asked each has."""
        parts: list[str] = []
        for piece in chunking.passages(product.description[:20_000]):
            text = piece.quoted(product.title)
            if parts and len(parts[-1] + text + product.title) < LONGEST:
                parts[-1] += f"\n{text}"
            else:
                parts.append(text)
        findings = []
        for text in parts:
            concepts = vocabulary.offered(text) | vocabulary.offered(product.title)
            label = self._say("about", title=product.title)
            share = self._share(asked, product.title, text)
            findings.append(Finding(_passage(product, f"{product.title}\n{text}", share, label), concepts))
        return sorted(findings, key=lambda finding: -finding.passage.score)

    def _share(self, asked: frozenset[str], title: str, text: str) -> float:
        """Of "is it this or that?" one half is enough, and so is a phrase that the description has word for word."""
        said = vocabulary.offered(text) | vocabulary.offered(title)
        open_ = asked - said
        for either in re.findall(r"(\w+) or (\w+)", self.query.text.lower()):
            if (both := set(map(vocabulary.concept, either))) & said:
                open_ -= both
        phrases = _pairs(self.query.text, title) & _pairs(text, title)
        if phrases and not open_:
            return 1
        return 1 - len(open_) / len(asked) if asked - {"price", "duration"} else 0.4

    @cached_property
    def _asks_for_listing(self) -> bool:
        return self.may_be_of_listing and ("price" in self.query.concepts or self._says("stock") or self._says("range"))

    def _says(self, kind: str) -> bool:
        return vocabulary.pattern("catalogue", kind).search(self.query.text) is not None

    @cached_property
    def _of_a_listing(self) -> frozenset[str]:
        """Concepts that a listing answers, even if only by showing what there is instead."""
        listed = vocabulary.listed("catalogue", "words") | vocabulary.listed("catalogue", "generic")
        containers = vocabulary.pattern("catalogue", "container").findall(self.query.text)
        listed |= {vocabulary.concept("".join(each).lower()) for each in containers}
        if self._asks_for_listing:
            listed |= vocabulary.listed("catalogue", "colours") | set(filter(str.isdigit, self.query.concepts))
            listed |= vocabulary.offered(" ".join(vocabulary.pattern("catalogue", "size").findall(self.query.text)))
        return listed

    def _choice(self, stored: Stored, mention: Mention) -> Choice:
        product = stored.product
        variants, used = list(product.variants), frozenset[str]()
        for position in range(len(product.option_names)):
            values = {variant.options[position]: _value_words(variant.options[position]) for variant in variants}
            shared = frozenset.intersection(*values.values()) if len(values) > 1 else frozenset()
            for text in (self.query.text, self.query.background):
                said = _value_words(text) - mention.concepts - {"w", "a"}
                fit = {
                    value: (len(words & said), words <= said)
                    for value, words in values.items()
                    if words & said - shared
                }
                if best := [value for value in fit if fit[value] == max(fit.values())]:
                    variants = [variant for variant in variants if variant.options[position] in (*best, "")]
                    used = used.union(*(values[value] & said for value in best))
                    break
        sizes = vocabulary.data()["catalogue"]["sizes"]
        return Choice(
            stored, variants, used.union(*(vocabulary.offered(sizes[word]) for word in used if word in sizes))
        )

    def _listing(self, choice: Choice, score: float) -> Passage:
        stored, product, variants = choice.stored, choice.stored.product, choice.variants
        values = [list(dict.fromkeys(each)) for each in zip(*(variant.options for variant in variants), strict=True)]
        options = [(name, each) for name, each in zip(product.option_names, values, strict=False) if len(each) > 1]
        fixed = " / ".join(each[0] for each in values if len(each) == 1 and each[0])
        varying = [position for position, each in enumerate(values) if len(each) > 1]

        def labels(holds: Callable[[Variant], bool]) -> list[str]:
            return [" / ".join(variant.options[n] for n in varying) for variant in variants if holds(variant)]

        text = self._say(
            "listing",
            name=f"{product.title} ({fixed})" if fixed else product.title,
            price=self._price(product, variants),
            prices=self._prices(product, variants),
            options=[(name, _some(each, 300 // len(options))) for name, each in options],
            in_stock=labels(lambda variant: variant.in_stock is True),
            sold_out=labels(lambda variant: variant.in_stock is False),
            count=len(variants),
            absent=self._absent(choice) if len(product.variants) > 1 else [],
            some=_some,
            as_of=stored.as_of if stored.stale else None,
        )
        return _passage(product, text, score, self._say("price_and_stock", title=product.title))

    def _range(self, found: Sequence[Stored], more: bool) -> Passage:
        rows = [
            (each.product.title, self._price(each.product, each.product.variants), _is_sold_out(each))
            for each in found[:MOST_LISTED]
        ]
        text = self._say("range", rows=rows, more=more or len(found) > MOST_LISTED)
        return _passage(found[0].product, text, 1, self._say("matches"))

    def _price(self, product: Product, variants: Sequence[Variant]) -> str:
        prices = sorted({variant.price for variant in variants if variant.price is not None})
        return " – ".join(dict.fromkeys(self._amount(product, price) for price in prices[:1] + prices[-1:]))

    def _prices(self, product: Product, variants: Sequence[Variant]) -> list[tuple[str, str]]:
        """The price of each value of the option on which it depends, or else of each of a few variants."""
        priced = [(variant, variant.price) for variant in variants if variant.price is not None]
        by_option = ({(each.options[n], price): 0 for each, price in priced} for n in range(len(product.option_names)))
        for pairs in [*by_option, {(each.label, price): 0 for each, price in priced}]:
            if len(dict(list(pairs))) == len(pairs) <= 8 and len({price for _, price in pairs}) > 1:
                return [(label, self._amount(product, price)) for label, price in pairs]
        return []

    def _amount(self, product: Product, price: Decimal) -> str:
        currency = product.currency or self._currency
        return money.spoken(price, currency, self.language or "en") if currency else f"{price:.2f}"

    @cached_property
    def _currency(self) -> str | None:
        """An export does not say, so it is taken from the orders, or else from the shop's country."""
        territory = Locale.parse(self.locale).territory if self.locale else None
        return orders.usual_currency(self.db) or next(iter(get_territory_currencies(territory or "")), None)

    def _say(self, name: str, /, **facts: Any) -> str:
        return wording.say(f"catalogue.{name}", self.language, **facts)


def _passage(product: Product, text: str, score: float, label: str) -> Passage:
    source = f"product:{product.handle}"
    return Passage(article=source, version=1, title=product.title, text=text, score=score, url=product.url, label=label)


def _pairs(text: str, title: str) -> set[tuple[str, str]]:
    """Neighbouring words, of which neither is a filler or of the title."""
    apart = keywords.FILLERS.union(keywords.words(title))
    return {pair for pair in pairwise(keywords.words(text)) if apart.isdisjoint(pair)}


def _labelled(product: Product) -> frozenset[str]:
    """What the shop calls it. A description may name a thing only to deny it."""
    return vocabulary.offered("\n".join([product.title, product.type, *product.tags]))


@lru_cache(4096)
def _value_words(text: str) -> frozenset[str]:
    """Sizes are their letters, and "W8" or "30ml" are two words."""
    text = " ".join(keywords.words(re.sub(r"(?<=[^\W\d])(?=\d)", " ", text)))
    for letters, name in reversed(vocabulary.data()["catalogue"]["sizes"].items()):
        text = re.sub(rf"\b{name}\b", letters, text)
    return frozenset(term.concept.lstrip("0") or "0" for term in vocabulary.terms(text, light=True))


def _is_sold_out(stored: Stored) -> bool:
    return not stored.stale and {variant.in_stock for variant in stored.product.variants} == {False}


def _some(names: Sequence[str], room: int = 130) -> str:
    text = ", ".join(names)
    return text if len(text) <= room else f"{text[:room].rpartition(', ')[0]}, …"
