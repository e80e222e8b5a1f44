"""What every system in which orders live must offer. A new shop is one subclass of `Connector`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

from core.health import Finding
from core.records import Record
from core.shops.actions import Action, Kind
from core.shops.orders import Order, ShopDown

SOLD_OUT = "What is to be sent is out of stock."


class NoAnswer(ShopDown):
    """The request may have reached the shop. After a plain `ShopDown`, it is certain that nothing was done."""


class Denied(ShopDown):
    """The shop does not accept our credentials for this request."""


class Throttled(ShopDown):
    """The shop is well, and asks us to slow down."""


class Outcome(Record):
    state: Literal["done", "pending", "refused", "by_hand", "unsure"]
    """Refused: no money moved. By hand: nothing was done, and a person can do it. Unsure: a person must look."""
    reference: str | None = None
    note: str = ""
    amount: Decimal | None = None
    """What the shop's own record says was paid."""
    arrived: bool = False
    """The goods of a return or an exchange are back."""


class Connector(ABC):
    name: str
    """As in `Order.system`."""
    title: str
    keyed: tuple[Kind, ...] = ()
    """What the shop does only once, however often it is sent under the same action id within a day."""
    lists_orders = True
    """False for a system that knows only payments."""

    def latest(self, email: str) -> list[Order]:
        """The latest orders of exactly this address."""
        return []

    def find(self, email: str, number: str) -> list[Order]:
        """The order with this number, if it belongs to this address."""
        return []

    @abstractmethod
    def read(self, order: Order) -> Order | None:
        """The order as it is now, or None if the shop does not show it."""

    @abstractmethod
    def perform(self, action: Action, order: Order) -> Outcome:
        """Ask the shop to do it. This never repeats a write by itself, and leaves a kind that it lacks to a person."""

    @abstractmethod
    def look_up(self, action: Action, order: Order) -> Outcome | None:
        """What the shop's records say of the action, or None if they hold no trace. This writes nothing."""

    def can_repeat(self, action: Action, order: Order) -> bool:
        """Whether sending it again cannot do it twice."""
        return action.kind in self.keyed

    @abstractmethod
    def ping(self) -> None:
        """Make one cheap read. Raises `ShopDown` if it fails."""

    def permissions(self) -> Iterable[Finding]:
        """Whether the credentials allow all that the connector does. This changes nothing in the shop."""
        return ()


def mark(action: Action) -> str:
    """What is written on the shop's record of an action, to find it again."""
    return f"Throughline {action.id}"


def by_hand(why: str) -> Outcome:
    return Outcome(state="by_hand", note=why)
