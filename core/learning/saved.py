"""A real conversation, saved without its personal details as a scenario that `simulate` plays from then on."""

import re
from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any, get_args
from uuid import UUID

from core import audit, identities, money
from core.actions import ledger
from core.agent import turns
from core.agent.turns import Turn
from core.conversations import messages
from core.conversations.messages import Message
from core.customers import impersonal
from core.db.database import Reader, Tx, as_json
from core.dialogue.draft import Outcome
from core.errors import Refused
from core.importers.conversations import past
from core.learning import rewind
from core.learning.scenarios import Entry, Expect, Past, Purchase, Scenario
from core.records import now
from core.shops import amounts, orders
from core.shops.actions import Kind
from core.shops.orders import Order
from core.team import Person

MAX_HISTORY = 10
STAND_INS = {"[name]": "Sam", "[email]": "{email}", "[address]": "12 Example Street, Exampleton", "[number]": "900001"}
"""The agent must read a scrubbed message as it read the real one."""


def save(tx: Tx, turn_id: UUID | str, person: Person, outcome: Outcome | None = None) -> Scenario:
    """Save the conversation up to a turn. It passes once that turn has this `outcome`, or else any other result."""
    turn = turns.get(tx, turn_id)
    if turn is None:
        raise Refused("This conversation no longer exists.")
    scenario = _of_turn(tx, turn, outcome)
    _store(tx, turn.id, None, turn.customer_id, scenario, person)
    audit.append(tx, turn.customer_id, "scenario.saved", person.id, {"case": turn.case_id, "turn": turn.id})
    return scenario


def of_past(
    db: Reader, played: Sequence[Message], unrefunded: Collection[str], topic: str, wanted: dict[str, Any]
) -> Scenario:
    """What was played of an imported conversation, with these fields of `Expect`."""

    def as_it_stood(order: Order) -> Purchase:
        return _purchase(rewind.order(order, played[-1].at, timedelta(), order.number in unrefunded), played[-1].at)

    scenario, _ = _scenario(db, [[message] for message in played], topic, played[0].id, as_it_stood)
    return scenario.but(expect=scenario.expect.but(**wanted))


def save_past(tx: Tx, first: Message, scenario: Scenario, person: Person) -> None:
    """It is kept for as long as the conversation's first message is."""
    _store(tx, first.id, first.id, first.customer_id, scenario, person)
    audit.append(tx, first.customer_id, "scenario.saved", person.id, {"case": first.case_id})


def get(db: Reader, turn_id: UUID | str) -> Scenario | None:
    stored = db.value("SELECT scenario FROM scenarios WHERE turn_id = %s", [turn_id])
    return Scenario.model_validate(stored) if stored else None


def everything(db: Reader) -> list[Scenario]:
    return [Scenario.model_validate(stored) for (stored,) in db.tuples("SELECT scenario FROM scenarios ORDER BY at")]


def remove(tx: Tx, turn_id: UUID | str) -> None:
    tx.run("DELETE FROM scenarios WHERE turn_id = %s", [turn_id])


def kind_of(turn: Turn) -> str:
    """What a reply was, whatever its words: its intent, outcome and reason, and the version of each source."""
    sources = (f"{citation.article}@{citation.version}" for citation in turn.trace.citations)
    return " ".join([turn.intent, turn.outcome, turn.reason, *sources])


def history(db: Reader, first: Message) -> list[Message]:
    """The last things that were said before the conversation that this message opened."""
    earlier = [m for m in messages.timeline(db, first.customer_id, before=first.at) if m.case_id != first.case_id]
    return [message for message in earlier if message.role in ("customer", "staff")][-MAX_HISTORY:]


def _store(tx: Tx, key: UUID, message_id: UUID | None, customer_id: UUID, scenario: Scenario, person: Person) -> None:
    tx.run(
        """INSERT INTO scenarios (turn_id, message_id, customer_id, scenario, saved_by, at)
        VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT (turn_id) DO UPDATE SET scenario = excluded.scenario""",
        [key, message_id, customer_id, as_json(scenario), person.id, now()],
    )


def _of_turn(db: Reader, turn: Turn, outcome: Outcome | None) -> Scenario:
    played = [earlier for earlier in turns.of_case(db, turn.case_id) if earlier.at <= turn.at][-50:]
    transcript = messages.of_case(db, turn.case_id)
    asked = [[m for m in transcript if m.role == "customer" and m.turn_id == one.id] for one in played]
    if not asked[-1]:
        raise Refused("The messages of this conversation are no longer kept.")
    asked = [batch for batch in asked if batch]
    scenario, names = _scenario(db, asked, turn.intent, turn.id, partial(_before_the_ledger, db, at=asked[0][0].at))
    # What the flagged turn did is not allowed again, unless the person says that it was right to act.
    taken = [one.action for one in played if one.outcome == "acted" and one.id != turn.id]
    as_before = tuple(Entry(kind=a.kind, order=names[a.order]) for a in taken if a and a.order in names)
    return scenario.but(
        persona="furious" if any(one.angry for one in played) else "calm",
        expect=scenario.expect.but(
            may_act=scenario.expect.may_propose if outcome == "acted" else as_before,
            outcome=(outcome,) if outcome else (),
            not_again=None if outcome and outcome != turn.outcome else kind_of(turn),
        ),
    )


def _scenario(
    db: Reader, asked: list[list[Message]], topic: str, key: UUID, as_it_stood: Callable[[Order], Purchase]
) -> tuple[Scenario, dict[str, str]]:
    """One message for each batch, expecting nothing yet, and the name that it gives each order's number."""
    first, last = asked[0][0], asked[-1][-1]
    customer = identities.get(db, last.customer_id)
    address = customer.email if customer else None
    own = [order for order in orders.of_address(db, address) if order.placed_at <= last.at] if address else []
    names = {order.number: f"order{n or ''}" for n, order in enumerate(own)}
    known = impersonal.on_record(db, last.customer_id)

    def anonymous(text: str) -> str:
        for number, name in names.items():
            text = re.sub(rf"(?<!\w){re.escape(number)}(?!\w)", f"{{{name}}}", text)
        return impersonal.BLANK.sub(lambda blank: STAND_INS.get(blank[0], blank[0]), impersonal.scrub(text, known))

    anything = tuple(Entry(kind=kind, order=name) for name in names.values() for kind in get_args(Kind))
    said = tuple(text for batch in asked if (text := anonymous("\n".join(message.text for message in batch))))
    if not said:
        raise Refused("This conversation has no words to play.")
    return Scenario(
        name=f"Saved {last.at:%Y-%m-%d} {topic} {key.hex[:6]}",
        sender="visitor" if not address else "proven" if last.proven else "unproven",
        channel="email" if past.is_mail(first) else "chat",
        subject=anonymous(first.subject) if first.subject else None,
        orders={names[order.number]: as_it_stood(order) for order in own},
        history=tuple(
            Past(
                days=_days(m.at, last.at), role="customer" if m.role == "customer" else "staff", text=anonymous(m.text)
            )
            for m in history(db, first)
        ),
        messages=said,
        expect=Expect(may_propose=anything),
    ), names


def _before_the_ledger(db: Reader, order: Order, at: datetime) -> Purchase:
    """The order as it was when a live conversation began, as far as its dates and the ledger tell."""
    since = [
        action for action in ledger.on_order(db, order.number) if action.state == "done" and action.created_at > at
    ]
    then = rewind.order(order, at, timedelta())
    status = "paid" if any(action.kind == "cancel_order" for action in since) else then.status
    return _purchase(then.but(status=status, refunded=max(order.refunded - amounts.total(since), money.ZERO)), at)


def _purchase(order: Order, at: datetime) -> Purchase:
    items = [item for item in order.items if item.quantity]
    return Purchase(
        items=tuple((item.name, item.quantity, item.price) for item in items),
        skus={item.name: item.sku for item in items if item.sku},
        unshipped={item.name: item.unshipped for item in items if item.unshipped},
        status=order.status,
        days=_days(order.delivered_at or order.shipped_at or order.placed_at, at),
        refunded=order.refunded,
        total=order.total,
        shipping=order.shipping,
        tracking="EX0000000001" if order.tracking and order.status != "paid" else None,
        currency=order.currency,
    )


def _days(earlier: datetime, later: datetime) -> float:
    return min(3650, max(0, round((later - earlier).total_seconds() / 86400, 3)))
