"""Which items, how many and which order a customer means. Nothing here needs the embedding model."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

from core.shops.orders import Item, Order
from core.text import words

MAX_CHARACTERS = 8000
ALL = -1
_CLAUSE = re.compile(
    r"[.,;!?\n]| - |\b(?:but|while|whereas|although|though|however|pero|mais|aber|sondern)\b|"
    r"\b(?=(?:not|except|apart from|other than|instead of|rather than) (?:for )?(?:the|my)\b)|"
    r"\b(?=(?:just|only) (?:the|my)\b)"
)
_AND = re.compile(r"\b(?:and|y|et|und)\b")


@dataclass(frozen=True)
class Mention:
    order_number: str
    item: int
    """Its index among the order's items."""
    quantity: int | None = None


def items(text: str, orders: Iterable[Order]) -> list[Mention]:
    """The items that the text is about. Several that fit the same words equally well are all returned."""
    return list(_items(text[:MAX_CHARACTERS], tuple((order.number, order.items) for order in orders)))


@lru_cache(maxsize=16)  # one turn asks several times about one text
def _items(text: str, goods: tuple[tuple[str, tuple[Item, ...]], ...]) -> list[Mention]:
    stock = {(number, at): item for number, bought in goods for at, item in enumerate(bought)}
    named: dict[tuple[str, int], int | None] = {}
    troubled, cleared = set[tuple[str, int]](), set[tuple[str, int]]()
    for clause in _clauses(text):
        spoken = " ".join(clause)
        found = _named(clause, stock)
        if words.pattern("mentions.cleared").search(spoken):
            cleared.update(found)
            continue
        if found and words.pattern("mentions.correction").search(spoken):
            named.clear()
        is_trouble = words.pattern("mentions.trouble").search(spoken)
        # "I bought four glasses and two were cracked": the later count is the one that matters.
        if is_trouble and not found and named and (count := _count_of_them(spoken)):
            last = next(reversed(named))
            named[last] = stock[last].quantity if count == ALL else count
            troubled.add(last)
        for key, at in found.items():
            count = None if words.pattern("mentions.purchase").search(" ".join(clause[:at])) else _count(clause, at)
            named[key] = stock[key].quantity if count == ALL else count or named.get(key)
        if is_trouble or not words.pattern("mentions.purchase").search(spoken):
            troubled.update(found)
    meant = [key for key in named if key not in cleared]
    return [Mention(*key, named[key]) for key in [key for key in meant if key in troubled] or meant]


def orders_in(text: str, known: Sequence[Order]) -> list[Order]:
    """The orders that a text names, by number or else by an item."""
    words = set(re.findall(r"\w+(?:-\w+)*", text))
    numbers = {order.number for order in known if order.number.lstrip("#") in words}
    numbers = numbers or {mention.order_number for mention in items(text, known)}
    return [order for order in known if order.number in numbers]


def everything(text: str) -> bool:
    spoken = words.plain(text[:MAX_CHARACTERS])
    return bool(words.pattern("mentions.everything").search(spoken)) and not words.pattern("mentions.less").search(
        spoken
    )


def quantity(text: str) -> int | None:
    """The one count in a short answer."""
    spoken = words.plain(text[:200])
    spoken = re.sub(r"\b(?:not|of(?: the| my)?) \w+|\b(?:the|that|this|which) (?:\w+ )?one\b", "", spoken)
    counts = {count for word in spoken.split() if (count := _number(word)) and count > 0}
    return counts.pop() if len(counts) == 1 and len(spoken.split()) <= 8 else None


def position(text: str) -> int | None:
    """The place in a list that was just shown, from 0. The last is -1."""
    spoken = re.sub(r"\bnot (?:the )?\w+", "", words.plain(text[:200]))
    places = words.signals("mentions")["positions"]
    found = {
        place
        for place, names in places.items()
        if re.search(rf"\b(?:{names})\b(?! {words.either('mentions.not_position')}\b)", spoken)
    }
    return found.pop() if len(found) == 1 else None


def latest(text: str) -> bool:
    spoken = re.sub(r"\bnot (?:the |my )?(?:most )?\w+", "", words.plain(text[:MAX_CHARACTERS]))
    return bool(words.pattern("mentions.latest").search(spoken))


def says(phrases: str, text: str) -> bool:
    """Whether the text holds a phrase of this list in `mentions.yaml`."""
    return bool(words.pattern(f"mentions.{phrases}").search(words.plain(text[:MAX_CHARACTERS])))


def product(text: str) -> str | None:
    """A well-known kind of product that the text speaks of, whether or not it was bought here."""
    match = words.pattern("mentions.product").search(words.plain(text[:MAX_CHARACTERS]))
    return match["product"] if match else None


def _clauses(text: str) -> list[list[str]]:
    """ "The mug and the vase are fine" is one clause, and "the mug broke and the vase is fine" is two."""
    clauses: list[list[str]] = []
    for stretch in _CLAUSE.split(words.fold(text)):
        pending: list[str] = []
        for piece in map(words.split, _AND.split(stretch)):
            pending += ["and", *piece] if pending else piece
            if len(piece) > 1 and words.pattern("mentions.verb").search(" ".join(piece)) and not _leads_list(stretch):
                clauses.append(pending)
                pending = []
        clauses.append(pending)
    return [clause for clause in clauses if clause]


def _leads_list(stretch: str) -> bool:
    """ "I ordered a mug and a vase" has no verb after its last "and", so the first verb governs both."""
    return not words.pattern("mentions.verb").search(_AND.split(stretch)[-1])


def _named(clause: Sequence[str], stock: dict[tuple[str, int], Item]) -> dict[tuple[str, int], int]:
    """Each item named in the clause, with the place of its first word."""
    fits = {}
    for key, item in stock.items():
        name, noun = _name(item.name)
        hits = {at for at, word in enumerate(clause) if any(_alike(word, part) for part in name)}
        # The noun counts for more than what describes it: "the desk" is the oak desk before the desk lamp.
        has_noun = any(_alike(clause[at], noun) for at in hits)
        distinct = {_stem(clause[at]) for at in hits}
        if has_noun or len(distinct) > 1 or any(_stands_alone(clause, at) for at in hits):
            fits[key] = (hits, len(distinct) + 0.5 * has_noun)
    return {
        key: min(hits)
        for key, (hits, score) in fits.items()
        if not any(hits <= others and better > score for others, better in fits.values())
    }


@lru_cache(maxsize=4096)
def _name(title: str) -> tuple[tuple[str, ...], str]:
    """The words of an item's title that tell it apart, and the noun among them."""
    name = tuple([word for word in words.split(title) if not _is_filler(word)] or words.split(title))
    main = words.split(re.split(r"[,(/]| [-–] | (?:with|for|in) ", title)[0])
    return name, next((word for word in reversed(main) if word in name), "")


def _stands_alone(clause: Sequence[str], at: int) -> bool:
    """ "The blue one" and "the coffee was stale" name a thing. "A blue screen" only describes another."""
    return at + 1 == len(clause) or bool(words.pattern("mentions.after_noun").fullmatch(clause[at + 1]))


@lru_cache(maxsize=4096)
def _is_filler(word: str) -> bool:
    return len(word) < 2 or word.isdigit() or bool(words.pattern("mentions.filler").fullmatch(word))


@lru_cache(maxsize=16384)
def _alike(typed: str, word: str) -> bool:
    if _stem(typed) == _stem(word):
        return True
    if min(len(typed), len(word)) < 4 or typed[0] != word[0]:
        return len(typed) >= 3 and len(word) >= len(typed) + 3 and word.endswith(typed) and not _is_filler(typed)
    if _is_filler(typed) or min(OSA.distance(typed, word), OSA.distance(_stem(typed), _stem(word))) > 1 + (
        len(word) > 8
    ):
        return False
    # One changed letter makes another short word ("lamp", "lump"), where a swapped or dropped one seldom does.
    return (
        len(word) > 6 or sorted(typed) == sorted(word) or (len(typed) != len(word) and max(len(typed), len(word)) > 4)
    )


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    return re.sub(r"(?:(?<=[^s])s|e|es|y|ies)$", "", re.sub(r"(?:ves|fe)$", "f", word)) if len(word) > 3 else word


def _count(clause: Sequence[str], at: int) -> int | None:
    """The count before an item's name, which may be ALL. Of "two of the four glasses" it is two."""
    before = " ".join(clause[max(0, at - 6) : at]).rpartition(" and ")[2].split()
    for place, word in enumerate(before):
        between = before[place + 1 :]
        if (count := _number(word)) and (len(between) <= 1 or between[0] in ("of", "out", "de", "des", "der", "von")):
            return count
    after = re.search(r"\bx ?(\d\d?)\b", " ".join(clause[at + 1 : at + 4]))
    return int(after[1]) if after else 1 if before[-1:] in (["a"], ["an"]) else None


def _count_of_them(spoken: str) -> int | None:
    match = re.match(r"(?:(?:and|only|just|but) )*(\w+) (\w+)", spoken)
    counted = match and (match[2] in ("of", "out") or words.pattern("mentions.verb").fullmatch(match[2]))
    return _number(match[1]) if match and counted else None


def _number(word: str) -> int | None:
    if match := re.fullmatch(r"([0-9]{1,2})x?", word):
        return int(match[1])
    return next((count for count, names in words.signals("mentions")["numbers"].items() if word in names), None)
