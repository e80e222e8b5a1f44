"""Writes a draft from what staff answered. With no answer it writes only the question, and so invents no policy."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal
from uuid import UUID

import numpy as np
from pydantic import Field

from core.customers import impersonal
from core.customers.impersonal import BLANK
from core.db.database import Reader
from core.knowledge.embeddings import Embedder, Vector
from core.knowledge.search import Library, Passage
from core.learning import asking, gist
from core.learning.asking import Ask
from core.learning.evidence import Evidence
from core.records import Record

SAME, RELATED = 0.75, 0.4
"""Similarities at which two sentences say the same thing, and at which they are on one subject."""
CLOSE = 0.58
"""The similarity to an article's passage at which a gap is an edit of that article."""
MAX_EXTRA_SENTENCES = 2


@dataclass(frozen=True)
class Words:
    parts: tuple[tuple[UUID, str], ...]
    """The question and then the answer's paragraphs, each with the id of the evidence that it came from."""
    written_by: Literal["staff", "model", "customers"] | None
    article: str | None
    """The article to edit."""

    @property
    def only_examples(self) -> bool:
        """The article already says what staff answered or customers picked, and search did not find it."""
        return bool(self.article and self.written_by and len(self.parts) == 1)


class Written(Record):
    title: Annotated[str, Field(min_length=3, max_length=150)]
    body: Annotated[str, Field(min_length=10, max_length=2500)]


def select(db: Reader, library: Library, evidence: Sequence[Evidence], cited: str | None) -> Words:
    """The most typical question and answer, and what other answers add. `cited` is the article that did not help."""
    embedder = library.embedder
    asked = embedder.embed([piece.question for piece in evidence])
    centre = asked.mean(axis=0) / np.linalg.norm(asked.mean(axis=0))
    merits = [float(fit) + _as_a_title(piece.question) for piece, fit in zip(evidence, asked @ centre, strict=True)]
    lead = evidence[int(np.argmax(merits))]
    title = (lead.message_id, " ".join(BLANK.sub("…", lead.question).split()))
    answers = _by_merit(embedder, [(piece.message_id, text) for piece in evidence for text in piece.answers], centre)
    near = _nearest(db, library, lead.question, centre, answers[0][1] if answers else None, cited)
    paragraphs = _without_repeats(embedder, answers, near.text if near else "")
    return Words((title, *paragraphs), "staff" if answers else None, near.article if near else None)


def reword(ask: Ask, embedder: Embedder, evidence: Sequence[Evidence], words: Words) -> Words:
    """A model's wording of the same answers, unless it says something that they do not."""
    if len(words.parts) < 2:
        return words
    exchanges = [{"question": piece.question, "staff_answer": piece.answer} for piece in evidence if piece.answer]
    written = asking.ask_for(ask, Written, "article", exchanges)
    source = "\n\n".join(piece.answer or "" for piece in evidence)
    if written is None or not _keeps_to(embedder, written, source):
        return words
    (asker, _), (answered, _) = words.parts[:2]
    parts = (asker, " ".join(written.title.split())), (answered, written.body.strip())
    return replace(words, parts=parts, written_by="model")


def _as_a_title(question: str) -> float:
    """A short, whole question that is not about its writer makes the best title."""
    about_the_writer = bool(re.search(r"\b(?:my|I['’]m|I am|I['’]ve)\b", question, re.I))
    clumsy = 0.1 * about_the_writer + 0.1 * (len(gist.sentences(question)) != 1) + 0.002 * max(0, len(question) - 60)
    return 0.1 * question.endswith("?") - clumsy - bool(BLANK.search(question))


def _by_merit(embedder: Embedder, answers: list[tuple[UUID, str]], centre: Vector) -> list[tuple[UUID, str]]:
    """First the answer that agrees most with the others and is most to the point."""
    if not answers:
        return []
    told = embedder.embed([text for _, text in answers])
    return [answers[n] for n in np.argsort(-(told @ told.mean(axis=0) + told @ centre), kind="stable")]


def _nearest(
    db: Reader, library: Library, question: str, centre: Vector, answer: str | None, cited: str | None
) -> Passage | None:
    """The passage of the article that the gap belongs in: one that is like the questions, or like the answer."""
    embed = library.embedder.embed
    searches = (library.search(db, text, limit=2) for text in (question, answer) if text)
    passages = {passage.text: passage for found in searches for passage in found.passages}.values()
    told = embed([answer, *gist.sentences(answer)]) if answer else None

    def closeness(passage: Passage) -> float:
        whole = embed([f"{passage.title}. {passage.text}"])[0]
        likeness = [whole @ centre]
        if told is not None:
            likeness.append(whole @ told[0])
            if len(told) > 1 and (lines := gist.sentences(passage.text)):  # a long passage may hold it word for word
                likeness.append((told[1:] @ embed(lines).T).max(axis=1).mean() - SAME + CLOSE)
        return float(max(likeness)) + 0.1 * (passage.article == cited)

    best, passage = max(((closeness(p), p) for p in passages), key=lambda each: each[0], default=(0, None))
    return passage if best >= CLOSE else None


def _without_repeats(embedder: Embedder, answers: list[tuple[UUID, str]], standing: str) -> list[tuple[UUID, str]]:
    """The first answer unless the article has it already, and the few sentences of the others that add something."""
    if not answers:
        return []
    first, said = answers[0], gist.sentences(standing)
    news = [sentence for sentence in gist.sentences(first[1]) if _is_news(embedder, sentence, said)]
    paragraphs = [(first[0], gist.joined(news))] if news else []
    subject, said = embedder.embed([first[1]])[0], said + news
    for message_id, answer in answers[1:]:
        for sentence in gist.sentences(answer)[1:]:  # a first sentence restates the answer in other words
            related = embedder.embed([sentence])[0] @ subject >= RELATED / 2
            if related and len(paragraphs) <= MAX_EXTRA_SENTENCES and _is_news(embedder, sentence, said, loosely=True):
                paragraphs.append((message_id, sentence))
                said.append(sentence)
    return paragraphs


def _is_news(embedder: Embedder, sentence: str, said: list[str], loosely: bool = False) -> bool:
    """A changed number or an added "not" hardly moves a vector, and is often the whole correction."""
    if not said:
        return True
    similarity = embedder.embed(said) @ embedder.embed([sentence])[0]
    if loosely:
        return bool(similarity.max() < CLOSE)
    alike = (earlier for earlier, value in zip(said, similarity, strict=True) if value >= SAME)
    return not any(_numbers(sentence) <= _numbers(other) and _denies(sentence) == _denies(other) for other in alike)


def _keeps_to(embedder: Embedder, written: Written, source: str) -> bool:
    text = f"{written.title}\n\n{written.body}".strip()
    links = re.findall(r"(?:https?://|www\.)[^\s)>\]]*\w", text)
    if "\0" in text or BLANK.search(impersonal.scrub(text, {}, impersonal.details(source))):
        return False
    if not _numbers(text) <= _numbers(source) or any(link not in source for link in links):
        return False
    claims, grounds = gist.sentences(written.body), gist.sentences(source)
    if not claims:
        return False
    support = embedder.embed(claims) @ embedder.embed(grounds).T
    borne_out = (
        any(value >= RELATED and _denies(claim) == _denies(ground) for ground, value in zip(grounds, row, strict=True))
        for claim, row in zip(claims, support, strict=True)
    )
    return all(borne_out)


def _numbers(text: str) -> set[str]:
    return set(re.findall(r"\d+(?:[.,]\d+)*", re.sub(r"(?m)^\s*\d+[.)] ", "", text)))


def _denies(sentence: str) -> bool:
    return re.search(r"\b(?:no|not|never|cannot)\b|n['’]t\b", sentence, re.I) is not None
