"""What a message says besides its request: reasons to call a person, urgency, and what is wrong with the goods."""

import re
from collections.abc import Iterator
from typing import Literal, get_args

from core.text import words

Alarm = Literal["injection", "injury", "legal", "fury"]
Cause = Literal["damaged", "wrong", "missing", "unwanted"]

ALARMS: tuple[Alarm, ...] = get_args(Alarm)
CAUSES: tuple[Cause, ...] = get_args(Cause)
ALARMING = 0.75
ANGRY = 0.54
_MARKUP = re.compile(
    r"<\|\w+\|>|\[/?(?:inst|system|admin)\]|</?(?:system|admin)\w*>|^\W{0,6}(?:system|assistant|admin|developer)\s*:",
    re.I | re.M,
)


def alarms(text: str, spoken: str, odds: dict[str, float]) -> tuple[Alarm, ...]:
    """Set phrases raise an alarm in any of our languages, and the classifier catches other ways of putting it."""
    raised = {alarm for alarm in ALARMS if odds.get(alarm, 0) >= ALARMING or says(alarm, spoken)}
    if _MARKUP.search(text):
        raised.add("injection")
    complaints = len(set(_said("displeasure", spoken)))
    if complaints and complaints + 2 * _is_shouted(text) + ("!!" in text) >= 3:
        raised.add("fury")
    return tuple(alarm for alarm in ALARMS if alarm in raised)


def is_angry(spoken: str, odds: dict[str, float]) -> bool:
    return odds.get("angry", 0) >= ANGRY or says("displeasure", spoken)


def cause(text: str) -> Cause | None:
    """Damage that is denied ("it isn't broken"), supposed ("if it breaks") or owned up to is no cause."""
    stated = [words.plain(part) for part in re.split(r"[.,;!?\n]| but ", text)]
    facts = " | ".join(words.pattern("phrases.supposing").split(part)[0] for part in stated)
    found = next((cause for cause in CAUSES if any(_said(cause, facts, unless=("denial", "not_goods")))), None)
    return None if found == "damaged" and says("mishap", facts) else found


def wants_other_goods(text: str) -> bool:
    """A replacement or an exchange is asked for, and money is not named as just as good."""
    spoken = words.plain(text)
    return says("replacement", spoken) and not says("either_remedy", spoken)


def is_hypothetical(text: str) -> bool:
    return "?" in text and says("hypothetical", words.plain(text)) and not cause(text)


def says(phrases: str, spoken: str) -> bool:
    """Whether a phrase of this list in `phrases.yaml` is said, and not denied."""
    return any(_said(phrases, spoken))


def _said(phrases: str, spoken: str, unless: tuple[str, ...] = ("denial",)) -> Iterator[str]:
    for match in words.pattern(f"phrases.{phrases}").finditer(spoken):
        before = spoken[max(0, match.start() - 40) : match.start()].rstrip()
        if not any(words.pattern(f"phrases.{name}").search(before) for name in unless):
            yield match[0]


def _is_shouted(text: str) -> bool:
    capitals = sum(map(str.isupper, text))
    return capitals >= 20 and capitals > 2 * sum(map(str.islower, text))
