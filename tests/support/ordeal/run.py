"""Customers write while one thing after another fails. The seed fixes what they say and what goes wrong."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Condition

import httpx

from tests.support.ordeal.customers import MESSAGES_EACH, PATIENCE_SECONDS, Customer
from tests.support.ordeal.stage import FAULTS
from tests.support.ordeal.verdict import Verdict
from tests.support.processes import wait_until
from tests.support.shops import wishes

AT_ONCE = 24


class Gate:
    """Lets messages through in step with the faults, so that each fault meets traffic on a machine of any speed."""

    def __init__(self):
        self._changed, self._allowed, self._passed = Condition(), 0, 0

    def go_through(self):
        with self._changed:
            self._changed.wait_for(lambda: self._passed < self._allowed)
            self._passed += 1
            self._changed.notify_all()

    def allow(self, total):
        with self._changed:
            self._allowed = total
            self._changed.notify_all()

    def wait_for(self, total):
        with self._changed:
            self._changed.wait_for(lambda: self._passed >= total, PATIENCE_SECONDS)


def play(stage, messages, rounds, seconds, seed):
    """Each fault strikes `rounds` times, and an outage lasts `seconds`."""
    chance, gate, faults = random.Random(seed), Gate(), FAULTS * rounds
    with httpx.Client(timeout=60, trust_env=False) as api, ThreadPoolExecutor(AT_ONCE) as threads:
        customers = [Customer(stage, number, seed, api) for number in range(messages // MESSAGES_EACH)]
        wishes.stock(stage.db, [customer.sale for customer in customers if customer.wish == "exchange"])
        lives = [threads.submit(customer.live, gate.go_through) for customer in customers]
        step = messages // len(faults)
        try:
            for number, fault in enumerate(faults):
                gate.allow((number + 1) * step)
                gate.wait_for(number * step + chance.randint(1, step // 3))
                fault(stage, chance, seconds)
        finally:
            gate.allow(messages)
        for life in lives:
            life.result()
        for customer in customers:
            customer.be_served()
        with suppress(AssertionError):  # the verdict names what is left
            wait_until(lambda: _is_idle(stage.db), PATIENCE_SECONDS)
        verdict = Verdict(stage, customers)
    verdict.counts.update(faults=len(faults), deliveries_tried=sum(customer.tries for customer in customers))
    verdict.counts["model_calls"] = len(stage.model.requests)
    return verdict


def _is_idle(db):
    time.sleep(0.2)
    return db.value("SELECT 1 FROM jobs WHERE NOT dead LIMIT 1") is None
