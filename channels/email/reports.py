"""Bounces and spam complaints about our own replies."""

import re
from datetime import timedelta
from email.message import Message

from channels.email import mime, records, robots
from channels.email.reading import Mail
from channels.email.records import Entry
from core import team
from core.conversations import messages
from core.db.database import Reader, Tx
from core.records import Record, now

RETURNED_ID = re.compile(rf"^[> \t]{{0,8}}(?:original-)?message-id:\s{{0,8}}{mime.MAIL_ID.pattern}", re.I | re.M)
QUIET = timedelta(days=90)
DELAYED = re.compile(r"\bdelay|\bwarning\b|verzöger|retard|retras", re.I)


class Report(Record):
    reply: Entry
    is_complaint: bool
    failed: bool
    cause: str


def about_a_reply(db: Reader, parsed: Message, mail: Mail) -> Report | None:
    """A report counts only if it holds the id of a reply, which nobody but its recipient knows."""
    if mail.robot not in (robots.BOUNCE, robots.COMPLAINT):
        return None
    parts = list(parsed.walk())[1:]
    # Not the returned mail's References: those are earlier replies, which did arrive.
    ids = [mail_id for part in parts for mail_id in mime.ids(part, "message-id")]
    for part in parsed.walk():
        if part.get_content_maintype() == "text":
            ids += RETURNED_ID.findall(mime.text(part))
    reply = next((entry for entry in records.named(db, [*ids[:20], *mail.in_reply_to[:1]]) if entry.is_ours), None)
    if reply is None:
        return None

    def fields(name: str) -> list[str]:
        return [value for part in parts if (value := mime.header(part, name))]

    actions = [action.lower() for action in fields("action")]
    return Report(
        reply=reply,
        is_complaint=mail.robot == robots.COMPLAINT,
        failed=any(action.startswith("fail") for action in actions) if actions else not DELAYED.search(mail.subject),
        cause=[*fields("diagnostic-code"), *fields("status"), mail.subject][0].removeprefix("smtp; ")[:300],
    )


def record(tx: Tx, report: Report, key: str, original: bytes) -> None:
    """The report is kept with the customer, whose words and address it holds."""
    reply = messages.get(tx, report.reply.message_id)
    if reply is None or records.exists(tx, key):
        return
    kind = "complaint" if report.is_complaint else "bounce"
    fields = {"key": key, "kind": kind, "mail_id": None, "provider_id": None, "at": now(), "original": original}
    records.add(tx, records.Kept(**report.reply.model_dump() | fields))
    address = report.reply.address
    if report.is_complaint:
        text = f"{address} reported a reply as spam. The assistant will not write to them for {QUIET.days} days."
    elif not report.failed:
        text = f"A reply to {address} is delayed: {report.cause}"
    else:
        messages.set_state(tx, reply, "failed", f"it bounced: {report.cause}")
        return
    team.alert(tx, f"{kind}:{reply.id}", text, customer_id=reply.customer_id, case_id=reply.case_id)


def has_complained(db: Reader, address: str) -> bool:
    sql = "SELECT 1 FROM mails WHERE address = %s AND kind = 'complaint' AND at > now() - %s LIMIT 1"
    return db.value(sql, [address, QUIET]) is not None
