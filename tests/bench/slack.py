"""Slack against a real `serve`: how soon a message is answered, and what a burst of escalations does.

The loopback Slack enforces the published rate limits twelve times as fast, since 500 cards take 500 s otherwise.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from bot import service
from core.shops import practice
from tests.support import builders, ledger
from tests.support.processes import Server, free_port, wait_until
from tests.support.slack import COLLEAGUE, Slack

SPEED, MESSAGES, ESCALATIONS, SENDERS, APPROVALS = 12, 60, 500, 8, 5


def milliseconds(seconds, *percentiles):
    return {f"p{p}_ms": round(1000 * float(np.percentile(seconds, p)), 1) for p in percentiles}


def timed(call, *args):
    start = time.perf_counter()
    call(*args)
    return time.perf_counter() - start


def replies(slack, db):
    """From sending the event to Slack's taking the reply, each time for a customer who is new to us."""
    waits = []
    for n in range(MESSAGES + 1):
        user = slack.add_user(f"U1{n:04}", builders.add_order(db, str(7000 + n), f"member{n}@example.org").email)
        event = slack.dm(user, "Where is my order?")
        (reply,) = wait_until(lambda user=user: slack.replies_to(user))
        assert str(7000 + n) in reply["text"]
        waits.append(float(reply["ts"]) - float(event["ts"]))
    return {
        "bench": "slack_event_to_reply",
        "messages": MESSAGES,
        **milliseconds(waits[1:], 50, 95),
        "target_p95_ms": 250,
    }


def burst(slack, db):
    users = [slack.add_user(f"U2{n:04}", f"burst{n}@example.org") for n in range(ESCALATIONS)]
    start = time.perf_counter()
    with ThreadPoolExecutor(SENDERS) as senders:
        events = list(senders.map(lambda user: timed(slack.dm, user, "I want to speak to a human"), users))
    clicks, ahead = [], []
    for n in range(APPROVALS):
        wait_until(lambda n=n: len(slack.posted()) > 60 * (n + 1), 300)
        action = ledger.ask(db, builders.add_order(db, str(9000 + n), f"big{n}@example.org", [("Kettle", 1, "200.00")]))
        before = len(slack.posted())
        card = wait_until(lambda action=action: [c for c in slack.posted() if str(action.id) in key(c)])[0]
        ahead.append(max(0, slack.posted().index(card) - before))
        clicks.append(timed(slack.click, card, "approve"))
        clicks += [timed(slack.click, case, "claim", COLLEAGUE) for case in slack.posted()[before - 6 : before - 1]]
    wait_until(lambda: not db.value("SELECT count(*) FROM jobs WHERE NOT dead AND kind LIKE 'team.%'"), 300)
    cards = Counter(key(card) for card in slack.posted() if key(card).startswith("case:"))
    assert (len(cards), cards.total()) == (ESCALATIONS, ESCALATIONS), cards.most_common(3)
    return {
        "bench": "slack_burst",
        "escalations": ESCALATIONS,
        "cards": len(cards),
        "duplicates": cards.total() - len(cards),
        "seconds": round(time.perf_counter() - start, 1),
        "speed": SPEED,
        "rate_limited": len(slack.limited),
        "most_cards_ahead_of_an_approval": max(ahead),
        "event_ack": milliseconds(events, 50, 99),
        "click_ack": milliseconds(clicks, 50, 99),
        "target_ack_p99_ms": 300,
    }


def key(card):
    return card["metadata"]["event_payload"]["key"]


def main():
    with tempfile.TemporaryDirectory() as home, Slack(SPEED) as slack:
        env = {"THROUGHLINE_HOME": home, "PORT": str(free_port())} | slack.env
        with service.opened(env) as installation:
            installation.db.transact(practice.turn_on)
            server = Server(env, Path(home), command=[sys.executable, "-m", "bot"]).start()
            try:
                slack.connect(server.url)
                for measure in (replies, burst):
                    print(json.dumps(measure(slack, installation.db)), flush=True)
            finally:
                server.stop()


if __name__ == "__main__":
    main()
