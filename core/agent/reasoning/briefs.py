"""What a model prepares for staff, off the reply's path: a hand-over's summary and ready reply, and translations."""

from dataclasses import dataclass

from core import team
from core.agent import turns
from core.agent.reasoning import checks, translation
from core.agent.reasoning.contents import Contents
from core.agent.reasoning.material import LONGEST_MESSAGE, Material, Source
from core.agent.reasoning.output import Lenient
from core.agent.turns import Turn
from core.conversations import cases, messages
from core.db import jobs
from core.db.database import Database, Tx
from core.db.jobs import Job
from core.dialogue import context
from core.dialogue.handover import REASONS
from core.dialogue.situation import Situation
from core.knowledge.search import Library
from core.models.chain import Consultation, Models, Unanswered
from core.models.exchange import Prompt, instructions
from core.records import now

BRIEF, TRANSLATE = "models.brief", "models.translate"
"""The kinds of job."""
TRANSLATOR = "Translation"
"""The author of a note that holds one."""
LONGEST_SUMMARY = 700


class Brief(Lenient):
    summary: str
    reply: str = ""


def queue(tx: Tx, situation: Situation, turn: Turn) -> None:
    if turn.trace.handed_over and turn.reason != "paused":
        jobs.add(tx, BRIEF, {"id": turn.id}, customer_id=turn.customer_id)
    language = translation.code_of(situation.reading.language)
    if language not in (None, translation.staff_language(situation.policy)) and turn.reason != "spam":
        payload = {"id": turn.id, "into": translation.staff_language(situation.policy)}
        jobs.add(tx, TRANSLATE, payload, customer_id=turn.customer_id, lane=f"{TRANSLATE}:{turn.case_id}")


@dataclass(frozen=True)
class Briefer:
    """Staff can do without either, so a job that no model answers is not tried again."""

    db: Database
    library: Library
    models: Models
    contents: Contents

    def brief(self, job: Job) -> None:
        turn = turns.get(self.db, job.payload["id"])
        message = turn and messages.get(self.db, turn.message_id)
        if not (turn and message):
            return
        known = context.read(self.db, message.handle)
        if known.case is None or known.case.id != turn.case_id:
            return
        asked = [each for each in messages.of_case(self.db, turn.case_id, 8) if each.role == "customer"]
        text = "\n".join(each.text for each in asked[-2:])
        material = Material.gather(self.db, self.library, known, now(), text, proven=False)
        prompt = Prompt.of(
            instructions(
                "brief", policy=known.policy, language=translation.name_of(translation.staff_language(known.policy))
            ),
            **material.shown(),
            name=known.customer and known.customer.name,
            why=REASONS.get(turn.reason, turn.reason),
        )
        try:
            brief = self._consult().ask_for(Brief, prompt)
        except Unanswered:
            return
        sources = [*material.sources.values(), *map(Source, material.memory)]
        faults = checks.of_text(
            brief.reply, sources, material.customers_words, self.contents.staff_only(self.db), by_staff=True
        )
        summary, reply = " ".join(brief.summary.split())[:LONGEST_SUMMARY], None if faults else brief.reply.strip()

        def store(tx: Tx) -> None:
            if case := cases.get(tx, turn.case_id):
                turns.set_trace(tx, turn.id, turn.trace.but(summary=summary, ready_reply=reply))
                team.case_changed(tx, case.id, case.customer_id, case.priority)

        self.db.transact(store, repeatable=True)

    def translate(self, job: Job) -> None:
        """What the customer wrote and was told, as a private note."""
        turn = turns.get(self.db, job.payload["id"])
        said = [each for each in messages.of_case(self.db, turn.case_id, 30) if each.turn_id == turn.id] if turn else []
        said = [each for each in said if each.text.strip()]
        if not (turn and said):
            return
        try:
            originals = [each.text[:LONGEST_MESSAGE] for each in said]
            texts = translation.translate(self._consult(), originals, job.payload["into"])
        except (Unanswered, translation.Changed):
            return
        names = ("Assistant" if each.role == "agent" else each.role.capitalize() for each in said)
        lines = (f"{name}: {text[:LONGEST_MESSAGE]}" for name, text in zip(names, texts, strict=True))
        text, key = "\n\n".join(lines), f"translation:{turn.id}"

        def store(tx: Tx) -> None:
            message = messages.get(tx, turn.message_id)
            case = cases.get(tx, message.case_id) if message and message.case_id else None
            if message and case and not messages.by_key(tx, key):
                note = messages.note_on(message, key, TRANSLATOR, text)
                messages.add(tx, note)
                if case.escalated_at:
                    team.message_changed(tx, note.id, case.id, case.customer_id)

        self.db.transact(store, repeatable=True)

    def _consult(self) -> Consultation:
        return self.models.consult(self.models.settings.llm_mail_seconds)
