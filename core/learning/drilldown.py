"""The cases behind a figure. A figure is named as its tally is, `KIND:NAME`, and found by the same SQL."""

from datetime import datetime
from uuid import UUID

from core.db.database import Reader
from core.learning import tallies
from core.learning.scores import DIMENSIONS, LOW

_DURING = "at >= %(start)s AND at < %(end)s"
_OF_TICKETS = {
    "all": "true",
    "channel": "channel = %(name)s",
    "topic": "topic = %(name)s",
    "reason": "reason = %(name)s",
    "issue": "issue = %(name)s",
    "ending": "(ending = %(name)s OR (ending = 'with_agent' AND %(name)s = 'open'))",
    "resolved": "ending IN ('confirmed', 'assumed')",
    "escalated": "reason IS NOT NULL",
    "rating": "rating::text = %(name)s",
    "rated": "rating IS NOT NULL",
    "rated_poorly": "rating <= 2",
    "summed_up": "summed_up",
}
_OF_EVENTS = {
    "flagged": f"SELECT case_id, at FROM flags WHERE {_DURING}",
    "reviewed": f"SELECT case_id, at FROM reviews WHERE {_DURING} AND mark IS NOT NULL",
    "mark": f"SELECT case_id, at FROM reviews WHERE {_DURING} AND mark = %(name)s",
    "low": f"""SELECT case_id, at FROM turns WHERE {_DURING} AND outcome <> 'ignored'
        AND id IN (SELECT turn_id FROM scores WHERE {_DURING} AND least({", ".join(DIMENSIONS)}) < {LOW})""",
    "graded": f"""SELECT case_id, at FROM turns WHERE {_DURING}
        AND id IN (SELECT turn_id FROM scores WHERE {_DURING} AND judge = 'model')""",
    "recalled": f"SELECT case_id, at FROM turns WHERE {_DURING} AND trace->'memory' <> '[]'::jsonb",
    "model": f"SELECT case_id, at FROM turns WHERE {_DURING} AND (trace->'usage'->>'calls')::bigint > 0",
    "refunds": f"SELECT case_id, settled_at AS at FROM {tallies.REFUNDS} AND currency = %(name)s",
    "automatic": f"""SELECT case_id, settled_at AS at FROM {tallies.REFUNDS} AND currency = %(name)s
        AND decided_by = 'agent'""",
    "approved": f"""SELECT case_id, settled_at AS at FROM {tallies.REFUNDS} AND currency = %(name)s
        AND decided_by <> 'agent'""",
    "overdue": """SELECT (SELECT id FROM cases WHERE customer_id = p.customer_id ORDER BY opened_at DESC LIMIT 1)
        AS case_id, due_at AS at FROM promises p WHERE state = 'open' AND due_at < now()""",
}
_QUERIES = (
    {
        kind: f"SELECT id FROM ({tallies.TICKETS}) AS t WHERE {which} ORDER BY opened_at DESC, id"
        for kind, which in _OF_TICKETS.items()
    }
    | {
        time: f"""SELECT id FROM ({tallies.TICKETS}) AS t WHERE issue = %(name)s AND {time} IS NOT NULL
            ORDER BY {time} DESC, id"""
        for time in tallies.TIMES
    }
    | {
        kind: f"SELECT case_id FROM ({rows}) AS e WHERE case_id IS NOT NULL GROUP BY 1 ORDER BY max(at) DESC, case_id"
        for kind, rows in _OF_EVENTS.items()
    }
)
KINDS = frozenset(_QUERIES)


def case_ids(db: Reader, during: dict[str, datetime], figure: str, limit: int, offset: int = 0) -> list[UUID]:
    """The latest first, or for a time the slowest."""
    kind, _, name = figure.partition(":")
    sql = f"{_QUERIES[kind]} LIMIT %(limit)s OFFSET %(offset)s"
    return [case_id for (case_id,) in db.tuples(sql, during | {"name": name, "limit": limit, "offset": offset})]
