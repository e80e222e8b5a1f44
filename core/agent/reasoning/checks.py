"""The guard's exact checks on a model's own words. What the words mean is for the critic."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from core.agent.reasoning import arithmetic
from core.agent.reasoning.material import Source
from core.agent.reasoning.output import Written
from core.nlu import languages
from core.shops.orders import Order
from core.text import exact, sentences, words

LONGEST = 1500
RUN = 6
"""So many words in a row of a staff-only article count as its text."""


def of_answer(answer: Written, sources: Mapping[str, Source], asked: str, staff_only: Collection[int]) -> list[str]:
    """What is wrong with an answer. `asked` holds the customer's words, whose figures it may repeat."""
    faults = [] if answer.quotes else ["it quotes no source"]
    for quote in answer.quotes:
        parts = [part for part in re.split(r"…|\.\.\.", quote.words) if words.split(part)]
        if quote.source not in sources:
            faults.append("it cites a source that does not exist")
        elif not parts or not all(exact.quotation(part, sources[quote.source].text) for part in parts):
            faults.append(f"{quote.source} does not have the words that it quotes")
    return [*dict.fromkeys(faults), *of_text(answer.text, cited(answer, sources), asked, staff_only)]


def cited(answer: Written, sources: Mapping[str, Source]) -> list[Source]:
    return [sources[name] for name in dict.fromkeys(quote.source for quote in answer.quotes) if name in sources]


def of_text(
    text: str, sources: Sequence[Source], asked: str, staff_only: Collection[int], *, by_staff: bool = False
) -> list[str]:
    """A reply that a person will send may say what they will do."""
    if len(text) > LONGEST or not any(map(str.isalpha, text)):
        return ["it is too long" if len(text) > LONGEST else "it says nothing"]
    known = "\n".join(f"{each.text}\n{(each.passage and each.passage.url) or ''}" for each in sources)
    links = exact.links(known)
    links |= {link.partition("/")[0] for link in links}
    new = exact.figures(text) - exact.numbers(f"{known}\n{asked}") - arithmetic.times(text, known, asked)
    new |= exact.sums(text) - exact.sums(known) - exact.numbers(asked)
    new -= arithmetic.sums(text, known, asked)
    faults = [f"no cited source has the figure {figure.normalize():f}" for figure in sorted(new)[:4]]
    if not exact.links(text) <= links:
        faults.append("it has a link or an address that no cited source has")
    if any(run in staff_only for run in runs([text]) - runs([known])):
        faults.append("it repeats text that is only for staff")
    orders = [each.order for each in sources if each.order]
    return faults if by_staff else [*faults, *dict.fromkeys(_false_claims(text, known, orders))]


def runs(texts: Iterable[str]) -> frozenset[int]:
    split = map(words.split, texts)
    return frozenset(hash(tuple(said[n : n + RUN])) for said in split for n in range(len(said) - RUN + 1))


def _false_claims(text: str, known: str, orders: Sequence[Order]) -> Iterator[str]:
    without_names = " ".join(word for word in text.split() if not word[0].isupper())
    if languages.detect(without_names) not in (None, "en"):
        yield "it is not in English"  # the patterns below would find nothing
    for sentence in sentences.split(text):
        clauses = re.split(r"[,;:]\s", sentence)
        for clause in (words.pattern("guard.supposing").split(words.plain(each))[0] for each in clauses):
            deed = words.pattern("guard.deed").search(clause)
            if deed and f" {deed[0]} " not in f" {words.plain(known)} ":
                yield "it says that something was or will be done"
            for named in words.pattern("guard.order").finditer(clause):
                rest = clause[named.end() :].lstrip()
                meant = [order for order in orders if words.plain(order.number) in clause] or orders
                for state in ("shipped", "unshipped", "delivered", "cancelled"):
                    if words.pattern(f"guard.{state}").match(rest) and not any(_is(state, each) for each in meant):
                        yield f"no cited order is {state}"


def _is(state: str, order: Order) -> bool:
    return {
        "shipped": bool(order.parcels),
        "unshipped": any(map(order.unshipped, range(len(order.items)))),
        "delivered": any(parcel.delivered for parcel in order.parcels),
        "cancelled": order.status == "cancelled",
    }[state]
