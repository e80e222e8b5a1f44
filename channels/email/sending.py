"""SMTP out, over connections that are kept for the next mail."""

import re
import smtplib
import ssl
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from email import policy
from email.message import EmailMessage
from time import monotonic

from channels.email.addresses import ADDRESS
from channels.email.oauth import Tokens
from channels.email.settings import MailSettings

TIMEOUT_SECONDS = 60
KEPT_SECONDS = 20
PROVIDER_ID = re.compile(r"[\w-]{0,40}[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}[\w-]{0,40}")
"""Only one with a random UUID in it, since it stands for an offer's token. A queue number can be guessed."""


class Rejected(Exception):
    """The server will never take this mail."""


class NotNow(Exception):
    """The server has not taken the mail, but may later. The text is logged, so it names no address."""


class OutcomeUnknown(Exception):
    """The connection was lost while the mail was handed over, so the server may have it."""


class Sender:
    def __init__(self, settings: MailSettings, tokens: Tokens) -> None:
        assert settings.smtp_url
        self._settings, self._server, self._tokens = settings, settings.smtp_url, tokens
        self._idle: deque[tuple[smtplib.SMTP, float]] = deque()

    def send(self, mail: EmailMessage, to: str, before_data: Callable[[], object] = lambda: None) -> str | None:
        """Send to this address and to those in Cc. Returns the server's own id for the mail, if it gives one."""
        copies = [address.addr_spec for address in mail["Cc"].addresses] if "Cc" in mail else []
        international = not "".join([to, *copies, self._settings.address]).isascii()
        # Refolding would encode a long message id, which would then match no thread.
        content = mail.as_bytes(policy=policy.SMTP.clone(utf8=international, refold_source="none"))
        connection = self._kept() or self.connect()
        try:
            self._address(connection, to, copies, international)
            before_data()
            answer = _hand_over(connection, content)
        except BaseException:
            connection.close()
            raise
        self._idle.append((connection, monotonic()))
        return next(iter(PROVIDER_ID.findall(answer)), None)

    def connect(self) -> smtplib.SMTP:
        server, name = self._server, self._settings.domain.encode("idna").decode()
        connection: smtplib.SMTP | None = None
        try:
            # Without a context of ours, smtplib verifies no certificate.
            if server.security == "tls":
                context = ssl.create_default_context()
                connection = smtplib.SMTP_SSL(server.host, server.port, name, timeout=TIMEOUT_SECONDS, context=context)
            else:
                connection = smtplib.SMTP(server.host, server.port, name, timeout=TIMEOUT_SECONDS)
            if server.security == "starttls":
                connection.starttls(context=ssl.create_default_context())
            connection.ehlo_or_helo_if_needed()
            self._log_in(connection)
        except OSError as error:
            if connection:
                connection.close()
            self._tokens.forget()
            raise NotNow(f"{server}: {ADDRESS.sub('…', str(error))}") from None
        return connection

    def hang_up(self, idle_seconds: float = KEPT_SECONDS) -> None:
        """Close the connections that have not been used for this long."""
        with suppress(IndexError):
            while monotonic() - self._idle[0][1] >= idle_seconds:
                connection, _ = self._idle.popleft()
                with suppress(OSError):
                    connection.putcmd("QUIT")
                connection.close()

    def _kept(self) -> smtplib.SMTP | None:
        """A connection that has just answered, so that a stale one is not mistaken for a failure."""
        self.hang_up()
        with suppress(IndexError):
            connection, _ = self._idle.pop()
            with suppress(OSError):
                if connection.rset()[0] == 250:
                    return connection
            connection.close()
        return None

    def _log_in(self, connection: smtplib.SMTP) -> None:
        user, password = self._server.user, self._server.password
        if user and password:
            connection.login(user, password)
        elif user:
            proof = f"user={user}\1auth=Bearer {self._tokens.current()}\1\1"
            connection.auth("XOAUTH2", lambda challenge=None: proof if challenge is None else "")

    def _address(self, connection: smtplib.SMTP, to: str, copies: list[str], international: bool) -> None:
        if international and not connection.has_extn("smtputf8"):
            raise Rejected("the mail server takes no addresses with letters outside ASCII")
        try:
            code, answer = connection.mail(self._settings.address, ["SMTPUTF8"] if international else [])
            if code != 250:  # about us, not about this mail
                raise NotNow(_said(code, answer))
            _check(*connection.rcpt(to))
            for address in copies:
                connection.rcpt(address)  # one that is refused must not keep the reply from the customer
        except OSError as error:
            raise NotNow(f"{self._server}: {error}") from None


def _hand_over(connection: smtplib.SMTP, content: bytes) -> str:
    try:
        code, answer = connection.data(content)
    except smtplib.SMTPDataError as refusal:
        code, answer = refusal.smtp_code, str(refusal.smtp_error).encode()
    except OSError as error:
        raise OutcomeUnknown("the connection was lost while the mail was handed over") from error
    _check(code, answer)
    return answer.decode(errors="replace")


def _check(code: int, answer: bytes) -> None:
    if not 200 <= code < 300:
        raise (Rejected if code >= 500 else NotNow)(_said(code, answer))


def _said(code: int, answer: bytes) -> str:
    return f"the mail server said {code} {ADDRESS.sub('…', ' '.join(answer.decode(errors='replace').split())[:300])}"
