"""The world's side of mail: a loopback SMTP server that keeps what it is sent, and customers who write and reply."""

import asyncio
import smtplib
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from threading import Thread

from aiosmtpd.smtp import SMTP

from channels.email import opening
from channels.email.settings import MailSettings
from tests.support.processes import free_port, wait_until

SUPPORT = "help@shop.example"


def compose(text, sender="ana@example.org", subject="My order", to=SUPPORT, **headers):
    """A mail as a customer's program writes it. `Reply_To="x"` sets the header Reply-To, and None leaves one out."""
    mail = EmailMessage(policy.SMTP.clone(max_line_length=998))
    usual = {"From": sender, "To": to, "Subject": subject, "Date": formatdate()}
    usual["Message_ID"] = make_msgid(domain="mail.example.org")
    for name, value in (usual | headers).items():
        if value is not None:
            mail[name.replace("_", "-")] = value
    mail.set_content(text)
    return mail


def answer(to_mail, text, sender=None, quote=True, **headers):
    """A reply to a mail, in its thread and quoting it."""
    quoted = "".join(f"> {line}\n" for line in text_of(to_mail).splitlines())
    body = f"{text}\n\nOn {to_mail['Date']}, {to_mail['From']} wrote:\n{quoted}" if quote else text
    parent = to_mail["Message-ID"].strip()
    thread = {"In_Reply_To": parent, "References": f"{to_mail.get('References', '')} {parent}".strip()}
    subject = headers.pop("subject", "Re: " + to_mail["Subject"].removeprefix("Re: "))
    return compose(body, sender or str(to_mail["To"]), subject, **thread | headers)


def read(raw):
    """What the product makes of a mail under default settings."""
    return opening.opened(raw, MailSettings(), opening.Arrival()).mail


def text_of(mail):
    return mail.get_body(("plain",)).get_content().replace("\r\n", "\n")


def html_of(mail):
    return mail.get_body(("html",)).get_content()


class Mailbox:
    """`with Mailbox() as mailbox:` and give the product `mailbox.env`. `mails` holds what the product has sent.

    `answers` scripts the server's next answers to DATA; `DROP` keeps the mail and hangs up without one.
    """

    DROP = "drop"

    def __init__(self, implicit_tls=None, **options):
        self.mails, self.answers, self.refusals, self.connections = [], [], {}, 0
        self.listen_port = free_port()
        self._tls, self._options, self._loop = implicit_tls, options, asyncio.new_event_loop()

    def __enter__(self):
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        serving = self._loop.create_server(self._open, "127.0.0.1", 0, ssl=self._tls)
        self._server = asyncio.run_coroutine_threadsafe(serving, self._loop).result()  # a browser's loop may run here
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def __exit__(self, *error):
        self.hang_up()
        self._loop.call_soon_threadsafe(self._server.close)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def env(self):
        return {
            "SUPPORT_ADDRESS": SUPPORT,
            "SMTP_LISTEN": f"127.0.0.1:{self.listen_port}",
            "SMTP_URL": f"smtp://127.0.0.1:{self.port}",
        }

    def connect(self):
        """A client of the product's listener."""
        return smtplib.SMTP("127.0.0.1", self.listen_port, "mail.example.org", timeout=60)

    def deliver(self, mail, envelope_sender=None):
        """Hand a mail, or raw bytes, to the product's listener."""
        raw = mail if isinstance(mail, bytes) else mail.as_bytes()
        if envelope_sender is None:
            envelope_sender = "ana@example.org" if isinstance(mail, bytes) else parseaddr(mail["From"])[1]
        with self.connect() as client:
            client.sendmail(envelope_sender, [SUPPORT], raw)
        return mail

    def write(self, *args, **fields):
        return self.deliver(compose(*args, **fields))

    def reply(self, *args, **fields):
        return self.deliver(answer(*args, **fields))

    def to(self, address):
        return [mail for mail in self.mails if address in mail.recipients]

    def wait(self, count=1, to=None):
        """The product's `count`th mail, once it has come."""
        return wait_until(lambda: (self.to(to) if to else self.mails)[count - 1 : count])[0]

    def hang_up(self):
        async def cancel():
            sessions = asyncio.all_tasks() - {asyncio.current_task()}
            for session in sessions:
                session.cancel()
            await asyncio.gather(*sessions, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(cancel(), self._loop).result()

    def _open(self):
        self.connections += 1
        return SMTP(self, hostname="relay.example", loop=self._loop, **self._options)

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        status = self.answers.pop(0) if self.answers else "250 OK"
        if status == self.DROP or status.startswith("250"):
            mail = message_from_bytes(envelope.content, policy=policy.default)
            mail.recipients, mail.raw = envelope.rcpt_tos, envelope.content
            self.mails.append(mail)
        if status == self.DROP:
            server.transport.abort()
        return status
