"""Keeps stored orders in step with the shop at the moments that matter. It only ever reads from the shop."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from threading import Thread
from uuid import UUID

from core import team
from core.actions import ledger, order_numbers
from core.db.database import Database
from core.records import now
from core.shops import orders
from core.shops.connector import Connector
from core.shops.listing import order_number
from core.shops.orders import Order, ShopDown

MAX_NUMBERS = 3
RECENT = timedelta(days=90)
CLICK_PATIENCE = 1.5
"""Seconds. Slack wants its answer within three."""


LiveOrders = Callable[[Database, str, Sequence[str]], bool]
"""Stores an address's orders, and those with the given numbers, as the shop has them now. True if any changed."""


@dataclass(frozen=True)
class Live:
    shops: Mapping[str, Connector]

    def orders_of(self, db: Database, email: str, numbers: Sequence[str]) -> bool:
        """Store the address's latest orders, and those of its orders that it names. True if any changed."""
        named = [order_number(number) for number in numbers[:MAX_NUMBERS]]
        fresh: list[Order] = []
        for shop in self.shops.values():
            if shop.lists_orders:
                latest = shop.latest(email)
                older = set(named).difference(order.number for order in latest)
                fresh += [*latest, *(order for number in older for order in shop.find(email, number))]
            else:
                theirs = [order for order in orders.of_address(db, email) if order.system == shop.name]
                wanted = [order for order in theirs if order.number in named or now() - order.placed_at < RECENT]
                fresh += filter(None, map(shop.read, wanted))
        return store(db, fresh)

    def refresh(self, db: Database, number: str) -> None:
        order = orders.get(db, number)
        if order and (shop := self.shops.get(order.system or "")) and (fresh := shop.read(order)):
            store(db, [fresh])

    def before_approval(self, db: Database, action_id: UUID | str) -> None:
        """A slow or absent shop does not hold up the click: the order is read once more before anything is paid."""

        def read() -> None:
            with suppress(ShopDown):
                if action := ledger.get(db, action_id):
                    self.refresh(db, action.order_number)

        if self.shops:
            reader = Thread(target=read, daemon=True)
            reader.start()
            reader.join(CLICK_PATIENCE)


def store(db: Database, fresh: Sequence[Order]) -> bool:
    stored = orders.numbered(db, [order.number for order in fresh]) if fresh else {}
    clashing = [order for order in fresh if not order_numbers.may_take(stored.get(order.number), order)]
    for order in clashing:
        text = f"Two connected shops have an order {order.number}, "
        text += f"for different people. The assistant cannot see the one in {order.system}."
        db.transact(partial(team.alert, key=f"clash:{order.number}", text=text), repeatable=True)
    fresh = [order for order in fresh if order not in clashing]
    changed = [o for o in fresh if o.number not in stored or orders.reread(stored[o.number], o) != stored[o.number]]
    if changed:
        db.transact(lambda tx: [ledger.note_order(tx, order) for order in changed], repeatable=True)
    return bool(changed)
