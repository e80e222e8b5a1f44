"""Plays a scripted conversation as one mail thread, through the reader and the composer that live mail passes."""

from dataclasses import replace
from datetime import timedelta
from email.message import EmailMessage
from functools import partial
from uuid import uuid4

from channels.email import composing, delivery, mime, opening, records, threads
from channels.email.composing import Shop
from channels.email.intake import Intake
from channels.email.opening import Arrival
from channels.email.settings import MailSettings
from core import policy
from core.agent import replay
from core.agent.finish import Result
from core.agent.replay import Script
from core.agent.turn import Agent
from core.conversations import inbox, messages
from core.db.database import Database, rehearse
from core.errors import Refused
from core.limits import Bucket

PLACEHOLDER = "support@shop.invalid"


def play(db: Database, agent: Agent, settings: MailSettings, script: Script) -> list[Result]:
    """The sender counts as proven. Nothing is sent, and nothing stays."""
    settings = settings.but(support_address=settings.support_address or PLACEHOLDER)

    def converse(rehearsal: Database) -> list[Result]:
        bucket = Bucket("replay", settings.mail_per_sender_per_hour, timedelta(hours=1))
        intake = Intake(rehearsal, settings, bucket, agent.live_orders)
        shop = Shop(name=policy.current(rehearsal).shop_name, address=settings.address)
        results, latest = [], None
        for text in script.messages:
            latest = _written(script, text, shop, latest)
            opened = opening.opened(latest.as_bytes(), settings, Arrival())
            opened = replace(opened, author=opened.author.but(proven=True))
            intake.file(opened, Arrival())
            received = messages.by_key(rehearsal, f"email:{opened.key}")
            if received is None or received.role != "customer":
                raise Refused(f"Conversation {script.id} is a colleague's mail about a customer, which gets no reply.")
            results.append(result := replay.answer(rehearsal, agent, received))
            if result.reply and result.text:
                language = delivery.language_of(rehearsal, result.reply)
                rehearsal.transact(partial(records.add, entry=delivery.entry_of(result.reply, shop, language)))
                latest = composing.reply(result.reply, opened.author.address, shop, language)
        return results

    try:
        return rehearse(db, converse)
    except mime.Unreadable as error:
        raise Refused(f"Conversation {script.id} cannot be read as mail, as {error}.") from None


def _written(script: Script, text: str, shop: Shop, parent: EmailMessage | None) -> EmailMessage:
    """As a mail program writes it, answering the thread's latest mail."""
    mail = EmailMessage(composing.POLICY)
    subject = f"Re: {threads.topic(parent['Subject'])}" if parent else script.subject or ""
    mail["From"], mail["To"] = composing.one_line(script.sender or ""), shop.address
    mail["Subject"] = composing.one_line(inbox.storable(subject))
    mail.set_raw("Message-ID", f"<{uuid4().hex}@replay.invalid>")
    if parent:
        mail.set_raw("In-Reply-To", str(parent["Message-ID"]))
        mail.set_raw("References", "\n ".join([*parent.get("References", "").split(), parent["Message-ID"]]))
    mail.set_content(inbox.storable(text))
    return mail
