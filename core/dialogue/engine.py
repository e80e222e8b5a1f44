"""Turns a message's commands into one reply, in which every request is accounted for."""

from collections.abc import Sequence
from dataclasses import replace

from core.conversations.promises import Promise
from core.dialogue import acts, compose, handover, identity, promises, questions, selection, triage
from core.dialogue.draft import Draft, Prompt
from core.dialogue.questions import Questions
from core.dialogue.runner import QUOTE_ROOM, Run
from core.dialogue.situation import Situation
from core.dialogue.stack import Stack
from core.dialogue.state import Frame
from core.knowledge import keywords
from core.knowledge.answers import Question
from core.nlu.commands import (
    Agree,
    Answer,
    Ask,
    Choice,
    Clarify,
    Command,
    Decline,
    HandOver,
    Hesitate,
    Identify,
    SetSlots,
    StartFlow,
    Withdraw,
)

MOST_FRAMES = 8


def respond(situation: Situation) -> Draft:
    return _Turn(situation).reply()


class _Turn:
    def __init__(self, situation: Situation) -> None:
        self.situation, self.main, self.stack = situation, triage.main_flow(situation), Stack(situation)
        self.parts: list[Draft] = []
        self.questions = Questions(situation)
        self.left: list[Frame] = []
        self.last = situation.dialogue.last
        self.doubt: Clarify | None = None
        self.kept = promises.kept(situation)

    def reply(self) -> Draft:
        commands: Sequence[Command] = self.situation.reading.commands
        if reason := triage.reason_to_stop(self.situation):
            return self._composed(self._escalation(reason))
        commands = self._after_promises(commands)
        for command in commands:
            self._apply(command, is_alone=len(commands) == 1)
        self._run_frames()
        self.parts += self.questions.parts(self.parts)
        self.parts += [self._doubted(self.doubt)] if self.doubt and not self.stack.is_answered else []
        return self._composed(self.parts or [self._nothing_asked()])

    def _escalation(self, reason: str) -> list[Draft]:
        """It carries its proposal: a promised refund as a ledger row, any other as advice to the team."""
        situation = self.situation
        is_repeated = reason == handover.standing(situation) and not situation.reading.dangers
        own = situation.flows[reason].reply if reason in situation.flows else {}
        handed = handover.to_person(situation, self.main, reason, own.get(situation.language) or own.get("en", ""))
        handed = replace(handed, text="") if is_repeated else handed
        owed = (
            None
            if reason in ("injury", "injection")
            else promises.owed(situation, self.main, self._open_promises(), [])
        )
        if owed and owed.action:
            return [owed, handed]
        for start in (each for each in situation.reading.commands if isinstance(each, StartFlow)):
            if situation.customer.email and situation.flows[start.flow].needs_order:
                unsaid = Run(situation, Frame(flow=start.flow, slots=start.slots, words=start.words)).result()
                if isinstance(unsaid, Draft):
                    return [replace(handed, order=unsaid.order, suggestion=unsaid.offer)]
        return [handed]

    def _open_promises(self) -> list[Promise]:
        return [promise for promise in self.situation.context.promises if promise not in self.kept]

    def _after_promises(self, commands: Sequence[Command]) -> Sequence[Command]:
        """What is owed comes first, in place of the commands that ask after it."""
        situation = self.situation
        if not self._open_promises() or self.stack.current:
            return commands
        chasing = [command for command in commands if self._chases(command)]
        slots = [each.slots for each in chasing if isinstance(each, StartFlow | SetSlots)]
        numbers = {number for each in slots for number in each.orders or [n for g in each.goods for n, _ in g.lines]}
        named = list(filter(None, map(situation.own, numbers)))
        if (commands and not chasing) or (numbers and not named):
            return commands
        owed = promises.owed(situation, self.main, self._open_promises(), named)
        if owed is None:
            return commands
        self.parts.append(owed)
        self.main = owed.flow
        coming = [o for o in situation.context.orders if o != owed.order and o.status in ("paid", "shipped")]
        if not named and owed.flow.intent == "order_status":
            self.stack.started += [
                Frame(flow="order_status", slots=selection.about(slots[0], o)) for o in coming[:2] if slots
            ]
        return [command for command in commands if command not in chasing]

    def _chases(self, command: Command) -> bool:
        if isinstance(command, StartFlow):
            return self.situation.flows[command.flow].chases
        if isinstance(command, Ask):  # "How long do I have to wait?", with nothing to lean on
            return command.question.topic is None or len(keywords.terms(command.question.text)) < 2
        return isinstance(command, Clarify | SetSlots)

    def _apply(self, command: Command, is_alone: bool) -> None:
        situation, stack, choices = self.situation, self.stack, self.situation.dialogue.choices
        match command:
            case StartFlow():
                self._start(command)
            case SetSlots() if start := self._only_guess():
                stack.start(start.but(slots=selection.merged(start.slots, command.slots, None, (), False)))
            case SetSlots() if stack.awaiting == "items" and not command.slots.goods and len(choices) == 1:
                self._apply(choices[0].commands[0], is_alone)  # "Do you mean this?" is answered with its order
            case SetSlots() if stack.awaiting == "request" and choices and not stack.current:
                pass  # particulars do not say which of several requests is meant
            case SetSlots():
                stack.set(command)
            case Agree():
                self._agree(command)
            case Decline():
                self._decline(is_alone)
            case Withdraw():
                self._withdraw(command)
            case Hesitate(has_terms=True) if situation.offer:
                stack.drop()
                handed = handover.to_person(situation, self.main, "special_request")
                order = situation.own(situation.offer.proposal.order_number)
                self.parts.append(replace(handed, order=order, suggestion=situation.offer.proposal))
            case Clarify():
                self._clarify(command)
            case Ask():
                self.questions.ask(situation.flows["question"], command.question, in_vain=command.is_unanswerable)
            case Answer():
                self.questions.give(command)
            case HandOver():
                if command.reason in handover.STANDING:
                    stack.drop()
                self.parts.append(handover.to_person(situation, self.main, command.reason))
            case Identify() if situation.customer.email is None and not stack.current:
                if stack.awaiting in ("email", "code"):
                    self.parts.append(self._contact(command))

    def _start(self, command: StartFlow) -> None:
        """From someone with no order in view, a question is first taken for a general one. So is one on how to do
        something that the agent cannot."""
        situation = self.situation
        flow, slots = situation.flows[command.flow], command.slots
        if flow.name == "thanks" and self.stack.awaiting not in ("consent", "email", "code"):
            self.stack.drop()
        is_waiting = self.stack.current or self.stack.awaiting in ("email", "code") or situation.has_files
        if is_waiting and flow.is_small_talk and flow.name != "about_bot":
            return
        is_stranger = not (situation.context.orders or slots.orders)
        is_general = is_stranger and (command.is_question or (command.is_implied and slots.reason == "wore_out"))
        may_be_asking = flow.is_aside and len(command.words.split()) > 3 and (is_stranger or flow.is_for_people)
        is_how_to = command.asks_how and flow.is_for_people
        if not command.is_picked and (may_be_asking or (flow.topic and (is_general or is_how_to))):
            question = Question(text=command.words, topic=flow.topic, goods=tuple(each.words for each in slots.goods))
            own = Choice(label=flow.called(situation.language), commands=(command.but(is_picked=True),))
            if self.questions.ask(flow, question, or_else=own):
                return
        self.stack.start(command)

    def _only_guess(self) -> StartFlow | None:
        """Particulars in answer to "Is it this?" are a yes to that."""
        offered = [each for choice in self.situation.dialogue.choices for each in choice.commands]
        starts = [each for each in offered if isinstance(each, StartFlow)]
        return starts[0] if self.stack.awaiting == "request" and len(starts) == 1 else None

    def _agree(self, command: Agree) -> None:
        situation, stack, dialogue = self.situation, self.stack, self.situation.dialogue
        offered = [choice for choice in dialogue.choices if not isinstance(choice.commands[0], HandOver)]
        if situation.offer:
            if not (command.is_bare and dialogue.had_aside):
                self._accept()
        elif stack.awaiting == "resume" and stack.current:
            stack.resume()
        elif stack.awaiting == "suggestion" and situation.checkpoint.follow_up:
            self.parts.append(Draft(situation.flows["thanks"], "thanks", situation.say("chat.noted"), closes=True))
        elif not stack.answer(True) and len(offered) == 1:
            for each in offered[0].commands:
                self._apply(each, is_alone=True)

    def _accept(self) -> None:
        situation, offer = self.situation, self.situation.offer
        assert offer
        flow = situation.flows[offer.procedure]
        if flow.is_among(situation.policy.always_human):
            done: Draft | None = handover.to_person(situation, flow, "always_human")
        else:
            done = acts.accept(situation, offer)
        if done is None:
            self.parts.append(Draft(flow, "changed", situation.say("chat.changed")))
            self.stack.resume()
            return
        self.stack.drop()
        self.parts.append(done)
        lookup = flow.afterwards if done.action and done.action.state == "approved" else None
        if lookup and not situation.policy.return_instructions:
            found = questions.sure(situation, Question(text=lookup.question, topic=lookup.topic))
            self.parts += [questions.quoted(situation, flow, found, QUOTE_ROOM)] if found else []

    def _decline(self, is_alone: bool) -> None:
        situation, stack = self.situation, self.stack
        if stack.awaiting == "suggestion" and is_alone:
            self.parts.append(handover.to_person(situation, situation.flows["question"], "no_answer"))
        elif stack.awaiting == "request" and situation.dialogue.choices and is_alone:
            self.parts.append(handover.to_person(situation, self.main, "not_understood"))
        elif stack.awaiting in ("email", "code") and is_alone:
            self.parts.append(handover.to_person(situation, self.main, "unproven"))
        elif stack.current and not stack.answer(False):
            stack.drop()

    def _withdraw(self, command: Withdraw) -> None:
        """Only a person can stop what is already in the ledger."""
        situation = self.situation
        if self.stack.current:
            self.stack.drop()
            return
        for action in situation.context.actions:
            is_open = action.state == "proposed" or action.under_way or action.awaits_parcel
            if is_open and not action.by_staff and (not command.arrived or action.kind in ("refund", "replace")):
                handed = handover.to_person(situation, situation.flows.get(action.kind, self.main), "withdrawn")
                self.parts.append(replace(handed, order=situation.own(action.order_number)))
                return

    def _clarify(self, command: Clarify) -> None:
        """Words that may only be more of the request in hand are taken so. Its offer still needs a yes."""
        current = self.stack.current
        own = (
            each
            for each in command.between
            if current and (each.is_implied or each.flow in (current.flow, current.reached))
        )
        if start := next(own, None):
            if self.stack.awaiting != "consent":  # a guess does not change what is offered
                self.stack.set(SetSlots(slots=start.slots.but(reason=None)))
        elif self.stack.awaiting not in ("email", "code"):
            self.doubt = command

    def _doubted(self, command: Clarify) -> Draft:
        """Options, unless the reply has a question already or a person would get it whichever it is."""
        situation = self.situation
        flows = [situation.flows[start.flow] for start in command.between]
        if any(part.prompt for part in self.parts) or all(flow.is_for_people for flow in flows):
            return questions.by_name(
                situation, handover.to_person(situation, self.main, "not_understood"), command.words, bool(self.parts)
            )
        choices = [
            Choice(label=flow.called(situation.language), commands=(start,))
            for flow, start in zip(flows, command.between, strict=True)
        ]
        choices.append(Choice(label=situation.say("chat.other"), commands=(HandOver(reason="not_understood"),)))
        return Draft(
            self.main, "needs_request", prompt=Prompt("request", situation.say("chat.clarify"), tuple(choices))
        )

    def _contact(self, command: Identify) -> Draft:
        """A visitor who was handed over says where the team can reach them."""
        if self.situation.facilities.can_mail:
            return identity.ask(self.situation, self.main)
        return Draft(self.main, "noted", self.situation.say("identity.noted"))

    def _run_frames(self) -> None:
        """All run, but one question is asked at a time, or a yes would be ambiguous."""
        situation, frames = self.situation, self.stack.frames()[:MOST_FRAMES]
        self.last = self.stack.dropped or self.last
        if self.stack.dropped and not (self.stack.started or self.parts or self.questions or self.doubt):
            self.parts.append(
                Draft(situation.flows[self.stack.dropped.flow], "declined", situation.say("chat.declined"))
            )
        while frames:
            run = Run(situation, frames.pop(0))
            result = run.result()
            if isinstance(result, list):
                frames = [*result, *frames][:MOST_FRAMES]
            elif isinstance(result, Ask):
                self.questions.ask(situation.flows[run.frame.flow], result.question)
            elif result.prompt is None:
                self.parts.append(result)
                self.last = run.frame if result.order else self.last
            else:
                self._pose(run, result)

    def _pose(self, run: Run, draft: Draft) -> None:
        situation, stack, frame = self.situation, self.stack, run.frame
        assert draft.prompt
        is_old = stack.current is not None and frame.flow == stack.current.flow and not stack.is_answered
        if run.is_optional and is_old:
            return
        if draft.prompt.awaiting == "request":
            self.parts += [] if self.parts or self.questions or stack.current else [draft]
        elif self.left or any(part.prompt for part in self.parts):
            self._put_off(run, draft)
        elif frame.is_set_aside:
            question = situation.say("chat.resume", title=(draft.acting or draft.flow).called(situation.language))
            self.parts.append(Draft(draft.flow, "needs_resume", prompt=Prompt("resume", question)))
            self.left.append(frame)
        else:
            is_same = situation.offer is not None and draft.offer == situation.offer.proposal
            lead_in = (
                situation.say("chat.need_yes")
                if is_same and not (self.questions or self.parts or situation.has_files)
                else ""
            )
            self.parts.append(replace(draft, text=f"{lead_in} {draft.text}".strip()))
            self.left.append(frame)

    def _put_off(self, run: Run, draft: Draft) -> None:
        situation = self.situation
        if run.is_optional:
            self.parts.append(replace(draft, prompt=None, reason="order_facts"))
            return
        if run.frame.words in (each.words for each in self.stack.started) and draft.reason != "needs_proof":
            title = (draft.acting or draft.flow).called(situation.language)
            self.parts.append(Draft(draft.flow, "put_off", situation.say("chat.put_off", title=title)))
        self.left.append(run.frame.but(said=()))

    def _nothing_asked(self) -> Draft:
        situation, dialogue = self.situation, self.situation.dialogue
        commands, unclear = situation.reading.commands, situation.flows["unclear"]
        if dialogue.awaiting == "suggestion" and not situation.checkpoint.follow_up:
            return Draft(
                self.main, "suggested", prompt=Prompt("suggestion", situation.say("chat.suggest"), dialogue.choices)
            )
        if dialogue.awaiting == "code" and situation.customer.email is None:
            return identity.ask(situation, self.main)
        if situation.has_files and self.last:
            return Draft(situation.flows.get(self.last.flow, unclear), "attached", situation.say("chat.got_file"))
        if commands and situation.case and not dialogue.choices and not isinstance(commands[0], SetSlots):
            sentence = (
                "chat.offer_elsewhere"
                if situation.checkpoint.offers and isinstance(commands[0], Agree)
                else "chat.noted"
            )
            return Draft(situation.flows["thanks"], "noted", situation.say(sentence))
        question = situation.say("chat.clarify" if dialogue.choices else "chat.unclear")
        return Draft(unclear, "needs_request", prompt=Prompt("request", question, dialogue.choices))

    def _composed(self, parts: list[Draft]) -> Draft:
        situation, before = self.situation, self.situation.dialogue
        misses = self._misses(parts)
        if stuck := next((part for part in parts if part.prompt and misses >= _patience(part)), None):
            reason = "unproven" if stuck.reason == "needs_proof" else "not_understood"
            handed = replace(
                handover.to_person(situation, stuck.flow, reason), order=stuck.order, suggestion=stuck.offer
            )
            parts, self.left, misses = [*(part for part in parts if not part.prompt), handed], [], 0
        draft = compose.together(situation, self.main, parts)
        is_proving = (
            situation.customer.email is None and before.awaiting in ("email", "code") and not self.stack.dropped
        )
        dialogue = draft.dialogue.but(
            stack=tuple(self.left),
            awaiting=draft.dialogue.awaiting or (before.awaiting if is_proving else None),
            misses=misses,
            last=self.last,
            question=self.questions.subject or ("" if draft.order else before.question),
            code_to=draft.code_to or before.code_to,
        )
        return replace(draft, dialogue=dialogue, kept=tuple(promise.id for promise in self.kept))

    def _misses(self, parts: Sequence[Draft]) -> int:
        """How often in a row the question among these has now gone unanswered."""
        before, offer = self.situation.dialogue, self.situation.offer
        asking = next((part for part in parts if part.prompt), None)
        if asking is None or asking.prompt is None or asking.prompt.awaiting != self.stack.awaiting:
            return 0
        if asking.prompt.choices != before.choices or (offer and asking.offer != offer.proposal):
            return 0
        return before.misses + (len(parts) == 1 and not self.situation.has_files)


def _patience(part: Draft) -> int:
    """How many unusable answers in a row end in a hand-over."""
    assert part.prompt
    return 1 if part.reason == "needs_request" else {"email": 3, "code": 6}.get(part.prompt.awaiting, 2)
