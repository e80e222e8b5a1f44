"""Where the procedures fall short: a kept answer, or a model's, or else theirs after all."""

from dataclasses import dataclass, field
from functools import partial

from core.agent import guard, resolve
from core.agent.assess import LiveOrders, Situation
from core.agent.draft import Draft
from core.agent.guard import reading
from core.agent.guard.evidence import Written
from core.agent.reasoning import answers, occasions
from core.agent.reasoning.answers import Kept
from core.agent.reasoning.enquiry import Enquiry
from core.agent.reasoning.loop import Loop
from core.agent.turns import Usage
from core.db.database import Database, Reader
from core.knowledge import articles
from core.models.chain import Consultation, Models, Unanswered
from core.nlu import languages
from core.shops.orders import ShopDown


@dataclass
class ModelReasoner:
    models: Models
    live_orders: LiveOrders | None = None
    _english: frozenset[str] = frozenset()
    _staff_only: dict[str, frozenset[int]] = field(default_factory=dict)

    def improve(self, db: Database, situation: Situation, local: Draft) -> Draft:
        if not (occasions.falls_short(situation, local) and occasions.is_allowed(situation, local)):
            return local
        self._english = self._english or languages.english(situation.procedures)
        settings, revision = self.models.settings, articles.revision(db)
        staff_only = self._staff_runs(db, revision)
        enquiry = Enquiry(situation, partial(self._with_live_orders, db))
        patient = situation.message.channel == "email"
        consultation = self.models.consult(settings.llm_mail_seconds if patient else settings.llm_chat_seconds)
        loop = Loop(db, consultation, enquiry, local, self._english, staff_only)
        key, impersonal = answers.digest(situation, revision), occasions.is_impersonal(situation)
        if impersonal and (kept := answers.find(situation, key)):
            draft = loop.written(kept.text, kept.passages)
            if not guard.check(situation, draft):
                return _with_sources(situation, draft).but(usage=Usage(path="cache", model=kept.model))
        try:
            enquiry.begin(personal=not impersonal)
            outcome = loop.run()
        except (Unanswered, ShopDown) as why:
            usage = _usage(consultation).but(path="fallback")
            return local.but(usage=usage, verdicts=(*loop.verdicts, f"No model answered ({why})"))
        if isinstance(outcome, Written):
            if outcome.passages and not enquiry.personal:
                answer = Kept(text=outcome.text, passages=outcome.passages, model=consultation.model)
                db.transact(lambda tx: answers.keep(tx, situation, key, answer), repeatable=True)
            outcome = _with_sources(situation, outcome)
        shown = tuple(line.removeprefix("- ") for line in enquiry.memory.splitlines() if line.startswith("- "))
        failures = (f"{name} failed ({why})" for name, why in consultation.failures.items())
        verdicts = (*failures, *loop.verdicts)
        return outcome.but(usage=_usage(consultation), verdicts=verdicts, memory=outcome.memory + shown)

    def _with_live_orders(self, db: Database, situation: Situation) -> Situation:
        """The turn has asked the shop only if the planner saw a request about an order."""
        if self.live_orders and not resolve.needs_orders(situation):
            return situation.with_orders_from(db, self.live_orders)
        return situation

    def _staff_runs(self, db: Reader, revision: str) -> frozenset[int]:
        """A model is never shown these articles. This is in case their text reaches it some other way."""
        if (runs := self._staff_only.get(revision)) is None:
            sql = """SELECT v.body FROM articles AS a
                JOIN article_versions AS v ON v.id = a.id AND v.version = a.version WHERE v.staff_only"""
            runs = frozenset().union(*(reading.runs(body) for (body,) in db.tuples(sql)))
            self._staff_only = {revision: runs}
        return runs


def _with_sources(situation: Situation, draft: Written) -> Written:
    cited = dict.fromkeys(situation.say("chat.source", title=p.title, url=p.url) for p in draft.passages)
    sources = "".join(f"\n\n{line}" for line in cited)
    return draft.but(text=draft.text + sources, sources=sources)


def _usage(consultation: Consultation) -> Usage:
    return Usage(
        path="model",
        model=consultation.model,
        calls=consultation.calls,
        input_tokens=consultation.input_tokens,
        output_tokens=consultation.output_tokens,
        cost=consultation.cost,
    )
