"""The particulars of a request: its order, goods, counts, sums and address."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.knowledge import keywords
from core.knowledge.embeddings import Vector
from core.nlu import entities, goods
from core.nlu.commands import Count, Goods, OrderLine, Slots
from core.nlu.tagger import Segment, Span
from core.shops.orders import Order
from core.text import words

MOST_GOODS = 30
NEAR = 25
"""Characters between a count and the goods that it counts."""
_EXCEPT = re.compile(r"\b(?:except(?: for)?|apart from|other than|not|keep(?:ing)?) (?:the|my) $", re.I)
_A_PLURAL = re.compile(r" (?!(?:was|has|pls|thanks)\b)([a-z]{2,}s)\b", re.I)
_IS_FINE = re.compile(r" (?:is|are|was|were) (?:fine|ok|okay|perfect|intact)(?:[,.]|$| but)", re.I)
_ALL_BUT = re.compile(
    r"\b(?:all|every\w*)\b[^.,]{0,30}\b(?:but|bar|except|apart from|save) (?:for )?(?:\d|one|two|three)", re.I
)
_DETERMINED = re.compile(r"\b(?:an?|the|my|our|this|that|one|your)\b", re.I)
_POSSESSIVE = re.compile(r"(?<=\w{4})(?<!that)(?<!here)['’]s ")
_LISTING = re.compile(r"[,;&+/]|\b(?:and|n|or|nor|plus|also|as well|y|et|und)\b", re.I)


def number(word: str) -> Count | None:
    word = words.plain(word)
    if match := re.fullmatch(r"x?([1-9][0-9]?)x?", word):
        return int(match[1])
    counts: dict[Count, list[str]] = words.signals("reading")["numbers"]
    return next((count for count, names in counts.items() if word in names), None)


@dataclass
class Particulars:
    """Of one message."""

    text: str
    segments: Sequence[Segment]
    orders: Sequence[Order]
    vector: Callable[[str], Vector]

    def of(self, own: Sequence[Segment], shared: Sequence[Segment]) -> Slots:
        """A request's own segments speak first, and the `shared` ones give what those leave out."""
        said, around = (" \n".join(self._stretches(part)) for part in (own, shared))
        numbers = entities.order_numbers(said) or entities.order_numbers(around)
        named = [order for order in self.orders if any(is_number_of(order, each) for each in numbers)]
        found = self._goods(own, shared, named or self.orders)
        meant = {line for each in found if len(each.lines) == 1 for line in each.lines}
        spoken, pointers = words.plain(said), words.signals("reading")["which"]
        wanted = entities.sums(" ".join(each.text for each in own if each.act in ("refund", "part_refund")))
        return Slots(
            orders=numbers,
            which=next((name for name, phrase in pointers.items() if re.search(rf"\b(?:{phrase})\b", spoken)), None),
            goods=found,
            spared=tuple(line for line in self._spared if line not in meant),
            address=entities.address(self.text),
            text=said[:500],
            amounts=entities.sums(said) or entities.sums(around),
            asked_for=wanted[0] if len(wanted) == 1 else None,
            percent=entities.percent(f"{said} {around}"),
            promised=any(segment.odds["promise"] > 0.5 for segment in self.segments),
        )

    def _stretches(self, segments: Sequence[Segment]) -> Iterator[str]:
        """Neighbours stay together, since an address may lie across several."""
        start = None
        for segment, following in zip(self.segments, [*self.segments[1:], None], strict=True):
            if segment in segments:
                start = segment.start if start is None else start
                if following not in segments:
                    yield self.text[start : segment.end]
                    start = None

    @cached_property
    def _spared(self) -> list[OrderLine]:
        spans = (span for segment in self.segments for span in segment.spans)
        others = [span.text for span in spans if span.mark == "other" or self._is_excepted(span)]
        fits = (goods.match(phrase, self.orders) for phrase in others[:MOST_GOODS])
        return [lines[0] for lines in fits if len(lines) == 1]

    def _goods(self, own: Sequence[Segment], shared: Sequence[Segment], orders: Sequence[Order]) -> tuple[Goods, ...]:
        found = self._named(own, orders)
        if not any(each.lines for each in found):
            before = [segment for segment in self.segments if segment.start < own[0].start] if own else []
            is_narrowed = any(re.search(r"\b(?:just|only) (?:th[eo]se|that|this)\b", each.text, re.I) for each in own)
            nearest = [[segment] for segment in reversed(before)] if is_narrowed else []
            around = (self._named(part, orders) for part in (*nearest, shared, before))
            found += next((named for named in around if any(each.lines for each in named)), [])
        elif any(len(each.lines) > 1 for each in found):  # the story may name them more exactly
            vague = {line for each in found if len(each.lines) > 1 for line in each.lines}
            found += [each for each in self._named(shared, orders) if each.lines and vague > set(each.lines)]
        counts = [each.count for each in found if not each.lines and each.count not in (None, "plural")]
        named = _merged([each for each in found if each.lines]) or [each for each in found if each.words][:1]
        if len(named) == 1 and counts and named[0].count in (None, "plural", "some"):
            named = [named[0].but(count=counts[0])]
        return tuple(named or [Goods(count=count) for count in counts[:1]])

    def _named(self, segments: Sequence[Segment], orders: Sequence[Order]) -> list[Goods]:
        found: list[Goods] = []
        for segment in segments[:MOST_GOODS]:
            targets = self._targets(segment, orders)
            counts: dict[Span | None, Count] = {}
            for span in (span for span in segment.spans if span.mark == "count"):
                counted = _A_PLURAL.match(self.text, span.end)
                is_other = counted and not words.pattern("reading.units").match(counted[1].lower())
                if is_other and not any(0 <= target.start - span.end <= NEAR for target in targets):
                    continue  # it counts something else, such as photos or days
                following = (target for target in targets if 0 <= target.start - span.end <= NEAR)
                preceding = (target for target in reversed(targets) if target.end <= span.start)
                is_the_rest = _ALL_BUT.search(segment.text)
                counts[next(following, None) or next(preceding, None)] = (
                    None if is_the_rest else number(span.text.split()[-1])
                ) or "some"
            for before, target in zip([None, *targets], targets, strict=False):
                is_generic, lines = goods.is_generic(target.text), goods.match(target.text, orders)
                if not (lines or is_generic) and len(targets) == 1:  # in a list, a mere likeness would hide a stranger
                    lines = goods.akin(target.text, orders, self.vector)
                count = counts.get(target, "plural" if goods.is_plural(target.text) else None)
                count = count or ("some" if not counts and self._may_be_bulk(target, lines, orders) else None)
                is_listed = before is None or _LISTING.search(self.text, before.end, target.start)
                if is_generic:
                    found += [Goods(count=counts[target])] if target in counts else []
                elif not is_listed and lines and found and found[-1].lines and set(lines).isdisjoint(found[-1].lines):
                    found[-1] = found[-1].but(lines=(*found[-1].lines, *lines))  # one may only describe the other
                else:
                    found.append(Goods(words=target.text[:80], lines=lines, count=count))
            found += [Goods(count=counts[None])] if None in counts else []
        return found

    def _targets(self, segment: Segment, orders: Sequence[Order]) -> list[Span]:
        """With the names of ordered goods that the tagger left unmarked."""
        marked = [span for span in segment.spans if span.mark != "count"]
        if not marked and segment.act == "detail" and goods.match(segment.text, orders):
            return [Span(segment.start, segment.end, segment.text, "target")]
        targets = [span for span in marked if span.mark == "target"][:MOST_GOODS]
        if not any(goods.match(span.text, orders) for span in marked):
            for a, b in ((segment.start + a, segment.start + b) for a, b in goods.mentions(segment.text, orders)):
                if not any(span.start < b and a < span.end for span in marked):
                    targets.append(Span(a, b, self.text[a:b], "target"))
        for owner in _POSSESSIVE.finditer(self.text, segment.start, segment.end):
            named = ((segment.start + a, segment.start + b) for a, b in goods.mentions(segment.text, orders))
            if owned := next(((a, b) for a, b in named if a == owner.end()), None):  # "the camera's strap" is the strap
                targets = [span for span in targets if span.end < owner.start() or span.start >= owned[1]]
                targets.append(Span(*owned, self.text[slice(*owned)], "target"))
        return sorted((span for span in targets if not self._is_excepted(span)), key=lambda span: span.start)

    def _may_be_bulk(self, target: Span, lines: Sequence[OrderLine], orders: Sequence[Order]) -> bool:
        """With no article, "rice came damp" is not about one bag of five."""
        bought = [order.items[n].quantity for order in orders for number, n in lines if number == order.number]
        return max(bought, default=0) > 2 and not _DETERMINED.search(
            self.text, max(0, target.start - NEAR), target.start
        )

    def _is_excepted(self, span: Span) -> bool:
        is_set_apart = _EXCEPT.search(self.text, max(0, span.start - NEAR), span.start)
        return span.mark == "target" and bool(is_set_apart or _IS_FINE.match(self.text, span.end))


def is_number_of(order: Order, written: str) -> bool:
    """People leave off a prefix such as `#` or `UK`."""
    return (re.sub(r"^\D+", "", order.number) or order.number) == (re.sub(r"^\D+", "", written) or written)


def _merged(found: Sequence[Goods]) -> list[Goods]:
    """One for each thing, by its most exact name and its last stated count."""
    merged: list[Goods] = []
    for each in sorted(found, key=lambda each: len(each.lines)):
        same = [n for n, known in enumerate(merged) if set(known.lines) <= set(each.lines)]
        if not same:
            merged.append(each)
        elif len(same) == 1 and each.count not in (None, "plural"):
            merged[same[0]] = merged[same[0]].but(count=each.count)
    return merged


def numbers_in(text: str) -> list[int]:
    found = (
        int(word) if word.isdecimal() else number(word) for word in words.split(text[:1000]) if word not in ("a", "an")
    )
    return list(dict.fromkeys(count for count in found if isinstance(count, int)))


def options_in(text: str, labels: Iterable[str]) -> list[str]:
    """Those that the text names by a word which no other has."""
    terms = {label: set(keywords.terms(label)) for label in labels}
    shared = Counter(term for each in terms.values() for term in each)
    said = set(keywords.terms(text))
    return [label for label, each in terms.items() if any(shared[term] == 1 for term in each & said)]
