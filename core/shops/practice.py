"""A practice home settles every action with pretend money, and talks to no real shop or mail server."""

from typing import get_args

from core.db import key_values
from core.db.database import Reader, Tx
from core.shops.actions import Action, Kind
from core.shops.connector import Connector, Outcome
from core.shops.orders import Order


class PracticeShop(Connector):
    """It keeps no records of its own: the stored order and the ledger are all there is."""

    name, title = "practice", "The practice shop"
    keyed = get_args(Kind)

    def read(self, order: Order) -> Order:
        return order

    def perform(self, action: Action, order: Order) -> Outcome:
        return Outcome(state="done", reference=f"practice-{action.id.hex[:8]}")

    def look_up(self, action: Action, order: Order) -> Outcome:
        return self.perform(action, order)

    def ping(self) -> None:
        """It is never down."""


def is_on(db: Reader) -> bool:
    return bool(key_values.get(db, "practice"))


def turn_on(tx: Tx) -> None:
    key_values.put(tx, "practice", True)
