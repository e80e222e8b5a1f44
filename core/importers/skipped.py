"""What an import leaves out on purpose, so that it can say so."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Skipped:
    counts: Counter[str] = field(default_factory=Counter)
    first: dict[str, str] = field(default_factory=dict)

    def add(self, what: str, where: str) -> None:
        self.counts[what] += 1
        self.first.setdefault(what, where)

    def lines(self) -> list[str]:
        return [f"Left out: {what} ({n:,}, first at {self.first[what]})." for what, n in self.counts.items()]
