"""The purity of the drafts that imported conversations give, and the time of a back-test of 1,000."""

import json
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from bot import logs, service
from bot.parts import learning
from core.knowledge import importing
from core.learning import backtest
from tests.support import builders, past
from tests.support.processes import ROOT

ABOUT_ORDERS = ("Where is my order?", "The apron arrived torn, I would like my money back.", "Can I return order {}?")


@contextmanager
def empty_shop():
    with tempfile.TemporaryDirectory() as home:
        Path(home).chmod(0o755)  # under root, the local database runs as another user
        with service.opened({"THROUGHLINE_HOME": home}) as installation:
            yield installation


def purity(shop):
    with empty_shop() as installation:
        past.import_questions(installation, shop)
        learning.screen_past(installation, lambda items, label: items)
        learning.draft_now(installation)
        return {"bench": "purity", "shop": shop, **past.purity(installation.db, shop)}


def speed(count=1000):
    """Half ask about an order, and half ask a question. Every fourth customer has written before."""
    questions = [line.split(" | ") for shop in past.QUESTIONS.values() for lines in shop.values() for line in lines]
    with empty_shop() as installation:
        importing.import_path(installation.db, installation.embedder, ROOT / "kb/articles")
        conversations = []
        for n in range(count):
            email, number = f"c{n % (count * 3 // 4)}@example.org", str(10_000 + n)
            builders.add_order(installation.db, number, email, age=70 - n // 100)
            said = (ABOUT_ORDERS[n % 3].format(number), "I will look.") if n % 2 else questions[n // 2 % len(questions)]
            conversations.append(past.conversation(*said, email=email, days=60 - n // 100))
        past.store(installation, *conversations)
        agent, started, busy = installation.agent, time.perf_counter(), time.process_time()
        report = backtest.run(installation.db, agent, count, lambda items, label: items)
        taken = {"seconds": round(time.perf_counter() - started), "cpu_seconds": round(time.process_time() - busy)}
        return {"bench": "backtest", "conversations": report.conversations, **taken, **report.handling}


if __name__ == "__main__":
    logs.configure("error")
    for name in past.QUESTIONS:
        print(json.dumps(purity(name)), flush=True)
    print(json.dumps(speed()))
