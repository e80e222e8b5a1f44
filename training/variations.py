"""A fresh variation of each message for each epoch, so that the network learns no trade, spelling or position."""

import random
import re
from collections.abc import Sequence
from itertools import pairwise

from core.nlu.corpus import Example
from core.nlu.labels import ASKING, FLAGS, PROBLEMS, REMEDIES
from core.nlu.tagger import MASK

Message = tuple[Example, ...]
UNMARKED = "unmarked"
"""Among the labels of a segment whose goods and clauses nobody has marked."""
_SKIPPABLE = {"context", "greeting", "thanks", "signature"}
_ASKING = set(ASKING)
_NUMBERS = ("2", "3", "4", "5", "6", "10", "20", "two", "three", "four", "five", "six")


class Variations:
    def __init__(self, messages: Sequence[Message], chance: random.Random) -> None:
        self._chance = chance
        examples = [example for message in messages for example in message]
        names = sorted({text for example in examples for text, mark in example.parts if mark in ("target", "other")})
        self._goods = {plural: [n for n in names if n.endswith("s") == plural] for plural in (True, False)}
        self._short = [m for m in messages if len(m) <= 2 and _asks(m) and not _marks(m)]
        openers = (e for e in examples if e.labels in (("yes",), ("no",)) and len(e.text.split()) <= 2)
        self._openers = [*openers, *(m[0] for m in self._short if len(m) == 1 and m[0].labels[0] in PROBLEMS)]
        self._around = {
            label: [e for e in examples if e.labels == (label,) and len(e.parts) == 1] for label in sorted(_SKIPPABLE)
        }

    def of(self, message: Message) -> Message:
        chance = self._chance
        if len(message) > 2 and chance.random() < 0.4:
            message = tuple(e for e in message if not self._skips(e)) or message
        if len(message) == 1 and message[0].labels[0] in REMEDIES and chance.random() < 0.3:
            message = (chance.choice(self._openers), *message)
        if _asks(message) and len(message) <= 4 and chance.random() < 0.15:
            message = (*message, *chance.choice(self._short))
        if _asks(message) and len(message) <= 5 and chance.random() < 0.2:
            at = chance.randint(0, len(message))
            message = (*message[:at], chance.choice(self._around["context"]), *message[at:])
        if len(message) <= 3 and "foreign" not in message[0].labels and chance.random() < 0.2:
            message = self._as_mail(message)
        message = self._with_other_goods(self._run_on(message) if chance.random() < 0.3 else message)
        style = chance.random()
        return tuple(
            Example(example.labels, tuple((self._typed(text, style), mark) for text, mark in example.parts))
            for example in message
        )

    def _skips(self, example: Example) -> bool:
        return _SKIPPABLE.issuperset(example.labels) and len(example.parts) == 1 and self._chance.random() < 0.6

    def _as_mail(self, message: Message) -> Message:
        def some(label: str) -> Message:
            return (self._chance.choice(self._around[label]),) if self._chance.random() < 0.6 else ()

        story = some("context") if _asks(message) else ()
        return (*some("greeting"), *story, *message, *some("thanks"), *some("signature"))

    def _run_on(self, message: Message) -> Message:
        """Sentences become clauses, which only the network can tell apart."""
        joined = list(message)
        for number, (example, following) in enumerate(pairwise(message)):
            (text, mark), is_short = example.parts[-1], len(example.text) + len(following.text) < 160
            if mark is None and is_short and "signature" not in following.labels and self._chance.random() < 0.7:
                ending = text.rstrip(".?!,") + self._chance.choice((",", ",", ",", ""))
                joined[number] = Example(example.labels, (*example.parts[:-1], (ending or ",", None)))
        return tuple(joined)

    def _with_other_goods(self, message: Message) -> Message:
        """Where the goods bear on the label, as in a report of harm, they are masked but never swapped."""
        draw, swapped = self._chance.random(), dict[str, dict[bool, str]]()
        is_bound = any(label in ("harm", "ask_safety") for example in message for label in example.labels)

        def name(text: str) -> str:
            plural = text.endswith("s")
            if draw < 0.25:
                return MASK + "s" * plural if " " in text or draw < 0.12 else text
            if draw > 0.55 or is_bound:
                return text
            return swapped.setdefault(text.split()[-1].rstrip("s"), {}).setdefault(plural, self._any(plural))

        return tuple(
            Example(e.labels, tuple((name(t) if m in ("target", "other") else t, m) for t, m in e.parts))
            for e in message
        )

    def _any(self, plural: bool) -> str:
        return self._chance.choice(self._goods[plural])

    def _typed(self, text: str, style: float) -> str:
        if text.lower() in _NUMBERS and self._chance.random() < 0.5:
            return self._chance.choice(_NUMBERS)
        if style < 0.15:
            text = re.sub(r"[.,!?](?= |$)|['’]", "", text) or text
        if 0.08 < style < 0.25:
            text = re.sub(r"[A-Za-z]{4,}", self._misspelt, text)
        return text

    def _misspelt(self, match: re.Match[str]) -> str:
        word, chance = match[0], self._chance
        if chance.random() > 0.2:
            return word
        at = chance.randrange(1, len(word) - 1)
        slips = (
            word[at + 1],
            word[at + 1] + word[at],
            word[at] * 2 + word[at + 1],
            chance.choice("aeiourtn") + word[at + 1],
        )
        return word[:at] + chance.choice(slips) + word[at + 2 :]


def _asks(message: Message) -> bool:
    labels = {label for example in message for label in example.labels}
    return bool(labels & _ASKING) and labels <= {*_ASKING, *_SKIPPABLE, *FLAGS, "detail", "what_next", UNMARKED}


def _marks(message: Message) -> bool:
    return any(mark for example in message for _, mark in example.parts)
