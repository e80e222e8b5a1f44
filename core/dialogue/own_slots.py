"""The slots that a flow declares for itself."""

from collections.abc import Mapping
from typing import Any

from core.dialogue import expressions, selection
from core.dialogue.draft import Prompt
from core.dialogue.flows import Read, Slot
from core.dialogue.situation import Situation
from core.nlu import slots as reading
from core.nlu.commands import Slots

MOST_OPTIONS = 8


class NothingToChoose(Exception):
    """The shop's API lists no row for this customer."""


def rows(situation: Situation, read: Read, variables: Mapping[str, Any]) -> dict[str, Any]:
    """What the shop's API lists, by label."""
    answer = situation.facilities.api.read(expressions.url(read.url, variables))
    listed = answer[read.rows] if read.rows else answer
    labels = [expressions.words(read.label, situation.locale, {**variables, "row": row}) for row in listed[:100]]
    if not labels:
        raise NothingToChoose
    numbered = (f"{label} ({n})" if labels.count(label) > 1 else label for n, label in enumerate(labels, 1))
    return dict(zip(numbered, listed, strict=False))


def value(
    situation: Situation, name: str, slot: Slot, given: Slots, question: str, options: Mapping[str, Any]
) -> Any | Prompt:
    """An answer counts, and so does the request itself where it plainly holds one number or one option."""
    answer = given.values.get(name)
    if slot.type == "boolean":
        if answer in ("yes", "no"):
            return answer == "yes"
        labels = {"yes": situation.say("chat.yes"), "no": situation.say("chat.no")}
        return _prompt(name, question, labels)
    if slot.type == "integer":
        numbers = reading.numbers_in(given.text if answer is None else answer)
        if len(numbers) == 1 and slot.min <= numbers[0] <= slot.max:
            return numbers[0]
        few = range(slot.min, slot.max + 1) if slot.min == 1 and slot.max <= MOST_OPTIONS else ()
        limits = situation.say("chat.between", low=slot.min, high=slot.max) if answer or numbers else ""
        return _prompt(name, f"{limits} {question}".strip(), {str(number): str(number) for number in few})
    if options:
        named = (
            [answer]
            if answer and answer in options
            else reading.options_in(given.text if answer is None else answer, options)
        )
        if len(named) == 1 or len(options) == 1:
            return options[(named or list(options))[0]]
        return _prompt(name, question, {label: label for label in list(options)[:MOST_OPTIONS]})
    return " ".join(answer.split()) if answer else _prompt(name, question, {})


def _prompt(name: str, question: str, labels: Mapping[str, str]) -> Prompt:
    choices = tuple(selection.choice(label, values={name: key}) for key, label in labels.items())
    return Prompt(name, question, choices, takes_text="yes" not in labels)
