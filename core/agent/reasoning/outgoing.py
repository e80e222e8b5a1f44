"""Translates the notices and staff replies that wait for it. Whatever becomes of that, they are sent."""

from dataclasses import dataclass

from core import identities, policy
from core.agent.reasoning import translation
from core.agent.reasoning.contents import Contents
from core.conversations import inbox, translating
from core.db.database import Database, Reader, Tx
from core.db.jobs import Job
from core.identities import Customer
from core.models.chain import Models, Unanswered
from core.records import now


def other_language(db: Reader, customer: Customer) -> str | None:
    """The name of the customer's language, if it is not the team's."""
    language = translation.code_of(customer.language)
    is_other = language != translation.staff_language(policy.current(db))
    return translation.name_of(language) if language and is_other else None


@dataclass(frozen=True)
class Translator:
    db: Database
    models: Models
    contents: Contents

    def translate(self, job: Job) -> None:
        """The job of kind `translating.OUTGOING`."""
        message = translating.waiting(self.db, job.payload["id"])
        customer = identities.get(self.db, message.customer_id) if message else None
        language = translation.code_of(customer.language) if customer else None
        text = why_not = None
        if message and language:
            consultation = self.models.consult(self.models.settings.llm_chat_seconds)
            consultation.deadline -= (now() - job.created_at).total_seconds()  # time in the queue counts
            try:
                (text,) = translation.checked(consultation, [message.text], language, self.contents.staff_only(self.db))
                text = inbox.storable(text)
            except (Unanswered, translation.Changed) as why:
                why_not = inbox.storable(str(why))
        self.db.transact(lambda tx: translating.release(tx, job.payload["id"], text, why_not), repeatable=True)


def send_untranslated(tx: Tx, job: Job, cause: str) -> None:
    translating.release(tx, job.payload["id"], why_not=cause)
