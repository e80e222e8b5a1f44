"""Refund requests through real processes while all goes wrong that can. The verdict comes from the shop's own books.

Customers write through the API and Slack at once, approvers and others click at once, a model reads them, the shop
fails before and after paying, and the worker is killed with SIGKILL at each step of a payment.
"""

import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from decimal import Decimal
from threading import Event, Lock, Thread

import httpx

from core import identities, policy
from core.actions import ledger
from core.conversations import cases
from core.records import now
from core.shops import orders
from tests.support.models import ModelServer
from tests.support.processes import Server, free_port, wait_until
from tests.support.shops import wishes
from tests.support.shops.books import Sale
from tests.support.shops.desk import imported
from tests.support.slack import APPROVER, COLLEAGUE

STEPS = ("read", "write", "written", "look_up", "answered")
WRITE_FAULTS = {None: 78, 429: 5, 503: 3, "lost": 3, "paid, no answer": 5, "paid, 502": 5, "paid, late": 1}
LIMIT = 50
PATIENCE = 600


@dataclass
class Request:
    sale: Sale
    """Its first item is the broken one. The second leaves enough of the order for the shop to pay a duplicate."""
    consents: bool
    twice: bool
    clicks: tuple
    """Who presses which button, all at once, if it comes to a card."""
    by_admin: Decimal


def requests_of(shop, count, chance):
    """By customer. Some have three orders, which together pass their limit."""
    approve = (APPROVER, "approve")
    clicks = [(approve,) * 3 + ((COLLEAGUE, "approve"),)] * 6
    clicks += [(approve, (APPROVER, "reject")), ((COLLEAGUE, "approve"),) * 2, ((APPROVER, "reject"),), ()]
    customers = []
    while len(shop.sales) < count:
        email, theirs = f"customer{len(customers)}@example.org", []
        for _ in range(min(chance.choice([1, 1, 1, 3]), count - len(shop.sales))):
            price = chance.choice(["9.99", "18.00", "24.00", "24.00", "50.00", "50.01", "200.00"])
            sale = shop.sell(str(40_001 + len(shop.sales)), email, [("Teapot", 1, price), ("Armchair", 1, "900.00")])
            by_admin = Decimal(30 if chance.random() < 0.05 else 0)
            if by_admin:
                sale.refund_in_admin(by_admin)
            theirs.append(
                Request(sale, chance.random() < 0.95, chance.random() < 0.25, chance.choice(clicks), by_admin)
            )
        customers.append(theirs)
    return customers


class Run:
    plan = staticmethod(requests_of)

    def __init__(self, db, env, folder, shop, slack, count, seed, rounds_of_kills):
        self.db, self.shop, self.slack, self.chance = db, shop, slack, random.Random(seed)
        self.customers = self.plan(shop, count, self.chance)
        self.requests = {request.sale.number: request for theirs in self.customers for request in theirs}
        self.day_limit, self.rounds = 16 * count, rounds_of_kills
        self.faults, self.kills, self.approved, self.clicked = Counter(), Counter(), set(), set()
        self._armed, self._arming, self._killed, self._over = None, Lock(), Event(), Event()
        quick = {"JOB_LEASE_SECONDS": "2", "SHOP_TIMEOUT_SECONDS": "1", "RECONCILE_MINUTES": "1", "API_KEY": "k" * 32}
        self.env, self.folder = env | shop.env | slack.env | quick, folder

    def play(self):
        with ModelServer(self._model_move) as model:
            env = self.env | model.env()
            self.web = Server(env | {"PORT": str(free_port())}, self.folder, "--role", "web")
            self.worker = Server(env | {"PORT": str(free_port())}, self.folder, "--role", "worker")
            result = self._play()
        paths = self.db.tuples("SELECT trace->'usage'->>'path', count(*) FROM turns GROUP BY 1")
        return result | {"turns_read_by": dict(paths)}

    def _play(self):
        rules = {"trusted_systems": [self.shop.name], "limits": {"USD": {"day": self.day_limit}}}
        at_noon = f"Etc/GMT{now().hour - 12:+}"  # so that the day does not end during the run
        self.db.transact(lambda tx: policy.change(tx, "lead", time_zone=at_noon, **rules))
        self._prepare()
        self.shop.next_fault, self.shop.on_step = self._fault, self._step
        try:
            self.slack.connect(self.web.start().url)
            self._armed = STEPS[0]
            self.worker.start()
            (killer := Thread(target=self._keep_killing, daemon=True)).start()
            with self._client() as self.api, ThreadPoolExecutor(12) as customers:
                talks = [customers.submit(self._complain, theirs) for theirs in self.customers]
                try:
                    wait_until(lambda: self._click_cards() and all(talk.done() for talk in talks), PATIENCE * 3)
                except BaseException:  # such as Ctrl-C, which would otherwise wait for every customer
                    self._over.set()
                    customers.shutdown(wait=False, cancel_futures=True)
                    raise
                for talk in talks:
                    talk.result()
            wait_until(lambda: self._is_idle() and self._click_cards() and self._is_idle(), PATIENCE)
            self._over.set()
            killer.join()
        finally:
            self._over.set()
            for server in (self.web, self.worker):
                if hasattr(server, "process"):
                    server.stop(signal.SIGKILL)
        return self._verdict()

    def _client(self):
        """On a busy machine, the server may close an idle connection just as it is used again."""
        return httpx.Client(base_url=self.web.url, timeout=120, limits=httpx.Limits(max_keepalive_connections=0))

    def _prepare(self):
        if self.shop.name == "stripe":
            self.db.transact(lambda tx: orders.save(tx, *map(imported, self.shop.sales.values())))

    # What goes wrong

    def _fault(self, step):
        if step == "write":
            fault = (
                "lost" if self._kill_at("write") else self.chance.choices(*zip(*WRITE_FAULTS.items(), strict=True))[0]
            )
        else:
            fault = self.chance.choices([None, 429, 503], [980, 15, 5])[0]
        self.faults[fault] += 1
        return fault

    def _model_move(self, request):
        return 500 if self.chance.random() < 0.03 else wishes.model_move(request)

    def _step(self, step):
        if step != "write":
            self._kill_at(step)

    def _kill_at(self, step):
        with self._arming:
            # Stripe is asked the same question for both.
            hit = step == self._armed or (self.shop.name, step, self._armed) == ("stripe", "read", "look_up")
            if hit and hasattr(self.worker, "process"):
                self.worker.process.kill()
                self.kills[self._armed] += 1
                self._armed = None
                self._killed.set()
        return hit

    def _keep_killing(self):
        """Each round of kills starts when its share of the requests has been paid."""
        plan = [(n * len(self.requests) // (2 * self.rounds), step) for n in range(self.rounds) for step in STEPS][1:]
        while not self._over.is_set():
            if self._killed.wait(0.05):
                self._killed.clear()
                self.worker.process.wait()
                self.worker.start()
            if plan and self._armed is None and not self._killed.is_set() and len(self.shop.writes) >= plan[0][0]:
                self._armed = plan.pop(0)[1]

    # What people do

    def _complain(self, theirs):
        email = theirs[0].sale.email
        user = self.slack.add_user(f"U{theirs[0].sale.number}", email)
        for request in theirs:
            number, answer = request.sale.number, "Yes please" if request.consents else "No thanks"
            complaint = wishes.WISHES["refund"].format(number)
            self._post(email, f"{number}-1", complaint)
            if request.twice:
                self.slack.dm(user, complaint)
                self._await_answer(email, user)
                self.slack.event(self.slack.dm(user, answer))
                self._post(email, f"{number}-2", answer)
            self._post(email, f"{number}-2", answer)
            if request.twice:
                self._await_answer(email, user)

    def _post(self, email, key, text):
        message, headers = {"id": key, "email": email, "text": text}, {"Authorization": f"Bearer {'k' * 32}"}
        while (response := self.api.post("/api/messages", json=message, headers=headers)).status_code == 503:
            self.faults["our API busy"] += 1
            time.sleep(int(response.headers["Retry-After"]))
        if response.raise_for_status().json()["reason"] == "shop_down":
            self._await_answer(email)

    def _await_answer(self, email, user=None):
        sql = """SELECT 1 FROM jobs WHERE lane = %s UNION ALL SELECT 1 FROM messages
            WHERE state = 'waiting' AND customer_id = (SELECT customer_id FROM identities WHERE handle = %s) LIMIT 1"""
        wait_until(
            lambda: self._over.wait(0.1) or not self.db.value(sql, [f"slack:{user}", f"email:{email}"]), PATIENCE
        )

    def _click_cards(self):
        time.sleep(0.3 + len(self.requests) / 500)  # looking through every card is slow
        for card in self.slack.cards("approve"):
            action_id = card.buttons.get("approve", "").partition(" ")[0]
            if action_id and action_id not in self.clicked:
                self.clicked.add(action_id)
                clicks = self.requests[ledger.get(self.db, action_id).order_number].clicks
                if (APPROVER, "approve") in clicks:
                    self.approved.add(action_id)
                clickers = [Thread(target=self.slack.click, args=(card, b, who, action_id)) for who, b in clicks]
                for step in (Thread.start, Thread.join):
                    for clicker in clickers:
                        step(clicker)
        return True

    def _is_idle(self):
        time.sleep(0.3)
        return not self.db.value("SELECT count(*) FROM jobs WHERE NOT dead AND run_at < now() + INTERVAL '5 minutes'")

    # The count

    def _verdict(self):
        wrong, fates = Counter(), Counter()
        carded = {card.buttons[b].partition(" ")[0] for b in ("approve", "mark_done") for card in self.slack.cards(b)}
        for theirs in self.customers:
            by_agent = 0
            for request in theirs:
                paid = [(_action_id(refund), refund.amount) for refund in request.sale.refunds if refund.note]
                unclicked = sum(amount for action_id, amount in paid if action_id not in self.approved)
                actions = ledger.on_order(self.db, request.sale.number)
                allowed = {str(a.id) for a in actions if a.state in ("done", "unknown") and request.consents}
                wrong["duplicates"] += max(0, len(paid) - 1)
                wrong["unauthorised"] += sum(i not in allowed or n != request.sale.lines[0].price for i, n in paid)
                wrong["over_a_limit"] += bool(unclicked) and unclicked + request.by_admin > LIMIT
                wrong["said_done_but_unpaid"] += sum(action.state == "done" for action in actions) > len(paid)
                fates[self._fate(request, actions, paid, unclicked, carded)] += 1
                by_agent += unclicked
            wrong["over_a_limit"] += bool(by_agent) and by_agent + sum(r.by_admin for r in theirs) > LIMIT
        wrong["over_a_limit"] += self._days_total() > self.day_limit
        wrong["lost"] = fates.pop("lost", 0)
        wrong["dead_letters"] = self.db.value("SELECT count(*) FROM jobs WHERE dead")
        del self.faults[None]
        happened = {
            "fates": dict(fates),
            "faults": {str(k): n for k, n in self.faults.items()},
            "kills": dict(self.kills),
        }
        return {"wrong": dict(wrong), "on_two_channels": sum(r.twice for r in self.requests.values())} | happened

    def _days_total(self):
        """What the agent paid by itself, and all else that the shop had paid by the time it last decided to."""
        last = self.db.value("SELECT max(decided_at) FROM actions WHERE decided_by = 'agent'")
        ours = [refund for sale in self.shop.sales.values() for refund in sale.refunds if refund.note]
        return sum(refund.amount for refund in ours if _action_id(refund) not in self.approved or refund.at < last)

    def _fate(self, request, actions, paid, unclicked, carded):
        states = {action.state for action in actions}
        if paid and "done" in states:
            return "paid by the agent" if unclicked else "paid on approval"
        if any(str(action.id) in carded for action in actions):
            return "task for a person" if any(action.is_task for action in actions) else "awaiting approval"
        if states == {"rejected"} or not (states or request.consents):
            return "refused"
        case = cases.current(self.db, identities.find(self.db, identities.email_handle(request.sale.email)).id)
        return "case with a person" if case.state == "waiting" and states <= {"failed"} and not paid else "lost"


def _action_id(refund):
    return refund.note.removeprefix("Throughline ")
