"""Whether a product is safe for someone. Only words about that very product and that very condition say so."""

from collections.abc import Sequence

from core.knowledge import vocabulary
from core.knowledge.passage_ranking import Candidate
from core.knowledge.product_answers import Catalogue
from core.knowledge.product_index import Mention
from core.knowledge.queries import Query, QueryReader
from core.knowledge.search import Passage


def is_asked(query: Query, context: str, hinted: bool) -> bool:
    """`hinted` is the reader's opinion, which "is it dishwasher safe?" can mislead."""
    told = {term.concept for term in vocabulary.terms(f"{query.background}. {context}")} - {"child"}
    if (query.concepts | (set() if query.of_service else told)) & vocabulary.listed("safety", "conditions"):
        return hinted or _says("asked", query.text)
    return hinted and not _says("of_things", query.text)


def leaves_out(text: str, goods: Sequence[str], told: Sequence[Passage]) -> bool:
    """The question may be about more products than the passages speak of."""
    return len(told) < max(len(goods), 2 if _says("several", text) else 1)


def passages(
    reader: QueryReader, catalogue: Catalogue, query: Query, context: str, ranked: Sequence[Candidate]
) -> list[Passage]:
    """One for each product, or none. A word that the shop has nowhere used may be another condition."""
    conditions = _conditions(f"{query.text}. {query.background}. {context}")
    harmless = vocabulary.listed("safety", "harmless")
    if not conditions or not all(term.concept in harmless or reader.is_known(term) for term in query.terms):
        return []
    found = []
    for mention in query.products:
        passage = len(mention.handles) == 1 and (
            _described(catalogue, mention, conditions) or _written(reader, query, mention, conditions, ranked)
        )
        if not passage:
            return []
        found.append(passage)
    return list(dict.fromkeys(found))


def _conditions(text: str) -> set[str]:
    found = {term.concept for term in vocabulary.terms(text)} & vocabulary.listed("safety", "conditions")
    allergens, others = (
        {
            term.concept
            for match in vocabulary.pattern("safety", name).finditer(text)
            for term in _subjects(match.groups(""))
        }
        for name in ("allergen", "for_whom")
    )
    return (found - {"allergy"} if allergens else found) | allergens | others


def _subjects(groups: Sequence[str]) -> list[vocabulary.Term]:
    return [
        term
        for term in vocabulary.terms(" ".join(groups))
        if term.concept not in vocabulary.listed("safety", "harmless")
    ]


def _described(catalogue: Catalogue, mention: Mention, conditions: set[str]) -> Passage | None:
    """Only the lines that tell, so that nothing else can crowd them out of a reply."""
    for finding in catalogue.descriptions_of(mention):
        title, *lines = finding.passage.text.split("\n")
        for number, line in enumerate(lines):
            if _tells(line, conditions):
                lead_in = [each for each in lines[:number] if not each.startswith("- ")][-1:] if line[0] == "-" else []
                others = [each for each in lines[number + 1 :] if conditions & vocabulary.offered(each)]
                return finding.passage.but(text="\n".join([title, *lead_in, line, *others]))
    return None


def _written(
    reader: QueryReader, query: Query, mention: Mention, conditions: set[str], ranked: Sequence[Candidate]
) -> Passage | None:
    title = reader.products.title(mention.handles[0])
    for candidate in ranked:
        for sentence in candidate.piece.details(candidate.entry.title)[1:]:
            said = vocabulary.offered(text := f"{candidate.entry.title}\n{sentence}")
            if _tells(text, conditions) and mention.concepts <= said and len(title & said) >= min(2, len(title)):
                return candidate.passage(query)
    return None


def _tells(text: str, conditions: set[str]) -> bool:
    return conditions <= vocabulary.offered(text) and _says("verdict", text)


def _says(kind: str, text: str) -> bool:
    return vocabulary.pattern("safety", kind).search(text) is not None
