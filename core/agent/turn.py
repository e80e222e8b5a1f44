"""The turn: retrieve, plan, assess, resolve, guard, finish.

A turn holds no lock while it thinks. Its commit appends to the customer's audit chain at the place that it read,
so of two turns for one customer, or a turn and a person, only the first commits and the other starts again.
"""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import takewhile
from threading import Lock
from typing import Protocol
from uuid import uuid4

import psycopg
import structlog

from core import identities
from core.agent import assess, finish, guard, handover, manner, resolve, retrieve, turns
from core.agent.assess import LiveOrders, Situation
from core.agent.checkpoint import Checkpoint
from core.agent.draft import Draft
from core.agent.finish import Result
from core.agent.retrieve import Context
from core.conversations import messages
from core.conversations.inbox import Incoming
from core.conversations.messages import Message
from core.customers import codes
from core.db.database import Database, is_outage
from core.db.jobs import Job
from core.errors import Later, Refused
from core.knowledge.search import Library
from core.nlu.plan import Plan, Planner
from core.records import now
from core.shops.orders import ShopDown

ATTEMPTS = 25
MOST_STALE = 5
"""An action that the commit refuses this often will never be accepted, and goes to a person."""
LONGEST_HOLD = timedelta(hours=1)
log = structlog.get_logger()


class Reasoner(Protocol):
    def improve(self, db: Database, situation: Situation, local: Draft) -> Draft:
        """A model's draft where the local one falls short, and otherwise the local one."""
        ...


@dataclass
class Agent:
    planner: Planner
    library: Library
    can_mail: bool = False
    live_orders: LiveOrders | None = None
    reasoner: Reasoner | None = None
    observers: list[Callable[[Result], None]] = field(default_factory=list)
    # Only to save wasted work within a process: the commit is what keeps turns apart.
    _locks: list[Lock] = field(default_factory=lambda: [Lock() for _ in range(1024)], repr=False)

    def respond(self, db: Database, incoming: Incoming) -> Result:
        """Store a message and its answer in one commit. A second delivery gets the first one's result."""
        message = incoming.message(uuid4())
        assert message.key
        while result := self._next_turn(db, incoming.handle, message):
            if result.turn.message_id == message.id:
                return result
        stored = messages.by_key(db, message.key)
        turn = turns.get(db, stored.turn_id) if stored and stored.turn_id else None
        if stored is None or turn is None or stored.handle != incoming.handle:
            raise Refused("This id was already used for another message.")
        return Result(turn, messages.get(db, turn.reply_id) if turn.reply_id else None)

    def answer_waiting(self, db: Database, handle: str) -> None:
        """Answer whatever the inbox holds for this handle's customer."""
        while self._next_turn(db, handle, None):
            pass

    def run_job(self, db: Database, job: Job) -> None:
        """The job of kind `inbox.TURN`."""
        message = messages.get(db, job.payload["id"])
        if message and message.state == "waiting":
            self.answer_waiting(db, message.handle)
            if (message := messages.get(db, message.id)) and message.state == "waiting":
                raise Later(finish.SHOP_RETRY.total_seconds(), "the shop is down")

    def _next_turn(self, db: Database, handle: str, unstored: Message | None) -> Result | None:
        with self._locks[hash(handle) % len(self._locks)]:
            stale = 0
            for attempt in range(ATTEMPTS):
                try:
                    return self._attempt(db, handle, unstored, stuck=stale >= MOST_STALE)
                except (psycopg.errors.UniqueViolation, finish.Stale) as conflict:
                    stale += isinstance(conflict, finish.Stale)
                    time.sleep(random.uniform(0, 0.005 * attempt))
        raise Later(1, "the customer's story kept changing")

    def _attempt(self, db: Database, handle: str, unstored: Message | None, stuck: bool) -> Result | None:
        watch = _Stopwatch()
        context = retrieve.context(db, handle, unstored.key if unstored else None)
        batch = _batch(context, None if context.known else unstored)
        if not batch:
            return None
        watch.lap("retrieve")
        plan = self.planner.plan("\n".join(message.text for message in batch), batch[0].subject)
        watch.lap("plan")
        situation = self._situation(db, context, batch, plan)
        try:
            situation, draft = self._decide(db, situation, watch)
            draft = handover.to_person(situation, "error") if stuck and draft.action else draft
        except ShopDown:
            since = situation.checkpoint.holding_since
            if since and situation.at - since < LONGEST_HOLD and all(message.turn_id for message in batch):
                return None  # the customer has been told, and the job tries again
            overdue = since is not None and situation.at - since >= LONGEST_HOLD
            draft = handover.to_person(situation, "shop_down") if overdue else handover.holding(situation)
        except Exception as error:
            if is_outage(error) or isinstance(error, finish.Stale):
                raise
            log.exception("turn.failed")
            draft = handover.to_person(situation, "error")
        draft = manner.introduced(situation, manner.with_notices(situation, draft))
        result = db.transact(lambda tx: finish.commit(tx, situation, draft, watch.laps), repeatable=True)
        for observe in self.observers:
            observe(result)
        return result

    def _situation(self, db: Database, context: Context, batch: Sequence[Message], plan: Plan) -> Situation:
        customer = context.customer or identities.newcomer(batch[0].handle)
        return Situation(
            db=db,
            library=self.library,
            planner=self.planner,
            can_mail=self.can_mail,
            context=context,
            customer=customer,
            batch=tuple(message.but(customer_id=customer.id) for message in batch),
            plan=plan,
            checkpoint=Checkpoint.model_validate(context.case.checkpoint if context.case else {}),
            at=now(),
        )

    def _decide(self, db: Database, situation: Situation, watch: "_Stopwatch") -> tuple[Situation, Draft]:
        if silence := handover.silence(situation):
            return situation, silence
        situation = self._with_live_orders(db, self._with_proof(db, situation))
        watch.lap("assess")
        draft = resolve.resolve(situation)
        if self.reasoner:
            draft = self.reasoner.improve(db, situation, draft)
        watch.lap("resolve")
        if faults := guard.check(situation, draft):
            draft = handover.to_person(situation, "guard").but(verdicts=draft.verdicts + faults, usage=draft.usage)
        watch.lap("guard")
        return situation, draft

    def _with_proof(self, db: Database, situation: Situation) -> Situation:
        """A right code links the visitor to their profile, and the turn takes up what they first asked."""
        talk, code, handle = situation.talk, situation.plan.code, situation.message.handle
        if talk.awaiting != "code" or not code:
            return situation
        if situation.customer.email is None and not db.transact(lambda tx: codes.redeem(tx, handle, code)):
            return situation
        context = retrieve.context(db, handle)
        if context.case and context.case.with_person:
            raise finish.Stale
        return self._situation(db, context, situation.batch, self.planner.plan(talk.request))

    def _with_live_orders(self, db: Database, situation: Situation) -> Situation:
        if self.live_orders is None or not resolve.needs_orders(situation):
            return situation
        try:
            return situation.with_orders_from(db, self.live_orders)
        except ShopDown:
            if assess.wants_person(situation):
                return situation
            raise


def _batch(context: Context, unstored: Message | None) -> tuple[Message, ...]:
    """The oldest waiting messages that came the same way and are equally trusted. They get one reply."""
    waiting = (*context.waiting, *([unstored] if unstored else []))
    if context.case and context.case.checkpoint.get("holding_since") and not all(m.turn_id for m in waiting):
        # What is held for the shop must not hold up a new message on another channel.
        newest = next(message for message in waiting if not message.turn_id)
        waiting = tuple(m for m in waiting if not m.turn_id or _way(m) == _way(newest))
    return tuple(takewhile(lambda message: _way(message) == _way(waiting[0]), waiting))


def _way(message: Message) -> tuple[object, ...]:
    return message.handle, message.channel, message.proven, message.route.get("thread")


class _Stopwatch:
    def __init__(self) -> None:
        self.laps: dict[str, float] = {}
        self._last = time.perf_counter()

    def lap(self, step: str) -> None:
        last, self._last = self._last, time.perf_counter()
        self.laps[step] = round((self._last - last) * 1000, 2)
