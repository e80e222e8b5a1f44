"""The passages and products that are likely to bear on a message. A model chooses among them, so recall counts most."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

from core import money
from core.db.database import Reader
from core.knowledge import chunking, passage_ranking, products
from core.knowledge.passage_ranking import Candidate
from core.knowledge.products import Product, Stored, Variant
from core.knowledge.queries import Query, QueryReader
from core.knowledge.search import Library, Passage
from core.policy import Policy
from core.shops import orders
from core.text import sentences

T = TypeVar("T")

ROOM, PRODUCT_ROOM = 6400, 3000
"""Characters for all, and for the products among them."""
MOST_QUERIES, MOST_PRODUCTS, MOST_VARIANTS = 7, 4, 60
LONGEST_DESCRIPTION = 1400


def queries_in(text: str) -> list[str]:
    """A message may ask several things, so besides the whole each sentence is searched for, questions first."""
    said = [each for each in sentences.split(text[:6000]) if len(each.split()) > 2]
    asked = sorted(said, key=lambda each: "?" not in each) if len(said) > 1 else []
    return [" ".join(text[:1000].split()), *asked][:MOST_QUERIES]


def likely(db: Reader, library: Library, policy: Policy, asked: Sequence[str], earlier: str = "") -> list[Passage]:
    """`earlier` is the message before, on which a follow-up leans."""
    reader = QueryReader(library.embedder, library.articles(db), library.products(db))
    queries = [reader.read(text, earlier) for text in dict.fromkeys(filter(str.strip, asked))]
    currency, home = orders.usual_currency(db), (policy.locale or "").partition("_")[2] or None
    handles = list(dict.fromkeys(_handles(reader, [*queries, *([reader.read(earlier)] if earlier else [])])))
    found = _within(PRODUCT_ROOM, (_product(each, currency) for each in products.on_sale(db, handles[:MOST_PRODUCTS])))
    ranked = _in_turn(
        passage_ranking.rank(db, reader, each, passage_ranking.vectors_of(reader, each), home) for each in queries
    )
    return _within(ROOM, [*found, *dict.fromkeys(map(_passage, ranked))])


def _handles(reader: QueryReader, queries: Sequence[Query]) -> Iterator[str]:
    """Those that are named, and then one or two that are described."""
    mentions = sorted((mention for query in queries for mention in query.products), key=lambda each: not each.firm)
    yield from _in_turn(mention.handles for mention in mentions)
    for query in queries[:1]:
        if not query.of_service:
            yield from reader.products.described(query.text, 1 if any(each.firm for each in mentions) else 2)


def _in_turn(lists: Iterable[Sequence[T]]) -> Iterator[T]:
    return (each for rank in zip_longest(*lists) for each in rank if each is not None)


def _within(room: int, passages: Iterable[Passage]) -> list[Passage]:
    kept: list[Passage] = []
    for passage in passages:
        room -= len(passage.title) + len(passage.text)
        if room < 0 and kept:
            break
        kept.append(passage)
    return kept


def _passage(candidate: Candidate) -> Passage:
    entry, piece = candidate.entry, candidate.piece
    text = "\n".join(filter(None, [" / ".join(filter(None, [piece.above, piece.heading])), piece.text]))
    return Passage(article=entry.id, version=entry.version, title=entry.title, text=text, score=1, url=entry.url)


def _product(stored: Stored, currency: str | None) -> Passage:
    product = stored.product
    described = "\n".join(piece.quoted("") for piece in chunking.passages(product.description[:20_000]))
    if len(described) > LONGEST_DESCRIPTION:
        described = f"{described[:LONGEST_DESCRIPTION].rpartition(' ')[0]} …"
    tags = f"Tags: {', '.join(product.tags[:12])}" if product.tags else ""
    text = "\n".join(filter(None, [described, tags, *_variants(product, product.currency or currency, stored.stale)]))
    source = f"product:{product.handle}"
    return Passage(article=source, version=1, title=product.title, text=text, score=1, url=product.url)


def _variants(product: Product, currency: str | None, stale: bool) -> Iterator[str]:
    """Those of one price and stock share a line."""

    def standing(variant: Variant) -> str:
        price = variant.price is not None and (money.spoken(variant.price, currency) if currency else variant.price)
        stock = {True: "in stock", False: "sold out", None: "stock not known"}[None if stale else variant.in_stock]
        return f"{price}, {stock}" if price else stock

    groups: dict[str, list[str]] = {}
    for variant in product.variants[:MOST_VARIANTS]:
        groups.setdefault(standing(variant), []).append(variant.label)
    for state, labels in groups.items():
        yield f"{state}: {', '.join(labels)}" if any(labels) else state
    if len(product.variants) > MOST_VARIANTS:
        yield "There are more variants, which are not listed here."
