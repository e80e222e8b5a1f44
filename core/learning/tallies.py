"""One day's counts, keyed `KIND:NAME`. Counts add up, so a period is the sum of its days.

Finished days are stored, and counted again when one of their cases or scores changes.
"""

import math
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from core import policy
from core.db import key_values
from core.db.database import Database, Reader, Tx, as_json
from core.learning.judge import OVERLAP
from core.learning.scores import DIMENSIONS, LOW
from core.records import now

Tally = Counter[str]

MILLION = 1_000_000
"""Money and scores are counted in millionths, so that every count is whole."""
STEPS = 16
"""Times are counted in buckets, this many to a factor of e. A median is then right to within about 3%."""

_DURING = "{0} >= %(start)s AND {0} < %(end)s"
TIMES = ("first_reply", "staff_reply", "resolution")
# Silence resolves a ticket only after an answer or an action that reached the customer. A question or a suggestion
# of the agent's is neither, and what was handed over is answered only by a person.
_DEALT_WITH = """CASE WHEN escalated_at IS NOT NULL AND said.by_staff IS NOT NULL THEN true
    WHEN escalated_at IS NOT NULL AND coalesce(reason, 'draft') <> 'draft' THEN false
    ELSE coalesce((SELECT t.outcome IN ('answered', 'acted', 'proposed')
            AND r.state NOT IN ('draft', 'discarded', 'failed')
        FROM turns t LEFT JOIN messages r ON r.id = t.reply_id
        WHERE t.case_id = c.id AND t.intent <> 'chat' ORDER BY t.at DESC LIMIT 1), false) END"""
TICKETS = f"""SELECT id, opened_at, channel, topic, category, rating,
        CASE WHEN repeated THEN 'repeat' ELSE 'new' END AS issue,
        CASE WHEN escalated_at IS NOT NULL THEN coalesce(reason, 'claimed') END AS reason,
        CASE WHEN state = 'open' AND escalated_at IS NULL AND {_DEALT_WITH} THEN 'with_agent'
            WHEN state <> 'resolved' THEN 'open' WHEN resolved_by <> 'agent' THEN 'by_staff'
            WHEN escalated_at IS NULL AND rating <= 2 THEN 'disputed'
            WHEN NOT confirmed AND NOT {_DEALT_WITH} THEN 'abandoned' WHEN escalated_at IS NOT NULL THEN 'by_staff'
            WHEN confirmed THEN 'confirmed' ELSE 'assumed' END AS ending,
        state = 'resolved' AND summary IS NOT NULL AS summed_up, said.messages,
        date_part('epoch', said.answered - said.asked) AS first_reply,
        date_part('epoch', said.by_staff - said.asked) AS staff_reply,
        date_part('epoch', CASE WHEN state <> 'resolved' THEN NULL WHEN resolved_by <> 'agent' THEN resolved_at
            WHEN confirmed OR {_DEALT_WITH} THEN said.last END - said.asked) AS resolution
    FROM cases c, LATERAL (
        SELECT count(*) FILTER (WHERE role <> 'agent') AS messages, min(at) FILTER (WHERE role = 'customer') AS asked,
            min(at) FILTER (WHERE role <> 'customer') AS answered, min(at) FILTER (WHERE role = 'staff') AS by_staff,
            max(at) AS last
        FROM messages WHERE case_id = c.id AND role <> 'note' AND state NOT IN ('draft', 'discarded')) AS said
    WHERE channel <> 'import' AND coalesce(reason, '') <> 'spam' AND {_DURING.format("opened_at")}"""
_TURNS = f"""SELECT outcome, coalesce(trace->'usage'->>'path', 'local'), s.judge, count(*),
        count(*) FILTER (WHERE trace->'memory' <> '[]'::jsonb),
        sum((trace->'usage'->>'calls')::bigint), sum((trace->'usage'->>'cost')::decimal),
        sum((trace->'usage'->>'input_tokens')::bigint + (trace->'usage'->>'output_tokens')::bigint),
        count(*) FILTER (WHERE least({", ".join(DIMENSIONS)}) < {LOW}), {", ".join(f"sum({d})" for d in DIMENSIONS)}
    FROM turns t LEFT JOIN scores s ON s.turn_id = t.id WHERE {_DURING.format("t.at")} GROUP BY 1, 2, 3"""
REFUNDS = f"actions WHERE state = 'done' AND amount IS NOT NULL AND {_DURING.format('settled_at')}"
_REFUNDS = f"SELECT currency, decided_by = 'agent', count(*), sum(amount) FROM {REFUNDS} GROUP BY 1, 2"
_EVENTS = f"""SELECT (SELECT count(*) FROM flags WHERE {_DURING.format("at")}),
    (SELECT count(*) FROM drafts WHERE state = 'published' AND {_DURING.format("decided_at")})"""
_FIRST = """SELECT least((SELECT min(opened_at) FROM cases WHERE channel <> 'import'), (SELECT min(at) FROM turns),
    (SELECT min(settled_at) FROM actions WHERE state = 'done'))"""


def of_days(db: Reader, zone: ZoneInfo, first: date, last: date) -> dict[date, Tally]:
    """Stored days are read, and the others are counted now."""
    sql = "SELECT day, tally FROM daily_figures WHERE zone = %s AND day >= %s AND day <= %s"
    stored = dict(db.tuples(sql, [zone.key, first, last]))
    active = set(_days(_first_day(db, zone), today(zone)))
    return {
        day: Counter(stored[day]) if day in stored else count(db, zone, day) if day in active else Counter()
        for day in _days(first, last)
    }


def during(zone: ZoneInfo, first: date, last: date) -> dict[str, datetime]:
    """The `start` and `end` of these days, as the queries name them."""
    return {"start": datetime.combine(first, time(), zone), "end": datetime.combine(last + timedelta(1), time(), zone)}


def count(db: Reader, zone: ZoneInfo, day: date) -> Tally:
    span = during(zone, day, day)
    tally = _of_cases(db, span) + _of_turns(db, span)
    for currency, automatic, number, amount in db.tuples(_REFUNDS, span):
        tally[f"refunds:{currency}"] += number
        tally[f"refunded:{currency}"] += int(amount * MILLION)
        tally[f"automatic:{currency}"] += int(amount * MILLION) if automatic else 0
    ((tally["count:flags"], tally["count:articles"]),) = db.tuples(_EVENTS, span)
    return +tally


def roll_up(db: Database) -> None:
    """Store the finished days that are missing, and those that have changed since the last round."""
    zone, started = ZoneInfo(policy.current(db).time_zone), now()
    last_round = key_values.get(db, f"rolled:{zone.key}")
    stored = {day for (day,) in db.tuples("SELECT day FROM daily_figures WHERE zone = %s", [zone.key])}
    changed = _changed(db, zone, datetime.fromisoformat(last_round) - OVERLAP) if last_round else stored
    for day in reversed(list(_days(_first_day(db, zone), started.astimezone(zone).date() - timedelta(1)))):
        if day in changed or day not in stored:
            db.transact(partial(_store, zone=zone, day=day, tally=count(db, zone, day)), repeatable=True)
    db.transact(lambda tx: key_values.put(tx, f"rolled:{zone.key}", started), repeatable=True)


def today(zone: ZoneInfo) -> date:
    return now().astimezone(zone).date()


def seconds(bucket: str) -> float:
    """The time that a bucket stands for."""
    return math.exp(int(bucket) / STEPS)


def _of_cases(db: Reader, during: dict[str, datetime]) -> Tally:
    tally: Tally = Counter()
    sql = f"""SELECT channel, topic, category, rating, issue, reason, ending, summed_up, messages, {", ".join(TIMES)}
        FROM ({TICKETS}) AS t"""
    for channel, topic, category, rating, issue, reason, ending, summed_up, said, *times in db.tuples(sql, during):
        keys = [f"channel:{channel}", f"topic:{topic}", f"category:{category}", f"ending:{ending}", f"issue:{issue}"]
        keys += [f"{kind}:{name}" for kind, name in (("reason", reason), ("rating", rating)) if name]
        for name, taken in zip(TIMES, times, strict=True):
            if taken is not None:
                keys.append(f"{name}.{issue}:{round(math.log(max(taken, 0.01)) * STEPS)}")
        tally.update(keys)
        tally["count:patterns"] += summed_up
        tally["count:memories"] += said
    return tally


def _of_turns(db: Reader, during: dict[str, datetime]) -> Tally:
    tally: Tally = Counter()
    for outcome, path, judge, turns, recalled, calls, cost, tokens, low, *sums in db.tuples(_TURNS, during):
        tally.update({f"outcome:{outcome}": turns, f"path:{path}": turns, "count:recalled": recalled})
        tally.update({"model:calls": int(calls or 0), "model:tokens": int(tokens or 0)})
        tally["model:cost"] += round((cost or 0) * MILLION)
        if judge and outcome != "ignored":
            tally.update({f"judge:{judge}": turns, "count:low": low})
        if judge == "model" and outcome != "ignored":
            grades = {f"grade:{name}": round(total * MILLION) for name, total in zip(DIMENSIONS, sums, strict=True)}
            tally.update(grades | {"count:graded": turns})
    return tally


def _changed(db: Reader, zone: ZoneInfo, since: datetime) -> set[date]:
    # Every time zone's days start on a quarter of an hour, so the minute of a moment gives its day.
    sql = """SELECT date_trunc('minute', opened_at) FROM cases WHERE channel <> 'import' AND updated_at > %(since)s
        UNION SELECT date_trunc('minute', at) FROM scores WHERE scored_at > %(since)s"""
    # A case is summed up, and a refund settled, a moment after the change that the queries see.
    return {moment.astimezone(zone).date() for moment in (since, *(at for (at,) in db.tuples(sql, {"since": since})))}


def _store(tx: Tx, zone: ZoneInfo, day: date, tally: Tally) -> None:
    tx.run(
        """INSERT INTO daily_figures (zone, day, tally) VALUES (%s, %s, %s)
        ON CONFLICT (zone, day) DO UPDATE SET tally = excluded.tally""",
        [zone.key, day, as_json(tally)],
    )


def _first_day(db: Reader, zone: ZoneInfo) -> date:
    first: datetime = db.value(_FIRST) or now()
    return first.astimezone(zone).date()


def _days(first: date, last: date) -> Iterator[date]:
    return (first + timedelta(n) for n in range((last - first).days + 1))
