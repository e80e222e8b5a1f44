"""The model reader. It reads a message after the local reader, whose reading stands whenever no model answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from core.agent.reasoning import commands, translation
from core.agent.reasoning.commands import Converter, Unusable
from core.agent.reasoning.contents import Contents
from core.agent.reasoning.material import Material, Source
from core.agent.reasoning.output import Output, Written
from core.agent.reasoning.review import Review
from core.agent.turns import Trace, Usage
from core.conversations import translating
from core.dialogue import engine, questions, triage
from core.dialogue.draft import Draft
from core.dialogue.flows import Flow, in_language
from core.dialogue.situation import Situation
from core.models.chain import Consultation, Models, Unanswered
from core.models.exchange import Prompt, instructions
from core.nlu import entities, replies
from core.nlu.commands import Answer, Ask, HandOver, Reading
from core.policy import Policy

MOST_SEARCHES = 3
ANSWER_ROOM = {"email": 900}
CHAT_ANSWER_ROOM, SHORTEST_ANSWER = 450, 160
"""Characters for the model's own words in one reply."""


@dataclass(frozen=True)
class ModelReader:
    models: Models
    contents: Contents = field(default_factory=Contents)

    def for_turn(self, channel: str) -> "ModelTurn":
        settings = self.models.settings
        return ModelTurn(self, settings.llm_mail_seconds if channel == "email" else settings.llm_chat_seconds)


@dataclass
class ModelTurn:
    """The models' part in one turn."""

    reader: ModelReader
    seconds: float
    verdicts: list[str] = field(default_factory=list)
    memory: Sequence[str] = ()
    is_asked: bool = False
    has_failed: bool = False

    @cached_property
    def consultation(self) -> Consultation:
        """The deadline runs from the first call."""
        self.is_asked = True
        return self.reader.models.consult(self.seconds)

    def is_wanted(self, situation: Situation) -> bool:
        """Not where nothing that a model could say would change the reply."""
        text, local = situation.text, situation.reading
        if replies.picked(text, situation.dialogue.choices) or replies.bare(text):
            return False
        is_settled = "injury" in local.dangers or HandOver(reason="too_long") in local.commands
        return bool(text.strip() or situation.batch[0].subject) and not is_settled

    def read(self, situation: Situation, unanswered: str = "") -> Situation:
        """`unanswered` is what a visitor asked before proving their address with this message."""
        try:
            return replace(situation, reading=self._reading(situation, unanswered))
        except (Unanswered, Unusable) as why:
            self.has_failed = True
            self.verdicts.append(f"The local reader took over ({why})")
            return situation

    def in_their_language(self, situation: Situation, draft: Draft) -> Draft:
        language = translation.code_of(situation.reading.language or situation.customer.language) or "en"
        if draft.text and translating.is_needed(draft.text, language):
            try:
                staff_only = self.reader.contents.staff_only(situation.db)
                draft = translation.reply(self.consultation, draft, language, situation.policy, staff_only)
            except (Unanswered, translation.Changed) as why:
                self.verdicts.append(f"The reply was not translated ({why})")
        return translation.with_consent_options(draft, language)

    def traced(self, trace: Trace) -> Trace:
        if not self.is_asked:
            return trace
        used = self.consultation
        usage = Usage(
            path="fallback" if self.has_failed or used.model is None else "model",
            model=used.model,
            calls=used.calls,
            input_tokens=used.input_tokens,
            output_tokens=used.output_tokens,
            cost=used.cost,
        )
        return trace.but(usage=usage, verdicts=(*self.verdicts, *trace.verdicts), memory=tuple(self.memory))

    def _reading(self, situation: Situation, unanswered: str) -> Reading:
        material = _material(situation, unanswered)
        output = self._output(situation, material)
        converter, local = Converter(situation, material), situation.reading
        review = Review(self.consultation, converter, self.reader.contents.staff_only(situation.db), self.verdicts)
        drafts = [each for each in output.commands if isinstance(each, Written) and each.do == "answer" and each.text]
        language = translation.code_of(output.language) or local.language

        def reading(answers: Mapping[Written, Answer | Ask]) -> Reading:
            read = converter.commands(output.commands, answers)
            return Reading(read, 1, language, output.angry or "fury" in local.dangers, output.urgent or local.urgent)

        unreviewed = replace(situation, reading=reading({draft: review.as_answer(draft) for draft in drafts}))
        self.memory = material.memory
        is_answered = any(isinstance(each, Answer) and each.text for each in unreviewed.reading.commands)
        if "question" in situation.policy.always_human or not is_answered or triage.reason_to_stop(unreviewed):
            return reading({draft: review.as_question(draft) for draft in drafts})
        return reading(review.settle(drafts, _too_long(unreviewed, drafts)))

    def _output(self, situation: Situation, material: Material) -> Output:
        """The model may have one further search made."""
        db, policy = situation.db, situation.policy
        rules = reading_instructions(policy, situation.flows, *self.reader.contents.titles(db))
        standing = dict(_standing(situation))

        def ask(**more: object) -> Output:
            prompt = Prompt.of(rules, **material.shown(), **standing, **more, message=material.message)
            return self.consultation.ask_for(Output, prompt)

        output = ask()
        if not output.search:
            return output
        material.search([query[:200] for query in output.search[:MOST_SEARCHES]])
        return ask(searched=True)


def reading_instructions(
    policy: Policy, flows: Mapping[str, Flow], articles: Sequence[str] = (), products: Sequence[str] = ()
) -> str:
    listed = [(flow, commands.own_slots(flows, name)) for name, flow in sorted(flows.items()) if name != "question"]
    return instructions(
        "reader", policy=policy, flows=listed, articles=articles, products=products, in_language=in_language
    )


def _material(situation: Situation, unanswered: str) -> Material:
    subject = situation.batch[0].subject
    text = "\n\n".join(filter(None, [subject and f"Subject: {subject}", unanswered, situation.text]))
    in_hand = [number for frame in situation.dialogue.stack for number in frame.slots.orders]
    named = filter(None, map(situation.own, (*entities.order_numbers(text[:6000]), *in_hand)))
    db, proven = situation.db, situation.message.proven
    material = Material.gather(db, situation.library, situation.context, situation.at, text, proven=proven, named=named)
    asked = next((said for said in reversed(material.conversation) if said.role == "agent" and said.tokens), None)
    if situation.offer and asked:
        material.sources["offer"] = Source(asked.prompt)
    return material


def _standing(situation: Situation) -> Iterator[tuple[str, object]]:
    """Where the dialogue stands."""
    background, channel = situation.background, situation.message.channel
    yield "customer", "known" if situation.customer.email else "anonymous"
    yield "room", ANSWER_ROOM.get(channel, CHAT_ANSWER_ROOM)
    yield "flow_in_hand", background.flow
    yield "awaiting", background.awaiting
    yield "options", {number: choice.label for number, choice in enumerate(background.choices, 1)}
    yield "has_attachment", any(message.id in situation.context.with_files for message in situation.batch)


def _too_long(situation: Situation, drafts: Sequence[Written]) -> dict[Written, str]:
    """If the whole reply would pass its room, the longest answer is to give way."""
    room = questions.MAIL_ROOM if situation.message.channel == "email" else questions.CHAT_ROOM
    over = len(engine.respond(situation).text) - room
    longest = max(drafts, key=lambda draft: len(draft.text))
    if over <= 0 or len(longest.text) <= SHORTEST_ANSWER:
        return {}
    return {longest: f"shorten it to {max(len(longest.text) - over, SHORTEST_ANSWER) // 10 * 10} characters"}
