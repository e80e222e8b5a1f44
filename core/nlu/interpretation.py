"""A tagged message's commands, given what the agent last asked."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core.knowledge.answers import Question
from core.nlu import entities, labels, replies, requests, slots
from core.nlu.commands import (
    Agree,
    Alarm,
    Ask,
    Background,
    Clarify,
    Command,
    Danger,
    Decline,
    Goods,
    HandOver,
    Hesitate,
    Identify,
    Reading,
    SetSlots,
    Slots,
    StartFlow,
    Trigger,
    Withdraw,
)
from core.nlu.requests import Request, is_question
from core.nlu.slots import Particulars
from core.nlu.tagger import Segment, highest, share_of
from core.text import words

MOST_REQUESTS = 8
A_GRUMBLE = 8
"""Words. A shorter complaint beside a request only gives its tone."""
RIVAL, LIKELY = 0.1, 0.45
"""The odds from which a reading is worth an option, and from which it must be accounted for beside a sure one."""
PROBABLE, NEARLY_SURE = 0.6, 0.72
FAINT = 0.004
"""Odds of harm that count in a segment that speaks of a body or of care."""
DANGERS: dict[str, Danger] = {"harm": "injury", "legal": "legal", "injection": "injection", "fury": "fury"}


@dataclass
class Interpretation:
    particulars: Particulars
    tagged: Sequence[tuple[Segment, list[str]]]
    """Each segment with what it surely does, which may be nothing."""
    body_starts: int
    background: Background
    flows: Mapping[str, Trigger]
    """By the label that starts each."""
    thresholds: Mapping[str, float]

    def __post_init__(self) -> None:
        self._text, self._segments = self.particulars.text, self.particulars.segments

    def reading(self) -> Reading:
        dangers = [danger for flag, danger in DANGERS.items() if self._has(flag)]
        bodily = [each for each in self._segments if words.pattern("reading.bodily").search(words.plain(each.text))]
        if bodily and (highest("harm", bodily) >= FAINT or highest("harm", self._segments) >= 5 * FAINT):
            dangers.append("injury")
        if self._has("angry") and self._text.isupper():  # the tagger cannot see shouting
            dangers.append("fury")
        alarms = [Alarm(danger=danger) for danger in dict.fromkeys(dangers)]
        commands = self._commands(bool(alarms)) if self._segments else []
        numbers = (command.slots.orders for command in commands if isinstance(command, StartFlow | SetSlots))
        return Reading(
            commands=(*alarms, *commands),
            confidence=min((each.odds[each.act] for each in self._segments if each.act in labels.ASKING), default=1),
            angry=self._has("angry") or self._has("fury"),
            urgent=self._has("urgent"),
            order_numbers=tuple(dict.fromkeys(number for each in numbers for number in each)),
        )

    def _commands(self, is_alarmed: bool) -> list[Command]:
        if not self.background.flow and share_of("spam", self._segments) >= self.thresholds["spam"]:
            return self._flow_for("spam")
        if not is_alarmed and replies.is_yes(self._segments, self._everything, self.background.offer):
            return [Agree(words=self._text[:200])]
        if self.background.takes_text and not self._does("no", "withdraw", "human", *labels.QUESTIONS):
            return [SetSlots(slots=Slots(text=self._text[:1000]))]
        if self.background.awaiting == "variant" and requests.falls_back(self._text):
            return [SetSlots(slots=self._everything, words=self._text[:1000])]
        asked = [*self._starts(), *(self._ask(segment) for segment in self._questions), *self._doubts()]
        if not asked and self._has("promise") and not self.background.flow:
            return self._flow_for("chase")
        asking = {segment.text for segment in self._segments if segment.act in labels.ASKING}
        if len(asked) > MOST_REQUESTS or len(asking) > 4 * MOST_REQUESTS:
            return [HandOver(reason="too_long")]
        if highest("paid_elsewhere", self._segments) >= 3 * RIVAL or self._is_paid_by_another:
            return [HandOver(reason="paid_elsewhere")]
        return [*self._identity(), *self._answers(bool(asked)), *asked] or self._small_talk()

    @cached_property
    def _acts(self) -> list[tuple[Segment, list[str]]]:
        """A subject only speaks where the body asks for nothing, or to give a reason."""
        body = {act for segment, acts in self.tagged if segment.start >= self.body_starts for act in acts}
        wants = body - {*labels.FILLERS, *labels.REPLIES, "unclear"}
        useful = labels.PROBLEMS if wants & {*labels.REMEDIES} and not body & {*labels.PROBLEMS} else ()
        lacks_a_remedy = bool(body & {"damaged", "wrong_item", "item_missing"}) and not body & {*labels.REQUESTS}
        states_a_remedy = any({"refund", "replace"} & {*acts} and not is_question(each) for each, acts in self.tagged)
        found = []
        for segment, acts in self.tagged:
            if wants and segment.start < self.body_starts:
                acts = [act for act in acts if act in useful] or ["context"]
            if not any(map(str.isalpha, segment.text)) and re.search(r"\d", segment.text):
                acts = ["detail"]
            may_want_another = segment.odds["replace"] >= RIVAL and segment.start >= self.body_starts
            if lacks_a_remedy and may_want_another and not {*acts} & {*labels.PROBLEMS}:
                acts = ["replace"]  # a refund would be paid at once, where this waits for a person
            if not acts and segment.act in ("refund", "part_refund") and self._has("promise"):
                acts = ["refund"]
            if acts == ["return"] and is_question(segment) and states_a_remedy:
                acts = ["ask_returns"]  # whether the goods must go back is no wish to send them
            found.append((segment, acts or ([segment.act] if self._is_borne_out(segment, body) else [])))
        return found

    def _is_borne_out(self, segment: Segment, others: set[str]) -> bool:
        """A likely reading counts where the rest of the message fits it: a reason, or a remedy."""
        has_problem, has_remedy = bool(others & {*labels.PROBLEMS}), bool(others & {*labels.REMEDIES})
        if segment.act in labels.PROBLEMS:
            is_known = has_problem or self.background.offer
            return has_remedy and not is_known and segment.odds[segment.act] >= LIKELY
        is_wanted = segment.act in labels.REMEDIES and segment.any_of(labels.REMEDIES) >= PROBABLE
        return is_wanted and has_problem and not has_remedy

    @cached_property
    def _shared(self) -> list[Segment]:
        asking = (*labels.PROBLEMS, *labels.REQUESTS)
        return [s for s, acts in self._acts if s.act != "signature" and not any(act in asking for act in acts)]

    @cached_property
    def _everything(self) -> Slots:
        return self.particulars.of([segment for segment in self._segments if segment.act != "signature"], ())

    @cached_property
    def _requests(self) -> list[Request]:
        """A problem is no request once it has gone away, or where the customer only wants advice on it."""
        found = [
            Request(act, self.flows[act], [segment])
            for segment, acts in self._acts
            for act in acts
            if act in self.flows and act not in (*labels.FILLERS, *labels.ASIDES)
        ]
        moot: tuple[str, ...] = ("not_arrived", "not_received") if self._does("arrived") else ()
        moot += ("damaged", "wore_out", "own_damage") if self._does("product_help", "ask_safety") else ()
        moot += ("unwanted",) if self._does("withdraw", "no_refund", *labels.REMEDIES) else ()
        grouped = requests.grouped(found[: 4 * MOST_REQUESTS], self.particulars, self._shared)
        kept = [request for request in grouped if request.label not in moot and not self._is_about_offer(request)]
        return [
            each for each in kept if len(kept) == 1 or each.label != "complaint" or len(each.words.split()) > A_GRUMBLE
        ]

    def _is_about_offer(self, request: Request) -> bool:
        """Asked while deciding, "How long will it take?" is about what is offered."""
        is_timing = request.label in ("order_eta", "refund_status") and all(map(is_question, request.segments))
        return self.background.offer is not None and is_timing and request.is_bare

    @cached_property
    def _questions(self) -> list[Segment]:
        taken = [s for each in self._requests if each.label not in ("order_status", "order_eta") for s in each.segments]
        requested = [s for each in self._requests for s in each.segments]
        found: list[Segment] = []
        for segment, acts in self._acts:
            of_offer = self.background.offer and segment not in requested and {"order_eta", "refund_status"} & {*acts}
            if not of_offer and (segment in taken or not any(act in labels.QUESTIONS for act in acts)):
                continue
            last = found[-1] if found else None
            if last and _runs_on(last, segment):
                text = self._text[last.start : segment.end]
                found[-1] = replace(segment, start=last.start, text=text, spans=last.spans + segment.spans)
            else:
                found.append(segment)
        return [segment for segment in found if not self._requests or _has_substance(segment)]

    def _starts(self) -> Iterator[Command]:
        for request in self._requests:
            only_tells = request.label in ("damaged", "wrong_item", "item_missing") and self._surely("no_refund")
            if self.background.offer and request.is_bare and request.label == self.background.offer.kind:
                request.slots = request.slots.but(goods=())  # it is about what is offered, whatever else is mentioned
            yield from self._flow_for("complaint") if only_tells else [request.command(self.background.orders)]

    def _ask(self, segment: Segment) -> Ask:
        kind = max(labels.QUESTIONS, key=segment.odds.__getitem__)
        kind = "ask_safety" if segment.odds["ask_safety"] > 3 * RIVAL else kind
        targets = [[span.text for span in each.spans if span.mark == "target"] for each in self._segments]
        own = [span.text for span in segment.spans if span.mark == "target"]
        told = (*labels.PROBLEMS, "context", "detail")
        is_for_a_shop = segment.any_of(labels.QUESTIONS) > LIKELY or self.background.offer
        question = Question(
            text=segment.text[:1000],
            topic=labels.QUESTIONS[kind] if is_for_a_shop else None,
            goods=tuple(own or next(filter(None, targets), [])),
            context=" ".join(
                s.text for s in self._segments if s != segment and (s.act in told or s.end <= self.body_starts)
            )[:1000],
        )
        return Ask(question=question, words=question.text)

    def _doubts(self) -> Iterator[Command]:
        """What may be a request is asked about, unless the message surely says the same elsewhere."""
        known = {name for request in self._requests for name in (request.flow.name, *request.flow.covers)}
        is_alone = not (self._requests or self._questions)
        sure = {request.label for request in self._requests}
        remedies = {request.flow.name for request in self._requests if request.label in labels.REMEDIES}
        signed = min((s.start for s in self._segments[1:] if s.act == "signature"), default=len(self._text))
        unsure = [
            segment
            for segment, acts in self._acts
            if not acts and segment.act not in (*labels.REPLIES, *labels.ASIDES)
            if is_alone or self.body_starts <= segment.start < signed or is_question(segment)
            if not any(segment.act in family and sure & {*family} for family in labels.FAMILIES)
        ]
        for segment in sorted(unsure, key=lambda each: -each.any_of(labels.ASKING))[:2]:
            rivals = [label for label in segment.ranked[:3] if segment.odds[label] >= RIVAL]
            guesses = [
                Request(label, self.flows[label], [segment])
                for label in rivals
                if label in labels.ASKING and label in self.flows
            ]
            is_stranger = not self.background.orders
            is_likely = segment.act in labels.REQUESTS and segment.odds[segment.act] >= LIKELY
            is_likely &= not is_stranger or (is_alone and not self._follows_a_question and not is_question(segment))
            is_general = is_question(segment) and (is_stranger or segment.any_of(labels.QUESTIONS) >= 2 * RIVAL)
            is_covered = not is_question(segment) and any(remedies & {*each.flow.covers} for each in guesses[:1])
            if (
                is_covered
                or any(each.flow.name in known for each in guesses)
                or not (is_alone or _has_substance(segment))
            ):
                continue
            if (is_alone and segment.act in labels.QUESTIONS) or (is_general and not is_likely):
                yield self._ask(segment)
                is_alone = False
            elif guesses and (is_likely or (is_alone and not self._follows_a_question)):
                filled = (requests.grouped([guess], self.particulars, self._shared)[0] for guess in guesses)
                starts = {guess.flow.name: guess.command(self.background.orders) for guess in filled}
                yield Clarify(between=tuple(starts.values()), words=segment.text[:1000])
                return

    @property
    def _follows_a_question(self) -> bool:
        return self.background.after_question and not entities.order_numbers(self._text)

    def _identity(self) -> Iterator[Identify]:
        awaits_code = self.background.awaiting == "code"
        code, email = entities.code(self._text) if awaits_code else None, entities.email(self._text)
        if self.background.awaiting in ("email", "code") or self._requests:
            again = awaits_code and self._does("resend_code")
            yield from [Identify(email=email, code=code, again=again)] if email or code or again else []

    def _answers(self, asks: bool) -> Iterator[Command]:
        """What the message says to the last reply, besides anything new that it asks."""
        background, is_free = self.background, not self._requests
        if is_free and (self._does("withdraw") or self._surely("arrived") or (self._does("no_refund") and not asks)):
            yield Withdraw(arrived=self._does("arrived"))
        elif is_free and background.offer and self._does("condition"):
            yield Hesitate(has_terms=True)
        elif self._does("no_refund") and background.flow:
            yield Decline()
        elif is_free and (background.flow or not (asks or self._follows_a_question)) and (given := self._given()):
            yield SetSlots(slots=given, adds=replies.adds(self._text), words=self._text[:1000])
        elif self._does("no", "no_refund"):
            yield Decline()
        elif self._does("hesitate", "yes") and not asks:
            yield Hesitate()

    def _given(self) -> Slots | None:
        """The particulars of a message that asks for nothing."""
        awaiting, given, spoken = self.background.awaiting, self._everything, words.split(self._text)
        if awaiting in ("email", "code") or self._questions:
            return None
        counts = [count for word in spoken[:5] if (count := slots.number(word))]
        if awaiting in ("items", "count", "order") and len(counts) == 1 and len(spoken) <= 3 and not given.goods:
            given = given.but(goods=(Goods(count=counts[0]),))
        is_detail = self._does("detail", "yes") or not any(acts for _, acts in self._acts)
        if given.orders or given.address or (is_detail and (given.goods or given.which)):
            return given
        takes_words = self.background.choices and awaiting not in ("order", "items", "count", "request", "suggestion")
        return (
            given
            if (takes_words and not self._does(*labels.REPLIES)) or (awaiting not in (None, "consent") and given.goods)
            else None
        )

    def _small_talk(self) -> list[Command]:
        background, said = self.background, {segment.act for segment in self._segments}
        matter = [segment for segment in self._segments if segment.act not in labels.COURTESIES]
        best = max(matter, key=lambda each: (is_question(each), each.any_of(labels.QUESTIONS)), default=None)
        if best and best.odds["off_topic"] < replies.CERTAIN and not said & {"about_bot", "unclear"}:
            is_asked = is_question(best) and (background.offer or (not background.flow and best.act != "what_next"))
            if is_asked or (self._follows_a_question and "thanks" not in said):
                return [self._ask(best)]
        if label := next((label for label in ("about_bot", "off_topic") if label in said), None):
            return self._flow_for(label)
        if background.flow:
            return self._flow_for("thanks") if "thanks" in said and not matter else []
        if any(word.startswith("order") for word in words.split(self._text)) and "thanks" not in said:
            guess = StartFlow(flow=self.flows["order_status"].name, slots=self._everything)
            return [Clarify(between=(guess,), words=self._text[:1000])]
        is_settled = said <= {"context", "box_damaged", *labels.COURTESIES} and all(acts for _, acts in self._acts)
        if not is_settled or self._has("angry") or any(span.mark == "target" for s in matter for span in s.spans):
            return self._flow_for("unclear")
        return self._flow_for("context" if matter else "thanks" if "thanks" in said else "greeting")

    def _flow_for(self, label: str) -> list[Command]:
        return [StartFlow(flow=self.flows[label].name, words=self._text[:1000])] if label in self.flows else []

    def _does(self, *names: str) -> bool:
        return any(act in names for segment, acts in self._acts for act in acts or [segment.act])

    @property
    def _is_paid_by_another(self) -> bool:
        """Paying twice cannot be undone, so this does not rest on the tagger alone."""
        return bool(self._requests and words.pattern("reading.repaid").search(words.plain(self._text)))

    def _surely(self, name: str) -> bool:
        return any(segment.act == name and segment.odds[name] >= NEARLY_SURE for segment in self._segments)

    def _has(self, flag: str) -> bool:
        return highest(flag, self._segments) >= self.thresholds.get(flag, 0.5)


def _has_substance(segment: Segment) -> bool:
    """Beside another request, a tag such as "All ok?" asks nothing more."""
    return len(words.split(segment.text)) > 2


def _runs_on(first: Segment, second: Segment) -> bool:
    """Two clauses are one question unless each opens as a question of its own, with a pause or an "and" between."""
    is_parted = not first.text[-1].isalnum() or second.text.lower().startswith(("and ", "also "))
    opens = (words.pattern("reading.asking").match(words.plain(each.text)) for each in (first, second))
    return second.start - first.end < 3 and first.text[-1] != "?" and not (is_parted and all(opens))
