"""What is said to a customer outside a turn waits here for a model to put it into their language."""

from core import identities, team
from core.conversations import cases, messages
from core.conversations.messages import Message
from core.db import jobs
from core.db.database import Reader, Tx
from core.models import spending
from core.nlu import languages
from core.records import now
from core.text import words

OUTGOING = "models.translate_outgoing"
"""The kind of job. However it ends, it calls `release`."""
WAITING = "It is being translated."


def is_needed(text: str, language: str) -> bool:
    """Where there are templates, an article or a model's answer may still be in another language."""
    if language not in words.LANGUAGES:
        return True
    return language != "en" and any(languages.detect(part) not in (None, language) for part in text.split("\n\n"))


def hold_if_needed(tx: Tx, message: Message) -> Message:
    """For what templates have worded. In a shop that has never called a model, nothing waits."""
    customer = identities.get(tx, message.customer_id)
    if customer and customer.language and is_needed(message.text, customer.language) and spending.has_begun(tx):
        return hold(tx, message)
    return message


def hold(tx: Tx, message: Message) -> Message:
    """The message as the caller is to store it. No channel shows or delivers it until it is released."""
    customer_id = message.customer_id
    jobs.add(tx, OUTGOING, {"id": message.id}, customer_id=customer_id, lane=f"{OUTGOING}:{customer_id}")
    return message.but(state="sending", remark=WAITING)


def waiting(db: Reader, message_id: str) -> Message | None:
    message = messages.get(db, message_id)
    return message if message and (message.state, message.remark) == ("sending", WAITING) else None


def release(tx: Tx, message_id: str, translated: str | None = None, why_not: str | None = None) -> None:
    """Send it. A private note keeps the original of a translation, or tells a person why their reply has none."""
    message = waiting(tx, message_id)
    if message is None:
        return
    # With a new time, since those who fetch replies ask for what came after the last that they saw.
    sent = message.but(text=translated or message.text, state=messages.ready(message.channel), remark=None, at=now())
    changed = [sent]
    if sent.text != message.text:
        changed.append(messages.note_on(sent, _original_key(message), "Before translation", message.text))
    elif why_not and message.role == "staff":
        text = f"This reply went out as it was written, without a translation ({why_not})."
        changed.append(messages.note_on(sent, f"untranslated:{message.id}", "Translation", text))
    messages.save(tx, sent)
    for note in changed[1:]:
        messages.add(tx, note)
    case = cases.get(tx, message.case_id) if message.case_id else None
    if case and case.escalated_at:
        for each in changed:
            team.message_changed(tx, each.id, case.id, case.customer_id)


def as_written(db: Reader, message: Message) -> Message:
    """With the words that it had before any translation."""
    original = messages.by_key(db, _original_key(message))
    return message.but(text=original.text) if original else message


def _original_key(message: Message) -> str:
    return f"original:{message.id}"
