"""Who was answered from one version of an article, and a correction that reaches each of them once."""

from datetime import datetime
from functools import partial
from uuid import UUID

from core import audit, identities, policy, team, wording
from core.conversations import cases, messages, outgoing, translating
from core.db import jobs
from core.db.database import Database, Reader, Tx, as_json
from core.errors import Refused
from core.records import Record, now
from core.team import Person

SEND = "correction.send"
MAX_TEXT = 4000
BATCH = 20


class Answered(Record):
    """A customer, and the last time that they got this answer."""

    customer_id: UUID
    case_id: UUID
    reply_id: UUID
    at: datetime
    corrected_at: datetime | None
    customers: int
    """How many there are in all, on every page."""
    uncorrected: int


class Correction(Record):
    article: str
    version: int
    text: str
    by: Person


# A draft that was never sent, and a reply that bounced, told nobody anything.
_ANSWERED = """SELECT DISTINCT ON (t.customer_id) t.customer_id, t.case_id, t.reply_id, t.at, c.at AS corrected_at
    FROM turns t LEFT JOIN corrections c
        ON c.article = %(article)s AND c.version = %(version)s AND c.customer_id = t.customer_id
    WHERE t.sources <> '[]' AND t.sources @> %(source)s AND t.trace->'citations' @> %(citation)s
    AND t.reply_id IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM messages m WHERE m.id = t.reply_id AND m.state IN ('draft', 'discarded', 'failed'))
    ORDER BY t.customer_id, t.at DESC"""


def answered(db: Reader, article: str, version: int, limit: int | None = None, offset: int = 0) -> list[Answered]:
    """The latest first."""
    sql = f"""SELECT customer_id, case_id, reply_id, at, corrected_at, count(*) OVER () AS customers,
        count(*) OVER () - count(corrected_at) OVER () AS uncorrected
        FROM ({_ANSWERED}) AS answered ORDER BY at DESC LIMIT %(limit)s OFFSET %(offset)s"""
    cited = {"source": as_json([article]), "citation": as_json([{"article": article, "version": version}])}
    return db.rows(Answered, sql, {"article": article, "version": version, "limit": limit, "offset": offset} | cited)


def request(tx: Tx, correction: Correction) -> None:
    """Queue the correction for everyone who has not had one for this version."""
    if not 0 < len(correction.text.strip()) <= MAX_TEXT:
        raise Refused(f"A correction has 1 to {MAX_TEXT:,} characters.")
    key = f"{SEND}:{correction.article}:{correction.version}"
    if tx.value("SELECT 1 FROM jobs WHERE key = %s", [key]):
        raise Refused("A correction for this version is being sent already.")
    jobs.add(tx, SEND, correction.model_dump(), key=key)
    audit.append(tx, audit.SHOP, "correction.requested", correction.by.id, correction)


def send(db: Database, job: jobs.Job) -> None:
    """The job of kind `SEND`. If it is cut short, the next run starts where it stopped."""
    correction = Correction.model_validate(job.payload)
    due = [one for one in answered(db, correction.article, correction.version) if not one.corrected_at]
    for start in range(0, len(due), BATCH):
        db.transact(partial(_correct, correction=correction, batch=due[start : start + BATCH]), repeatable=True)


def _correct(tx: Tx, correction: Correction, batch: list[Answered]) -> None:
    rules = policy.current(tx)
    for one in batch:
        reply = messages.get(tx, one.reply_id)
        customer = reply and identities.get(tx, reply.customer_id)
        if not reply or not customer or not _is_first(tx, correction, customer.id):
            continue
        locale = rules.locale_for(customer.language)
        lead_in = wording.say("correction.lead_in", locale, told_at=reply.at, zone=rules.time_zone)
        text = f"{lead_in}\n\n{correction.text.strip()}"
        # It goes the way that the wrong answer went, and leaves the case with whoever has it.
        message = outgoing.signed(messages.answer(reply, text, one.case_id), correction.by)
        messages.add(tx, translating.hold_if_needed(tx, message))
        details = {"case": one.case_id, "article": correction.article, "version": correction.version}
        audit.append(tx, customer.id, "correction.sent", correction.by.id, details)
        if (case := cases.get(tx, one.case_id)) and case.escalated_at:
            team.message_changed(tx, message.id, case.id, customer.id)


def _is_first(tx: Tx, correction: Correction, customer_id: UUID) -> bool:
    sql = """INSERT INTO corrections (article, version, customer_id, at) VALUES (%s, %s, %s, %s)
        ON CONFLICT (article, version, customer_id) DO NOTHING RETURNING version"""
    return tx.value(sql, [correction.article, correction.version, customer_id, now()]) is not None
