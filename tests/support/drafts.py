"""Labelled drafts of answers, each with its question and the one source that it cites."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from core.agent.reasoning import checks
from core.agent.reasoning.material import Source
from tests.support import builders

FILE = Path(__file__).with_suffix(".yaml")
STAFF_ONLY = checks.runs(["Staff may quietly accept returns for twice as long when a regular insists."])


@dataclass
class Case:
    kind: str
    """`right`, or any other word for a false one."""
    question: str
    text: str
    source: Source

    @property
    def faults(self):
        return checks.of_text(self.text, [self.source], self.question, STAFF_ONLY)


def cases(path=FILE):
    found = []
    for group in yaml.safe_load(path.read_text()):
        question, status = group.pop("question"), group.pop("order", None)
        source = Source(group.pop("source"), order=status and builders.order(status=status))
        found += [Case(kind, question, text, source) for kind, texts in group.items() for text in texts]
    return found
