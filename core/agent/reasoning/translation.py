"""Replies in a language for which there are no templates, with figures, links, offers and options intact."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from babel import Locale

from core.agent.reasoning import checks, critic
from core.agent.reasoning.output import Lenient
from core.dialogue.draft import Draft
from core.models.chain import Consultation
from core.models.exchange import Prompt, instructions
from core.nlu.commands import Agree, Choice, Decline
from core.policy import Policy
from core.text import exact, words

MONTHS = 12
"""A translation may write a month or a small number in figures."""
_RENAMED = {"iw": "he"}


class Translation(Lenient):
    texts: tuple[str, ...]


class Changed(Exception):
    """A translation does not say what its original does. The message says how."""


def code_of(language: str | None) -> str | None:
    """None for what is no language's code."""
    code = re.split("[-_]", (language or "").lower())[0]
    code = _RENAMED.get(code, code)
    return code if code in Locale("en").languages and code not in ("und", "mul", "zxx") else None


def name_of(language: str) -> str:
    return str(Locale("en").languages[language])


def staff_language(policy: Policy) -> str:
    return code_of(policy.locale) or "en"


def translate(consultation: Consultation, texts: Sequence[str], language: str) -> tuple[str, ...]:
    """Unchecked. Raises `Unanswered` or `Changed`."""
    prompt = Prompt.of(instructions("translator"), into=name_of(language), texts=texts)
    translated = consultation.ask_for(Translation, prompt).texts
    if len(translated) != len(texts):
        raise Changed("it has another number of parts")
    return tuple(map(str.strip, translated))


def checked(
    consultation: Consultation, texts: Sequence[str], language: str, staff_only: Collection[int]
) -> tuple[str, ...]:
    """A translation that a customer may read. Raises `Unanswered` or `Changed`."""
    translated = translate(consultation, texts, language)
    if translated == tuple(texts):
        return translated
    for before, after in zip(texts, translated, strict=True):
        _check(before, after, staff_only)
    if not (verdict := critic.judge_translation(consultation, texts, translated)).sound:
        raise Changed(verdict.problem[:300])
    return translated


def reply(
    consultation: Consultation, draft: Draft, language: str, policy: Policy, staff_only: Collection[int]
) -> Draft:
    """An offer and the shop's advice on harm also stay in their own words. Raises `Unanswered` or `Changed`."""
    choices = draft.dialogue.choices
    original = [draft.text, *(choice.label for choice in choices)]
    text, *labels = checked(consultation, original, language, staff_only)
    if len(set(map(words.plain, labels))) < len(labels):
        raise Changed("two options became one")
    binding = (draft.prompt.text if draft.offer and draft.prompt else None, policy.harm_advice)
    text += "".join(f"\n\n({each})" for each in binding if each and each in draft.text and each not in text)
    choices = tuple(choice.but(label=" ".join(label.split())) for choice, label in zip(choices, labels, strict=True))
    return replace(draft, text=text, dialogue=draft.dialogue.but(choices=choices))


def with_consent_options(draft: Draft, language: str) -> Draft:
    """The local reader knows no yes in this language, and a model cannot supply one, so it is an option to pick."""
    if draft.offer is None or language in words.LANGUAGES:
        return draft
    yes, no = words.signals("consent").get(language, ("Yes", "No"))
    choices = Choice(label=yes, commands=(Agree(),)), Choice(label=no, commands=(Decline(),))
    return replace(draft, dialogue=draft.dialogue.but(choices=choices))


def _check(before: str, after: str, staff_only: Collection[int]) -> None:
    if not words.split(after) or len(after) > 3 * len(before) + 40:
        raise Changed("it is empty or far longer")
    figures, written = exact.figures(before), exact.figures(after)
    if figures - written or any(figure > MONTHS for figure in written - exact.numbers(before)):
        raise Changed("its figures differ")
    if exact.links(before) != exact.links(after):
        raise Changed("its links differ")
    if any(run in staff_only for run in checks.runs([after]) - checks.runs([before])):
        raise Changed("it repeats text that is only for staff")
