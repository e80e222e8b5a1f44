"""Whatever else a reply claims must be in the passages that it cites. This is judged by words, so it errs to doubt."""

import re
from collections.abc import Iterator, Sequence

from core.agent.guard import figures, reading, statements
from core.agent.guard.evidence import Evidence, Objection
from core.agent.guard.statements import Part, Statement, known
from core.knowledge.search import Passage
from core.nlu import languages
from core.text import words

UNFOUNDED = 0.6
"""The share of a statement's terms that no evidence has. Any smaller share of a claim is a doubt."""
_NAME = re.compile(r"(?<=[\w,] )\(?([A-Z][^\W\d_]+)")


def objections(statement: Statement, evidence: Evidence) -> Iterator[Objection]:
    support = _support(statement, evidence)
    new = statement.terms - support
    if _is_translated(evidence):
        if new:
            has_basis = statement.asks or statement.says("echo") or bool(evidence.passages or statement.orders)
            yield Objection("its words cannot be compared with the sources", firm=not has_basis)
        return
    names = [name for name in _NAME.findall(statement.written) if known(name).terms & new]
    share = len(new) / len(statement.terms) if new else 0
    claims = not (statement.asks or statement.says("echo"))
    only_records = statement.is_personal and not evidence.passages  # and those need few words
    if names and evidence.language != "de":  # German gives every noun a capital
        theirs = known(names[0]).terms <= known(evidence.question).terms and statement.says("negation")
        yield Objection(f"{names[0]} is in none of the sources", firm=not theirs)
    elif _overreaches(statement, evidence) or (
        new and claims and (only_records or (share > UNFOUNDED and len(new) > 1))
    ):
        yield Objection(f"no source says “{statement.written[:80]}”")
    elif new and (claims or share > UNFOUNDED or len(new) > 2 or _adds_benefit(new)):
        yield Objection(f"the sources may not say “{statement.written[:80]}”", firm=False)
    if not statement.asks:
        yield from _contradictions(statement, evidence)


def of_reply(text: str, evidence: Evidence) -> Iterator[Objection]:
    """True sentences can still mislead: a "yes" to what the sources do not cover, or an answer to another question."""
    if evidence.language != "en":
        return
    asked, source, reply = known(evidence.question).terms, statements.cited(evidence), known(text)
    uncovered = asked - source.terms - reading.vocabulary("asking")
    if reading.says("yes", " ".join(reply.text.split()[:3])) and not (evidence.orders and not evidence.passages):
        named = any(known(name).terms & uncovered for name in _NAME.findall(evidence.question))
        if named or not evidence.passages or len(uncovered) > len(asked) / 2:
            yield Objection("the sources may not settle that yes or no", firm=False)
    elif evidence.passages and asked and asked.isdisjoint(reply.terms):
        yield Objection("it may not answer the question", firm=False)


def drawn_on(text: str, passages: Sequence[Passage]) -> tuple[Passage, ...]:
    """For a reply that names no sources: the passage that is nearest to each of its sentences."""
    used = []
    for sentence in map(known, reading.sentences(text)):
        shared = [
            len(sentence.terms & source.terms) + len(sentence.figures & source.figures)
            for source in (statements.source((passage.text,)) for passage in passages)
        ]
        if max(shared, default=0) >= 2 and not sentence.text.endswith("?"):
            used.append(passages[shared.index(max(shared))])
    return tuple(dict.fromkeys(used))


def _is_translated(evidence: Evidence) -> bool:
    spoken = (languages.detect(passage.text, evidence.english).language or "en" for passage in evidence.passages)
    return any(language != evidence.language for language in spoken) if evidence.passages else evidence.language != "en"


def _overreaches(statement: Statement, evidence: Evidence) -> bool:
    cited = " ".join(sentence.text for sentence in statements.cited(evidence).sentences)
    return any(word not in cited for word in words.pattern("guard.sweeping").findall(statement.text))


def _adds_benefit(new: frozenset[str]) -> bool:
    return any(reading.says("benefit", term) for term in new)


def _support(statement: Statement, evidence: Evidence) -> frozenset[str]:
    texts = [*evidence.names]
    for order in statement.orders:
        texts += [
            *(item.name for item in order.items),
            order.address or "",
            order.tracking.carrier if order.tracking else "",
        ]
    if statement.says("promised"):
        texts += [promise.text for promise in evidence.promises]
    if statement.asks or (statement.says("echo") and not statement.text.startswith("as ")):
        texts += [evidence.question, *evidence.said]
    about_orders = statement.orders or statement.asks or statement.says("promised") or "your refund" in statement.text
    usual = reading.vocabulary("order_talk") if about_orders else frozenset()
    return usual.union(statements.cited(evidence).terms, *(known(text).terms for text in texts))


def _contradictions(statement: Statement, evidence: Evidence) -> Iterator[Objection]:
    """The clauses of the sources that are nearest to one of the reply must not all say the opposite."""
    source = statements.cited(evidence)
    for clause in map(Part.of, reading.clauses(statement.text)):
        shared = [source.weight(clause.terms & theirs.terms) for theirs in source.clauses]
        most = max(shared, default=0)
        if not most or most < source.weight(clause.terms) / 2 or (statement.is_personal and len(clause.terms) < 3):
            continue
        nearest = [theirs for theirs, weight in zip(source.clauses, shared, strict=True) if weight == most]
        if all(_denies(theirs) != _denies(clause) for theirs in nearest):
            firm = len(clause.terms) + len(clause.figures) > 1 and clause.terms <= source.terms
            yield Objection(f"the sources say otherwise than “{clause.text[:80]}”", firm)


def _denies(clause: Part) -> bool:
    """Without its figures, since "at no charge" denies nothing."""
    text = figures.read(clause.text).rest
    return reading.says("negation", reading.before_condition(text).strip() or text)
