"""The fault run for the other actions: returns, exchanges, replacements, part cancellations, part refunds and calls.

Customers ask for them through the API, and a model reads them. Real processes take them through Slack's
cards and a failing shop, and whatever is paid, sent or struck off is counted in the shop's own books.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from core.actions import approvals, ledger, reconcile
from core.errors import Refused
from tests.support import builders
from tests.support.shops import wishes
from tests.support.shops.books import Sale
from tests.support.shops.fault_run import Run
from tests.support.slack import APPROVER, COLLEAGUE

KINDS = ("replace", "exchange", "cancel_items", "price_drop", "return", "call")
PRICE = Decimal(12)
OWN_FLOW = """
description: The customer wants a claim filed with the maker.
examples: [file a claim with the maker, tell the manufacturer, open a claim with the brand]
writes:
  claim: {label: Claim with the maker, url: "/claims/{{ order.number }}"}
steps:
  - collect: order
  - {confirm: "Shall I file the claim?", act: claim}
"""


@dataclass
class Wish:
    """It is about one of three teapots, so that the shop would accept it a second time."""

    sale: Sale
    kind: str
    clicks: tuple
    twice: bool = False


def wishes_of(shop, count, chance):
    approve = (APPROVER, "approve")
    clicks = [(approve,) * 3 + ((COLLEAGUE, "approve"),)] * 8 + [(approve, (APPROVER, "reject")), ()]
    customers = []
    for n in range(count):
        kind, items = KINDS[n % len(KINDS)], [("Teapot", 3, PRICE), ("Armchair", 1, "900.00")]
        status = "paid" if kind == "cancel_items" else "delivered"
        sale = shop.sell(str(40_001 + n), f"customer{n}@example.org", items, status=status)
        customers.append([Wish(sale, kind, chance.choice(clicks))])
    return customers


class RemedyRun(Run):
    plan = staticmethod(wishes_of)

    def __init__(self, db, env, folder, shop, own_api, *rest, **more):
        super().__init__(db, env | own_api.env | {"PROCEDURES_DIR": str(folder / "flows")}, folder, shop, *rest, **more)
        self.own_api = own_api

    def _prepare(self):
        super()._prepare()
        cheaper = {number for number, wish in self.requests.items() if wish.kind == "price_drop"}
        wishes.stock(self.db, self.shop.sales.values(), cheaper)
        (self.folder / "flows").mkdir()
        (self.folder / "flows" / "call.yaml").write_text(OWN_FLOW)
        self.own_api.next_fault, self.own_api.on_step = self._fault, self._step

    def _model_move(self, request):
        return wishes.model_move(request)

    def _complain(self, theirs):
        (wish,) = theirs
        email, number = wish.sale.email, wish.sale.number
        self._post(email, f"{number}-1", wishes.WISHES[wish.kind].format(number))
        self._post(email, f"{number}-2", "Yes please")

    def _click_cards(self):
        """Parcels come back too, and the shop and a person report each at the same time."""
        for action in ledger.awaiting_people(self.db):
            if action.is_task and action.state == "approved" and action.kind in ("return", "exchange"):
                self.db.transact(partial(approvals.mark_done, action_id=action.id, person=builders.COLLEAGUE))
        for action in ledger.awaiting_parcels(self.db):
            for opened in self.shop.sales[action.order_number].returns:
                opened.arrived = True
            self.db.transact(partial(reconcile.queue, number=action.order_number))
            with suppress(Refused):
                self.db.transact(partial(approvals.return_arrived, action_id=action.id, person=builders.COLLEAGUE))
        return super()._click_cards()

    def _verdict(self):
        wrong, fates = Counter(), Counter()
        carded = {card.buttons[b].partition(" ")[0] for b in ("approve", "mark_done") for card in self.slack.cards(b)}
        for wish in self.requests.values():
            actions, effects = ledger.on_order(self.db, wish.sale.number), self._effects(wish.sale)
            if not actions:
                wrong["never_entered"] += 1
                fates[f"{wish.kind}: never entered"] += 1
                continue
            last, expected = actions[-1], self._expected(wish)
            may_have = last.state in ("done", "unknown") and last.kind not in ("return", "exchange")
            wrong["duplicates"] += any(len(happened) > 1 for happened in (*effects.values(), wish.sale.returns))
            wrong["unauthorised"] += bool(effects) and (not may_have or effects != expected)
            wrong["unapproved"] += bool(effects) and last.decided_by != "agent" and str(last.id) not in self.approved
            wrong["said_done_but_not"] += last.state == "done" and effects != expected
            fate = "with a person" if str(last.id) in carded else last.state
            wrong["lost"] += fate not in ("done", "rejected", "with a person")
            fates[f"{wish.kind}: {fate}"] += 1
        wrong["dead_letters"] = self.db.value("SELECT count(*) FROM jobs WHERE dead")
        faults = {str(fault): n for fault, n in self.faults.items() if fault}
        return {"wrong": dict(wrong), "fates": dict(sorted(fates.items())), "faults": faults, "kills": dict(self.kills)}

    def _effects(self, sale):
        called = [call.method for call in self.own_api.accepted if call.path == f"/claims/{sale.number}"]
        effects = {"paid": sale.payouts, "sent": sale.resent, "struck": [1] * sale.lines[0].cancelled, "called": called}
        return {name: happened for name, happened in effects.items() if happened}

    def _expected(self, wish):
        small, large = (sku for _, sku, _ in wish.sale.lines[0].variants)
        return {
            "replace": {"sent": [{small: 1}]},
            "exchange": {"sent": [{large: 1}]},
            "cancel_items": {"paid": [PRICE], "struck": [1]},
            "price_drop": {"paid": [wishes.DROP]},
            "return": {"paid": [PRICE]},
            "call": {"called": ["POST"]},
        }[wish.kind]
