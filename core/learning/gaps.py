"""Finds what the articles lack: questions that got no sure answer or a bad one, grouped and turned into drafts.

It is safe beside another round and beside a person deciding a draft: each group is filed in one transaction that
checks where its questions are filed now.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID, uuid4

import numpy as np
import orjson

from core.db.database import Database, Reader, Tx
from core.knowledge import articles
from core.knowledge.embeddings import Embedder, Vector
from core.knowledge.search import Library
from core.learning import agreement, clusters, drafts, evidence, writing
from core.learning.agreement import Told
from core.learning.asking import Ask, Unavailable
from core.learning.clusters import gently
from core.learning.drafts import Stored
from core.learning.evidence import Evidence
from core.learning.past_replies import SCREENED_AGE
from core.learning.scores import DIMENSIONS, LOW
from core.learning.signals import UNANSWERED
from core.learning.writing import Words
from core.records import now

WINDOW = timedelta(days=30)
MAX_GAPS, MAX_ANSWERS, MAX_DRAFTS, MAX_REWORDED = 20_000, 300, 25, 10
"""A round reads this many of the latest questions and answers, and writes this many drafts, the largest first."""
MAX_PAST = 700
SAMPLE = 10
PAGE = 100

_OPEN_QUESTIONS = "SELECT id FROM drafts WHERE state = 'open' AND written_by IS NULL"
_PICKED = """SELECT p.sources->>0 FROM turns p JOIN messages o ON o.id = t.reply_id
    WHERE t.reason = 'suggested' AND p.case_id = t.case_id AND p.at > t.at
    AND o.options @> jsonb_build_array(jsonb_build_object('source', p.sources->>0)) AND p.sources->>0 IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM turns h WHERE h.case_id = t.case_id AND h.at > t.at AND h.outcome = 'escalated')
    ORDER BY p.at LIMIT 1"""
"""The suggestion that the customer took, if they did not need a person after all."""
_GAPS = f"""SELECT q.id, q.case_id, q.customer_id, q.at, t.sources->>0, e.draft_id,
        EXISTS (SELECT 1 {evidence.REPLIES}), ({_PICKED})
    FROM turns t JOIN messages q ON q.id = t.message_id
    LEFT JOIN scores s ON s.turn_id = t.id LEFT JOIN draft_evidence e ON e.message_id = q.id
    WHERE t.at > %(since)s AND (e.message_id IS NULL OR e.draft_id IN ({_OPEN_QUESTIONS})) AND (
        t.reason = 'suggested' OR (t.reason = ANY(%(reasons)s) AND NOT {evidence.CHOOSES.format(turn="t")})
        OR (t.outcome IN ('answered', 'asked') AND least({", ".join(DIMENSIONS)}) < {LOW}
            AND (t.intent IN ('question', 'other') OR s.signals @> '["flagged"]'::jsonb)))
    ORDER BY t.at DESC LIMIT {MAX_GAPS}"""
_PAST_GAPS = f"""SELECT q.id, q.case_id, q.customer_id, q.at, NULL::text, e.draft_id, true, NULL::text
    FROM past_replies p JOIN messages q ON q.id = p.message_id LEFT JOIN draft_evidence e ON e.message_id = q.id
    WHERE p.lacks_article AND p.at > %(since)s AND q.at > %(asked)s
    AND (e.message_id IS NULL OR e.draft_id IN ({_OPEN_QUESTIONS})) AND EXISTS (SELECT 1 {evidence.REPLIES})
    ORDER BY q.at DESC LIMIT {MAX_PAST}"""
"""Imported questions that staff answered and the agent could not. They count from when it was tried on them."""


@dataclass(frozen=True)
class Gap:
    message_id: UUID
    case_id: UUID
    customer_id: UUID
    at: datetime
    cited: str | None
    draft_id: UUID | None
    """The open question that it is filed under."""
    replied: bool
    picked: str | None


def find(db: Database, library: Library, ask: Ask | None = None) -> int:
    """File new gaps under the drafts that they belong to, and write drafts for the rest. Returns how many it wrote."""
    db.transact(_discard_what_was_erased, repeatable=True)
    rows = db.tuples(_GAPS, {"since": now() - WINDOW, "reasons": list(UNANSWERED)})
    gaps = list({row[0]: Gap(*row) for row in rows}.values())  # a message that was held for the shop has two turns
    past = [Gap(*row) for row in db.tuples(_PAST_GAPS, {"since": now() - WINDOW, "asked": now() - SCREENED_AGE})]
    asked = _vectors(db, library.embedder, [gap.message_id for gap in gaps + past])
    gaps = [gap for gap in gaps if gap.message_id in asked and not (gap.picked or "").startswith("product:")]
    told = _answers(db, library.embedder, [gap for gap in gaps if gap.replied][:MAX_ANSWERS] + past)
    gaps += [gap for gap in past if gap.message_id in told and gap.message_id in asked]
    filed, loose = _grouped(db, library.embedder, gaps, asked, told) if gaps else ({}, [])
    for draft_id, members in filed.items():
        db.transact(partial(_join, draft_id=draft_id, members=members), repeatable=True)
    written, taken = 0, set[UUID | None]({None})
    for rank, members in enumerate(gently(loose)):
        # A group keeps the id of the open question that most of it was filed under.
        former = next((d for d, _ in Counter(gap.draft_id for gap in members).most_common() if d not in taken), None)
        taken.add(former)
        sample = sorted(members, key=lambda gap: (gap.message_id not in told, not gap.replied))[:SAMPLE]
        worth_reading = written < MAX_DRAFTS and (
            former is None or sample[0].replied or _chosen(members) or rank < MAX_DRAFTS
        )
        pieces = evidence.read(db, [gap.message_id for gap in sample]) if worth_reading else []
        pieces = [piece for piece in pieces if piece.example]
        if _answered_since(db, library, pieces):
            db.transact(partial(_file, draft_id=None, members=members), repeatable=True)
        elif pieces and (former is None or pieces[0].answers or _chosen(members)):
            written += _propose(db, library, ask if written < MAX_REWORDED else None, members, pieces, former)
        elif former:
            db.transact(partial(_join, draft_id=former, members=members), repeatable=True)
    db.transact(_discard_what_is_spent, repeatable=True)
    return written


def _vectors(db: Reader, embedder: Embedder, message_ids: list[UUID]) -> dict[UUID, Vector]:
    sql = "SELECT message_id, embedding::text FROM memories WHERE message_id = ANY(%s) AND model = %s"
    return {
        message_id: np.array(orjson.loads(text), np.float32)
        for page in gently(_pages(message_ids))
        for message_id, text in db.tuples(sql, [page, embedder.name])
    }


def _answers(db: Reader, embedder: Embedder, gaps: Sequence[Gap]) -> dict[UUID, Told]:
    """Made afresh, because a reply's stored vector is as much about its greeting and signature as about its answer."""
    replied = [gap.message_id for gap in gaps]
    pieces = [piece for page in gently(_pages(replied)) for piece in evidence.read(db, page)]
    return {
        piece.message_id: agreement.read(embedder, piece.question, piece.answer)
        for piece in gently(pieces)
        if piece.answer
    }


def _pages(ids: list[UUID]) -> Iterator[list[UUID]]:
    return (ids[start : start + PAGE] for start in range(0, len(ids), PAGE))


def _grouped(
    db: Reader, embedder: Embedder, gaps: Sequence[Gap], asked: dict[UUID, Vector], told: dict[UUID, Told]
) -> tuple[dict[UUID, list[Gap]], list[list[Gap]]]:
    """The gaps that belong to each existing draft, and the other groups that may deserve one, largest first."""
    none = np.zeros(embedder.dimensions, np.float32)
    anchors = list(_anchors(db, embedder, none))
    answers = (told[gap.message_id].vector if gap.message_id in told else none for gap in gaps)
    rows = [row[1:3] for row in anchors] + list(zip((asked[gap.message_id] for gap in gaps), answers, strict=True))
    labels = clusters.group(np.array([row[0] for row in rows]), np.array([row[1] for row in rows]), len(anchors))
    filed: dict[UUID, list[Gap]] = defaultdict(list)
    loose: dict[int | UUID, list[Gap]] = defaultdict(list)
    for gap, label in zip(gaps, labels[len(anchors) :], strict=True):
        if label >= len(anchors):
            loose[label].append(gap)
        elif (
            (written := anchors[label][3])
            and gap.message_id in told
            and agreement.differ(told[gap.message_id], written)
        ):
            loose[anchors[label][0]].append(gap)
        else:
            filed[anchors[label][0]].append(gap)
    groups = sorted(_agreeing(loose.values(), asked, told), key=lambda members: -len({gap.case_id for gap in members}))
    lone = [members for members in groups if _is_lone(members) and any(gap.message_id in told for gap in members)]
    latest = sorted(lone, key=lambda members: members[0].at, reverse=True)[:MAX_DRAFTS]
    return filed, [members for members in groups if not _is_lone(members)] + latest


def _agreeing(groups: Iterable[list[Gap]], asked: dict[UUID, Vector], told: dict[UUID, Told]) -> Iterator[list[Gap]]:
    for members in groups:
        for part in map(set, agreement.split([gap.message_id for gap in members], asked, told)):
            yield [gap for gap in members if gap.message_id in part]


def _is_lone(members: list[Gap]) -> bool:
    return len({gap.customer_id for gap in members}) == 1


def _chosen(members: list[Gap]) -> str | None:
    """The article that several of those who asked, and most of them, picked from the suggestions."""
    picks = Counter(picked for _, picked in {(gap.customer_id, gap.picked) for gap in members} if picked)
    askers = len({gap.customer_id for gap in members})
    return next((article for article, count in picks.most_common(1) if count > max(1, askers / 2)), None)


def _anchors(db: Reader, embedder: Embedder, none: Vector) -> Iterator[tuple[UUID, Vector, Vector, Told | None]]:
    """Some questions of each draft that is written or was refused, with its answer's vector and what that tells."""
    rows = db.tuples(
        f"""SELECT id, state, (SELECT text FROM draft_parts WHERE draft_id = d.id AND position = 1),
            ARRAY(SELECT message_id FROM draft_evidence WHERE draft_id = d.id ORDER BY at LIMIT {SAMPLE}),
            (SELECT text FROM draft_parts WHERE draft_id = d.id AND position = 0)
        FROM drafts d WHERE state <> 'published' AND id NOT IN ({_OPEN_QUESTIONS}) ORDER BY created_at"""
    )
    asked = _vectors(db, embedder, [message_id for row in rows for message_id in row[3]])
    for draft_id, state, text, message_ids, title in gently(rows):
        written = agreement.read(embedder, title or "", text) if text else None
        for question in (asked[message_id] for message_id in message_ids if message_id in asked):
            yield draft_id, question, written.vector if written else none, written
            if state != "open" and text:  # a refused question stays refused, whatever staff answer next
                yield draft_id, question, none, written


def _answered_since(db: Reader, library: Library, pieces: Sequence[Evidence]) -> bool:
    """Most of these questions are now answered by an article that is newer than they are."""

    def is_answered(piece: Evidence) -> bool:
        found = library.search(db, piece.question)
        article = articles.get(db, found.passages[0].article) if found.confident else None
        return article is not None and article.at > piece.at

    latest = db.value("SELECT max(at) FROM article_versions") if pieces else None
    return 2 * sum(is_answered(piece) for piece in pieces if latest and latest > piece.at) > len(pieces)


def _propose(
    db: Database, library: Library, ask: Ask | None, members: list[Gap], pieces: list[Evidence], former: UUID | None
) -> bool:
    cited = Counter(gap.cited for gap in members).most_common(1)[0][0]
    words = writing.select(db, library, pieces, cited)
    if not words.written_by and (chosen := _chosen(members)) and articles.get(db, chosen):
        words = replace(words, written_by="customers", article=chosen)
    # What one customer was told may hold only for them, unless an article says it too or was wrong about it.
    if _is_lone(members) and not (words.only_examples or (cited and words.article == cited)):
        return False
    with suppress(Unavailable):
        words = writing.reword(ask, library.embedder, pieces, words) if ask else words
    return db.transact(partial(_write, members=members, words=words, former=former))


def _write(tx: Tx, members: list[Gap], words: Words, former: UUID | None) -> bool:
    """False if another round or a person has got there first, or the article has such an edit waiting."""
    sql = "SELECT message_id, draft_id FROM draft_evidence WHERE message_id = ANY(%s)"
    filed = dict(tx.tuples(sql, [[gap.message_id for gap in members]]))
    if filed != {gap.message_id: gap.draft_id for gap in members if gap.draft_id}:
        return False
    if former and not tx.value(f"{_OPEN_QUESTIONS} AND id = %s", [former]):
        return False
    sql = "SELECT id FROM drafts WHERE state = 'open' AND article = %s AND written_by IS NOT NULL AND parts = 1"
    if words.only_examples and (alike := tx.value(sql, [words.article])):
        _file(tx, alike, members)
        return False
    draft = Stored(
        id=former or uuid4(),
        kind="edit" if words.article else "new",
        article=words.article,
        written_by=words.written_by,
        parts=len(words.parts),
        created_at=now(),
    )
    _file(tx, draft.id, members)
    drafts.write(tx, draft, words.parts)
    return True


def _join(tx: Tx, draft_id: UUID, members: list[Gap]) -> None:
    if tx.value("SELECT 1 FROM drafts WHERE id = %s AND state <> 'published'", [draft_id]):
        _file(tx, draft_id, [gap for gap in members if gap.draft_id != draft_id])


def _file(tx: Tx, draft_id: UUID | None, members: list[Gap]) -> None:
    """Only what is loose or under an open question moves. What has been erased meanwhile is not filed."""
    tx.run(
        f"""INSERT INTO draft_evidence (message_id, draft_id, customer_id, case_id, at)
        SELECT id, %s::uuid, customer_id, case_id, at FROM messages WHERE id = ANY(%s)
        ON CONFLICT (message_id) DO UPDATE SET draft_id = excluded.draft_id
        WHERE draft_evidence.draft_id IN ({_OPEN_QUESTIONS})""",
        [draft_id, [gap.message_id for gap in members]],
    )


def _discard_what_was_erased(tx: Tx) -> None:
    sql = """SELECT id FROM drafts d WHERE state = 'open'
        AND parts > (SELECT count(*) FROM draft_parts WHERE draft_id = d.id)"""
    for (draft_id,) in tx.tuples(sql):
        drafts.discard(tx, draft_id)


def _discard_what_is_spent(tx: Tx) -> None:
    """Open questions that nobody has asked lately, or whose questions have all moved to other drafts."""
    sql = f"""SELECT id FROM ({_OPEN_QUESTIONS}) AS d
        WHERE NOT EXISTS (SELECT 1 FROM draft_evidence WHERE draft_id = d.id AND at > %s)"""
    for (draft_id,) in tx.tuples(sql, [now() - WINDOW]):
        drafts.discard(tx, draft_id)
