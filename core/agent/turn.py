"""The turn: retrieve, read, run the flows, guard, commit.

A turn holds no lock while it thinks. Its commit appends to the customer's audit chain at the place that it read,
so of two turns for one customer, or a turn and a person, only the first commits and the other starts again.
"""

import random
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import takewhile
from threading import Lock
from uuid import uuid4

import psycopg
import structlog

from core import identities
from core.actions.live import LiveOrders
from core.agent import finish, framing, guard, turns
from core.agent.finish import Result
from core.agent.reasoning import briefs
from core.agent.reasoning.reader import ModelReader, ModelTurn
from core.agent.turns import Trace
from core.conversations import inbox, messages
from core.conversations.inbox import Incoming
from core.conversations.messages import Message
from core.customers import codes
from core.db.database import Database, Tx, is_outage
from core.db.jobs import Job
from core.dialogue import compose, context, engine, handover, triage
from core.dialogue.context import Context
from core.dialogue.draft import Draft
from core.dialogue.flows import Flow
from core.dialogue.situation import Facilities, Situation
from core.dialogue.state import Checkpoint
from core.errors import Later, Refused
from core.knowledge.search import Library
from core.nlu import entities
from core.nlu.commands import Alarm, Ask, Background, HandOver, Identify, StartFlow
from core.records import now
from core.shops.orders import ShopDown

ATTEMPTS = 25
MOST_STALE = 5
"""An action that the commit refuses this often will never be accepted, and goes to a person."""
MOST_REMEMBERED = 3000
LONGEST_HOLD = timedelta(hours=1)
log = structlog.get_logger()


@dataclass
class Agent:
    facilities: Facilities
    live_orders: LiveOrders | None = None
    model_reader: ModelReader | None = None
    observers: list[Callable[[Result], None]] = field(default_factory=list)
    # Only to save wasted work within a process: the commit is what keeps turns apart.
    _locks: list[Lock] = field(default_factory=lambda: [Lock() for _ in range(1024)], repr=False)
    _embedding: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(4, "embedding"), repr=False)

    @property
    def flows(self) -> Mapping[str, Flow]:
        return self.facilities.flows

    @property
    def can_mail(self) -> bool:
        return self.facilities.can_mail

    @property
    def library(self) -> Library:
        return self.facilities.library

    def first_request(self, message: Message) -> tuple[str, str]:
        """The intent and category of a message that opened a conversation."""
        reading = self.facilities.reader.read(message.text, message.subject, Background())
        flow = triage.first_flow(reading.commands, self.flows) or self.flows["unclear"]
        return flow.intent, flow.category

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

    def _attempt(
        self, db: Database, handle: str, unstored: Message | None, stuck: bool, behind: bool = False
    ) -> Result | None:
        """With `behind`, what is held for the shop stays held, and this turn is for a message that came after it."""
        watch = _Stopwatch()
        known = context.read(db, handle, unstored.key if unstored else None)
        waiting = (*known.waiting, *([unstored] if unstored and not known.known else []))
        batch = _batch(waiting, behind)
        if not batch:
            return None
        watch.lap("retrieve")
        situation = self._situation(db, known, batch)
        # Only the end of the turn needs it, and ONNX lets go of the interpreter's lock.
        embedded = self._embedding.submit(self.facilities.reader.vector, situation.text[:MOST_REMEMBERED])
        situation = self._read(situation)
        watch.lap("read")
        model = self.model_reader.for_turn(situation.message.channel) if self.model_reader else None
        faults: tuple[str, ...] = ()
        try:
            situation, draft = self._decide(db, situation, model)
            if behind and draft.text and not triage.is_for_people(situation):
                raise ShopDown  # it waits its turn, since it may take back what the held message says
            watch.lap("flows")
            faults = guard.check(situation, draft)
            if faults or (stuck and draft.action):
                draft = _to_person(situation, "guard" if faults else "error")
            watch.lap("guard")
        except ShopDown:
            since = situation.checkpoint.holding_since
            if since and situation.at - since < LONGEST_HOLD and all(message.turn_id for message in batch):
                # The customer has been told of these, and the job tries again.
                has_more = not behind and not all(message.turn_id for message in waiting)
                return self._attempt(db, handle, unstored, stuck, behind=True) if has_more else None
            draft = Draft(triage.main_flow(situation), "shop_down", situation.say("handover.holding"), holding=True)
            draft = _to_person(situation, "shop_down") if since and situation.at - since >= LONGEST_HOLD else draft
        except Exception as error:
            if is_outage(error) or isinstance(error, finish.Stale):
                raise
            log.exception("turn.failed")
            draft = _to_person(situation, "error")
        vector = embedded.result()
        draft = framing.introduced(situation, framing.with_notices(situation, draft, vector))
        trace = Trace(verdicts=faults, milliseconds=watch.laps)
        if model:
            draft = model.in_their_language(situation, draft)
            trace = model.traced(trace)

        def commit(tx: Tx) -> Result:
            result = finish.commit(tx, situation, draft, vector, trace)
            if model:
                briefs.queue(tx, situation, result.turn)
            return result

        result = db.transact(commit, repeatable=True)
        for observe in self.observers:
            observe(result)
        return result

    def _situation(self, db: Database, known: Context, batch: Sequence[Message]) -> Situation:
        customer = known.customer or identities.newcomer(batch[0].handle)
        return Situation(
            db=db,
            facilities=self.facilities,
            context=known,
            customer=customer,
            batch=tuple(message.but(customer_id=customer.id) for message in batch),
            checkpoint=Checkpoint.model_validate(known.case.checkpoint if known.case else {}),
            at=now(),
        )

    def _read(self, situation: Situation) -> Situation:
        reading = self.facilities.reader.read(situation.text, situation.batch[0].subject, situation.background)
        if len(situation.text) > inbox.MAX_TEXT and not reading.dangers:
            reading = replace(reading, commands=(HandOver(reason="too_long"),))
        return replace(situation, reading=reading)

    def _decide(self, db: Database, situation: Situation, model: ModelTurn | None) -> tuple[Situation, Draft]:
        """The agent says nothing while a person has the case, or while it is paused."""
        if situation.case and situation.case.with_person:
            return situation, Draft(triage.main_flow(situation), "with_person")
        if situation.policy.paused:
            reason = "injury" if "injury" in situation.reading.dangers else "paused"
            return situation, Draft(triage.main_flow(situation), reason, hand_over=True)
        situation = self._with_proof(db, situation)
        if model and model.is_wanted(situation):
            situation = self._with_model(db, situation, model)
        else:
            situation = self._with_first_request(self._with_live_orders(db, situation))
        return situation, engine.respond(situation)

    def _with_model(self, db: Database, situation: Situation, model: ModelTurn) -> Situation:
        """A model is shown the orders, so the shop is asked for them before it is known whether they matter."""
        dialogue = situation.dialogue
        is_proven_now = situation.customer.email and dialogue.awaiting in ("email", "code")
        unanswered = "\n".join(dict.fromkeys(frame.words for frame in dialogue.stack if is_proven_now))
        try:
            return model.read(self._with_first_request(self._with_live_orders(db, situation, always=True)), unanswered)
        except ShopDown:
            if situation.checkpoint.holding_since and all(message.turn_id for message in situation.batch):
                raise  # it was read when it came, and each new try would be paid for
            situation = model.read(self._with_first_request(situation), unanswered)
            if triage.needs_orders(situation) and not triage.is_for_people(situation):
                raise
            return situation

    def _with_proof(self, db: Database, situation: Situation) -> Situation:
        """A right code links the visitor to their profile."""
        code = next((each.code for each in situation.reading.commands if isinstance(each, Identify)), None)
        handle = situation.message.handle
        if not code or situation.customer.email or not db.transact(lambda tx: codes.redeem(tx, handle, code)):
            return situation
        known = context.read(db, handle)
        if known.case and known.case.with_person:
            raise finish.Stale
        proven = self._situation(db, known, situation.batch)
        return replace(proven.resuming(situation.dialogue), reading=situation.reading)

    def _with_live_orders(self, db: Database, situation: Situation, always: bool = False) -> Situation:
        """With the customer's orders as the shop has them now, and the message read against those."""
        shop, asked = self.live_orders, " ".join(frame.words for frame in situation.dialogue.stack)
        if shop is None or not (always or triage.needs_orders(situation)):
            return situation
        numbers = (*situation.reading.order_numbers, *entities.order_numbers(asked))
        try:
            changed = [shop(db, address, numbers) for address in situation.context.addresses]
        except ShopDown:
            if triage.is_for_people(situation) and not always:
                return situation
            raise
        if not any(changed):
            return situation
        orders = context.read(db, situation.message.handle).orders
        return self._read(replace(situation, context=situation.context.but(orders=orders)))

    def _with_first_request(self, situation: Situation) -> Situation:
        """Once a visitor has proven an address, what they first asked is read again, now with their orders in view."""
        dialogue = situation.dialogue
        if situation.customer.email is None or dialogue.awaiting not in ("email", "code"):
            return situation
        fresh = situation.resuming(dialogue.but(stack=(), awaiting=None, choices=()))
        asked = "\n".join(dict.fromkeys(frame.words for frame in dialogue.stack))
        first = self.facilities.reader.read(asked, None, fresh.background).commands if asked else ()
        kept = [StartFlow(flow=frame.flow, slots=frame.slots, words=frame.words) for frame in dialogue.stack]
        first = tuple(each for each in first if isinstance(each, StartFlow)) or tuple(kept)
        settled = {
            "unclear",
            "greeting",
            "thanks",
            "remark",
            *(each.flow for each in first if isinstance(each, StartFlow)),
        }
        asks = (each for each in situation.reading.commands if isinstance(each, StartFlow | Ask | Alarm | HandOver))
        more = [each for each in asks if not (isinstance(each, StartFlow) and each.flow in settled)]
        return replace(fresh, reading=replace(situation.reading, commands=(*first, *more) or (Identify(),)))


def _to_person(situation: Situation, reason: str) -> Draft:
    flow = triage.main_flow(situation)
    return compose.together(situation, flow, [handover.to_person(situation, flow, reason)])


def _batch(waiting: Sequence[Message], behind: bool) -> tuple[Message, ...]:
    """The oldest waiting messages that came the same way and are equally trusted. They get one reply."""
    if behind:
        waiting = [message for message in waiting if not message.turn_id]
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
