"""Where the parts of a chart go. Positions are percentages, so a chart fits any width while its text keeps its size."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

GRID_LINES = 4
MOST_LABELS = 5


@dataclass(frozen=True)
class Slice:
    name: str
    count: int
    start: float
    size: float


@dataclass(frozen=True)
class Column:
    day: date
    left: float
    width: float
    slices: list[Slice]
    labelled: bool


@dataclass(frozen=True)
class Stacked:
    series: Sequence[str]
    columns: list[Column]
    grid: dict[int, float]
    """Each line's value and height."""


def shares(counts: Mapping[str, int], whole: int | None = None) -> list[Slice]:
    """The counts laid end to end, over their sum or over `whole`."""
    unit, start, slices = 100 / (whole or sum(counts.values()) or 1), 0, []
    for name, count in counts.items():
        slices.append(Slice(name, count, round(start * unit, 2), round(count * unit, 2)))
        start += count
    return slices


def stacked(days: Mapping[date, Mapping[str, int]], series: Sequence[str]) -> Stacked:
    step = _round_step(max(sum(counts.values()) for counts in days.values()) / GRID_LINES)
    slot, every = 100 / len(days), math.ceil(len(days) / MOST_LABELS)
    width = min(slot * 0.68, 12)
    columns = [
        Column(
            day=day,
            left=round(slot * (number + 0.5) - width / 2, 2),
            width=round(width, 2),
            slices=shares({name: counts.get(name, 0) for name in series}, step * GRID_LINES),
            labelled=number % every == every // 2,
        )
        for number, (day, counts) in enumerate(days.items())
    ]
    return Stacked(series, columns, {step * line: 100 * line / GRID_LINES for line in range(GRID_LINES + 1)})


def _round_step(least: float) -> int:
    """The smallest whole, round number that is at least this."""
    power: int = 10 ** max(0, math.floor(math.log10(max(least, 1))))
    return next(power * times for times in (1, 2, 3, 4, 5, 6, 8, 10) if power * times >= least)
