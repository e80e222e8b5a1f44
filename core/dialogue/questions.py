"""Answers from the shop's articles and catalogue: sure, suggested, or for a person."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from core.dialogue import handover
from core.dialogue.draft import Draft, Prompt
from core.dialogue.flows import Flow
from core.dialogue.situation import Situation
from core.knowledge import answers, keywords, safety
from core.knowledge.answers import Question
from core.knowledge.search import Passage
from core.nlu.commands import Answer, Choice, HandOver
from core.text import sentences

CHAT_ROOM, MAIL_ROOM = 800, 1650
"""Characters that a reply should keep to, before its greeting."""
MOST_SUGGESTED = 3
LONGEST_ECHO = 90


@dataclass
class Questions:
    """Those of one message."""

    situation: Situation
    subject: str = ""
    """What the next question leans on."""
    _asked: list[tuple[Flow, Question, answers.Answer]] = field(default_factory=list)
    _given: list[Answer] = field(default_factory=list)
    _others: list[Choice] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self._asked or self._given)

    def ask(self, flow: Flow, question: Question, or_else: Choice | None = None, in_vain: bool = False) -> bool:
        """With `or_else`, which joins any suggestions, the question is not taken up unless something may answer it."""
        situation = self.situation
        earlier = self.subject or situation.dialogue.question or _remedy(situation)
        question = question.but(earlier=earlier, bought=_in_hand(situation), language=situation.reading.language)
        found = answers.Answer() if in_vain else answers.answer(situation.db, situation.library, question)
        if or_else and found.level == "none":
            return False
        if flow.is_aside:  # the reader doubts that it is a question at all, so nothing is asserted
            found, or_else = found.but(level="unsure"), None
        self._asked.append((flow, question, found))
        self._others += [or_else] if or_else else []
        self.subject = found.subject or question.text
        return True

    def give(self, answer: Answer) -> None:
        self._given.append(answer)

    def parts(self, others: Sequence[Draft]) -> list[Draft]:
        """Suggestions are made only if the `others` ask nothing, since a reply has one question."""
        situation, general = self.situation, self.situation.flows["question"]
        parts, unsure = list(others), list[Sequence[Passage]]()
        for answer in self._given:
            part = quoted(situation, general, answer.passages, _room(situation, parts), answer.text)
            parts.append(replace(part, words=answer.words))
        for number, (flow, question, found) in enumerate(self._asked):
            fresh = _not_yet_given(found.passages, parts)
            if {flow.name, general.name}.intersection(situation.policy.always_human):
                parts.append(handover.to_person(situation, flow, "always_human"))
            elif found.passages and found.passages[0] not in fresh and _is_met(question, found):
                continue
            elif found.level == "sure" and fresh:
                parts.append(quoted(situation, flow, fresh, _room(situation, parts) // (len(self._asked) - number)))
                if question.topic == "safety" and safety.leaves_out(question.text, question.goods, found.passages):
                    parts.append(handover.to_person(situation, flow, "safety"))
            elif fresh and not any(part.prompt for part in others):
                unsure.append(fresh)
            elif fresh and situation.message.channel == "email":
                parts.append(_may_help(situation, flow, fresh[:2], _room(situation, parts) // len(self._asked)))
            else:
                reason = "safety" if question.topic == "safety" else "no_answer"
                handed = handover.to_person(situation, flow, reason)
                parts.append(by_name(situation, handed, question.text, len(parts) + len(self._asked) > 1))
        choices = () if situation.checkpoint.follow_up else situation.dialogue.choices
        still_open = [p for choice in choices for c in choice.commands if isinstance(c, Answer) for p in c.passages]
        if self._asked and still_open and _not_yet_given(still_open, parts) == still_open:
            unsure.append(still_open)
        if unsure and not any(part.prompt for part in parts):
            parts.append(_suggested(situation, self._asked[0][0], unsure, _room(situation, parts), self._others))
        return parts[len(others) :]


def _remedy(situation: Situation) -> str:
    """The name of what is offered or was just done, which a question such as "Is it free?" leans on."""
    last = situation.dialogue.last
    flow = situation.flows.get(situation.offer.procedure if situation.offer else (last and last.reached) or "")
    return flow.called("en") if flow and any(step.act for step in flow.steps) else ""


def _in_hand(situation: Situation) -> tuple[str, ...]:
    """The names of the ordered goods that the conversation is about."""
    frame = next(iter(situation.dialogue.stack), situation.dialogue.last)
    order = situation.own(frame.slots.orders[0]) if frame and frame.slots.orders else None
    if frame is None or order is None:
        return ()
    named = {line for each in frame.slots.goods for line in each.lines}
    return tuple(item.name for n, item in enumerate(order.items) if not named or (order.number, n) in named)[:3]


def _not_yet_given(passages: Sequence[Passage], parts: Sequence[Draft]) -> list[Passage]:
    given = {passage.text for part in parts for passage in part.passages}
    return [passage for passage in passages if passage.text not in given]


def _room(situation: Situation, parts: Sequence[Draft]) -> int:
    used = sum(len(part.text) + len(part.prompt.text if part.prompt else "") for part in parts)
    return (MAIL_ROOM if situation.message.channel == "email" else CHAT_ROOM) - used


def sure(situation: Situation, question: Question) -> tuple[Passage, ...]:
    """For a question that a flow asks, which leans on nothing that was said before."""
    found = answers.answer(situation.db, situation.library, question)
    return found.passages if found.level == "sure" and "question" not in situation.policy.always_human else ()


def denies(passage: Passage, question: Question) -> bool:
    """Whether it says that what the question's first verb asks cannot be done, and not only once an order has left."""
    verb = re.escape("".join(keywords.terms(question.text)[:1]))
    refusal = re.compile(rf"(?:n['’]t|\bnot|cannot|unable)\b[^.]{{0,30}}\b{verb}(?:s|ed|ing)?\b", re.I)
    said = sentences.split(passage.text)
    return any(refusal.search(each) and not re.search(r"shipped|d[ie]spatch|packed|\bleft\b", each) for each in said)


def quoted(situation: Situation, flow: Flow, passages: Sequence[Passage], room: int, text: str = "") -> Draft:
    """The passages, or a model's words for them, and where they are from."""
    sources = "\n".join(dict.fromkeys(situation.say("chat.source", title=p.title, url=p.url) for p in passages))
    text = text or _shortened("\n\n".join(passage.text for passage in passages), room - len(sources))
    return Draft(flow, "article", f"{text}\n\n{sources}".strip(), passages=tuple(passages))


def _suggested(
    situation: Situation, flow: Flow, found: Sequence[Sequence[Passage]], room: int, more: Sequence[Choice]
) -> Draft:
    """Options for one or more questions. A mail also gets the likeliest of each, as something that may help."""
    ranked = [each[place] for place in range(MOST_SUGGESTED) for each in found if place < len(each)]
    labelled = {passage.label or passage.title: passage for passage in reversed(ranked)}
    best = sorted(labelled.items(), key=lambda each: ranked.index(each[1]))[:MOST_SUGGESTED]
    choices = [Choice(label=label, source=p.article, commands=(Answer(passages=(p,)),)) for label, p in best]
    choices += [*more, Choice(label=situation.say("chat.a_person"), commands=(HandOver(reason="no_answer"),))]
    if situation.message.channel != "email":
        return Draft(flow, "suggested", prompt=Prompt("suggestion", situation.say("chat.suggest"), tuple(choices)))
    likeliest = _may_help(situation, flow, list({each[0].text: each[0] for each in found}.values()), room - 400)
    return replace(likeliest, prompt=Prompt("suggestion", situation.say("chat.did_it_help"), tuple(choices)))


def _may_help(situation: Situation, flow: Flow, passages: Sequence[Passage], room: int) -> Draft:
    """Nothing is asserted, so it cites no source, and a person follows up unless the customer says that it helped."""
    text = f"{situation.say('chat.may_help')}\n\n{quoted(situation, flow, passages, room - 60).text}"
    return Draft(flow, "suggested", text, follow_up=True)


def _is_met(question: Question, found: answers.Answer) -> bool:
    """Whether the best passage, which the reply already holds, speaks to this question too."""
    terms = set(keywords.terms(question.text))
    met = len(terms.intersection(keywords.terms(found.passages[0].text)))
    return met >= len(terms) / (4 if found.level == "sure" else 2)


def by_name(situation: Situation, handed: Draft, words: str, has_company: bool) -> Draft:
    """Beside other requests, a hand-over says which words it is for."""
    words = " ".join(words.split())
    echo = words if len(words) <= LONGEST_ECHO else f"{words[:LONGEST_ECHO].rpartition(' ')[0]}…"
    return replace(handed, text=situation.say("handover.question", words=echo)) if has_company else handed


def _shortened(text: str, room: int) -> str:
    """Whole sentences, and at least one. The source leads to the rest."""
    if len(text) <= room:
        return text
    ends = [end for _, end in sentences.spans(text)]
    return f"{text[: max((end for end in ends if end <= room - 2), default=ends[0])]} …"
