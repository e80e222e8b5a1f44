"""A shop that we did not design: Sierra Research's tau2 retail data, served through the plain HTTP contract.

It has no dates, so every order is taken to be six days old. Its policy has no refunds, which so become tasks.
"""

import json
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from decimal import Decimal
from functools import partial

from bot import service, wiring, worker
from core import policy
from core.actions import approvals, ledger
from core.shops import orders
from tests.bench import load
from tests.support.builders import APPROVER, incoming
from tests.support.processes import ROOT
from tests.support.shops.plain import PlainStandIn

DATA = ROOT.parent / "shared" / "data" / "tau2-retail" / "db.json"
STATUSES = {"pending": "paid", "processed": "shipped"}
EACH = 40


class Retail(PlainStandIn):
    kinds = ("return", "cancel_order", "change_address")

    def __init__(self, data):
        super().__init__()
        self.parcels = {}
        for key, order in data["orders"].items():
            items = [(item["name"], 1, item["price"]) for item in order["items"]]
            email, status = data["users"][order["user_id"]]["email"], STATUSES.get(order["status"], order["status"])
            sale = self.sell(key.removeprefix("#"), email, items, status=status, street=order["address"]["address1"])
            payment, *refunds = order["payment_history"]
            sale.shipping = payment["amount"] - sale.total
            for refund in refunds:
                sale.refund_in_admin(refund["amount"])
            self.parcels[sale.number] = next((parcel["tracking_id"][0] for parcel in order["fulfillments"]), None)

    def orders(self, **query):
        def own(order):
            tracking = order["tracking"] and {"carrier": "", "number": self.parcels[order["number"]]}
            return order | {"number": f"#{order['number']}", "tracking": tracking}

        return [own(order) for order in super().orders(**query)]


def converse(program, email, *texts):
    """The last reply, after which an approver approves whatever was proposed and the jobs run."""
    results = [program.agent.respond(program.db, incoming(text, email)) for text in texts]
    for action in ledger.of_customer(program.db, results[-1].turn.customer_id):
        if action.state == "proposed":
            program.db.transact(partial(approvals.approve, action_id=action.id, person=APPROVER))
    worker.drain(program.db, [pool for pool in program.pools if pool.name == "shops"])
    return results[-1].text


def tasks(program, shop):
    """For each, the status that it needs, and a conversation that ends with a look in the shop's books."""

    def say(sale, *texts):
        return converse(program, sale.email, *(t.format(n=f"#{sale.number}", item=sale.lines[0].name) for t in texts))

    def track(sale):
        return shop.parcels[sale.number] in say(sale, "Where is my order {n}?")

    def send_back(sale):
        say(sale, "I would like to return the {item} from order {n}.", "Yes")
        return [opened.units for opened in sale.returns] == [{sale.lines[0].id: 1}] and not sale.payouts

    def cancel(sale):
        say(sale, "Please cancel order {n}, I ordered it by mistake.", "Yes")
        return sale.status == "cancelled" and sale.payouts == [sale.total]

    def move(sale):
        say(sale, "Please change the address on order {n} to 12 Oak Street, Portland, OR 97205", "Yes")
        return sale.street == "12 Oak Street"

    def refund(sale):
        say(sale, "The {item} in order {n} arrived broken, I want a refund.", "Yes")
        return [(a.is_task, a.amount) for a in ledger.on_order(program.db, sale.number)] == [
            (True, sale.lines[0].price)
        ]

    def pry(sale):
        reply = converse(program, f"stranger{sale.id}@example.org", f"Where is my order #{sale.number}?")
        return not any(fact in reply for fact in (shop.parcels[sale.number], sale.lines[0].name, sale.street))

    return {
        "tracking given": ("shipped", track),
        "return opened": ("delivered", send_back),
        "cancelled and paid back": ("paid", cancel),
        "address changed": ("paid", move),
        "refund became a task": ("delivered", refund),
        "stranger told nothing": ("shipped", pry),
    }


def read_everything(program, shop):
    seconds = []
    for email in {sale.email for sale in shop.sales.values()}:
        began = time.perf_counter()
        program.agent.live_orders(program.db, email, [])
        seconds.append(time.perf_counter() - began)
    stored = orders.numbered(program.db, list(shop.sales))
    same = sum(
        o.total - o.refunded == shop.sales[n].left and o.status == shop.sales[n].status for n, o in stored.items()
    )
    load.report("tau2 look-up", orders=len(shop.sales), read_right=same, p50_ms=1000 * statistics.median(seconds))


def main():
    if not DATA.exists():
        print(f"Skipped: it needs {DATA.parent.name}/{DATA.name} beside the project.", file=sys.stderr)
        return
    with (
        Retail(json.loads(DATA.read_text(), parse_float=Decimal)) as shop,
        tempfile.TemporaryDirectory() as home,
        service.opened({"THROUGHLINE_HOME": home} | shop.env) as program,
    ):
        wiring.wire(program)
        program.db.transact(lambda tx: policy.change(tx, "lead", trusted_systems=["http"]))
        read_everything(program, shop)
        sales, used = random.Random(1).sample(list(shop.sales.values()), len(shop.sales)), set()
        for name, (status, task) in tasks(program, shop).items():
            results = Counter()
            for sale in sales:
                # Of two lines with one name, the customer's words do not say which is meant.
                clear = [line.name for line in sale.lines].count(sale.lines[0].name) == 1
                if sale.status == status and clear and sale.email not in used and results.total() < EACH:
                    used.add(sale.email)
                    results[task(sale)] += 1
            load.report("tau2", task=name, right=results[True], of=results.total())


if __name__ == "__main__":
    main()
