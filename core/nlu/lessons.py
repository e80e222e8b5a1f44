"""The examples in `kb/` and in a shop's procedures, as what each classifier is taught."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import cycle, islice
from zlib import crc32

from core.nlu import concerns
from core.nlu.heads import Lesson
from core.nlu.procedures import Procedure
from core.text import words

FILLINGS = 4
FULL_SIZE = 100
"""A procedure with fewer examples than this has each count for more."""


def courses(procedures: Mapping[str, Procedure]) -> dict[str, list[Lesson]]:
    asked = [(text, name) for name, each in procedures.items() for example in each.examples for text in _fill(example)]
    sizes = Counter(name for _, name in asked)
    requests = [Lesson(text, name, max(1.0, (FULL_SIZE / sizes[name]) ** 0.6)) for text, name in asked]
    tones, alarms = _listed("tone"), _listed("alarms")
    # Reporting a fault is not anger, so the requests count as calm.
    calm = [Lesson(text, "calm", 0.08) for text, _ in asked if not concerns.says("displeasure", words.plain(text))]
    return {
        "request": requests,
        "tone": tones + calm,
        "alarm": alarms + [Lesson(lesson.text, "none", 0.4) for lesson in requests + tones],
    }


def _fill(example: str) -> Iterator[str]:
    goods = words.signals("goods")["goods"].split(", ")
    chosen = islice(cycle(goods), crc32(example.encode()) % len(goods), None)
    for _ in range(FILLINGS if "{item}" in example else 1):
        yield re.sub(r"\{item}", lambda _: next(chosen), example)


def _listed(name: str) -> list[Lesson]:
    return [Lesson(text, label) for label, block in words.signals(name).items() for text in words.lines(block)]
