"""The local reader: a message's commands, with no language model."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from core.knowledge import keywords
from core.knowledge.embeddings import Embedder
from core.nlu import entities, goods, labels, languages, neighbours, replies, requests
from core.nlu.commands import Background, Command, HandOver, Reading, SetSlots, Slots, StartFlow, Trigger
from core.nlu.interpretation import RIVAL, Interpretation
from core.nlu.neighbours import Neighbours
from core.nlu.slots import Particulars
from core.nlu.tagger import Segment, Tagger, share_of
from core.shops.orders import Order

MAX_CHARACTERS = 12_000
"""Of a longer text, the beginning and the end are read."""
LIKE_AN_EXAMPLE, VERY_LIKE = 0.62, 0.8
"""The cosine at which a shop's example starts its flow, and at which it does so against a shipped request."""
RESERVED_TOPIC = 0.5
_REPLY_SUBJECT = re.compile(r"\s*(?:re|aw|sv|rv|fwd?|tr|wg)\s*:", re.I)


class LocalReader:
    def __init__(self, embedder: Embedder, flows: Mapping[str, Trigger], cache: Path) -> None:
        self.tagger = Tagger()
        self._flows = {label: flow for flow in flows.values() for label in (*flow.labels, f"flow:{flow.name}")}
        own = [(text.replace("{item}", "item"), (f"flow:{name}",)) for name in flows for text in flows[name].examples]
        self._own = Neighbours(embedder, own, cache) if own else None
        self._translated = Neighbours(embedder, neighbours.sample(), cache) if embedder.multilingual else None
        self.vector = lru_cache(maxsize=512)(lambda text: embedder.embed([text])[0])

    def read(self, text: str, subject: str | None, background: Background) -> Reading:
        if choice := replies.picked(text, background.choices):
            return Reading(choice.commands)
        if answer := replies.bare(text):
            return Reading((answer,))
        if not background.after_question and goods.is_only_a_name(text, background.orders):
            named = self.slots_in(text, background.orders)
            return Reading((SetSlots(slots=named, adds=replies.adds(text), words=text),))
        half = MAX_CHARACTERS // 2
        text = text if len(text) <= MAX_CHARACTERS else f"{text[:half]}\n{text[-half:]}"
        # A reply's subject is about an earlier message, and may be our own words.
        heading = "" if not subject or _REPLY_SUBJECT.match(subject) else subject[:200].strip()
        text = f"{heading}\n\n{text}" if heading else text
        text = unicodedata.normalize("NFKC", text)
        segments = self.tagger.tag(text, goods.long_names(text, background.orders))
        language, is_foreign = _language(text, segments)
        if is_foreign and self._translated is None:
            return Reading((HandOver(reason="language"),), 0, language)
        if is_foreign and self._translated:
            segments = [replace(each, odds=self._translated.odds(self.vector(each.text))) for each in segments]
        elif background.offer:
            segments = [self._on_its_own(each, text) for each in segments]
        acts = [(segment, self._sure_acts(segment)) for segment in segments]
        particulars = Particulars(text, segments, background.orders, self.vector)
        reading = Interpretation(
            particulars, acts, len(heading), background, self._flows, self.tagger.thresholds
        ).reading()
        if self._is_reserved(segments, background.never_answer) and not reading.dangers:
            return replace(reading, commands=(HandOver(reason="never_answer"),), language=language)
        numbers = () if background.awaiting else entities.order_numbers(subject or "")
        commands = tuple(self._completed(command, numbers, background) for command in reading.commands)
        return replace(reading, commands=commands, language=language, order_numbers=(*reading.order_numbers, *numbers))

    def slots_in(self, text: str, orders: Sequence[Order]) -> Slots:
        """What an earlier message names, whoever wrote it."""
        segments = self.tagger.tag(text, goods.long_names(text, orders))
        return Particulars(text, segments, orders, self.vector).of(segments, ())

    def says_it_came(self, text: str) -> bool:
        """Whether a customer confirms that something which they were owed has arrived."""
        segments = self.tagger.tag(text)
        asks = any(segment.act in labels.ASKING for segment in segments)
        return any(each.act == "arrived" or (not asks and each.odds["arrived"] >= RIVAL) for each in segments)

    def _on_its_own(self, segment: Segment, text: str) -> Segment:
        """A yes colours the lines below it, so one that seems to agree or to thank is read again without it."""
        if segment.act not in ("yes", "thanks") or not text[: segment.start].rstrip(" ").endswith("\n"):
            return segment
        alone = self.tagger.tag(segment.text)
        doubted = (each for each in alone if each.act not in ("yes", *labels.COURTESIES))
        return replace(segment, odds=next(doubted, segment).odds)

    def _sure_acts(self, segment: Segment) -> list[str]:
        acts = requests.sure_acts(segment, self.tagger.thresholds["sure"])
        if self._own and segment.act not in labels.COURTESIES:
            flow, likeness = self._own.nearest(self.vector(segment.text))
            has_rival = any(act in (*labels.PROBLEMS, *labels.REQUESTS, *labels.REPLIES) for act in acts)
            if likeness >= (VERY_LIKE if has_rival else LIKE_AN_EXAMPLE):
                return [flow]
        return acts

    def _is_reserved(self, segments: Sequence[Segment], topics: Sequence[str]) -> bool:
        """The message is on a topic that the shop never has the agent answer, by its words or by its meaning."""
        said = [segment.text for segment in segments if topics and segment.act not in labels.COURTESIES]
        spoken = set(keywords.terms(" ".join(said)))
        return any(
            spoken.issuperset(keywords.terms(topic) or [topic])
            or any(self.vector(topic) @ self.vector(text) >= RESERVED_TOPIC for text in said[:20])
            for topic in topics
        )

    def _completed(self, command: Command, numbers: tuple[str, ...], background: Background) -> Command:
        """With the subject's order number, and with a fault that the customer has lately reported of these goods."""
        if not isinstance(command, StartFlow):
            return command
        given = command.slots.but(orders=command.slots.orders or numbers)
        for said in background.said if command.flow in ("refund", "replace") and given.reason is None else ():
            earlier = self.read(said, None, Background(orders=background.orders)).commands
            for fault in (each.slots for each in earlier if isinstance(each, StartFlow)):
                in_order = all(any(number.endswith(n) for number, _ in fault.lines) for n in given.orders)
                if (
                    fault.reason in ("damaged", "wrong_item")
                    and fault.lines
                    and given.lines <= fault.lines
                    and in_order
                ):
                    return command.but(slots=given.but(reason=fault.reason, goods=fault.goods))
        return command.but(slots=given)


def _language(text: str, segments: Sequence[Segment]) -> tuple[str | None, bool]:
    """The detector alone takes brand names and misspellings for other languages, so the tagger must agree."""
    plain = entities.without_addresses(text[:1000])
    language, share = languages.detect(plain), share_of("foreign", segments)
    if any(each.act in labels.REQUESTS and each.odds[each.act] > 0.95 for each in segments):
        share = 0  # the request itself is in English
    is_other = language not in (None, "en") and (share > 0.3 or len(plain) > 80 or not re.search("[a-z]{2}", plain))
    if is_other or (share > 0.6 and language != "en" and plain == text[:1000]):
        guess = language or languages.detect(plain, guess=True)
        return None if guess == "en" else guess, True
    return "en" if language == "en" else None, False
