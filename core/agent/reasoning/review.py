"""Takes a model's own answers through the exact checks and the critic. One that fails is rewritten once."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from core.agent.reasoning import checks, critic
from core.agent.reasoning.commands import Converter
from core.agent.reasoning.output import Rewritten, Written
from core.models.chain import Consultation, Unanswered
from core.models.exchange import Prompt, instructions
from core.nlu.commands import Answer, Ask

LONGEST_QUESTION = 2000


@dataclass(frozen=True)
class Review:
    consultation: Consultation
    converter: Converter
    staff_only: Collection[int]
    verdicts: list[str]
    """It adds to these, for staff."""

    def settle(self, drafts: Sequence[Written], too_long: Mapping[Written, str]) -> dict[Written, Answer | Ask]:
        """What to send for each draft. One that is missing has no answer, and goes to a person."""
        settled: dict[Written, Answer | Ask] = {}
        versions = {draft: draft for draft in drafts}
        try:
            problems = self._problems(versions, too_long)
            settled |= {draft: self.as_answer(draft) for draft in drafts if draft not in problems}
            if problems:
                versions = self._rewritten(problems)
                problems = self._problems(versions, {})
                settled |= {first: self.as_answer(each) for first, each in versions.items() if first not in problems}
        except Unanswered as why:
            self.verdicts.append(f"No model reviewed the answer ({why})")
            settled |= {draft: self.as_question(draft) for draft in drafts if draft not in settled}
        return settled

    def as_answer(self, draft: Written) -> Answer:
        cited = checks.cited(draft, self.converter.material.sources)
        passages = tuple(source.passage for source in cited if source.passage)
        return Answer(text=draft.text.strip(), passages=passages, words=self.converter.question(draft).text)

    def as_question(self, draft: Written) -> Ask:
        """For the articles to answer in their own words."""
        question = self.converter.question(draft)
        return Ask(question=question, words=question.text)

    def _problems(self, versions: Mapping[Written, Written], known: Mapping[Written, str]) -> dict[Written, str]:
        """By first version. The critic never sees a draft with a fault, so it cannot pass one."""
        material, problems = self.converter.material, dict(known)
        for first, draft in versions.items():
            if faults := checks.of_answer(draft, material.sources, material.customers_words, self.staff_only):
                problems[first] = "; ".join(faults)
                self.verdicts.append(f"The checks stopped a draft: {problems[first]}")
        if sound := {first: draft for first, draft in versions.items() if first not in problems}:
            claims = [
                critic.Claim(
                    self.converter.question(draft).text,
                    draft.text,
                    [source.text for source in checks.cited(draft, material.sources)],
                )
                for draft in sound.values()
            ]
            judged = critic.judge(self.consultation, self._said, material.today, claims)
            for first, verdict in zip(sound, judged, strict=True):
                problems |= {} if verdict.sound else {first: verdict.problem[:300]}
                self.verdicts.append(
                    "The critic passed a draft" if verdict.sound else f"The critic stopped a draft: {problems[first]}"
                )
        return problems

    def _rewritten(self, problems: Mapping[Written, str]) -> dict[Written, Written]:
        prompt = Prompt.of(
            instructions("rewrite", policy=self.converter.situation.policy),
            sources=self.converter.material.shown()["sources"],
            customer=self._said,
            drafts=[{"question": each.words, "draft": each.text, "problem": why} for each, why in problems.items()],
        )
        answers = self.consultation.ask_for(Rewritten, prompt).answers
        pairs = zip(problems, answers, strict=True) if len(answers) == len(problems) else ()
        return {first: again.but(words=first.words, safety=first.safety) for first, again in pairs if again.text}

    @property
    def _said(self) -> list[str]:
        material = self.converter.material
        return [text[:LONGEST_QUESTION] for text in (material.earlier, material.message) if text]
