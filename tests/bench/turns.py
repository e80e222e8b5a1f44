"""Turns through `POST /api/messages`, beside the usual stack on the same database server."""

import json
import subprocess
import sys

from tests.bench import load
from tests.support.processes import ROOT

BASELINE = ROOT.parent / "shared" / "baseline" / "langgraph_turn.py"
CUSTOMERS = 10_000


def baseline(url, clients):
    call = [sys.executable, BASELINE, url, "--customers", str(CUSTOMERS), "--clients", str(clients)]
    return json.loads(subprocess.run(call, capture_output=True, text=True, check=True).stdout)


def main():
    with load.sample_shop() as shop:
        load.populate(shop, 0, CUSTOMERS)
        with load.serving(shop) as server:
            load.turns([server], CUSTOMERS, 100)
            ours = {1: load.turns([server], CUSTOMERS, 1000)}
            load.report("serve", ready_s=server.ready_seconds, rss_mb=load.memory_mb(server))
            load.report("turns", clients=1, processes=1, **ours[1])
            load.report("turns", clients=8, processes=1, **load.turns([server], CUSTOMERS, 1200, 8))
            with load.serving(shop, "--role", "web") as second:
                load.turns([second], CUSTOMERS, 100)
                ours[8] = load.turns([server, second], CUSTOMERS, 2000, 8)
                load.report("turns", clients=8, processes=2, **ours[8])
        if "--alone" in sys.argv or not BASELINE.exists():
            print(f"No comparison: it needs {BASELINE.name} beside the project.", file=sys.stderr)
            return
        theirs = {clients: baseline(shop.database_url, clients) for clients in ours}
    for figures in theirs.values():
        load.report("baseline", **figures)
    load.report(
        "times as fast as the baseline",
        median_turn=theirs[1]["p50_ms"] / ours[1]["p50_ms"],
        turns_per_s=ours[8]["turns_per_s"] / theirs[8]["turns_per_s"],
    )


if __name__ == "__main__":
    main()
