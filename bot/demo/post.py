"""The sample customers' side of the mail: a loopback server that receives, and a client that writes."""

import smtplib
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formataddr, make_msgid
from queue import Queue

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, Envelope, Session

SUPPORT_ADDRESS = "help@shop.example"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Post:
    def __init__(self) -> None:
        self.arrived: Queue[EmailMessage] = Queue()
        self._theirs, self._ours = free_port(), free_port()

    @property
    def settings(self) -> dict[str, str]:
        return {
            "SUPPORT_ADDRESS": SUPPORT_ADDRESS,
            "SMTP_LISTEN": f"127.0.0.1:{self._theirs}",
            "SMTP_URL": f"smtp://127.0.0.1:{self._ours}",
        }

    @contextmanager
    def receiving(self) -> Iterator[None]:
        controller = Controller(self, hostname="127.0.0.1", port=self._ours, server_hostname="localhost")
        controller.start()
        try:
            yield
        finally:
            controller.stop()

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        self.arrived.put(message_from_bytes(envelope.original_content or b"", EmailMessage, policy=policy.default))
        return "250 OK"

    def write(
        self, name: str, address: str, subject: str, text: str, answering: EmailMessage | None = None
    ) -> EmailMessage:
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = formataddr((name, address)), SUPPORT_ADDRESS, subject
        mail["Message-ID"] = make_msgid(domain="example.com")
        if answering:
            mail["In-Reply-To"] = answering["Message-ID"]
        mail.set_content(text)
        with smtplib.SMTP("127.0.0.1", self._theirs, "localhost") as client:
            client.send_message(mail)
        return mail


def text_of(mail: EmailMessage) -> str:
    body = mail.get_body(("plain",))
    return str(body.get_content()).replace("\r\n", "\n").strip() if body else ""
