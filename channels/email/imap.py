"""IMAP in. The mailbox is only read: how far we have got is kept in the database, so the shop's flags stay theirs."""

import hashlib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from itertools import islice
from threading import Event, Thread, Timer
from time import monotonic
from typing import Any

import structlog
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError
from imapclient.imapclient import SENT

from channels.email import reading
from channels.email.addresses import ADDRESS
from channels.email.intake import Intake
from channels.email.oauth import Tokens
from channels.email.opening import Arrival
from channels.email.pulse import FETCHING, Pulse
from channels.email.reading import Mail
from channels.email.settings import Server
from core import team
from core.db import key_values
from core.db.database import Tx, is_outage
from core.records import Record, now

TIMEOUT_SECONDS = 60
LONGEST_PAUSE_SECONDS = 60
GLANCE_SECONDS = 0.5
SLACK = timedelta(days=1)
"""More than any clock or time zone is wrong by."""
HEADERS = "BODY.PEEK[HEADER.FIELDS (FROM DATE MESSAGE-ID SUBJECT)]"
log = structlog.get_logger()


class Position(Record):
    """UIDs mean something only under one UIDVALIDITY. Under a new one, everything is looked at again."""

    validity: int
    uid: int
    rescan_to: int = 0
    floor: datetime
    """Mail from before this is old."""
    old: frozenset[str] = frozenset()
    """Fingerprints of what the mailbox held when it was connected, for mail too recent for the floor to tell."""


@contextmanager
def connected(server: Server, tokens: Tokens) -> Iterator[IMAPClient]:
    context = ssl.create_default_context()
    client = IMAPClient(
        server.host, server.port, ssl=server.security == "tls", ssl_context=context, timeout=TIMEOUT_SECONDS
    )
    client.normalise_times = False
    try:
        if server.security == "starttls":
            client.starttls(context)
        if server.password:
            client.login(server.user, server.password)
        else:
            client.oauth2_login(server.user, tokens.current())
        yield client
    except LoginError:
        tokens.forget()
        raise
    finally:
        with suppress(OSError, IMAPClientError):
            client.shutdown()


class Fetcher:
    """Several may read one mailbox at once: a mail that is stored twice is stored once."""

    def __init__(self, intake: Intake, tokens: Tokens) -> None:
        assert intake.settings.imap_url
        self._intake, self._db, self._tokens = intake, intake.db, tokens
        self._server = intake.settings.imap_url
        self._pulse, self._stopping = Pulse(FETCHING), Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = Thread(target=self._keep_connected, name="imap", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join(5)

    def visit(self, seconds: float) -> None:
        """Connect, store what has arrived, and leave. What there is no time for stays for the next visit."""
        timer = Timer(seconds, self._stopping.set)
        timer.start()
        try:
            with connected(self._server, self._tokens) as client:
                self.catch_up(client)
        except Exception as error:
            self._note_failure(error)
        finally:
            timer.cancel()

    def catch_up(self, client: IMAPClient) -> None:
        """Store whatever has arrived. What staff have sent comes first, as a customer's mail may answer it."""
        try:
            if (sent := client.find_special_folder(SENT)) and sent != self._server.folder:
                self._read(client, sent)
        except IMAPClientAbortError:
            raise
        except IMAPClientError:
            text = "The Sent folder cannot be read, so the assistant does not see replies written in the mailbox."
            self._db.transact(lambda tx: team.alert(tx, "imap:sent", text), repeatable=True)
        self._read(client, self._server.folder)
        self._pulse.worked(self._db)

    def _read(self, client: IMAPClient, folder: str) -> None:
        """The folder is opened anew each time, which shows a change of UIDVALIDITY."""
        position = self._position(client, folder)
        arrival = Arrival(through_own_server=True, from_sent_folder=folder != self._server.folder)
        # `n:*` always includes the newest mail, even if its UID is below n.
        while uids := sorted(uid for uid in client.search(["UID", f"{position.uid + 1}:*"]) if uid > position.uid):
            for uid in uids:
                if self._stopping.is_set():
                    return
                self._fetch(client, uid, position, arrival)
                position = self._save(folder, position.but(uid=uid))
                self._pulse.worked(self._db)

    def _keep_connected(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            try:
                with connected(self._server, self._tokens) as client:
                    while not self._stopping.is_set():
                        self.catch_up(client)
                        pause = 0
                        self._wait(client)
            except Exception as error:
                pause = min(2 * pause + 0.5, LONGEST_PAUSE_SECONDS)
                self._note_failure(error)

    def _note_failure(self, error: Exception) -> None:
        log.warning("imap.failed", error=type(error).__name__)
        with suppress(Exception):  # the database may be what failed
            self._pulse.failed(self._db, ADDRESS.sub("…", f"{type(error).__name__}: {error}"[:300]))

    def _wait(self, client: IMAPClient) -> None:
        """IDLE is only a hint, since servers go deaf in it. The poll is what finds mail for certain."""
        seconds = self._intake.settings.imap_poll_seconds
        if not client.has_capability("IDLE"):
            self._stopping.wait(seconds)
            return
        client.idle()
        deadline = monotonic() + seconds
        while (began := monotonic()) < deadline and not self._stopping.is_set():
            # On a closed connection the check returns at once with nothing.
            if client.idle_check(GLANCE_SECONDS) or monotonic() - began < GLANCE_SECONDS / 2:
                break
        client.idle_done()

    def _position(self, client: IMAPClient, folder: str) -> Position:
        validity, mark = client.select_folder(folder, readonly=True)[b"UIDVALIDITY"], self._mark(folder)
        stored = key_values.get(self._db, mark)
        if stored and stored["validity"] == validity:
            return Position.model_validate(stored)
        newest = max(client.search(["UID", "*"]), default=0)
        if stored:
            self._db.transact(self._tell_of_rescan, repeatable=True)
            return self._save(folder, Position.model_validate(stored).but(validity=validity, uid=0, rescan_to=newest))
        floor = now() - SLACK
        recent = iter(uid for uid in client.search(["SINCE", (floor - SLACK).date()]) if uid <= newest)
        old: set[str] = set()
        while some := list(islice(recent, 500)):
            old.update(_fingerprint(_headers(data)) for data in client.fetch(some, [HEADERS]).values())
        first = Position(validity=validity, uid=newest, floor=floor, old=frozenset(old))
        self._db.transact(lambda tx: key_values.once(tx, mark, first), repeatable=True)
        return Position.model_validate(key_values.get(self._db, mark))

    def _mark(self, folder: str) -> str:
        return f"mail.imap:{self._server.user}@{self._server.host}/{folder}"

    def _save(self, folder: str, position: Position) -> Position:
        self._db.transact(lambda tx: key_values.put(tx, self._mark(folder), position), repeatable=True)
        return position

    def _fetch(self, client: IMAPClient, uid: int, position: Position, arrival: Arrival) -> None:
        try:
            data = client.fetch([uid], ["INTERNALDATE", "RFC822.SIZE", HEADERS]).get(uid)
            if data is None or _is_old(data, uid, position):
                return
            too_large = data[b"RFC822.SIZE"] > self._intake.settings.max_bytes
            data = client.fetch([uid], ["BODY.PEEK[HEADER]" if too_large else "BODY.PEEK[]"]).get(uid)
        except IMAPClientAbortError:
            raise
        except (IMAPClientError, KeyError):
            self._pass_over(uid, position, "fetched")
            return
        try:
            if data and too_large and not arrival.from_sent_folder:
                cause = f"it is larger than {self._intake.settings.mail_max_mb:g} MB; it is still in the mailbox"
                self._intake.set_aside(_content(data), cause)
            elif data:
                self._intake.take(_content(data), arrival)
        except Exception as error:  # or this one mail would stop all behind it
            if is_outage(error) and not _is_past_a_limit(error):
                raise
            log.exception("imap.mail_not_stored")
            self._pass_over(uid, position, "stored")

    def _pass_over(self, uid: int, position: Position, step: str) -> None:
        text = f"A mail (UID {uid}) could not be {step}. Please read it in the mailbox itself."
        self._db.transact(lambda tx: team.alert(tx, f"imap:{position.validity}:{uid}", text), repeatable=True)

    def _tell_of_rescan(self, tx: Tx) -> None:
        text = "The mailbox was rebuilt and is being read again. Mail that is old or was answered is left alone."
        team.alert(tx, "imap:rebuilt", text)


def _is_past_a_limit(error: Exception) -> bool:
    """The database would refuse this mail again, though psycopg classes the refusal with outages."""
    state = getattr(error, "sqlstate", None) or ""
    return state.startswith("54") or (state == "08P01" and "message size" in str(error))


def _is_old(data: dict[bytes, Any], uid: int, position: Position) -> bool:
    """Old mail gets a new UID when it is moved back into the folder, and a new arrival time when it is migrated."""
    mail = _headers(data)
    dates = [data.get(b"INTERNALDATE"), mail.date if uid <= position.rescan_to else None]
    return any(date and date < position.floor for date in dates) or _fingerprint(mail) in position.old


def _content(data: dict[bytes, Any]) -> bytes:
    return next((value for name, value in data.items() if name.startswith(b"BODY[")), None) or b""


def _headers(data: dict[bytes, Any]) -> Mail:
    return reading.headers_only(_content(data))


def _fingerprint(mail: Mail) -> str:
    return hashlib.sha256(f"{mail.sender} {mail.id} {mail.date} {mail.subject}".encode()).hexdigest()[:16]
