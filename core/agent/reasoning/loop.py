"""Plan, act, observe: a model takes a few steps, and what it writes is reviewed and rewritten at most once."""

from dataclasses import dataclass, field

from pydantic import ValidationError

from core.agent import guard, handover, reports
from core.agent.checkpoint import Talk
from core.agent.draft import Draft
from core.agent.guard import grounding, statements
from core.agent.guard.evidence import Written
from core.agent.reasoning import critic, tools
from core.agent.reasoning.enquiry import Enquiry
from core.agent.reasoning.tools import GetOrder, HandOver, Mistake, Reply, SearchArticles, SearchHistory, StartRequest
from core.db.database import Database
from core.knowledge.search import Passage
from core.models.chain import Consultation
from core.models.exchange import Answer, Call, Prompt, instructions
from core.records import Record

MOST_STEPS = 5
MOST_CALLS = 3
"""Of those that a model makes in one step."""


class _Spelled(Record):
    """Llama may write a tool call as plain text."""

    name: str
    parameters: dict[str, object] | None = None
    arguments: dict[str, object] | None = None


@dataclass
class Loop:
    db: Database
    consultation: Consultation
    enquiry: Enquiry
    local: Draft
    english: frozenset[str]
    staff_only: frozenset[int]
    verdicts: list[str] = field(default_factory=list)
    stopped: int = 0

    def run(self) -> Draft:
        """Raises `Unanswered`."""
        for _ in range(MOST_STEPS):
            prompt = Prompt(instructions("agent"), self.enquiry.material(), tools.ALL)
            for call in _calls(self.consultation.ask(prompt))[:MOST_CALLS]:
                try:
                    result = self._act(tools.parse(call))
                except Mistake as mistake:
                    result = f"Error: {mistake}"
                if isinstance(result, Draft):
                    return result
                self.enquiry.steps.append({"tool": call.tool[:64], "with": str(call.arguments)[:600], "result": result})
        self.verdicts.append("The model came to no answer")
        return self.local

    def _act(self, tool: tools.Tool) -> Draft | str:
        """The turn's draft, or what the model observes."""
        if isinstance(tool, SearchArticles | GetOrder | SearchHistory):
            return self.enquiry.look_up(tool)
        if isinstance(tool, StartRequest):
            return self.enquiry.start(tool)
        if isinstance(tool, HandOver):
            if tool.reason == "no_answer":
                return self.local
            return handover.to_person(self.enquiry.situation, tool.reason, self.local.procedure)
        assert isinstance(tool, Reply)
        named = [passage for passage in self.enquiry.passages if passage.article in (tool.sources or ())]
        draft = self.written(tool.text, tuple(named) or grounding.drawn_on(tool.text, self.enquiry.passages))
        if not (problems := self._problems(draft)):
            return self._unless_stuck(draft)
        self.stopped += 1
        if self.stopped == 1:
            return f"Not sent: {'; '.join(problems)}. Write it once more from the sources alone, or use another tool."
        return self.local if self.local.hand_over else handover.to_person(self.enquiry.situation, "guard")

    def written(self, text: str, cited: tuple[Passage, ...]) -> Written:
        situation = self.enquiry.situation
        evidence = self.enquiry.evidence(cited, self.english, self.staff_only)
        orders = {o.number: o for statement in statements.of(text, evidence) for o in statement.orders}
        order = next(iter(orders.values())) if len(orders) == 1 else None
        procedure = situation.procedures["question" if cited else "order_status" if orders else "unclear"]
        procedure = self.local.procedure if situation.is_supervised(self.local.procedure) else procedure
        talk = Talk(order_number=order.number if order else situation.talk.order_number)
        if cited or (orders and not text.endswith("?")):
            reason = "article" if cited else "order_facts"
            return Written(procedure, "answered", reason, text, order, cited, talk=talk, evidence=evidence)
        talk = talk.but(awaiting="request")
        return Written(procedure, "asked", "needs_request", text, order, talk=talk, evidence=evidence)

    def _unless_stuck(self, draft: Written) -> Draft:
        """A customer who keeps coming back about an order gets a person, whoever words the answer."""
        if draft.reason != "order_facts" or draft.order is None:
            return draft
        report = reports.of_order(self.enquiry.situation, draft.procedure, draft.order, Talk())
        return report if report.hand_over else draft

    def _problems(self, draft: Written) -> list[str]:
        assert draft.evidence
        objections = guard.review(draft.text, draft.evidence)
        faults = [objection.text for objection in objections if objection.firm]
        if draft.outcome == "asked" and "?" not in draft.text:
            faults.append("it neither answers from a source nor asks anything")
        elif draft.outcome == "asked" and self.enquiry.situation.talk.awaiting:
            faults.append("the customer has been asked once already")
        if faults:
            self.verdicts.append(f"Tier 1 stopped a draft: {', '.join(faults[:4])}")
            return faults[:4]
        if not objections:
            self.verdicts.append("Tier 1 passed the reply")
            return []
        doubts = [objection.text for objection in objections[:4]]
        self.verdicts.append(f"Tier 1 had doubts: {', '.join(doubts)}")
        verdict = critic.judge(self.db, self.consultation, self.enquiry, draft, objections)
        self.verdicts.append("The critic passed the reply" if verdict.sound else "The critic stopped a draft")
        return [] if verdict.sound else [verdict.problem[:300]] if verdict.problem else doubts


def _calls(answer: Answer) -> tuple[Call, ...]:
    """Plain text is a reply, so that a model without tools can still answer."""
    if answer.calls:
        return answer.calls
    try:
        spelled = _Spelled.model_validate_json(answer.text)
    except ValidationError:
        return (Call("reply", {"text": answer.text}),)
    return (Call(spelled.name, spelled.parameters or spelled.arguments or {}),)
