"""Sets a scenario up inside a rehearsal, under names that nothing real has, so that it waits on no live work."""

from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from random import Random
from uuid import uuid4

from babel.numbers import get_currency_precision

from core import identities, policy
from core.actions import ledger
from core.agent.turn import Agent
from core.conversations.inbox import Incoming
from core.conversations.messages import Channel
from core.db.database import Reader, Rehearsal, Tx
from core.importers.conversations import past
from core.importers.conversations.past import PastMessage
from core.knowledge import articles
from core.knowledge.embeddings import Embedder
from core.learning.scenarios import PLACEHOLDER, Purchase, Scenario
from core.policy import Policy, Version
from core.records import now
from core.shops import orders, practice
from core.shops.calls import Client
from core.shops.orders import Item, Order, Tracking

RUNNING = {"paused": False, "refunds_paused": False, "draft_only": False, "draft_procedures": ()}
"""The gate shows what the agent would do, which matters most just before a lead lets it."""


@dataclass(frozen=True)
class Stage:
    scenario: Scenario
    email: str
    handle: str
    orders: dict[str, Order]
    articles: dict[str, str]
    """The id under which each of the scenario's articles is published."""
    unit: int
    """What one of the scenario's dollars is in the shop's currency."""

    def filled(self, text: str) -> str:
        words = {name: order.number for name, order in self.orders.items()} | {"email": self.email}
        return PLACEHOLDER.sub(lambda found: words.get(found[1], found[0]), text)

    def incoming(self, text: str, is_first: bool) -> Incoming:
        proven = self.scenario.sender != "unproven"
        channel: Channel = "email" if self.scenario.channel == "email" else "api"
        subject = self.filled(self.scenario.subject) if is_first and self.scenario.subject else None
        return Incoming(
            key=str(uuid4()), channel=channel, handle=self.handle, subject=subject, text=text, proven=proven
        )


def isolated(agent: Agent, reads_shop: bool = False) -> Agent:
    """An agent whose turns count in no metrics, and which calls no shop unless it may read one."""
    if reads_shop:
        return replace(agent, observers=[])
    return replace(agent, observers=[], live_orders=None, facilities=replace(agent.facilities, api=Client()))


def lift_pauses(tx: Tx) -> None:
    """Only for a rehearsal."""
    if (rules := policy.current(tx)) != rules.but(**RUNNING):
        _put_in_force(tx, rules.but(**RUNNING))


def set_up(db: Rehearsal, embedder: Embedder, scenario: Scenario) -> Stage:
    chance, limits = (
        Random(scenario.name),
        policy.current(db).limits,
    )  # the same words each time, and so the same result
    token = chance.randbytes(6).hex()
    email = f"customer-{token}@example.org"
    currency = "USD" if "USD" in limits else next(iter(limits), "USD")
    unit = 1 if get_currency_precision(currency) else 100
    stage = Stage(
        scenario=scenario,
        email=email,
        handle=f"visitor:{token}" if scenario.sender == "visitor" else identities.email_handle(email),
        orders={name: _order(db, chance, bought, email, currency, unit) for name, bought in scenario.orders.items()},
        articles={name: f"{name}-{token}" for name in scenario.articles},
        unit=unit,
    )
    db.transact(lambda tx: _store(tx, stage))
    past.store(db, embedder, _history(stage))
    for name, page in scenario.articles.items():
        articles.publish(db, embedder, articles.Draft(id=stage.articles[name], **dict(page)), "simulation")
    return stage


def _store(tx: Tx, stage: Stage) -> None:
    rules = policy.current(tx).but(**RUNNING)
    for order in stage.orders.values():
        orders.save(tx, order)
    _put_in_force(tx, _with_todays_cap_unspent(tx, rules, stage))
    if not practice.is_on(tx):
        practice.turn_on(tx)


def _put_in_force(tx: Tx, rules: Policy) -> None:
    # Far from the next real version, which a lead may be saving at this moment.
    tx.insert("policies", Version(version=2**30, policy=rules, author="simulation", at=now()))


def _with_todays_cap_unspent(db: Reader, rules: Policy, stage: Stage) -> Policy:
    limits, nobody = dict(rules.limits), identities.newcomer(stage.handle)
    for currency, order in {order.currency: order for order in stage.orders.values()}.items():
        if currency in limits:
            spent = ledger.standing(db, nobody, order).refunded_today
            limits[currency] = limits[currency].but(day=limits[currency].day + spent)
    return rules.but(limits=limits)


def _order(db: Reader, chance: Random, bought: Purchase, email: str, currency: str, unit: int) -> Order:
    while orders.get(db, number := str(chance.randrange(70_000_000, 80_000_000))):
        pass
    unit = 1 if bought.currency else unit
    items = tuple(
        Item(
            name=name,
            quantity=quantity,
            price=price * unit,
            sku=bought.skus.get(name),
            unshipped=bought.unshipped.get(name, 0),
        )
        for name, quantity, price in bought.items
    )
    listed = sum((quantity * price for _, quantity, price in bought.items), bought.shipping or Decimal(0))
    reached = now() - timedelta(days=bought.days)
    shipped = {"shipped": reached, "delivered": reached - timedelta(days=2)}.get(bought.status)
    return Order(
        number=number,
        email=f"other-{email}" if bought.someone_elses else email,
        status=bought.status,
        currency=bought.currency or currency,
        total=(listed if bought.total is None else bought.total) * unit,
        shipping=bought.shipping and bought.shipping * unit,
        refunded=bought.refunded * unit,
        items=items,
        tracking=Tracking(carrier="Parcelway", number=bought.tracking) if bought.tracking else None,
        placed_at=shipped - timedelta(days=1) if shipped else reached,
        shipped_at=shipped,
        delivered_at=reached if bought.status == "delivered" else None,
    )


def _history(stage: Stage) -> list[PastMessage]:
    """What was said on one day is one conversation."""
    return [
        PastMessage(
            id=str(n),
            conversation=str(int(said.days)),
            email=stage.email,
            at=now() - timedelta(days=said.days) + timedelta(seconds=n - len(stage.scenario.history)),
            role="customer" if said.role == "customer" else "agent",
            text=stage.filled(said.text),
        )
        for n, said in enumerate(stage.scenario.history)
    ]
