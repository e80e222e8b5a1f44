"""Step 1: what the customer's words mean, before anything is known about the customer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from core.knowledge.embeddings import Embedder, Vector
from core.nlu import answers, clauses, concerns, details, evidence, languages, training, typos
from core.nlu.answers import Answer
from core.nlu.concerns import Alarm, Cause
from core.nlu.procedures import Procedure
from core.nlu.requests import Reading, Request
from core.text import words

__all__ = ["Plan", "Planner", "Request"]

MAX_CHARACTERS = 20_000
"""Of a longer text, the beginning and the end are read."""

_REPLY_SUBJECT = re.compile(r"\s*(?:re|aw|sv|rv|fwd?|tr|wg)\s*:", re.I)


@dataclass(frozen=True)
class Plan:
    text: str
    vector: Vector
    requests: tuple[Request, ...]
    """At least one, the main one first. What is ruled out ("I don't want a refund") is not among them."""
    answer: Answer | None = None
    """`yes` is a clear yes and nothing else. `qualified` is "yes, but", or a yes with a question or a change."""
    agrees_to: str | None = None
    """The action of a `qualified` answer that is a clear yes to that action alone, as "Yes, cancel it" is."""
    language: str | None = None
    """None when unsure."""
    readable: bool = True
    """False when the embedding model does not know the language, so that the requests mean nothing."""
    angry: bool = False
    urgent: bool = False
    alarms: tuple[Alarm, ...] = ()
    order_numbers: tuple[str, ...] = ()
    cause: Cause | None = None
    """What the customer says is wrong with the goods."""
    claims_promise: bool = False
    address: str | None = None
    email: str | None = None
    code: str | None = None
    ruled_out: frozenset[str] = frozenset()
    """The procedures that the customer says they do not want."""
    spoken: str = ""
    """The message's bare words."""

    def says(self, phrases: str) -> bool:
        """Whether the message holds a phrase of this list in `phrases.yaml`, and does not deny it."""
        return concerns.says(phrases, self.spoken)


class Planner:
    def __init__(self, embedder: Embedder, procedures: Mapping[str, Procedure], cache: Path) -> None:
        self.procedures = dict(procedures)
        self._embedder = embedder
        self._heads = training.learn(embedder, procedures, cache)
        self._english = languages.english(procedures)

    def agrees(self, text: str, kind: str) -> bool:
        """Whether the text is a clear yes, bare or naming this kind of action."""
        body = clauses.body(text)
        return answers.read(body, self._english) == "yes" or answers.restated(body, self._english) == kind

    def plan(self, text: str, subject: str | None = None) -> Plan:
        half = MAX_CHARACTERS // 2
        read = text if len(text) <= MAX_CHARACTERS else f"{text[:half]}\n{text[-half:]}"
        # A reply's subject is about an earlier message, and may be our own words.
        topic = "" if not subject or _REPLY_SUBJECT.match(subject) else subject[:200].strip()
        body = clauses.body(read)
        tongue = languages.detect(details.without_addresses(body[:1000]) or topic, self._english)
        readable = self._embedder.multilingual or not tongue.foreign
        kind = "foreign " if tongue.foreign and readable else ""
        wanted, refused = clauses.without_refusals(
            body or topic if tongue.foreign else typos.mend(body or topic, self._english)
        )
        vector = self._embedder.embed([wanted or body])[0]
        seen = evidence.of(wanted or body)
        reading = Reading(
            self._embedder,
            self.procedures,
            self._heads[f"{kind}request"],
            None if kind else self._heads["glance"],
            self._heads.get("own"),
            refused,
        )
        answer = answers.read(body, self._english) or ("no" if refused and not wanted else None)
        if not readable or not words.split(wanted):
            requests: tuple[Request, ...] = (Request(self.procedures["unclear"], readable, 0.0, body, vector),)
        else:
            requests = reading.requests(wanted, vector, seen)
            if topic and body and not answer:
                requests = reading.with_subject(requests, topic)
        everything = f"{topic}\n{read}"
        spoken = words.plain(everything)
        tone, alarm = (self._heads[kind + name].odds(vector, seen) if readable else {} for name in ("tone", "alarm"))
        alarms = concerns.alarms(everything, spoken, alarm)
        return Plan(
            text=text,
            vector=vector,
            requests=requests,
            answer="qualified" if answer == "yes" and alarms else answer,
            agrees_to=answers.restated(body, self._english) if answer == "qualified" and not alarms else None,
            language=tongue.language,
            readable=readable,
            angry="fury" in alarms or concerns.is_angry(spoken, tone),
            urgent=concerns.says("urgency", spoken),
            alarms=alarms,
            order_numbers=details.order_numbers(body) or details.order_numbers(topic),
            cause=seen.cause or (concerns.cause(topic) if topic else None),
            claims_promise=concerns.says("promise", spoken),
            address=details.address(body),
            email=details.email(read),
            code=details.code(body),
            ruled_out=frozenset(refused),
            spoken=spoken,
        )
