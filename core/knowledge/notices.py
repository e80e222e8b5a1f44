"""Temporary notices, such as a late carrier. Every turn reads them afresh, so no cache has to hear of them."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from importlib.resources import files
from uuid import UUID, uuid4

import yaml

from core import audit
from core.db.database import Reader, Tx
from core.errors import Refused
from core.knowledge import keywords
from core.records import Record, columns, now

MAX_TEXT, MAX_QUESTIONS, MAX_STANDING = 600, 20, 20


class Notice(Record):
    id: UUID
    text: str
    """Plain text, which customers read as it is."""
    questions: tuple[str, ...]
    """Messages that it bears on, where its own words do not show that."""
    author: str
    at: datetime
    expires_at: datetime


_STANDING = f"SELECT {columns(Notice)} FROM notices WHERE expires_at > %s ORDER BY at DESC"
ANY_SQL = "EXISTS (SELECT 1 FROM notices WHERE expires_at > now())"


def standing(db: Reader) -> list[Notice]:
    """Those in force, newest first."""
    return db.rows(Notice, _STANDING, [now()])


@lru_cache(MAX_STANDING)
def cues(text: str, questions: tuple[str, ...]) -> tuple[str, ...]:
    """What a message must resemble for a notice to bear on it.

    "Where is my order?" resembles nothing in "The carrier is late", so a notice without questions of its own
    gets those of each subject that it names.
    """
    subjects = yaml.safe_load((files("kb") / "notice_subjects.yaml").read_text(encoding="utf-8")).values()
    said = set(keywords.terms(text))
    named = [subject for subject in subjects if said.intersection(keywords.terms(subject["words"]))]
    return (text, *(questions or (question for subject in named for question in subject["questions"])))


def post(tx: Tx, text: str, expires_at: datetime, author: str, questions: Sequence[str] = ()) -> Notice:
    text, asked = " ".join(text.split()), tuple(question.strip() for question in questions if question.strip())
    if not text or any(len(line) > MAX_TEXT or "\0" in line for line in (text, *asked)):
        raise Refused(f"A notice is plain text of 1 to {MAX_TEXT} characters.")
    if len(asked) > MAX_QUESTIONS:
        raise Refused(f"A notice can have at most {MAX_QUESTIONS} questions.")
    if expires_at <= now():
        raise Refused("A notice must expire in the future.")
    if len(standing(tx)) >= MAX_STANDING:
        raise Refused(f"{MAX_STANDING} notices are in force already. End one first.")
    notice = Notice(id=uuid4(), text=text, questions=asked, author=author, at=now(), expires_at=expires_at)
    tx.insert("notices", notice)
    audit.append(tx, audit.SHOP, "notice.posted", author, notice)
    return notice


def end(tx: Tx, id: UUID, author: str) -> None:
    sql = "UPDATE notices SET expires_at = %(now)s WHERE id = %(id)s AND expires_at > %(now)s RETURNING id"
    if tx.value(sql, {"id": id, "now": now()}):
        audit.append(tx, audit.SHOP, "notice.ended", author, {"notice": id})
