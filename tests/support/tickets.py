"""Tickets with a chosen outcome, written straight to the database, for what learns from them."""

from datetime import timedelta
from uuid import uuid4

from core import identities
from core.agent import turns
from core.agent.turns import Citation, Trace, Turn
from core.conversations import cases, desk, messages
from core.conversations.cases import Case
from core.memory import history
from core.records import now
from core.team import Person
from tests.support import builders

LEAD = Person(id="U0LEAD", name="Odile Marchetti", may_approve=True, is_lead=True)
UNANSWERED = {"outcome": "escalated", "reason": "no_answer"}


def ticket(db, text="A question", *, embedder=None, email=None, name=None, at=None, case=None, **turn):
    """A new case with one turn. `case` changes the case's fields, and the other arguments are `follow_up`'s."""
    handle, at = identities.email_handle(email or f"{uuid4().hex[:8]}@example.org"), at or now()
    fields = {"channel": "email", "topic": "question", "opened_at": at, "updated_at": now()}
    if turn.get("outcome") == "escalated":
        fields |= {"state": "waiting", "reason": turn["reason"], "escalated_at": at}

    def open_case(tx):
        customer = identities.find_or_add(tx, handle, name)
        opened = Case(id=uuid4(), customer_id=customer.id, handle=handle, **fields | (case or {}))
        tx.insert("cases", opened)
        return opened.id

    return follow_up(db, db.transact(open_case), text, embedder=embedder, at=at, **turn)


def follow_up(db, case_id, text, *, embedder=None, at=None, reply=None, state="sent", trace=None, **fields):
    """One more turn. Unless told otherwise, it answers a question from the article `care`."""
    case, at, turn_id = cases.get(db, case_id), at or now(), uuid4()
    placed = {"handle": case.handle, "case_id": case.id, "turn_id": turn_id}
    asked = builders.incoming(text).message(case.customer_id).but(**placed, state="read", at=at)
    answer = messages.answer(asked, reply or f"Reply {uuid4()}", case.id)
    answer = answer.but(**placed, state=state, at=at + timedelta(microseconds=10))
    fields = {"intent": "question", "outcome": "answered", "reason": "article", "angry": False, "action": None} | fields
    sources = fields.pop("sources", ("care",) if fields["outcome"] == "answered" else ())
    citations = tuple(Citation(article=article, version=1) for article in sources)
    turn = Turn(
        id=turn_id,
        customer_id=case.customer_id,
        case_id=case.id,
        message_id=asked.id,
        reply_id=answer.id,
        channel=case.channel,
        sources=sources,
        trace=Trace(**{"confidence": 0.9, "citations": citations} | (trace or {})),
        at=at,
        **fields,
    )
    vector = embedder and embedder.embed([text])[0]

    def store(tx):
        tx.insert("messages", asked)
        tx.insert("messages", answer)
        turns.add(tx, turn)
        tx.run("UPDATE cases SET updated_at = %s WHERE id = %s", [now(), case.id])
        if embedder:
            history.remember(tx, asked, vector, embedder.name)

    db.transact(store)
    return turn


def answer(db, turn, text, person=LEAD):
    return db.transact(lambda tx: desk.reply(tx, turn.case_id, person, text))
