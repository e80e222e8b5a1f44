"""A text as sentences, clauses and the words that carry its claims."""

import re
from functools import cache, lru_cache

from core.knowledge import keywords
from core.text import words
from core.text.sentences import split

RUN = 6
"""So many words in a row are a quotation."""
REACH = 4
"""Words."""

_SHORT_FORMS = {"can't": "can not", "won't": "will not", "n't": " not", "'ll": " will", "'ve": " have", "'re": " are"}
_SHORT_FORMS |= {"'m": " am", "'d": " would", "'s": " is"}
_SHORT_FORM = re.compile(rf"(?:{'|'.join(_SHORT_FORMS)})\b")
_LIST_MARK = re.compile(r"^\s*(?:\d{1,2}[.)]|[-*•])\s+", re.M)
_CLAUSE_END = re.compile(
    r";|: | [-–—] |,? (?:but|pero|mais|aber|while|whereas|although) |, (?:and|so|y|et|und) "
    r"|, (?=(?:it|would|could|can|do|does|is|shall) )"
)
_LEADING_CLAUSE = re.compile(r"^((?:if|once|when|as|since|because|yes|no|sorry|unfortunately)\b[^,]*),")
_PHRASE_END = re.compile(r", (?!20\d\d\b)| (?:and|y|et|und) ")
_RANGE = re.compile(r"\b(?:between|entre|zwischen) (\S+) (?:and|y|et|und) ")


def plain(text: str) -> str:
    """In the spelling of `kb/signals/guard.yaml`."""
    text = _SHORT_FORM.sub(lambda found: _SHORT_FORMS[found[0]], text.lower().replace("’", "'"))
    return _RANGE.sub(r"\1 to ", " ".join(words.fold(text.replace("'", " ").replace("*", "")).split()))


def sentences(text: str) -> list[str]:
    return [sentence for line in _LIST_MARK.sub("", text).splitlines() for sentence in split(line)]


def clauses(sentence: str) -> list[str]:
    """The parts of a plain sentence that a "not" or an "if" does not reach beyond."""
    return [part.strip() for part in _CLAUSE_END.split(_LEADING_CLAUSE.sub(r"\1;", sentence)) if part.strip()]


def phrases(clause: str) -> list[str]:
    return _PHRASE_END.split(clause)


def before_condition(clause: str) -> str:
    return words.pattern("guard.condition").split(clause, maxsplit=1)[0]


def says(signal: str, text: str) -> bool:
    return words.pattern(f"guard.{signal}").search(text) is not None


def denies(before: str) -> bool:
    """A "not" stands shortly before what comes after this text."""
    return says("negation", " ".join(_PHRASE_END.split(before)[-1].split()[-REACH:]))


def term(word: str) -> str:
    stem = keywords.stem(word)
    return _same().get(stem, stem)


@lru_cache(4096)
def terms(text: str) -> frozenset[str]:
    """The words of a plain text that claim something. Figures are checked apart."""
    kept = (word for word in words.split(text) if word.isalpha() and word not in keywords.FILLERS)
    return frozenset(map(term, kept)) - vocabulary("small_talk")


def runs(text: str) -> set[int]:
    spoken = words.split(text)
    return {hash(tuple(spoken[start : start + RUN])) for start in range(len(spoken) - RUN + 1)}


@cache
def vocabulary(name: str) -> frozenset[str]:
    return frozenset(map(term, words.signals("guard")[name].split()))


@cache
def _same() -> dict[str, str]:
    groups = [[keywords.stem(word) for word in line.split()] for line in words.lines(words.signals("guard")["same"])]
    return {stem: group[0] for group in groups for stem in group}
