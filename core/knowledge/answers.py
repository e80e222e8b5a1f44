"""What the shop's articles and catalogue say to one question, and how sure that is."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from core import policy
from core.db.database import Reader
from core.knowledge import keywords, passage_ranking, places, vocabulary
from core.knowledge.chunking import Piece
from core.knowledge.passage_ranking import Candidate, Reach
from core.knowledge.product_answers import Catalogue, Finding
from core.knowledge.queries import Query, QueryReader
from core.knowledge.search import Library, Passage
from core.records import Record

Topic = Literal["shipping", "returns", "product", "stock", "help", "safety", "discount", "payment", "account", "shop"]

SUGGESTIONS = 3
LONGEST_LABEL = 72
NEAR, NEAR_IF_DOUBTED = 0.33, 0.55
"""The score that a passage needs to be suggested."""
SURE = 0.44
TAUGHT_LEAD = 0.05
"""The lead that is enough for an article whose own example questions fit."""
ANY_RIVAL = 0.45
"""A passage must stand out from the next, and where there is no other, from one that scores this."""


class Question(Record):
    text: str
    """The words that ask it, without the rest of their message."""
    topic: Topic | None = None
    """None if the reader doubts that it is a question for a shop at all."""
    goods: tuple[str, ...] = ()
    """The words by which the message names the goods that it asks about."""
    context: str = ""
    """What else the message tells, which may hold the country or the product that the question leaves out."""
    earlier: str = ""
    """The question before this one in the conversation, which a follow-up leans on: best its answer's `subject`."""
    bought: tuple[str, ...] = ()
    """The names of the ordered items that the conversation is about."""
    language: str | None = None


class Answer(Record):
    level: Literal["sure", "unsure", "none"] = "none"
    passages: tuple[Passage, ...] = ()
    """If sure, what to quote. If unsure, up to three to suggest, the likeliest first."""
    subject: str = ""
    """The question with what it left out filled in, to be the next one's `earlier`."""


def answer(db: Reader, library: Library, question: Question) -> Answer:
    if not keywords.words(question.text):
        return Answer()
    if question.language not in (None, "en") and library.embedder.multilingual:
        return _by_meaning(db, library, question)
    rules = policy.current(db)
    reader = QueryReader(library.embedder, library.articles(db), library.products(db))
    query = _read(reader, question)
    home = (rules.locale or "").partition("_")[2] or None
    ranked = passage_ranking.rank(db, reader, query, home)
    catalogue = Catalogue(db, query, rules.locale_for(question.language), rules.locale)
    if question.topic == "safety" or _asks_if_safe(query):
        found = _of_safety(reader, catalogue, question, query, ranked)
    else:
        found = _chosen(reader, catalogue, query, ranked, doubted=question.topic is None)
    return found.but(
        passages=_labelled(found.passages), subject=" ".join(f"{query.background} {query.text}".split()[-40:])
    )


def _by_meaning(db: Reader, library: Library, question: Question) -> Answer:
    """The vocabulary is English, so it says nothing of a question in another language."""
    found = library.search(db, question.text, limit=1)
    if not found.confident or question.topic == "safety":
        return Answer()
    return Answer(level="sure", passages=found.passages, subject=question.text)


def _read(reader: QueryReader, question: Question) -> Query:
    of_goods = question.topic in ("product", "stock", "help", "safety")
    refers = vocabulary.pattern("pronoun").search(question.text)
    serves = vocabulary.listed("service").intersection(term.concept for term in vocabulary.terms(question.text))
    around = (*question.goods, question.context, *question.bought) if of_goods or (refers and not serves) else ()
    query = reader.read(question.text, question.earlier, around)
    if not query.places and query.concepts & {"delivery", "customs"} and (there := places.named(question.context)):
        return replace(query, places=there)
    return query


def _chosen(
    reader: QueryReader, catalogue: Catalogue, query: Query, ranked: Sequence[Candidate], doubted: bool
) -> Answer:
    mention = query.products[0] if query.products else None
    findings = catalogue.about(mention) if mention else [] if query.of_service else catalogue.like(reader.products)
    sure = bool(ranked) and _is_sure(reader, query, ranked) and not (doubted and ranked[0].missing)
    if _is_settled(findings, query) and not (sure and query.of_service):
        return Answer(level="sure", passages=(findings[0].passage,))
    of_product = bool(mention and mention.firm and findings and not query.of_service)
    if sure and not (of_product and ranked[0].missing):
        return Answer(level="sure", passages=(_passage(ranked[0], query),))
    offers = _suggestions(query, ranked, findings)
    if doubted:
        near = any(each.score >= NEAR_IF_DOUBTED and not each.missing for each in ranked[:SUGGESTIONS])
        near |= bool(of_product and mention and (len(mention.concepts) > 1 or findings[0].passage.score > 0.5))
    else:
        near = bool(offers) and offers[0][0] >= NEAR
    return Answer(level="unsure", passages=tuple(passage for _, passage in offers)) if near and offers else Answer()


def _suggestions(query: Query, ranked: Sequence[Candidate], findings: Sequence[Finding]) -> list[tuple[float, Passage]]:
    """Articles and products on one scale. A product that is asked about by name is always among them."""
    mention = query.products[0] if query.products else None
    base = (0.35 if mention.firm else 0.25) + (0 if query.of_service else 0.2) if mention else 0.2
    offers = [(each.score, _passage(each, query)) for each in ranked[:SUGGESTIONS]]
    products = [(base + 0.5 * each.passage.score - 0.15 * n, each.passage) for n, each in enumerate(findings)]
    offers = sorted([*offers, *products], key=lambda offer: -offer[0])[:SUGGESTIONS]
    if mention and products and not query.of_service and products[0] not in offers:
        offers[-1] = products[0]
    return [offer for offer in offers if offer[0] >= max(NEAR - 0.1, offers[0][0] - 0.45)]


def _is_settled(findings: Sequence[Finding], query: Query) -> bool:
    """Whether the catalogue has the whole answer, about one product or as a list."""
    if not findings or findings[0].passage.score < 1 or query.places:
        return False
    alone = not findings[0].concepts or len({each.passage.source for each in findings}) == 1
    return alone and sum(mention.firm for mention in query.products) <= 1


def _is_sure(reader: QueryReader, query: Query, ranked: Sequence[Candidate]) -> bool:
    """What tells best is how far the first passage stands out from the next."""
    first = ranked[0]
    if (
        first.reach in (Reach.OTHER, Reach.UNSAID)
        or first.is_opening
        or first.missing & vocabulary.listed("conditions")
    ):
        return False
    if query.products and not all(map(reader.is_known, query.terms)):  # the shop has nowhere said this of a product
        return False
    lead = first.score - max([ANY_RIVAL, *(each.score for each in ranked[1:2])])
    if first.is_typical or (first.taught >= 1 and lead >= TAUGHT_LEAD):
        return True
    likeness = (2 * first.meaning + float(first.details.max())) / 3
    return 0.35 * likeness + 0.15 * first.coverage + 1.3 * min(lead, 0.2) - 0.03 * len(first.missing) >= SURE


def _asks_if_safe(query: Query) -> bool:
    return bool(query.concepts & vocabulary.listed("conditions") and vocabulary.pattern("safe").search(query.text))


def _of_safety(
    reader: QueryReader, catalogue: Catalogue, question: Question, query: Query, ranked: Sequence[Candidate]
) -> Answer:
    """Each product needs a passage that names both it and every condition. Nothing is suggested."""
    told = f"{query.text}. {question.context}"
    conditions = {term.concept for term in vocabulary.terms(told)} & vocabulary.listed("conditions")
    if allergens := re.findall(r"(\w+) (?:allerg|intoleran)|(?:allergic|intolerant) to (\w+)", told.lower()):
        named = {term.concept for pair in allergens for term in vocabulary.terms(" ".join(pair))}
        conditions = (conditions - {"allergy"} | named) if named else conditions
    if not conditions or not query.products or not all(map(reader.is_known, query.terms)):
        return Answer()
    passages = []
    for mention in query.products:
        described = [each for each in catalogue.descriptions_of(mention) if conditions <= each.concepts]
        naming = [each for each in ranked if conditions | mention.concepts <= each.concepts]
        if len(mention.handles) > 1 or not (naming or described):
            return Answer()
        passages.append(described[0].passage if described else _passage(naming[0], query))
    return Answer(level="sure", passages=tuple(dict.fromkeys(passages)))


def _passage(candidate: Candidate, query: Query) -> Passage:
    entry, piece = candidate.entry, candidate.piece
    whole = piece.heading.endswith("?") or not piece.heading or len(entry.title + piece.heading) > LONGEST_LABEL - 2
    return Passage(
        article=entry.id,
        version=entry.version,
        title=entry.title,
        text=_narrowed(piece, query).quoted(entry.title),
        score=min(max(candidate.score / 1.5, 0), 1),
        url=entry.url,
        label=piece.heading or entry.title if whole else f"{entry.title}: {piece.heading}",
    )


def _narrowed(piece: Piece, query: Query) -> Piece:
    """Without the rows of a table that are about other places than the one asked for."""
    asked = {name for place in query.places for name in place.within}
    lines = [(line, {place.within[0] for place in places.named(line)}) for line in piece.text.split("\n")]
    rows = [(line, named) for line, named in lines if line.startswith("- ") and named]
    if len(rows) < 2 or not any(named & asked for _, named in rows):
        return piece
    others = {line for line, named in rows if not named & asked}
    return piece.but(text="\n".join(line for line, _ in lines if line not in others))


def _labelled(passages: Sequence[Passage]) -> tuple[Passage, ...]:
    """Passages of one name are told apart by their first words."""
    labels: list[str] = []
    for passage in passages:
        label = passage.label
        if sum(other.label == label for other in passages) > 1:
            opening = passage.text.split("\n", 1)[-1] if passage.text.split("\n")[0] in label else passage.text
            label = f"{_cut(label, LONGEST_LABEL // 2)}: {' '.join(opening.removeprefix('- ').split())}"
        label = _cut(label, LONGEST_LABEL)
        labels.append(f"{_cut(label, LONGEST_LABEL - 4)} ({len(labels) + 1})" if label in labels else label)
    return tuple(passage.but(label=label) for passage, label in zip(passages, labels, strict=True))


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest].rsplit(' ', 1)[0][: longest - 1].rstrip(',:;.')}…"
