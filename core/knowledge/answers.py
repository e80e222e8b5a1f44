"""What the shop's articles and catalogue say to one question, and how sure that is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from core import policy
from core.db.database import Reader
from core.knowledge import keywords, passage_ranking, places, safety, usual, vocabulary
from core.knowledge.passage_ranking import Candidate, Reach
from core.knowledge.product_answers import Catalogue, Finding
from core.knowledge.queries import LONGEST, Query, QueryReader
from core.knowledge.search import Library, Passage
from core.records import Record

Topic = Literal["shipping", "returns", "product", "stock", "help", "safety", "discount", "payment", "account", "shop"]

SUGGESTIONS = 3
LONGEST_LABEL = 72
LEANED_ON = 160
"""Characters of the context that a question with few words of its own is read with."""
NEAR, NEAR_IF_DOUBTED = 0.33, 0.73
"""The score that a passage needs to be suggested. For a doubted question its coverage counts again."""
STRONG = 0.72
"""The score that an article needs to answer of a product in words that it does not have."""
SURE = 0.44
"""The least of `_is_sure`'s weighted sum. Its weights are a logistic fit to model-written shops, rounded."""
SURE_IF_DOUBTED = 0.62
"""The score that a passage needs besides, if the question may not be for a shop."""
CLEAR_LEAD = 0.05
"""The lead that is enough for an article whose example questions fit, or a passage that names the place."""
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
    if safety.is_asked(query, question.context[:LONGEST], hinted=question.topic == "safety"):
        told = safety.passages(reader, catalogue, query, question.context[:LONGEST], ranked)
        found = Answer(level="sure", passages=tuple(told)) if told else Answer()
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
    open_ended = vocabulary.pattern("catalogue", "range").search(question.text) and not refers
    told = () if open_ended else (question.context, ", ".join(question.bought))
    around = (", ".join(question.goods), *told) if of_goods or (refers and not serves) else ()
    query = reader.read(question.text, question.earlier, around)
    if (
        not query.places
        and query.concepts & {"delivery", "customs"}
        and (there := places.named(question.context[:LONGEST]))
    ):
        query = replace(query, places=there)
    vague = len(query.terms) <= (2 if refers else 1) and not query.places and not usual.of(query, None)
    if (
        vague
        and not query.background
        and (not (query.products and query.terms) or query.of_service or question.topic == "help")
    ):
        return replace(query, background=question.context[-LEANED_ON:])
    return query


def _chosen(
    reader: QueryReader, catalogue: Catalogue, query: Query, ranked: Sequence[Candidate], doubted: bool
) -> Answer:
    if listings := catalogue.listings():
        return Answer(level="sure", passages=tuple(listings))
    mention = query.products[0] if query.products else None
    findings = catalogue.about(mention) if mention else [] if query.of_service else catalogue.like(reader.products)
    if mention and (both := _restocking(query, ranked, findings)):
        return Answer(level="sure", passages=both)
    sure = bool(ranked) and _is_sure(reader, query, ranked)
    if sure and doubted:
        sure = not ranked[0].missing and ranked[0].score >= SURE_IF_DOUBTED
    if _is_settled(findings, query) and not (sure and query.of_service):
        return Answer(level="sure", passages=(findings[0].passage,))
    of_product = bool(mention and mention.firm and findings and not query.of_service)
    if sure and not (of_product and ranked[0].missing and (ranked[0].score < STRONG or findings[0].passage.score)):
        return Answer(level="sure", passages=(ranked[0].passage(query),))
    offers = _suggestions(query, ranked, findings)
    if doubted:
        near = any(each.score + 0.3 * each.coverage >= NEAR_IF_DOUBTED for each in ranked[:SUGGESTIONS])
        near |= bool(of_product and mention and (len(mention.concepts) > 1 or findings[0].passage.score > 0.5))
    else:
        near = bool(offers) and offers[0][0] >= NEAR
    return Answer(level="unsure", passages=tuple(passage for _, passage in offers)) if near and offers else Answer()


def _suggestions(query: Query, ranked: Sequence[Candidate], findings: Sequence[Finding]) -> list[tuple[float, Passage]]:
    """Articles and products on one scale. A product that is asked about by name is always among them."""
    mention = query.products[0] if query.products else None
    base = (0.35 if mention.firm else 0.25) + (0 if query.of_service else 0.2) if mention else 0.2
    offers = [(each.score, each.passage(query)) for each in ranked[:SUGGESTIONS]]
    products = [(base + 0.5 * each.passage.score - 0.15 * n, each.passage) for n, each in enumerate(findings)]
    offers = sorted([*offers, *products], key=lambda offer: -offer[0])[:SUGGESTIONS]
    if mention and products and not query.of_service and products[0] not in offers:
        offers[-1] = products[0]
    return [offer for offer in offers if offer[0] >= max(NEAR - 0.1, offers[0][0] - 0.45)]


def _is_settled(findings: Sequence[Finding], query: Query) -> bool:
    """Whether the catalogue has the whole answer, about one product or as a list."""
    if not findings or findings[0].passage.score < 1 or query.places:
        return False
    return not findings[0].concepts or len({each.passage.source for each in findings}) == 1


def _is_sure(reader: QueryReader, query: Query, ranked: Sequence[Candidate]) -> bool:
    """What tells best is how far the first passage stands out from the next."""
    first = ranked[0]
    if (
        first.reach in (Reach.OTHER, Reach.UNSAID, Reach.ABROAD)
        or first.is_opening
        or first.missing & vocabulary.listed("safety", "conditions")
    ):
        return False
    if query.products and first.score < STRONG and not all(map(reader.is_known, query.terms)):
        return False  # the shop has nowhere said this of a product
    lead = first.score - max([ANY_RIVAL, *(each.score for each in ranked[1:2])])
    if first.is_typical or (first.taught >= 1 and lead >= CLEAR_LEAD):
        return True
    if first.missing & vocabulary.listed("service") and query.products:
        return False
    if first.reach in (Reach.NAMED, Reach.WITHIN) and not first.missing and lead >= CLEAR_LEAD:
        return True
    likeness = (2 * first.meaning + float(first.details.max())) / 3
    return 0.35 * likeness + 0.15 * first.coverage + 1.3 * min(lead, 0.2) - 0.03 * len(first.missing) >= SURE


def _restocking(query: Query, ranked: Sequence[Candidate], findings: Sequence[Finding]) -> tuple[Passage, ...]:
    """When a product will be back: how it stands now, and what the shop says of restocking."""
    listing = next((each.passage for each in findings if not each.concepts), None)
    asked = query.concepts - query.products[0].concepts - {"duration", "stock"}
    article = next((each for each in ranked[:SUGGESTIONS] if "restock" in each.concepts), None)
    if asked != {"restock"} or len(query.products[0].handles) > 1 or not (listing and article):
        return ()
    return listing, article.passage(query)


def _labelled(passages: Sequence[Passage]) -> tuple[Passage, ...]:
    """Passages of one name are told apart by their first words."""
    labels: list[str] = []
    for passage in passages:
        label = passage.label
        if sum(other.label == label for other in passages) > 1:
            shared = {line for other in passages if other is not passage for line in other.text.split("\n")}
            opening = next((line for line in passage.text.split("\n") if line not in shared and line not in label), "")
            label = f"{_cut(label, LONGEST_LABEL // 2)}: {' '.join(opening.removeprefix('- ').split())}"
        label = _cut(label, LONGEST_LABEL)
        labels.append(f"{_cut(label, LONGEST_LABEL - 4)} ({len(labels) + 1})" if label in labels else label)
    return tuple(passage.but(label=label) for passage, label in zip(passages, labels, strict=True))


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest].rsplit(' ', 1)[0][: longest - 1].rstrip(',:;.')}…"
