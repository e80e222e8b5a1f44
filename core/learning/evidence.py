"""The questions behind a draft, and what staff answered. Only ids are stored: the words are read and scrubbed here."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from core.customers import impersonal
from core.db.database import Reader
from core.learning import gist
from core.records import Record

MAX_TEXT = 4000
MAX_REPLIES = 3


class Evidence(Record):
    message_id: UUID
    case_id: UUID
    customer_id: UUID
    at: datetime
    question: str
    """In a line, with blanks such as `[name]` for personal details."""
    answers: tuple[str, ...]
    """What holds for anybody in each reply that staff sent next."""

    @property
    def example(self) -> str:
        """The question without its blanks. Empty if it was nothing but personal details."""
        words = " ".join(impersonal.BLANK.sub("", self.question).split())
        return words if any(map(str.isalpha, words)) else ""

    @property
    def answer(self) -> str | None:
        return " ".join(self.answers) or None


CHOOSES = """EXISTS (SELECT 1 FROM turns s JOIN messages offer ON offer.id = s.reply_id
    JOIN messages choice ON choice.id = {turn}.message_id
    WHERE s.case_id = {turn}.case_id AND s.reason = 'suggested' AND s.at < {turn}.at
    AND (length(choice.text) < 25 OR offer.options @> jsonb_build_array(jsonb_build_object('label', choice.text))))"""
"""The turn's message only picks or refuses a suggested answer, and so is no question of its own."""

REPLIES = f"""FROM messages r WHERE r.case_id = q.case_id AND r.role = 'staff' AND r.proven AND r.at > q.at
    AND r.state NOT IN ('draft', 'discarded') AND NOT EXISTS (
        SELECT 1 FROM turns n WHERE n.case_id = q.case_id AND n.id <> q.turn_id AND n.at > q.at AND n.at < r.at
        AND n.intent NOT IN ('chat', 'human', 'other') AND NOT {CHOOSES.format(turn="n")})
    AND (q.turn_id IS NOT NULL OR NOT EXISTS (
        SELECT 1 FROM messages told JOIN messages again ON again.case_id = told.case_id AND again.role = 'customer'
        WHERE told.case_id = q.case_id AND told.role = 'staff' AND told.at > q.at AND again.at > told.at
        AND again.at < r.at))"""
"""The public staff replies to the message `q`. Once the customer has asked for something else, they may be to that.

Imported messages have no turns to tell, so there any further message of the customer's ends the replies.
"""


def of_draft(db: Reader, draft_id: UUID, limit: int) -> list[Evidence]:
    """Those that staff answered come first, and then the latest."""
    sql = f"""SELECT q.id FROM (SELECT message_id FROM draft_evidence WHERE draft_id = %s ORDER BY at DESC LIMIT 100) d
        JOIN messages q ON q.id = d.message_id ORDER BY EXISTS (SELECT 1 {REPLIES}) DESC, q.at DESC LIMIT %s"""
    return read(db, [message_id for (message_id,) in db.tuples(sql, [draft_id, limit])]) if limit else []


def read(db: Reader, message_ids: Collection[UUID]) -> list[Evidence]:
    sql = f"""SELECT q.id, q.case_id, q.customer_id, q.at, left(q.text, {MAX_TEXT}),
            ARRAY(SELECT left(r.text, {MAX_TEXT}) {REPLIES} ORDER BY r.at LIMIT {MAX_REPLIES})
        FROM messages q WHERE q.id = ANY(%s) ORDER BY q.at DESC"""
    rows = db.tuples(sql, [list(message_ids)])
    public, found = _given_to_several([(row[2], row[5]) for row in rows]), []
    for message_id, case_id, customer_id, at, text, replies in rows:
        known = impersonal.on_record(db, customer_id)
        answers = (gist.of_answer(impersonal.scrub(reply, known, public)) for reply in replies)
        found.append(
            Evidence(
                message_id=message_id,
                case_id=case_id,
                customer_id=customer_id,
                at=at,
                question=gist.of_question(impersonal.scrub(text, known)),
                answers=tuple(answer for answer in answers if answer),
            )
        )
    return sorted(found, key=lambda evidence: not evidence.answers)


def _given_to_several(replies: list[tuple[UUID, list[str]]]) -> set[str]:
    """An address, number or link that staff gave to different customers is the shop's, not a customer's."""
    given = defaultdict(set)
    for customer_id, texts in replies:
        for detail in impersonal.details("\n".join(texts)):
            given[detail].add(customer_id)
    return {detail for detail, customers in given.items() if len(customers) > 1}
