"""Finding the gaps in 10,000 escalations, and the time of live turns in the same process before and meanwhile.

The vectors are those of real questions with noise added, since embedding is paid for when a message arrives.
"""

import json
import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import product
from pathlib import Path
from uuid import uuid4

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the `throughline` command does

import numpy as np

from bot import logs, service
from core.agent.turns import Trace, Turn
from core.conversations import messages
from core.conversations.cases import Case
from core.learning import drafts, gaps, judge
from core.memory import history
from core.records import now
from tests.support import builders

WISHES = ("engrave", "repair", "rent out", "gift-wrap", "recycle", "insure", "assemble", "dye", "clean", "store")
THINGS = (
    "knives tents bicycles pianos lamps rugs kayaks watches sofas cameras boots kettles mirrors guitars drones saddles "
    "ladders wigs aquariums telescopes"
)
TOPICS = list(product(WISHES, THINGS.split()))
ONE_OFFS, ANSWERED = 0.4, 0.3


def escalate(db, embedder, count):
    chance = np.random.default_rng(0)
    centres = embedder.embed([f"Do you {wish} {things}?" for wish, things in TOPICS])

    def add(tx, topic, noise, answered):
        (wish, things), at, customer = TOPICS[topic], now() - timedelta(days=1), uuid4()
        handle = f"email:{customer}@example.org"
        case = Case(id=uuid4(), customer_id=customer, handle=handle, channel="api", opened_at=at, updated_at=at)
        asked = builders.incoming(f"Do you {wish} {things}?").message(customer)
        asked = asked.but(case_id=case.id, turn_id=uuid4(), state="read", at=at)
        turn = {"intent": "question", "outcome": "escalated", "reason": "no_answer", "angry": False, "sources": ()}
        turn |= {"id": asked.turn_id, "customer_id": customer, "case_id": case.id, "message_id": asked.id}
        tx.insert("cases", case)
        tx.insert("messages", asked)
        tx.insert("turns", Turn(**turn, reply_id=None, channel="api", action=None, trace=Trace(), at=at))
        vector = centres[topic] + noise
        history.remember(tx, asked, (vector / np.linalg.norm(vector)).astype(np.float32), embedder.name)
        if answered:
            tx.insert("messages", messages.answer(asked, f"We {wish} {things} on request.", case.id, "staff"))

    for _ in range(count // 100):
        spreads = np.where(chance.random(100) < ONE_OFFS, 0.2, 0.025)
        noise = chance.normal(size=(100, embedder.dimensions)) * spreads[:, None]
        rows = list(zip(chance.integers(len(TOPICS), size=100), noise, chance.random(100) < ANSWERED, strict=True))
        db.transact(lambda tx, rows=rows: [add(tx, *row) for row in rows])
    with db.connection() as connection:
        connection.execute("ANALYZE")


def live_turns(installation, going_on):
    taken = []
    while going_on(len(taken)):
        incoming, started = builders.incoming("Where is my order?", f"{uuid4()}@example.org"), time.perf_counter()
        installation.agent.respond(installation.db, incoming)
        taken.append(1000 * (time.perf_counter() - started))
        time.sleep(0.02)
    return {"p50": round(statistics.median(taken), 1), "p95": round(statistics.quantiles(taken, n=20)[-1], 1)}


def measure(installation, count):
    db = installation.db
    escalate(db, installation.embedder, count)
    started = time.process_time()
    scored = judge.catch_up(db)
    judging = time.process_time() - started
    alone = live_turns(installation, lambda done: done < 200)

    def find():
        started, busy = time.perf_counter(), time.thread_time()
        gaps.find(db, installation.library)
        return {"seconds": round(time.perf_counter() - started, 1), "cpu_seconds": round(time.thread_time() - busy, 1)}

    with ThreadPoolExecutor(1) as background:
        finding = background.submit(find)
        meanwhile = live_turns(installation, lambda done: done < 20 or not finding.done())
    return {
        "bench": "clustering",
        "escalations": count,
        **finding.result(),
        "drafts": drafts.count(db),
        "turn_ms_alone": alone,
        "turn_ms_meanwhile": meanwhile,
        "judge_cpu_ms_per_turn": round(1000 * judging / scored, 3),
    }


def main():
    logs.configure("error")
    for count in (500, 10_000):
        with tempfile.TemporaryDirectory() as home:
            Path(home).chmod(0o755)  # under root, the local database runs as another user
            with service.opened({"THROUGHLINE_HOME": home}) as installation:
                print(json.dumps(measure(installation, count)), flush=True)


if __name__ == "__main__":
    main()
