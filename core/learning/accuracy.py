"""The share of replies that a person marked right, and how far so few marks can be trusted."""

import math
from typing import Literal

from core.records import Record

Mark = Literal["right", "wrong"]
Z = 1.96


class Accuracy(Record):
    right: int = 0
    wrong: int = 0

    @property
    def checked(self) -> int:
        return self.right + self.wrong

    @property
    def share(self) -> float | None:
        """None while nothing is checked."""
        return self.right / self.checked if self.checked else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        if not (n := self.checked):
            return 0, 1
        centre, spread = self.right + Z**2 / 2, Z * math.sqrt(self.right * self.wrong / n + Z**2 / 4)
        return max(0, (centre - spread) / (n + Z**2)), min(1, (centre + spread) / (n + Z**2))

    @property
    def in_words(self) -> str:
        if self.share is None:
            return "Not checked"
        least, most = self.interval
        return f"{self.right:,} of {self.checked:,} right ({self.share:.0%}, likely {least:.0%} to {most:.0%})"
