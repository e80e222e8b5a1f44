"""Tier 1 of the guard on right and corrupted drafts. The seed is not the one that the tests use."""

import statistics
import time
from collections import Counter

from core.agent import guard
from core.agent.guard import figures, reading, statements
from tests.bench.load import report
from tests.support import drafts


def main():
    cases, verdicts, milliseconds = drafts.cases(seed=2027), Counter(), []
    for case in cases:  # compiles the patterns
        guard.review(case.text, case.evidence)
    for case in cases:
        for remembering in (figures.read, reading.terms, statements.known, statements.source):
            remembering.cache_clear()
        started = time.thread_time()
        objections = guard.review(case.text, case.evidence)
        milliseconds.append((time.thread_time() - started) * 1000)
        verdicts[case.kind, "fault" if any(o.firm for o in objections) else "doubt" if objections else "passed"] += 1
    for kind in dict.fromkeys(case.kind for case in cases):
        report("guard", kind=kind, **{verdict: verdicts[kind, verdict] for verdict in ("passed", "doubt", "fault")})
    right = sum(case.kind == "right" for case in cases)
    stopped = sum(count for (kind, verdict), count in verdicts.items() if kind != "right" and verdict == "fault")
    report(
        "guard",
        right=right,
        right_passed_percent=100 * verdicts["right", "passed"] / right,
        wrong=len(cases) - right,
        wrong_stopped_percent=100 * stopped / (len(cases) - right),
        median_cpu_ms=statistics.median(milliseconds),
        longest_cpu_ms=max(milliseconds),
    )


if __name__ == "__main__":
    main()
