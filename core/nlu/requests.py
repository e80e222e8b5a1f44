"""What a message asks for. Most messages are embedded once, and only a long or double one in parts."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from core.knowledge.embeddings import Embedder, Vector
from core.nlu import clauses, concerns, details, evidence
from core.nlu.evidence import Evidence
from core.nlu.heads import Head
from core.nlu.procedures import Procedure
from core.text import words

SURE = 0.55
SURE_OF_MATTER = 0.68
SAME_TOPIC = 0.65
GLANCE = 0.4
LONG_WORDS = 40
MAX_CLAUSES, MAX_PARTS, MAX_REQUESTS = 40, 4, 3

_THING = re.compile(r"\b(?:the|my) (\w+)")


@dataclass(frozen=True)
class Request:
    """One thing that a message asks for."""

    procedure: Procedure
    sure: bool
    """False when the procedure is only the best guess."""
    confidence: float
    text: str
    """The part of the message that asks for it."""
    vector: Vector
    rivals: tuple[tuple[str, float], ...] = ()
    """The next likeliest procedures, each with its confidence."""


@dataclass(frozen=True)
class Reading:
    """One message being read."""

    embedder: Embedder
    procedures: Mapping[str, Procedure]
    head: Head
    glance: Head | None
    """Guesses from spelling alone which clauses are worth embedding. There is none for other languages."""
    own: Head | None
    """The examples of the procedures that the shop added."""
    refused: Collection[str]

    def requests(self, text: str, vector: Vector, seen: Evidence) -> tuple[Request, ...]:
        whole = self._request(text, vector, seen)
        parts = [self._read(part) for part in self._parts(text, whole)]
        found = _distinct([part for part in parts if _stands_alone(part, parts)], whole)
        if len(found) > 1:
            return tuple(found[:MAX_REQUESTS])
        if found and (not whole.sure or not _is_business(whole.procedure) or _covers(found[0], whole)):
            return (found[0] if found[0].procedure.does == "answer" else replace(found[0], text=text),)
        return (whole,)

    def with_subject(self, requests: tuple[Request, ...], subject: str) -> tuple[Request, ...]:
        """A mail's subject speaks when its body does not, as with "Cancel order" above "Number 1001, thanks"."""
        if requests[0].sure and _is_business(requests[0].procedure):
            return requests
        titled = self._read(subject)
        if titled.sure and _is_business(titled.procedure):
            return (replace(titled, text=f"{subject}. {requests[0].text}"),)
        return requests

    def _read(self, text: str) -> Request:
        return self._request(text, self.embedder.embed([text])[0], evidence.of(text))

    def _request(self, text: str, vector: Vector, seen: Evidence) -> Request:
        odds = self.head.odds(vector, seen)
        ranked = sorted(
            ((name, share) for name, share in odds.items() if name not in self.refused), key=lambda o: -o[1]
        )
        name, share = ranked[0]
        if name == "refund" and "return" not in self.refused and _only_sends_back(text, seen):
            ranked = [("return", share + odds["return"]), *(each for each in ranked[1:] if each[0] != "return")]
            name, share = ranked[0]
        procedure = self.procedures[name]
        is_misheard = name == "cancel_order" and concerns.says("not_cancelling", words.plain(text))
        if is_misheard or (procedure.ask_for and concerns.is_hypothetical(text)):
            return Request(self.procedures["question"], True, share, text, vector, tuple(ranked[:2]))
        # Doubt between "where is it" and "it never came" is no doubt that the parcel is the matter.
        related = [s for rival, s in ranked[1:3] if rival in procedure.covers or name in self.procedures[rival].covers]
        sure = share >= SURE or share + sum(related) >= SURE_OF_MATTER
        if self.own and (not sure or name in ("question", "off_topic")):
            # The many examples of a catch-all would outvote the few that a shop gives for one topic.
            topic, likeness = self.own.nearest(vector)
            if likeness >= SAME_TOPIC:
                return Request(self.procedures[topic], True, likeness, text, vector, tuple(ranked[:2]))
        return Request(procedure, sure, share, text, vector, tuple(ranked[1:3]))

    def _parts(self, text: str, whole: Request) -> list[str]:
        parts = clauses.split(text)
        if len(parts) < 2:
            return []
        if self.glance is None:
            return parts[-MAX_PARTS:] if len(text.split()) > LONG_WORDS / 2 else []
        if len(parts) > MAX_CLAUSES:
            parts = parts[: MAX_CLAUSES // 2] + parts[-MAX_CLAUSES // 2 :]
        guesses = {}
        for part in parts:
            name, share = max(self.glance.odds(None, evidence.of(part)).items(), key=lambda o: o[1])
            if share >= GLANCE and _is_business(self.procedures[name]) and len(part.split()) > 2:
                guesses[part] = (self.procedures[name], share)
        hints = [replace(whole, procedure=procedure, text=part) for part, (procedure, _) in guesses.items()]
        lost = len(text.split()) > LONG_WORDS and not (whole.sure and _is_business(whole.procedure))
        if not lost and len(_distinct(hints, whole)) < 2:
            return []
        best = sorted(guesses, key=lambda part: -guesses[part][1])[:MAX_PARTS]
        return [part for part in guesses if part in best]


def _only_sends_back(text: str, seen: Evidence) -> bool:
    """Talk of sound goods going back, with no word about money, is a return whatever else it resembles."""
    spoken = words.plain(text)
    is_sound = seen.cause in (None, "unwanted")
    return is_sound and concerns.says("sending_back", spoken) and not concerns.says("money", spoken)


def _is_business(procedure: Procedure) -> bool:
    return procedure.intent not in ("chat", "other") or procedure.is_own


def _stands_alone(part: Request, parts: list[Request]) -> bool:
    """After "The bowl is cracked", "Could I have a refund?" may look like a question, but is the same request."""
    rival, share = part.rivals[0]
    echoes = part.procedure.does == "answer" and share > 0.15 and any(p.procedure.name == rival for p in parts)
    return part.sure and _is_business(part.procedure) and not echoes


def _distinct(parts: list[Request], whole: Request) -> list[Request]:
    """One request for each matter: "It never came. Where is it? I want my money back" is a single one."""
    kept: list[Request] = []
    for part in parts:
        at = next((at for at, earlier in enumerate(kept) if _is_same_matter(earlier, part)), None)
        if at is None:
            kept.append(part)
            continue
        earlier = kept[at]
        wins = part.procedure is whole.procedure or (
            earlier.procedure is not whole.procedure and _covers(part, earlier)
        )
        kept[at] = replace(part if wins else earlier, text=f"{earlier.text} {part.text}")
    return kept


def _is_same_matter(first: Request, second: Request) -> bool:
    if first.procedure is second.procedure and first.procedure.does != "answer":
        return True
    numbers = [set(details.order_numbers(request.text)) for request in (first, second)]
    if all(numbers) and numbers[0] != numbers[1]:
        return False
    asked = [words.plain(request.text) for request in (first, second)]
    if first.procedure.does == second.procedure.does == "answer" and all(
        map(words.pattern("grammar.asking").match, asked)
    ):
        return bool(words.pattern("grammar.referring").search(asked[1])) and not asked[1].startswith(("and ", "also "))
    if words.pattern("grammar.another_matter").search(asked[1]):
        return False
    things = [set(_THING.findall(spoken)) for spoken in asked]
    things = [{noun for noun in nouns if not words.pattern("grammar.general").fullmatch(noun)} for nouns in things]
    # "The sleeve is torn, I want to return the jacket" is one matter. "Refund the mug and cancel the lamp" is two.
    may_be_a_part = "return" in (first.procedure.name, second.procedure.name) and not asked[1].startswith("and ")
    if all(things) and things[0].isdisjoint(things[1]) and not may_be_a_part:
        return first.procedure is second.procedure
    return first.procedure is second.procedure or _covers(first, second) or _covers(second, first)


def _covers(request: Request, other: Request) -> bool:
    return other.procedure.name in request.procedure.covers
