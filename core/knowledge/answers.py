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
MOST_DESCRIBED = 2
LONGEST_LABEL = 72
LEANED_ON = 160
"""Characters of the context that a question with few words of its own is read with."""
STORY = 300
NEAR, NEAR_IF_DOUBTED = 0.27, 0.68
"""The score that a passage needs to be suggested. For a doubted question its coverage counts again."""
SURE = 0.89
"""The least of `_is_sure`'s weighted sum. Its weights are a logistic fit to model-written shops, rounded."""
SURE_IF_DOUBTED = 0.62
"""The score that a passage needs besides, if the question may not be for a shop."""
CLEAR_LEAD = 0.05
"""The lead that is enough for an article whose example questions fit, or a passage that names the place."""
ANY_RIVAL = 0.35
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
    vectors = passage_ranking.vectors_of(reader, query)
    catalogue = Catalogue(
        db, query, rules.locale_for(question.language), rules.locale, not vectors.expected.is_of_another_topic
    )
    findings = catalogue.about(query.products[0]) if query.products else []
    described = [each.passage for each in findings if each.concepts][:MOST_DESCRIBED]
    ranked = passage_ranking.rank(db, reader, query, vectors, home, described)

    if safety.is_asked(query, question.context[:LONGEST], hinted=question.topic == "safety"):
        told = safety.passages(reader, catalogue, query, question.context[:LONGEST], ranked)
        found = Answer(level="sure", passages=tuple(told)) if told else Answer()
    else:
        found = _chosen(reader, catalogue, findings, ranked, doubted=question.topic is None)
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
    told = () if open_ended else (question.context, question.earlier, ", ".join(question.bought))
    around = (", ".join(question.goods), *told) if of_goods or (refers and not serves) else ()
    query = reader.read(question.text, question.earlier, around)
    query = replace(
        query,
        story=f"{question.context} {question.earlier}".strip()[-STORY:],
        of_goods=question.topic in ("product", "stock"),
    )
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
    reader: QueryReader, catalogue: Catalogue, findings: Sequence[Finding], ranked: Sequence[Candidate], doubted: bool
) -> Answer:
    """`findings` are about the product that the question names."""
    query = catalogue.query
    if listings := catalogue.listings():
        return Answer(level="sure", passages=tuple(listings))
    mention = query.products[0] if query.products else None
    if mention and (both := _restocking(query, ranked, findings)):
        return Answer(level="sure", passages=both)
    findings = findings if mention or query.of_service else catalogue.like(reader.products)
    sure = bool(ranked) and _is_sure(reader, query, ranked)
    if sure and doubted:
        sure = not ranked[0].missing and ranked[0].score >= SURE_IF_DOUBTED
    if _is_settled(findings, query, ranked) and not (sure and query.of_service):
        return Answer(level="sure", passages=(findings[0].passage,))
    if sure:
        return Answer(level="sure", passages=(ranked[0].passage(query),))
    offers = _suggestions(query, ranked, findings)
    if doubted:
        near = any(each.score + 0.3 * each.coverage >= NEAR_IF_DOUBTED for each in ranked[:SUGGESTIONS])
        of_product = mention and mention.firm and findings and not query.of_service
        near |= bool(of_product and mention and (len(mention.concepts) > 1 or findings[0].passage.score > 0.5))
    else:
        near = bool(offers) and offers[0][0] >= NEAR
    return Answer(level="unsure", passages=tuple(passage for _, passage in offers)) if near and offers else Answer()


def _suggestions(query: Query, ranked: Sequence[Candidate], findings: Sequence[Finding]) -> list[tuple[float, Passage]]:
    """A product that is asked about by name is always among them."""
    mention = query.products[0] if query.products else None
    weighed = [each.described for each in ranked]
    base = (0.25 if mention.firm else 0.1) + (0 if query.of_service else 0.1) if mention else 0.1
    others = [each.passage for each in findings if each.passage not in weighed]
    offers = [(each.score, each.passage(query)) for each in ranked]
    offers += [(base + 0.35 * each.score - 0.1 * n, each) for n, each in enumerate(others)]
    offers.sort(key=lambda offer: -offer[0])
    best = [offer for offer in offers[:SUGGESTIONS] if offer[0] >= max(NEAR - 0.1, offers[0][0] - 0.3)]
    product = next((offer for offer in offers if offer[1].source.startswith("product:")), None)
    if mention and mention.firm and product and not query.of_service and product not in best:
        return [*best[: SUGGESTIONS - 1], (max(product[0], NEAR), product[1])]
    return best


def _is_settled(findings: Sequence[Finding], query: Query, ranked: Sequence[Candidate]) -> bool:
    """Whether the catalogue has the whole answer, about one product or as a list."""
    if not findings or findings[0].passage.score < 1 or query.places:
        return False
    named = frozenset[str]().union(*(mention.concepts for mention in query.products))
    rivals = [each for each in ranked if not named <= each.missing]  # a general rule yields to the product's own
    is_alone = len({each.passage.source for each in findings}) == 1
    return not findings[0].concepts or (is_alone and any(each.described == findings[0].passage for each in rivals[:2]))


def _is_sure(reader: QueryReader, query: Query, ranked: Sequence[Candidate]) -> bool:
    """What tells best is how far the first passage stands out from the next."""
    first = ranked[0]
    if (
        first.reach in (Reach.OTHER, Reach.UNSAID, Reach.ABROAD)
        or first.is_opening
        or first.missing & vocabulary.listed("safety", "conditions")
    ):
        return False
    lead = first.score - max([ANY_RIVAL, *(each.score for each in ranked[1:2])])
    if query.products and first.typical:
        return False  # the general rule may not hold for a product that is named
    if first.is_typical or (first.taught >= 1 and lead >= CLEAR_LEAD):
        return True
    if first.reach in (Reach.NAMED, Reach.WITHIN) and not first.missing and lead >= CLEAR_LEAD:
        return True
    unknown = sum(not reader.is_known(term) for term in query.terms)
    return first.score + 1.9 * min(lead, 0.2) - 0.035 * (min(unknown, 2) + min(len(first.missing), 3)) >= SURE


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
