"""Stores a mail that has arrived, by SMTP or IMAP."""

import hashlib
from dataclasses import dataclass

from channels.email import mime, reading, records, threads
from channels.email.settings import MailSettings
from core.customers import identities, inbox
from core.db.database import Database, Tx


@dataclass
class Intake:
    db: Database
    settings: MailSettings

    def take(self, raw: bytes, envelope_sender: str | None = None) -> None:
        parsed = mime.parse(raw)
        mail = reading.understand(parsed)
        key = hashlib.sha256(f"{mail.sender} {mail.id} {mail.body}".encode()).hexdigest()
        parent = next((e for e in records.named(self.db, mail.ancestors) if e.address == mail.sender), None)
        route = threads.Route(
            thread=parent.thread if parent else key,
            subject=mail.subject,
            references=threads.references(mail),
            parent=mail.id,
        )
        incoming = inbox.Incoming(
            key=key,
            channel="email",
            handle=identities.email_handle(mail.sender),
            text=mail.text,
            subject=None if parent else mail.subject,
            name=mail.name,
            proven=False,
            route=route.model_dump(),
            tokens=threads.tokens(mail),
        )

        def store(tx: Tx) -> None:
            if message := inbox.receive(tx, incoming, mime.uploads(parsed), hold=mail.robot):
                records.add(
                    tx,
                    records.Kept(
                        key=key,
                        kind="customer",
                        message_id=message.id,
                        customer_id=message.customer_id,
                        address=mail.sender,
                        mail_id=mail.id,
                        thread=route.thread,
                        subject=mail.subject,
                        at=message.at,
                        original=raw,
                    ),
                )

        self.db.transact(store, repeatable=True)
