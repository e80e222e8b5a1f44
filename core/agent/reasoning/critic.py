"""The guard's tier 2: a model's second look at a draft that tier 1 only doubts. It never sees one with a fault."""

from datetime import timedelta
from hashlib import sha256

from pydantic import StrictBool

from core.agent.guard.evidence import Objection, Written
from core.agent.reasoning.enquiry import Enquiry
from core.db.database import Database, Tx
from core.models.chain import Consultation
from core.models.exchange import Prompt, instructions, parsed
from core.records import Record, now

LIFETIME = timedelta(days=1)


class Verdict(Record):
    sound: StrictBool
    problem: str | None = None
    """For the rewrite. It is not stored."""


def judge(
    db: Database, consultation: Consultation, enquiry: Enquiry, draft: Written, doubts: tuple[Objection, ...]
) -> Verdict:
    """The digest covers all that the critic is shown, so a verdict serves no other draft, question or evidence."""
    cited = [{"id": p.article, "version": p.version, "text": p.text} for p in draft.passages]
    material = enquiry.material(articles=cited, draft=draft.text, doubts=[doubt.text for doubt in doubts])
    prompt = Prompt(instructions("critic"), material)
    digest = sha256(f"{prompt.instructions}\0{prompt.text}".encode()).hexdigest()
    if (sound := db.value("SELECT sound FROM model_verdicts WHERE digest = %s", [digest])) is not None:
        return Verdict(sound=sound)
    verdict = parsed(Verdict, consultation.ask(prompt).text)
    if verdict is None:
        return Verdict(sound=False)
    sql = """INSERT INTO model_verdicts (digest, customer_id, sound, at) VALUES (%s, %s, %s, %s)
        ON CONFLICT (digest) DO NOTHING"""
    db.transact(lambda tx: tx.run(sql, [digest, enquiry.situation.customer.id, verdict.sound, now()]), repeatable=True)
    return verdict


def forget_old(tx: Tx) -> None:
    tx.run("DELETE FROM model_verdicts WHERE at < %s", [now() - LIFETIME])
