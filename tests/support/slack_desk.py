"""The program wired to a loopback Slack in this process, where each step runs the jobs that follow from it."""

from bot import worker
from core import identities
from core.conversations import cases
from core.errors import Later
from tests.support import builders, ledger
from tests.support.slack import APPROVER


class Desk:
    def __init__(self, slack, service):
        self.slack, self.service, self.db = slack, slack.connect(service), service.db

    def work(self):
        """Jobs that ask to wait are run again at once."""
        for _ in range(20):
            try:
                return worker.drain(self.db, self.service.pools)
            except Later:
                self.db.transact(lambda tx: tx.run("UPDATE jobs SET run_at = now()"))
        raise AssertionError("a job keeps waiting")

    def say(self, text, *args, **fields):
        """A customer writes through the shop's API."""
        result = self.service.agent.respond(self.db, builders.incoming(text, *args, **fields))
        self.work()
        return result

    def escalation(self, text="I want to speak to a human", *args, **fields):
        self.say(text, *args, **fields)
        return self.slack.cards("start_refund")[-1]

    def approval(self, price="200.00", **order):
        order = builders.add_order(self.db, items=(("Copper kettle", 1, price),), **order)
        action = ledger.ask(self.db, order)
        self.work()
        return action, self.slack.cards("approve")[-1]

    def case(self, email="ana@example.org"):
        return cases.current(self.db, identities.find(self.db, identities.email_handle(email)).id)

    def dm(self, *args, **fields):
        return self._then_work(self.slack.dm(*args, **fields))

    def click(self, shown, action_id, user=APPROVER, **options):
        return self._then_work(self.slack.click(shown, action_id, user, **options))

    def submit(self, form, user=APPROVER, **typed):
        return self._then_work(self.slack.submit(form, user, **typed))

    def command(self, *args, **options):
        return self._then_work(self.slack.command(*args, **options))

    def home(self, user=APPROVER):
        self._then_work(self.slack.open_home(user))
        return self.slack.homes[user]

    def _then_work(self, result):
        self.work()
        return result
