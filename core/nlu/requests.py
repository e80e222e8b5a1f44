"""Groups a message's segments into requests: each remedy with its reason, and each matter only once."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import cast

from core.nlu import entities, labels
from core.nlu.commands import Reason, Slots, StartFlow, Trigger
from core.nlu.slots import Particulars, number
from core.nlu.tagger import Segment
from core.shops.orders import Order
from core.text import words

SECOND_LABEL = 0.55
"""From these odds, a segment does this as well as its likeliest act."""
HALF_OF_A_PAIR = 0.2
_WHOLE = re.compile(r"\border\b(?! of)|\bcancel (?:[a-z]{1,3} ?)?\d{4,}")


@dataclass
class Request:
    label: str
    """The tagger's, or the name of a flow that was recognised by its examples."""
    flow: Trigger
    segments: list[Segment]
    reason: Reason | None = None
    slots: Slots = field(default_factory=Slots)

    @property
    def words(self) -> str:
        return " ".join(segment.text for segment in sorted(self.segments, key=lambda segment: segment.start))

    @property
    def is_bare(self) -> bool:
        """Its own words give neither goods, an order nor a reason."""
        return not (self.reason or any(s.spans or entities.order_numbers(s.text) for s in self.segments))

    def is_about(self, other: "Request") -> bool:
        """Nothing shows that the two are about different goods."""
        ours, theirs = self.slots.lines, other.slots.lines
        numbers = set(self.slots.orders), set(other.slots.orders)
        return bool(not (ours and theirs) or ours & theirs) and bool(not all(numbers) or numbers[0] & numbers[1])

    def command(self, orders: Sequence[Order]) -> StartFlow:
        spoken = words.plain(self.words)
        slots = self.slots.but(
            reason=self.reason,
            is_whole=self.label == "cancel_order" and _WHOLE.search(spoken) is not None,
            is_postage=self.label == "part_refund" and words.pattern("reading.postage").search(spoken) is not None,
        )
        return StartFlow(
            flow=self.flow.name,
            slots=_with_shortfall(slots, spoken, orders) if self.reason == "item_missing" else slots,
            words=self.words[:1000],
            is_question=any(map(is_question, self.segments)),
            asks_how=words.pattern("reading.how_to").search(spoken) is not None,
            is_implied=self.label in labels.PROBLEMS,
        )


def is_question(segment: Segment) -> bool:
    return is_asking(segment.text)


def is_asking(text: str) -> bool:
    return "?" in text or words.pattern("reading.asking").match(words.plain(text)) is not None


def falls_back(text: str) -> bool:
    """It says that the goods will otherwise be returned."""
    names = words.signals("reading")["actions"]
    return bool(
        re.search(rf"\b(?:if|otherwise|else)\b.*\b(?:{names['return']}|{names['refund']})\b", words.plain(text))
    )


def _with_shortfall(slots: Slots, spoken: str, orders: Sequence[Order]) -> Slots:
    """A number after "only" counts what came, so the claim is for the rest."""
    came = re.search(r"\bonly (?:[a-z]+ ){0,2}?(\d+|one|two|three|four|five)\b(?!.*(?:missing|short))", spoken)
    if not came or len(slots.goods) != 1 or len(slots.lines) != 1:
        return slots
    ((order_number, item),), count = slots.lines, number(came[1])
    bought = next(order for order in orders if order.number == order_number).items[item].quantity
    rest = bought - count if isinstance(count, int) and count < bought else "some"
    return slots.but(goods=(slots.goods[0].but(count=rest),))


def sure_acts(segment: Segment, bar: float) -> list[str]:
    """Empty if the tagger is unsure."""
    first, second = segment.ranked[:2]
    odds = segment.odds
    if odds[second] >= HALF_OF_A_PAIR and _go_together(segment) and odds[first] + odds[second] >= bar:
        return [first, second]
    family = max((segment.any_of(each) for each in labels.FAMILIES if first in each), default=0)
    if odds[first] < bar and family < bar + 0.05:
        return []
    return [first, *(label for label in segment.ranked[1:3] if odds[label] >= SECOND_LABEL)]


def _go_together(segment: Segment) -> bool:
    """Some acts are no rivals: both are there, in a sentence that was not cut between them."""
    both = segment.ranked[:2]

    def has(kind: Iterable[str]) -> bool:
        return any(label in both for label in kind)

    is_double = " and " in segment.text and has(labels.QUESTIONS) and has(("order_status", "order_eta"))
    return is_double or (has(labels.PROBLEMS) and has(labels.REMEDIES))


def grouped(found: Sequence[Request], particulars: Particulars, shared: Sequence[Segment]) -> list[Request]:
    """`found` has one request for each label of each segment, and `shared` the segments that ask for nothing."""
    details = [segment for segment in shared if segment.act == "detail"]

    def fill(request: Request) -> None:
        later = (each.segments[0].start for each in found if each.segments[0].start > request.segments[-1].start)
        until = min(later, default=len(particulars.text))
        own = [*request.segments, *(each for each in details if request.segments[0].start < each.start < until)]
        request.slots = particulars.of(sorted(own, key=lambda segment: segment.start), shared)

    def join(request: Request, other: Request) -> None:
        request.reason = _graver(request.reason, other.reason)
        added = [segment for segment in other.segments if segment not in request.segments]
        request.segments = sorted(request.segments + added, key=lambda segment: segment.start)
        fill(request)

    for request in found:
        request.reason = cast(Reason, request.label) if request.label in labels.PROBLEMS else None
        fill(request)
    requests = [request for request in found if request.label not in labels.PROBLEMS]
    for problem in (request for request in found if request.label in labels.PROBLEMS):
        remedies = [
            each for each in requests if each.label in labels.REMEDIES and (each.is_about(problem) or each.is_bare)
        ]
        is_vague = not any(segment.spans for segment in problem.segments)
        alike = [
            each
            for each in requests
            if each.label in labels.PROBLEMS
            and (each.reason == problem.reason or (is_vague and each.is_about(problem)))
        ]
        for request in remedies or alike:
            join(request, problem)
        requests += [] if remedies or alike else [problem]
    kept: list[Request] = []
    for request in sorted(requests, key=lambda each: (each.label in labels.PROBLEMS, each.segments[0].start)):
        is_same = (each for each in kept if each.flow == request.flow and _may_join(each, request))
        covering = (each for each in kept if request.flow.name in each.flow.covers and each.is_about(request))
        if same := next(is_same, None):
            join(same, request)
        elif cover := next(covering, None):
            _absorb(cover, request)
        else:
            covered = [each for each in kept if each.flow.name in request.flow.covers and each.is_about(request)]
            for each in covered:
                _absorb(request, each)
            kept = [*(each for each in kept if each not in covered), request]
    return sorted(kept, key=lambda request: request.segments[0].start)


def _may_join(request: Request, other: Request) -> bool:
    """Two faulty items are one refund. A faulty one and an unwanted one are not."""
    return request.is_about(other) or request.reason == other.reason


def _absorb(request: Request, other: Request) -> None:
    request.reason = request.reason or other.reason
    slots = request.slots
    request.slots = slots.but(goods=slots.goods or other.slots.goods, orders=slots.orders or other.slots.orders)


def _graver(reason: Reason | None, other: Reason | None) -> Reason | None:
    """Of two reasons for the same goods, the one that tells more of what happened."""
    rank = (
        "own_damage",
        "wore_out",
        "damaged",
        "wrong_item",
        "item_missing",
        "not_received",
        "not_arrived",
        "unwanted",
    )
    return min(filter(None, (reason, other)), key=rank.index, default=None)
