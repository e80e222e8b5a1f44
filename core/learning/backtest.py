"""The agent on a sample of the shop's own past, beside what staff said. A lead's marks become the shop's scenarios."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID, uuid4

from core.agent.turn import Agent
from core.conversations import messages
from core.customers import impersonal
from core.db import key_values
from core.db.database import Database, Reader, Tx
from core.errors import Refused
from core.learning import asking, past_replies, saved
from core.learning.accuracy import Accuracy, Mark
from core.learning.asking import Ask, Unavailable
from core.learning.past_replies import COLUMNS, Handling, PastReply
from core.learning.scenarios import Scenario
from core.learning.simulation import Simulator
from core.records import Record, now
from core.team import Person

USUAL_SIZE, LARGEST = 200, 5000
LATEST = "backtest"
Track = Callable[[Sequence[UUID], str], Iterable[UUID]]
"""Wraps a list, to show progress under a label."""


class Backtest(Record):
    id: UUID
    at: datetime


class Report(Backtest):
    conversations: int
    handling: dict[Handling, int]
    by_topic: dict[str, dict[Handling, int]]
    """The most frequent first."""
    lacking: int
    """Those with a question that no article answers for sure."""
    accuracy: Accuracy
    """By the lead's marks."""
    proposed: Accuracy
    """By a model's."""


class Round(Record):
    customer: str
    agent: str | None
    """None if the message was not played."""
    staff: str


class Pair(Record):
    reply: PastReply
    subject: str | None
    rounds: tuple[Round, ...]
    """Up to the last message that was played."""

    @property
    def customer(self) -> str:
        return "\n\n".join(each.customer for each in self.rounds)

    @property
    def staff(self) -> str:
        return "\n\n".join(each.staff for each in self.rounds if each.staff)


class Proposal(Record):
    mark: Mark


def imported(db: Reader) -> int:
    return int(db.value("SELECT count(*) FROM cases WHERE channel = 'import'"))


def run(db: Database, agent: Agent, size: int, track: Track, ask: Ask | None = None) -> Report:
    """Ids are hashes, so their order draws a sample, and the same one each time."""
    sql = f"SELECT id FROM {past_replies.REPLAYABLE} ORDER BY id LIMIT %s"
    sample, backtest = [case_id for (case_id,) in db.tuples(sql, [size])], Backtest(id=uuid4(), at=now())
    if not sample:
        raise Refused("There is nothing to replay. Import past conversations first.")
    db.transact(lambda tx: key_values.put(tx, LATEST, backtest), repeatable=True)
    past_replies.replay(db, agent, track(sample, "Replaying"), backtest.id)
    if ask:
        _propose_marks(db, ask, track(sample, "Asking the model"))
    return _report(db, backtest)


def latest(db: Reader) -> Report | None:
    stored = key_values.get(db, LATEST)
    return _report(db, Backtest.model_validate(stored)) if stored else None


def pairs(db: Reader, backtest: UUID, limit: int, offset: int = 0, view: str = "", topic: str = "") -> list[Pair]:
    """`view` is a handling, a mark, `unmarked`, `doubted` (by a model) or `lacking` (an article)."""
    sql = f"""SELECT {COLUMNS} FROM past_replies WHERE backtest = %(id)s AND %(topic)s::text IN ('', topic)
        AND (%(view)s::text IN ('', handling, coalesce(mark, 'unmarked')) OR (%(view)s = 'lacking' AND lacks_article)
            OR (%(view)s = 'doubted' AND proposed_mark = 'wrong'))
        ORDER BY case_id LIMIT %(limit)s OFFSET %(offset)s"""
    asked = {"id": backtest, "view": view, "topic": topic, "limit": limit, "offset": offset}
    return [_pair(db, reply) for reply in db.rows(PastReply, sql, asked)]


def mark(db: Database, agent: Agent, case_id: UUID | str, person: Person, mark: Mark) -> bool:
    """From now on, `simulate` wants a right reply's outcome and article again, and anything but a wrong reply.

    False if no scenario was saved, because the conversation goes another way without its personal details.
    """
    reply = past_replies.get(db, case_id)
    played = [said for turn in reply.turns if (said := messages.get(db, turn.message_id))] if reply else []
    if reply is None or not played:
        raise Refused("This conversation no longer exists.")
    wanted = _expected_again(reply) if mark == "right" else {"not_again": reply.kind}
    scenario = saved.of_past(db, played, reply.unrefunded, reply.topic, wanted)
    is_faithful = _goes_alike(db, replace(agent, model_reader=None), reply, scenario)

    def store(tx: Tx) -> None:
        if not tx.value("UPDATE past_replies SET mark = %s WHERE case_id = %s RETURNING 1", [mark, case_id]):
            raise Refused("This conversation no longer exists.")
        if is_faithful:
            saved.save_past(tx, played[0], scenario, person)
        else:
            saved.remove(tx, played[0].id)

    db.transact(store)
    return is_faithful


def _expected_again(reply: PastReply) -> dict[str, Any]:
    return {
        "outcome": (reply.outcome,),
        "offers": None if reply.handling == "handed_over" else reply.handling == "offered",
        "reason": ("injury",) if reply.reason == "injury" else (),
        "cites": next(iter(reply.sources), None),
    }


def _goes_alike(db: Database, agent: Agent, reply: PastReply, scenario: Scenario) -> bool:
    """The shop may have changed since the back-test, so a difference is checked against a new replay."""
    kind = Simulator(db, agent).play(scenario).kind
    return (
        kind == reply.kind
        or kind == past_replies.replayed(db, agent, past_replies.conversation(db, reply.case_id)).kind
    )


def _report(db: Reader, backtest: Backtest) -> Report:
    sql = "SELECT topic, handling, lacks_article, mark, proposed_mark FROM past_replies WHERE backtest = %s"
    rows = db.tuples(sql, [backtest.id])
    by_topic: dict[str, Counter[Handling]] = defaultdict(Counter)
    for topic, handling, *_ in rows:
        by_topic[topic][handling] += 1
    return Report(
        **dict(backtest),
        conversations=len(rows),
        handling=Counter(row[1] for row in rows),
        by_topic=dict(sorted(by_topic.items(), key=lambda each: (-each[1].total(), each[0]))),
        lacking=sum(row[2] for row in rows),
        accuracy=Accuracy(**Counter(row[3] for row in rows if row[3])),
        proposed=Accuracy(**Counter(row[4] for row in rows if row[4])),
    )


def _pair(db: Reader, reply: PastReply) -> Pair:
    said, replies = past_replies.conversation(db, reply.case_id), {t.message_id: t.reply for t in reply.turns}
    rounds: list[Round] = []
    for message in said:
        if message.role == "customer":
            rounds.append(Round(customer=message.text, agent=replies.get(message.id), staff=""))
        else:
            rounds[-1] = rounds[-1].but(staff=f"{rounds[-1].staff}\n\n{message.text}".strip())
    while rounds and rounds[-1].agent is None:
        rounds.pop()
    return Pair(reply=reply, subject=said[0].subject if said else None, rounds=tuple(rounds))


def _propose_marks(db: Database, ask: Ask, case_ids: Iterable[UUID]) -> None:
    """It stops when no model answers. A proposal counts for nothing until a lead marks the reply."""
    for case_id in case_ids:
        reply = past_replies.get(db, case_id)
        if reply is None or reply.mark or reply.proposed_mark:
            continue
        pair, known = _pair(db, reply), impersonal.on_record(db, reply.customer_id)
        said = {"customer": pair.customer, "staff": pair.staff, "agent": reply.text}
        material = {who: impersonal.scrub(text[:3000], known) for who, text in said.items()}
        try:
            proposal = asking.ask_for(ask, Proposal, "mark", material)
        except Unavailable:
            return
        if proposal:
            db.transact(partial(_propose, case_id=case_id, mark=proposal.mark), repeatable=True)


def _propose(tx: Tx, case_id: UUID, mark: Mark) -> None:
    tx.run("UPDATE past_replies SET proposed_mark = %s WHERE case_id = %s", [mark, case_id])
