"""Scores every turn, off the reply's path: a case's turns are scored together whenever the case has changed."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import partial
from itertools import groupby
from uuid import UUID

from core.db import key_values
from core.db.database import Database, Reader, Tx, as_json
from core.learning import scores, signals
from core.learning.scores import DIMENSIONS, Score
from core.learning.signals import Facts
from core.records import now

BATCH = 200
OVERLAP = timedelta(minutes=5)
"""A turn is dated when it starts, so one that commits late lies behind the place that the judge has reached."""

_FACTS = """SELECT t.id, t.customer_id, t.case_id, t.at, t.intent, t.outcome, t.reason, t.angry, t.sources,
        (t.trace->>'confidence')::float8 AS confidence, (t.trace->>'offered')::bool AS offered,
        t.trace->>'rule' AS rule,
        (SELECT state FROM actions WHERE id = (t.trace->>'action_id')::uuid) AS action_state,
        md5(r.text) AS reply, length(r.text) AS reply_length, r.role AS reply_role, r.state AS reply_state,
        EXISTS (SELECT 1 FROM flags WHERE turn_id = t.id) AS flagged,
        (SELECT marks FROM opinions WHERE turn_id = t.id) AS opinion,
        c.updated_at AS seen, c.confirmed, c.rating, c.reopenings,
        (SELECT max(at) FROM messages WHERE case_id = c.id AND role = 'staff' AND turn_id IS NULL) AS staff_at
    FROM turns t JOIN cases c ON c.id = t.case_id LEFT JOIN messages r ON r.id = t.reply_id
    WHERE t.case_id = ANY(%s) ORDER BY t.case_id, t.at"""

_CHANGED = """SELECT updated_at, id, EXISTS (
        SELECT 1 FROM turns t WHERE t.case_id = c.id
        AND NOT EXISTS (SELECT 1 FROM scores s WHERE s.turn_id = t.id AND s.seen = c.updated_at))
    FROM cases c WHERE channel <> 'import' AND updated_at >= %(at)s AND updated_at <= %(until)s
    AND (updated_at > %(at)s OR id > %(id)s) ORDER BY updated_at, id LIMIT %(batch)s"""

# The turn must still exist, or a score would outlive an erasure. An older reading never replaces a newer one.
_STORE = f"""INSERT INTO scores ({scores.COLUMNS})
    SELECT {", ".join(f"(s->>'{name}')::float8" for name in DIMENSIONS)}, t.id, t.customer_id, t.at, s->>'judge',
        s->'signals', (s->>'seen')::timestamptz, (s->>'scored_at')::timestamptz
    FROM jsonb_array_elements(%s) AS given (s) JOIN turns t ON t.id = (s->>'turn_id')::uuid
    ON CONFLICT (turn_id) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in Score.model_fields if name != "turn_id")}
    WHERE scores.scored_at <= excluded.scored_at"""  # noqa: E501


def catch_up(db: Database) -> int:
    """Score the turns of every case that has changed since the last round. Returns how many."""
    started, count = now(), 0
    reached = key_values.get(db, "judged") or "1970-01-02T00:00Z"
    place = {"at": datetime.fromisoformat(reached) - OVERLAP, "id": UUID(int=0), "until": started, "batch": BATCH}
    while page := db.tuples(_CHANGED, place):
        # Read outside the transaction: a serializable read of live cases would make their turns start again.
        if fresh := assess(db, [case_id for _, case_id, stale in page if stale]):
            db.transact(partial(store, fresh=fresh), repeatable=True)
        count += len(fresh)
        place |= {"at": page[-1][0], "id": page[-1][1]}
    db.transact(lambda tx: key_values.put(tx, "judged", started), repeatable=True)
    return count


def assess(db: Reader, case_ids: Collection[UUID]) -> list[Score]:
    at, found = now(), []
    facts = db.rows(Facts, _FACTS, [list(case_ids)]) if case_ids else []
    for _, of_case in groupby(facts, lambda turn: turn.case_id):
        turns = list(of_case)
        found += [
            Score(
                **signals.marks(turn, names).by_dimension,
                turn_id=turn.id,
                customer_id=turn.customer_id,
                at=turn.at,
                judge="model" if turn.opinion else "signals",
                signals=names,
                seen=turn.seen,
                scored_at=at,
            )
            for turn, names in zip(turns, signals.measure(turns), strict=True)
        ]
    return found


def store(tx: Tx, fresh: list[Score]) -> None:
    tx.run(_STORE, [as_json(fresh)])


def rescore(tx: Tx, case_id: UUID) -> None:
    """For news that does not change the case itself, such as a flag."""
    store(tx, assess(tx, [case_id]))
