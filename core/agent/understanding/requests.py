"""What a message asks for. Most messages are embedded once, and only a long or double one in parts."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from core.agent.understanding import clauses, details, heads, words
from core.agent.understanding.heads import Head
from core.knowledge.embeddings import Embedder, Vector
from core.knowledge.procedures import Procedure

SURE = 0.55
GLANCE = 0.5
LONG_WORDS = 40
MAX_CLAUSES, MAX_PARTS, MAX_REQUESTS = 40, 4, 3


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
    refused: Collection[str]

    def requests(self, text: str, vector: Vector) -> tuple[Request, ...]:
        whole = self.request(text, vector)
        parts = [self.request(part, self.embedder.embed([part])[0]) for part in self._parts(text, whole)]
        found = _distinct([part for part in parts if part.sure and _is_business(part.procedure)], whole)
        if len(found) > 1:
            return tuple(found[:MAX_REQUESTS])
        if found and (not whole.sure or not _is_business(whole.procedure) or _covers(found[0], whole)):
            return (found[0] if found[0].procedure.does == "answer" else replace(found[0], text=text),)
        return (whole,)

    def with_subject(self, requests: tuple[Request, ...], subject: str) -> tuple[Request, ...]:
        """A mail's subject speaks when its body does not, as with "Cancel order" above "Number 1001, thanks"."""
        if requests[0].sure and _is_business(requests[0].procedure):
            return requests
        titled = self.request(subject, self.embedder.embed([subject])[0])
        if titled.sure and _is_business(titled.procedure):
            return (replace(titled, text=f"{subject}. {requests[0].text}"),)
        return requests

    def request(self, text: str, vector: Vector) -> Request:
        odds = self.head.odds(vector, heads.grams(text))
        ranked = sorted(
            ((name, share) for name, share in odds.items() if name not in self.refused), key=lambda o: -o[1]
        )
        name, share = ranked[0]
        return Request(self.procedures[name], share >= SURE, share, text, vector, tuple(ranked[1:3]))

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
            name, share = max(self.glance.odds(None, heads.grams(part)).items(), key=lambda o: o[1])
            if share >= GLANCE and _is_business(self.procedures[name]) and len(part.split()) > 2:
                guesses[part] = (self.procedures[name], share)
        hints = [replace(whole, procedure=procedure, text=part) for part, (procedure, _) in guesses.items()]
        lost = len(text.split()) > LONG_WORDS and not (whole.sure and _is_business(whole.procedure))
        if not lost and len(_distinct(hints, whole)) < 2:
            return []
        best = sorted(guesses, key=lambda part: -guesses[part][1])[:MAX_PARTS]
        return [part for part in guesses if part in best]


def _is_business(procedure: Procedure) -> bool:
    return procedure.intent not in ("chat", "other") or procedure.is_own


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
    numbers = [set(details.order_numbers(request.text)) for request in (first, second)]
    if all(numbers) and numbers[0] != numbers[1]:
        return False
    if words.pattern("grammar.another_matter").search(words.plain(second.text)):
        return first.procedure is second.procedure and first.procedure.does != "answer"
    return first.procedure is second.procedure or _covers(first, second) or _covers(second, first)


def _covers(request: Request, other: Request) -> bool:
    return other.procedure.name in request.procedure.covers
