"""The short fault run. `python -m tests.bench.faults` is the long one."""

import json
import re

import pytest

from tests.support.ordeal import customers, run, stage
from tests.support.processes import COMMAND

PERSONAL = r"customers\.example|buyer|Bea\b|cracked|narrowboat|\b700\d\d\b"


@pytest.mark.timeout(900)
def test_nothing_is_lost_repeated_or_logged_while_everything_fails_in_turn(tmp_path):
    with stage.running(tmp_path, COMMAND) as running:
        verdict = run.play(running, messages=280, rounds=1, seconds=1.5, seed=1)
    assert verdict.breaches == []
    counts = verdict.counts
    assert counts["answered"] + counts["before_a_person"] == counts["acknowledged"] == 280
    assert all(counts[f"done_{wish}"] for wish in customers.WISHES) and counts["deliveries_tried"] > 280, counts
    assert counts["read_by_model"] and counts["read_by_fallback"], counts

    records = [json.loads(line) for line in running.logs.splitlines()]
    assert any("errors" in record for record in records)
    words = json.dumps([record | {"timestamp": "", "job": ""} for record in records])
    secrets = [value for name, value in running.env.items() if re.search("KEY|SECRET|TOKEN", name)]
    assert [secret for secret in secrets if secret in words] == []
    assert re.findall(PERSONAL, words, re.I) == []
