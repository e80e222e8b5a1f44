"""Three replicas and 5,000 messages on every channel, while everything around them fails in turn.

python -m tests.bench.faults [MESSAGES [SEED]]
"""

import sys
import tempfile
import time
from pathlib import Path

from tests.bench.load import report
from tests.support.ordeal import run, stage


def main(messages=5000, seed=1):
    with tempfile.TemporaryDirectory() as home, stage.running(Path(home), [sys.executable, "-m", "bot"]) as running:
        began = time.monotonic()
        verdict = run.play(running, messages, rounds=max(1, messages // 1250), seconds=3, seed=seed)
        report("faults", seed=seed, seconds=time.monotonic() - began, **verdict.counts, breaches=len(verdict.breaches))
    sys.exit("\n".join(verdict.breaches) or 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
