"""The product connected to a stand-in shop, with its jobs run by hand."""

from contextlib import contextmanager, suppress
from datetime import timedelta

import pytest

from core import policy
from core.actions import ledger, reconcile
from core.actions.settle import Settler
from core.db.jobs import Job
from core.errors import Later
from core.shops import orders
from core.shops.orders import Item, Order
from tests.support.shops.plain import PlainStandIn
from tests.support.shops.shopify import ShopifyStandIn
from tests.support.shops.stripe import StripeStandIn
from tests.support.shops.woocommerce import WooStandIn

STAND_INS = {kind.name: kind for kind in (ShopifyStandIn, WooStandIn, StripeStandIn, PlainStandIn)}


def only(*names):
    """Run a test with these shops as its `desk`, and not with all."""
    return pytest.mark.parametrize("desk", names, indirect=True)


def imported(sale):
    """A sale as an import with Stripe's payment ids would store it."""
    items = [Item(name=line.name, quantity=line.quantity, price=line.price, paid=line.paid) for line in sale.lines]
    facts = {name: getattr(sale, name) for name in ("number", "email", "status", "currency", "total", "placed_at")}
    return Order(**facts, items=items, system="stripe", reference=f"pi_{sale.id}")


class Desk:
    def __init__(self, shop, service):
        self.shop, self.service, self.db = shop, service, service.db
        self.connector = service.shops[shop.name]

    def order(self, sale):
        """The sale as a turn would see it."""
        if self.shop.name == "stripe" and orders.get(self.db, sale.number) is None:
            self.db.transact(lambda tx: orders.save(tx, imported(sale)))
        self.service.live_orders(self.db, sale.email.lower(), [sale.number])
        return orders.get(self.db, sale.number)

    def trust(self):
        self.db.transact(lambda tx: policy.change(tx, "lead", trusted_systems=[self.shop.name]))

    def settle(self, action, rounds=4, grace=timedelta()):
        """Run the action's job, and run it again as often as it asks, without the waits."""
        for _ in range(rounds):
            with suppress(Later):
                Settler(self.db, self.service.shops, grace, self.service.calls).run_job(
                    Job.model_construct(payload={"id": action.id})
                )
                break
        return ledger.get(self.db, action.id)

    def reconcile(self):
        reconciler = reconcile.Reconciler(self.db, self.service.shops)
        return [found for number in reconcile.due(self.db, ended_too=True) for found in reconciler.check(number)]

    def age(self, action, **how_long):
        sql = """UPDATE actions SET decided_at = decided_at - %(by)s, attempted_at = attempted_at - %(by)s
            WHERE id = %(id)s"""
        self.db.transact(lambda tx: tx.run(sql, {"by": timedelta(**how_long), "id": action.id}))


@contextmanager
def connected(name, make_service, monkeypatch, **more):
    with STAND_INS[name]() as shop:
        if roots := shop.env.get("SSL_CERT_FILE"):
            monkeypatch.setenv("SSL_CERT_FILE", roots)
        yield Desk(shop, make_service(**{name: value for name, value in (shop.env | more).items() if value}))
