"""What `throughline doctor` finds about mail. It logs in to the servers, but sends and fetches nothing."""

from collections.abc import Iterator

from imapclient.exceptions import IMAPClientError

from channels.email import imap, listener, mixed_profiles
from channels.email.oauth import NoToken, Tokens
from channels.email.sending import NotNow, Sender
from channels.email.settings import MailSettings, Server
from core.db.database import Database
from core.errors import Refused
from core.health import Finding


def findings(db: Database, settings: MailSettings) -> Iterator[Finding]:
    tokens = Tokens(db, settings)
    if settings.smtp_listen:
        yield _listener(settings)
    if settings.imap_url:
        yield _mailbox(settings.imap_url, tokens)
    if settings.smtp_url:
        yield _outgoing(settings, tokens)
    elif settings.smtp_listen or settings.imap_url:
        yield Finding(
            subject="Outgoing mail", ok=False, detail="Mail comes in, but no reply can be sent.", fix="Set SMTP_URL."
        )
    if mixed := mixed_profiles.find(db, settings):
        detail = f"These profiles hold the contact form messages of other people: {', '.join(mixed)}."
        fix = "Run `throughline split-profile ADDRESS` for each."
        yield Finding(subject="Contact forms", ok=False, detail=detail, fix=fix)


def _listener(settings: MailSettings) -> Finding:
    subject, where = "SMTP listener", settings.smtp_listen
    assert where
    try:
        tls = listener.tls_context(settings)
    except Refused as refusal:
        return Finding(subject=subject, ok=False, detail="The certificate cannot be used.", fix=str(refusal))
    if tls or where.is_loopback:
        return Finding(subject=subject, ok=True, detail=f"Takes mail for {settings.address} on {where}.")
    return Finding(
        subject=subject,
        ok=False,
        detail=f"Mail reaches {where} unencrypted.",
        fix="Set SMTP_TLS_CERT and SMTP_TLS_KEY.",
    )


def _mailbox(server: Server, tokens: Tokens) -> Finding:
    try:
        with imap.connected(server, tokens) as client:
            client.select_folder(server.folder, readonly=True)
    except (OSError, IMAPClientError, NoToken, UnicodeError) as error:
        fix = "Check the host, user, password and folder in IMAP_URL, or the MAIL_OAUTH settings."
        return Finding(subject="IMAP mailbox", ok=False, detail=f"{server}: {error}", fix=fix)
    return Finding(subject="IMAP mailbox", ok=True, detail=f"Opened {server.folder} on {server}.")


def _outgoing(settings: MailSettings, tokens: Tokens) -> Finding:
    try:
        Sender(settings, tokens).connect().close()
    except (NotNow, NoToken) as error:
        fix = "Check the host, user and password in SMTP_URL, or the MAIL_OAUTH settings."
        return Finding(subject="Outgoing mail", ok=False, detail=str(error), fix=fix)
    return Finding(subject="Outgoing mail", ok=True, detail=f"Connected to {settings.smtp_url}.")
