"""What a change of policy would have done differently over recent turns.

Both policies are applied to the same reconstruction of the past, so a difference comes from the change alone.
What customers would have said next is not guessed.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Literal
from uuid import UUID

from core.actions import autonomy, ledger
from core.actions.autonomy import Standing, Verdict
from core.db.database import Reader
from core.policy import Policy
from core.records import Record, now
from core.shops import amounts
from core.shops.actions import Action
from core.shops.orders import Order

PERIOD = timedelta(days=30)
MOST_TURNS, MOST_ACTIONS = 2000, 300
NOT_REPLAYED = (
    "shop_name",
    "tone",
    "contacts_before_hand_over",
    "memory_characters",
    "reply_within_hours",
    "locale",
    "no_returns",
    "return_instructions",
    "never_answer",
    "guidance",
    "harm_advice",
)
"""Settings that change replies in ways that the record of a turn does not show."""

Effect = Literal[
    "needs_approval", "automatic", "handed_over", "drafted", "answered", "team_away", "team_in", "lost", "not_lost"
]


class Difference(Record):
    effect: Effect
    case_id: UUID | None
    at: datetime
    procedure: str | None = None
    message_id: UUID | None = None
    action: Action | None = None
    rule: str | None = None
    """The rule that would have sent the action to a person, or that no longer would."""


@dataclass(frozen=True)
class Preview:
    turns: int
    actions: int
    differences: dict[Effect, list[Difference]]
    """Newest first."""


class _Turn(Record):
    case_id: UUID
    message_id: UUID
    at: datetime
    procedure: str
    outcome: str
    reason: str
    shipped_at: datetime | None
    """Of the parcel that was asked after, if it was still on its way."""


def compare(db: Reader, before: Policy, after: Policy) -> Preview:
    since = now() - PERIOD
    turns, past = _turns(db, since), _past(db, since)
    found = [difference for turn in turns for difference in _of_turn(turn, before, after)]
    for (action, _), old, new in zip(past, _verdicts(past, before), _verdicts(past, after), strict=True):
        if old.ceiling != new.ceiling:
            effect: Effect = "automatic" if new.ceiling == "act" else "needs_approval"
            rule = old.rule if new.ceiling == "act" else new.rule
            found.append(
                Difference(effect=effect, case_id=action.case_id, at=action.created_at, action=action, rule=rule)
            )
    differences: dict[Effect, list[Difference]] = {}
    for difference in sorted(found, key=lambda difference: difference.at, reverse=True):
        differences.setdefault(difference.effect, []).append(difference)
    return Preview(len(turns), len(past), differences)


def _turns(db: Reader, since: datetime) -> list[_Turn]:
    sql = """SELECT case_id, message_id, at, coalesce(trace->>'procedure', '') AS procedure, outcome, reason,
        CASE WHEN intent IN ('order_status', 'missing_order') THEN (
            SELECT record->>'shipped_at' FROM orders WHERE number = (SELECT order_number FROM cases WHERE id = case_id)
            AND coalesce((record->>'delivered_at')::timestamptz > at, record->>'status' = 'shipped')) END AS shipped_at
        FROM turns WHERE at > %s AND outcome <> 'ignored' ORDER BY at DESC LIMIT %s"""
    return db.rows(_Turn, sql, [since, MOST_TURNS])


def _of_turn(turn: _Turn, before: Policy, after: Policy) -> Iterator[Difference]:
    for aspect in (_who_answers, _opening, _parcel):
        if (effect := aspect(turn, after)) and effect != aspect(turn, before):
            yield Difference(effect=effect, **turn.model_dump(include={"case_id", "at", "procedure", "message_id"}))
            return


def _who_answers(turn: _Turn, policy: Policy) -> Effect:
    for_its_own_sake = turn.outcome == "escalated" and turn.reason not in ("paused", "always_human")
    if for_its_own_sake or policy.paused or turn.procedure in policy.always_human:
        return "handed_over"
    return "drafted" if policy.draft_only or turn.procedure in policy.draft_procedures else "answered"


def _opening(turn: _Turn, policy: Policy) -> Effect | None:
    if turn.outcome != "escalated":
        return None
    return "team_in" if policy.is_open(turn.at) else "team_away"


def _parcel(turn: _Turn, policy: Policy) -> Effect | None:
    if turn.shipped_at is None or turn.shipped_at > turn.at:
        return None
    return "lost" if (turn.at - turn.shipped_at).days >= policy.lost_after_days else "not_lost"


def _past(db: Reader, since: datetime) -> list[tuple[Action, Standing]]:
    """The agent's recent actions, oldest first, each with the facts as they stood."""
    sql = f"""SELECT {ledger.COLUMNS} FROM actions WHERE created_at > %s AND rule <> 'started_by_staff'
        AND author IS NULL ORDER BY created_at DESC LIMIT %s"""
    recent = db.rows(Action, sql, [since, MOST_ACTIONS])[::-1]
    who, numbers = [action.customer_id for action in recent], [action.order_number for action in recent]
    sql = f"SELECT {ledger.COLUMNS} FROM actions WHERE customer_id = ANY(%s) OR order_number = ANY(%s)"
    related = db.rows(Action, sql, [who, numbers])
    sql = "SELECT record FROM orders WHERE email IN (SELECT email FROM orders WHERE number = ANY(%s))"
    orders = {record["number"]: Order.model_validate(record) for (record,) in db.tuples(sql, [numbers])}
    risky = {id for (id,) in db.tuples("SELECT id FROM customers WHERE id = ANY(%s) AND crm->>'risk' = 'high'", [who])}

    by_key: dict[object, list[Action]] = defaultdict(list)
    for action in related:
        by_key[action.customer_id].append(action)
        by_key[action.order_number].append(action)
    by_address: dict[str, list[Order]] = defaultdict(list)
    for order in orders.values():
        by_address[order.email.lower()].append(order)

    def standing(action: Action, order: Order) -> Standing:
        at = action.created_at
        known = {other.id: other for other in by_key[action.customer_id] + by_key[order.number]}
        return Standing(
            policy=_UNSET,
            order=_as_it_was(order, at, by_key[order.number]),
            orders=tuple(_as_it_was(other, at, by_key[other.number]) for other in by_address[order.email.lower()]),
            actions=tuple(other for other in known.values() if other.created_at < at),
            refunded_today=Decimal(0),
            at=at,
            proven=action.proven,
            suspect=action.rule == "suspected_injection",
            risky=action.customer_id in risky,
        )

    return [(one, standing(one, orders[one.order_number])) for one in recent if one.order_number in orders]


_UNSET = Policy()


def _as_it_was(order: Order, at: datetime, actions: list[Action]) -> Order:
    paid_since = amounts.total([action for action in actions if action.state == "done" and action.created_at >= at])
    on_its_way = order.delivered_at is not None and order.delivered_at > at
    return order.but(
        refunded=max(Decimal(0), order.refunded - paid_since), status="shipped" if on_its_way else order.status
    )


def _verdicts(past: list[tuple[Action, Standing]], policy: Policy) -> Iterator[Verdict]:
    """In order, because each refund counts towards that day's cap."""
    paid: dict[tuple[datetime, str], Decimal] = defaultdict(Decimal)
    for action, standing in past:
        day = policy.day_start(action.created_at), action.currency
        supervised = policy.draft_only or policy.paused or action.kind in policy.draft_procedures
        verdict = autonomy.verdict(
            action, replace(standing, policy=policy, refunded_today=paid[day], supervised=supervised)
        )
        if verdict.ceiling == "act" or action.under_way or action.state == "done":
            paid[day] += action.amount or 0
        yield verdict
