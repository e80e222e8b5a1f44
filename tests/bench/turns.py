"""Turns through `POST /api/messages`, beside the usual stack on the same database server.

A shared machine's speed drifts, so the two take turns, and each ratio is the median of several rounds.
"""

import json
import statistics
import subprocess
import sys

from tests.bench import load
from tests.support.processes import ROOT

BASELINE = ROOT.parent / "shared" / "baseline" / "langgraph_turn.py"
CUSTOMERS = 10_000
ROUNDS = 3


def baseline(url, clients):
    """None if it is not beside the project. Its tables are smaller than ours, which favours it."""
    if not BASELINE.exists():
        return None
    call = [sys.executable, BASELINE, url, "--customers", "1000", "--turns", "120", "--clients", str(clients)]
    figures = json.loads(subprocess.run(call, capture_output=True, text=True, check=True).stdout)
    load.report("baseline", **figures)
    return figures


def main():
    with load.sample_shop() as shop:
        load.populate(shop, 0, CUSTOMERS)
        with load.serving(shop) as server:
            load.turns([server], CUSTOMERS, 100)
            ratios = []
            for _ in range(ROUNDS):
                ours = load.turns([server], CUSTOMERS, 400)
                load.report("turns", clients=1, processes=1, **ours)
                if theirs := baseline(shop.database_url, 1):
                    ratios.append(theirs["p50_ms"] / ours["p50_ms"])
            load.report("serve", ready_s=server.ready_seconds, rss_mb=load.memory_mb(server))
            with load.serving(shop, "--role", "web") as second:
                load.turns([second], CUSTOMERS, 100)
                ours = load.turns([server, second], CUSTOMERS, 1200, 8)
                load.report("turns", clients=8, processes=2, **ours)
        if theirs := baseline(shop.database_url, 8):
            rate = ours["turns_per_s"] / theirs["turns_per_s"]
            load.report("times as fast as the baseline", median_turn=statistics.median(ratios), turns_per_s=rate)


if __name__ == "__main__":
    main()
