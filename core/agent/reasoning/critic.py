"""A second model's judgment of what a draft means. It sees the draft, the question and the cited text, and no more."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import StrictBool

from core.agent.reasoning.output import Lenient
from core.models.chain import Consultation, Unanswered
from core.models.exchange import Prompt, instructions


class Claim(NamedTuple):
    question: str
    draft: str
    sources: Sequence[str]


class Verdict(Lenient):
    sound: StrictBool
    problem: str = "the critic did not pass it"


class Verdicts(Lenient):
    verdicts: tuple[Verdict, ...]


def judge(consultation: Consultation, said: Sequence[str], today: str, claims: Sequence[Claim]) -> tuple[Verdict, ...]:
    """One for each claim. `said` holds the customer's latest messages. Raises `Unanswered`."""
    prompt = Prompt.of(instructions("critic"), today=today, customer=said, drafts=[each._asdict() for each in claims])
    verdicts = consultation.ask_for(Verdicts, prompt, of_critic=True).verdicts
    if len(verdicts) != len(claims):
        raise Unanswered("the critic did not judge each draft")
    return verdicts


def judge_translation(consultation: Consultation, original: Sequence[str], translation: Sequence[str]) -> Verdict:
    prompt = Prompt.of(instructions("translation_critic"), original=original, translation=translation)
    return consultation.ask_for(Verdict, prompt, of_critic=True)
