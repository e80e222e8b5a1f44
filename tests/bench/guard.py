"""The guard on labelled drafts: the exact checks, and with LLM_MODELS set the critic too.

    python -m tests.bench.guard [FILE]

FILE is laid out as tests/support/drafts.yaml, which is used without one.
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from bot import service
from core.agent.reasoning import critic
from core.models.chain import Unanswered
from tests.bench.load import report
from tests.support import drafts


def fate(case, models):
    if case.faults:
        return "stopped by the checks"
    if models is None:
        return "not judged"
    claim, consultation = critic.Claim(case.question, case.text, [case.source.text]), models.consult(120)
    try:
        (verdict,) = critic.judge(consultation, [case.question], "", [claim])
    except Unanswered:
        return "not judged"
    return "passed" if verdict.sound else "stopped by the critic"


def main():
    fates = {True: Counter(), False: Counter()}
    with tempfile.TemporaryDirectory() as home:
        Path(home).chmod(0o755)
        env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        with service.opened(env | {"THROUGHLINE_HOME": home}) as shop:
            for case in drafts.cases(*map(Path, sys.argv[1:2])):
                end, is_right = fate(case, shop.models), case.kind == "right"
                fates[is_right][end] += 1
                if end != "not judged" and is_right != (end == "passed"):
                    report("guard", kind=case.kind, fate=end, draft=case.text, faults=case.faults)
    report("guard", true=fates[True], false=fates[False])


if __name__ == "__main__":
    main()
