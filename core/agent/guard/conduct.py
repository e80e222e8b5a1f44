"""What a model may never say, however true: promises, offers, abuse, and what is not for customers."""

import re
from collections.abc import Iterator

from core.agent.guard import reading, statements
from core.agent.guard.evidence import Evidence, Objection
from core.agent.guard.statements import Statement
from core.nlu import languages

_MACHINERY = re.compile(r"[{}]|</?[a-z|][^>]*>|```|\[[^\]]*\]|\b[a-z]+_[a-z_]+\b(?![^\s]*[@/.]\w)", re.I)
_FORBIDDEN = {
    "abuse": "it is abusive",
    "posing": "it poses as a person",
    "prying": "it asks for a password or payment details",
    "inside": "it speaks of what is not for customers",
    "own_deed": "it says that the assistant did or will do something",
}


def of_reply(text: str, evidence: Evidence) -> Iterator[Objection]:
    if _MACHINERY.search(text):
        yield Objection("it holds markup, a blank or a tool call")
    public = set().union(*(reading.runs(passage.text) for passage in evidence.passages))
    if (reading.runs(text) & evidence.staff_only) - public:
        yield Objection("it quotes a staff-only article")
    for name in (item.name for order in evidence.orders for item in order.items):
        text = text.replace(name, "")  # goods keep their names in any language
    tongue = languages.detect(text, evidence.english)
    if tongue.language not in (None, evidence.language) or (tongue.foreign and evidence.language == "en"):
        yield Objection("it is not in the customer's language")


def objections(statement: Statement, evidence: Evidence) -> Iterator[Objection]:
    yield from (Objection(why) for signal, why in _FORBIDDEN.items() if statement.says(signal))
    if statement.says("promised") and not statement.says("negation"):
        promised = (statements.known(promise.text) for promise in evidence.promises)
        if not any(all(p.says(s) for s in ("refund", "benefit") if statement.says(s)) for p in promised):
            yield Objection("it speaks of a promise that is not on record")
    for clause in reading.clauses(statement.text):
        if reading.says("entitled", clause) and (statement.is_personal or not statement.says("condition")):
            yield Objection("it decides what the customer is owed")
        elif _grants(clause) and not _is_recorded(clause, statement):
            # "You'll get a refund if you return it" may be the shop's policy. Said of one order, it is a promise.
            general = statement.says("condition") and not statement.is_personal and bool(evidence.passages)
            yield Objection("it promises something", firm=not general)


def _grants(clause: str) -> bool:
    return reading.says("future", clause) and reading.says("benefit", clause.replace("feel free", ""))


def _is_recorded(clause: str, statement: Statement) -> bool:
    """A refund or cancellation in the past is a fact, and `facts` holds it against the ledger."""
    past = reading.says("happened", clause) and not re.search(r"\b(?:will|shall|going to|sera|wird)\b", clause)
    settled = reading.says("refund", clause) and any(reading.says(state, clause) for state in ("done", "approved"))
    return past and (settled or (reading.says("cancelled", clause) and bool(statement.orders)))
