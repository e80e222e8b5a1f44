"""Three real replicas on one local database, the services around them, and the ways in which each fails."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from importlib.resources import as_file, files
from threading import Event

from bot import service
from core import policy
from core.knowledge import importing
from tests.support import chat, models
from tests.support.mailbox import Mailbox
from tests.support.processes import Server, free_port, wait_until
from tests.support.shops import wishes
from tests.support.shops.woocommerce import WooStandIn
from tests.support.slack import Slack

API_KEY, METRICS_TOKEN = "the-key-of-the-shops-own-server", "the-token-of-the-scraper"
SETTINGS = {
    "API_KEY": API_KEY,
    "METRICS_TOKEN": METRICS_TOKEN,
    "CHAT_SECRET": chat.SECRET,
    "CHAT_IP_PER_MINUTE": "100000",  # every customer here is on loopback
    "CHAT_MAIL_AFTER_SECONDS": "2",
    "MAIL_REPLIES_PER_HOUR": "100000",
    "JOB_LEASE_SECONDS": "4",
    "SHOP_TIMEOUT_SECONDS": "2",
    "LLM_CHAT_SECONDS": "3",
    "LLM_MAIL_SECONDS": "3",
    "LOG_LEVEL": "debug",
}


class Replica(Server):
    """With its own doors for Slack and for mail, and a log that outlives restarts."""

    def __init__(self, env, folder, command, slack, mailbox):
        self.slack, self.mailbox, self.earlier_logs = copy(slack), copy(mailbox), ""
        self.mailbox.listen_port = free_port()
        super().__init__(env | self.mailbox.env | {"PORT": str(free_port())}, folder, command=command)
        self.slack.connect(self.url)

    def restart(self):
        self.process.wait()
        self.earlier_logs += self.log
        self.start()


class Stage:
    """The shop is WooCommerce, which has no idempotency keys: whatever is sent to it twice is paid twice."""

    def __init__(self, stack, home, command):
        self.home, self.model_is_down = home, False
        self.installation = stack.enter_context(service.opened({"THROUGHLINE_HOME": str(home)}))
        self.db = self.installation.db
        self.slack, self.mailbox, self.shop = map(stack.enter_context, (Slack(), Mailbox(), WooStandIn()))
        self.model = stack.enter_context(models.ModelServer(self._model_move))
        self.env = self.slack.env | self.shop.env | self.model.env() | SETTINGS | {"THROUGHLINE_HOME": str(home)}
        self.replicas = [Replica(self.env, home, command, self.slack, self.mailbox) for _ in range(3)]

    @property
    def logs(self):
        return "".join(replica.earlier_logs + replica.log for replica in self.replicas)

    def open_shop(self):
        with as_file(files("kb") / "articles") as articles:
            importing.import_path(self.db, self.installation.embedder, articles)
        rules = {"trusted_systems": [self.shop.name], "limits": {"USD": {"day": 1_000_000}}}
        self.db.transact(lambda tx: policy.change(tx, "lead", **rules))
        assert self.installation.agent  # trained once, and not by each replica

    def replica_is_killed(self, chance, seconds):
        self._kill([chance.choice(self.replicas)])

    def all_are_killed_as_the_shop_pays(self, chance, seconds):
        """The refund is made, and nobody lives to hear of it."""
        paid, killed = Event(), Event()

        def on_step(step):
            if step == "written" and not paid.is_set():
                paid.set()
                killed.wait(10)

        self.shop.on_step = on_step
        paid.wait(3 * seconds)
        self._kill(self.replicas, then=killed.set)
        self.shop.on_step = lambda step: None

    def database_crashes(self, chance, seconds):
        """An immediate shutdown, from which it recovers by its log. The replicas start it again."""
        pid_file = self.home / "postgres" / "postmaster.pid"
        before = int(pid_file.read_text().split()[0])
        os.kill(before, signal.SIGQUIT)

        def is_back():
            with suppress(OSError, IndexError):
                lines = pid_file.read_text().splitlines()
                return int(lines[0]) != before and lines[-1].strip() == "ready"

        wait_until(is_back, 120)

    def slack_fails(self, chance, seconds):
        self.slack.down = True
        time.sleep(seconds)
        self.slack.fail("chat.postMessage", *chance.sample(["hang_up", "lost", 429, 500], 4))
        self.slack.down = False

    def smtp_fails(self, chance, seconds):
        self.mailbox.answers += ["451 4.3.0 Not now for anyone@customers.example"] * 1000
        time.sleep(seconds)
        self.mailbox.hang_up()
        self.mailbox.answers[:] = [Mailbox.DROP]

    def shop_fails(self, chance, seconds):
        self.shop.down = True
        time.sleep(seconds)
        self.shop.faults.extend(chance.sample(["paid, no answer", "paid, 502", "lost", 429], 4))
        self.shop.down = False

    def model_fails(self, chance, seconds):
        self.model_is_down = True
        time.sleep(seconds)
        self.model.will(*chance.sample([models.HANG, models.HANG_UP, models.GARBAGE], 3))
        self.model_is_down = False

    def _model_move(self, request):
        return 500 if self.model_is_down else wishes.model_move(request)

    def _kill(self, replicas, then=lambda: None):
        for replica in replicas:
            replica.stop(signal.SIGKILL)
        then()
        with ThreadPoolExecutor() as threads:
            list(threads.map(Replica.restart, replicas))


FAULTS = (
    Stage.replica_is_killed,
    Stage.database_crashes,
    Stage.slack_fails,
    Stage.smtp_fails,
    Stage.all_are_killed_as_the_shop_pays,
    Stage.shop_fails,
    Stage.model_fails,
)


@contextmanager
def running(home, command):
    with ExitStack() as stack:
        stage = Stage(stack, home, command)
        stage.open_shop()
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda replica: stack.callback(replica.start().stop), stage.replicas))
        yield stage
