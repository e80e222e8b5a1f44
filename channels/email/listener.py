"""SMTP in. A mail gets 250 only once it is stored, and any fault of ours gets 451, so that the sender tries again."""

import asyncio
import logging
import ssl
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from ipaddress import ip_address
from threading import Thread
from typing import Any

import structlog
from aiosmtpd.smtp import SMTP, Envelope, Session

from channels.email import heap
from channels.email.intake import Intake
from channels.email.opening import Arrival
from channels.email.settings import MailSettings
from core.errors import Later, Refused

STORING_THREADS = 4
TRY_AGAIN = "451 4.3.0 The mail could not be stored. Please try again later."
log = structlog.get_logger()


class Handler:
    def __init__(self, intake: Intake, storing: ThreadPoolExecutor, storing_large: ThreadPoolExecutor) -> None:
        self._intake, self._storing, self._storing_large = intake, storing, storing_large

    async def handle_RCPT(self, server: SMTP, session: Session, envelope: Envelope, address: str, options: Any) -> str:
        if not self._intake.settings.is_ours(address):
            return "550 5.1.1 No such recipient here"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        peer = ip_address((session.peer or "")[0])
        vouched = any(peer in network for network in self._intake.settings.mail_trusted_relays)
        arrival = Arrival(envelope_sender=envelope.mail_from, through_own_server=vouched, can_wait=True)
        raw = envelope.original_content or b""
        threads = self._storing_large if len(raw) > heap.LARGE else self._storing
        try:
            await server.loop.run_in_executor(threads, self._intake.take, raw, arrival)
        except Later:
            return "451 4.7.1 Too much mail from this sender. Please try again later."
        except Exception as error:
            return await self.handle_exception(error)
        return "250 OK"

    async def handle_exception(self, error: Exception) -> str:
        """Without this, aiosmtpd answers with a permanent 500 that quotes the exception."""
        log.warning("mail.not_stored", error=type(error).__name__)
        return TRY_AGAIN


def tls_context(settings: MailSettings) -> ssl.SSLContext | None:
    if not settings.smtp_tls_cert:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(settings.smtp_tls_cert, settings.smtp_tls_key, password="")
    except OSError as error:
        raise Refused("SMTP_TLS_CERT: must be a PEM certificate whose unencrypted key is SMTP_TLS_KEY") from error
    return context


@contextmanager
def listening(intake: Intake) -> Iterator[None]:
    settings, where = intake.settings, intake.settings.smtp_listen
    assert where
    logging.getLogger("mail.log").disabled = True  # aiosmtpd logs addresses
    tls, loop, storing = tls_context(settings), asyncio.new_event_loop(), ThreadPoolExecutor(STORING_THREADS, "mail-in")
    storing_large = ThreadPoolExecutor(1, "mail-in-large")  # so that their memory does not add up

    class Connection(SMTP):
        line_length_limit = max(settings.max_bytes, SMTP.line_length_limit)  # real senders ignore the RFC's 1,000

        async def push(self, status: Any) -> None:
            if isinstance(status, str) and status.startswith(("552", "500 Line too long")):
                status = f"552 5.3.4 Mail of up to {settings.mail_max_mb:g} MB is accepted here. Send smaller files."
            await super().push(status)

    def connection() -> SMTP:
        return Connection(
            Handler(intake, storing, storing_large),
            data_size_limit=settings.max_bytes,
            enable_SMTPUTF8=True,
            hostname=settings.domain.encode("idna").decode(),
            ident="ESMTP",
            tls_context=tls,
            loop=loop,
        )

    try:
        server = loop.run_until_complete(loop.create_server(connection, where.host, where.port))
    except OSError as error:
        loop.close()
        raise Refused(f"SMTP_LISTEN: cannot listen on {where}: {error.strerror}") from error
    thread = Thread(target=loop.run_forever, name="smtp", daemon=True)
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(server.close)
        storing.shutdown()
        storing_large.shutdown()
        asyncio.run_coroutine_threadsafe(_hang_up(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


async def _hang_up() -> None:
    await asyncio.sleep(0.01)  # lets the last 250 out
    sessions = asyncio.all_tasks() - {asyncio.current_task()}
    for session in sessions:
        session.cancel()
    await asyncio.gather(*sessions, return_exceptions=True)
