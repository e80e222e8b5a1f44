"""Takes a message apart: its greeting and sign-off, its clauses, and what it rules out."""

import re
from functools import cache

from core.text import words

_SENTENCE = re.compile(r"(?<=[.!?;])(?<!\bno\.)(?<!\bNo\.)(?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)\s+|\n\s*\n|\n(?![a-z])")
_JOINT = re.compile(
    r"(?:,? (?:and|but|y|et|und)|,)(?= (?:also|can|could|please|pls|where|when|what|how|do you|is there|i(?:['’]?d|"
    r" (?:also|want|need|would|just))|cancel|change|tell|refund|return|send)\b)|"
    r",? (?=also,? (?:can|could|what|where|how|do)\b)",
    re.I,
)
_PAUSE = re.compile(r",| [-–—] | but |(?= (?:i )?(?:just|only|rather) )", re.I)


def body(text: str) -> str:
    """The message without "Dear team," and "Regards, Ann". A message that is nothing else stays as it is."""
    rows = text.strip().splitlines()
    for at in range(max(1, len(rows) - 8), len(rows)):
        if _sign_off().fullmatch(words.fold(rows[at]).strip()) and all(map(_is_signature, rows[at:])):
            rows = rows[:at]
            break
    rest = "\n".join(rows).strip()
    if (hello := _greeting().match(rest)) and words.split(rest[hello.end() :]):
        return rest[hello.end() :]
    return rest


def sentences(text: str) -> list[str]:
    return [" ".join(part.split()) for part in _SENTENCE.split(text) if part.strip()]


def split(text: str) -> list[str]:
    """The stretches that could each be a request."""
    parts: list[str] = []
    for sentence in sentences(text):
        pending = ""
        for piece in filter(None, map(str.strip, _JOINT.split(sentence))):
            # "If it breaks" is no request, and makes a question of the "can I get a refund" that follows.
            if not pending and words.pattern("phrases.supposing").match(words.plain(piece).removeprefix("and ")):
                pending = f"{piece}, "
            else:
                parts.append(pending + piece)
                pending = ""
        parts += [pending.removesuffix(", ")] if pending else []
    return parts


def without_refusals(text: str) -> tuple[str, set[str]]:
    """What is left without clauses such as "I don't want a refund", and the procedures that those rule out."""
    if not _refusal().search(words.plain(text)):
        return text, set()
    kept, refused = [], set[str]()
    for piece in (piece.strip() for clause in split(text) for piece in _PAUSE.split(clause)):
        spoken = words.plain(piece)
        found = [] if words.pattern("grammar.condition").search(spoken) else list(_refusal().finditer(spoken))
        refused.update(str(match.lastgroup) for match in found)
        rest = _refusal().sub("", spoken).strip() if found else piece
        if rest and (not found or len(rest.split()) > 4 or not spoken.endswith(rest.split()[-1])):
            kept.append(rest)
    return (", ".join(kept), refused) if refused else (text, refused)


def _is_signature(row: str) -> bool:
    spoken = words.plain(row)
    if words.pattern("grammar.sign_off").fullmatch(spoken) and "?" not in row:
        return True
    # Names, titles and addresses are capitalised, and a remark is not.
    small = sum(word.isalpha() and word.islower() for word in row.split()[1:])
    is_remark = small > 1 or "?" in row or words.pattern("grammar.afterthought").search(spoken)
    return len(row.split()) <= 8 and not is_remark


@cache
def _greeting() -> re.Pattern[str]:
    hello, whom = words.either("grammar.greeting"), words.either("grammar.addressee")
    return re.compile(rf"{hello}\b(?: {whom}\b)*+(?:(?<=[a-z]) (?-i:[A-Z][\w.]+ ?){{1,3}}(?=[,\n]))?[\s,.!:-]+", re.I)


@cache
def _sign_off() -> re.Pattern[str]:
    return re.compile(rf"{words.either('grammar.sign_off')}(?:[,.!]+ ?(?:[\w.]+ ?[\w.]*)?)?")


@cache
def _refusal() -> re.Pattern[str]:
    named = "|".join(f"(?P<{name}>{phrases})" for name, phrases in words.signals("grammar")["refusable"].items())
    return re.compile(
        rf"\b{words.either('grammar.refusal')} (?:{words.either('grammar.refusal_filler')} ){{0,5}}(?:{named})\b"
    )
