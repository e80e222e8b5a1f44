"""The mail settings."""

import ipaddress
from contextlib import suppress
from email.utils import parseaddr
from functools import partial
from typing import Annotated, Literal, Self
from urllib.parse import unquote, urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, FilePath, IPvAnyNetwork, model_validator

from channels.email import addresses
from core.records import CommaList, Record

PORTS = {"smtp": 25, "smtps": 465, "smtp+starttls": 587, "imap": 143, "imaps": 993, "imap+starttls": 143}


class Server(Record):
    host: str
    port: int
    security: Literal["plain", "tls", "starttls"] = "plain"
    user: str | None = None
    password: Annotated[str | None, Field(repr=False)] = None
    folder: str = "INBOX"

    @property
    def is_loopback(self) -> bool:
        with suppress(ValueError):
            return ipaddress.ip_address(self.host).is_loopback
        return self.host == "localhost"

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def _server(protocol: str, url: str) -> Server:
    shape = f"must look like {protocol}s://user:password@host or {protocol}+starttls://user:password@host"
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:  # its text may quote the password
        raise ValueError(f"{shape}, with any / ? # in the password percent-encoded") from None
    if not (parts.scheme.startswith(protocol) and parts.scheme in PORTS and parts.hostname):
        raise ValueError(shape)
    server = Server(
        host=parts.hostname,
        port=port or PORTS[parts.scheme],
        security="plain" if parts.scheme == protocol else "starttls" if "+" in parts.scheme else "tls",
        user=parts.username and unquote(parts.username),
        password=parts.password and unquote(parts.password),
        folder=unquote(parts.path.strip("/")) or "INBOX",
    )
    if server.security == "plain" and not server.is_loopback:
        raise ValueError(f"plain {protocol}:// is for loopback only; use {protocol}s:// or {protocol}+starttls://")
    return server


def _listener(text: str) -> Server:
    host, _, port = text.rpartition(":")
    if not (host and port.isdecimal() and 0 < int(port) < 65536):
        raise ValueError("must be host:port, such as 0.0.0.0:2525")
    return Server(host=host.strip("[]"), port=int(port))


def _address(text: str) -> str:
    address = parseaddr(text)[1].lower()
    if not addresses.is_address(address):
        raise ValueError("must be a mail address, such as help@shop.example")
    return address


Addresses = Annotated[CommaList, AfterValidator(lambda listed: tuple(map(_address, listed)))]


class MailSettings(Record):
    support_address: Annotated[str, AfterValidator(_address)] | None = None
    smtp_listen: Annotated[Server | None, BeforeValidator(_listener)] = None
    smtp_tls_cert: FilePath | None = None
    smtp_tls_key: FilePath | None = None
    smtp_url: Annotated[Server | None, BeforeValidator(partial(_server, "smtp"))] = None
    imap_url: Annotated[Server | None, BeforeValidator(partial(_server, "imap"))] = None
    imap_poll_seconds: Annotated[float, Field(ge=0.1, le=600)] = 60
    mail_aliases: Addresses = ()
    """Other addresses and groups of the shop that lead here."""
    mail_form_senders: Addresses = ()
    mail_trusted_auth: str | None = None
    """The name with which the shop's own mail server signs `Authentication-Results`, or `microsoft` or `fastmail`."""
    mail_trusted_relays: Annotated[
        tuple[IPvAnyNetwork, ...], BeforeValidator(lambda v: v.replace(",", " ").split())
    ] = ()
    """Where that server connects to SMTP_LISTEN from. Anyone else can write the header themselves."""
    mail_max_mb: Annotated[float, Field(gt=0, le=100)] = 32
    mail_per_sender_per_hour: Annotated[int, Field(ge=1)] = 60
    mail_replies_per_hour: Annotated[int, Field(ge=1)] = 500
    mail_silent_hours: Annotated[float, Field(ge=0)] = 72
    mail_oauth_provider: Literal["google", "microsoft"] | None = None
    mail_oauth_tenant: Annotated[str, Field(pattern=r"^[\w.-]+$")] = "organizations"
    mail_oauth_token_url: Annotated[str, Field(pattern=r"^(https://|http://(127\.0\.0\.1|localhost)[:/])")] | None = (
        None
    )
    mail_oauth_client_id: str | None = None
    mail_oauth_client_secret: Annotated[str | None, Field(repr=False)] = None
    mail_oauth_refresh_token: Annotated[str | None, Field(repr=False)] = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if (self.smtp_listen or self.smtp_url or self.imap_url) and not self.support_address:
            raise ValueError("SUPPORT_ADDRESS: is needed with SMTP_LISTEN, SMTP_URL or IMAP_URL")
        if self.smtp_tls_key and not self.smtp_tls_cert:
            raise ValueError("SMTP_TLS_CERT: is needed with SMTP_TLS_KEY")
        if self.mail_oauth_provider and not self.mail_oauth_client_id:
            raise ValueError("MAIL_OAUTH_CLIENT_ID: is needed with MAIL_OAUTH_PROVIDER")
        if self.mail_oauth_provider == "google" and not self.mail_oauth_refresh_token:
            raise ValueError("MAIL_OAUTH_REFRESH_TOKEN: is needed for Google")
        if self.mail_trusted_auth and self.smtp_listen and not (self.imap_url or self.mail_trusted_relays):
            raise ValueError("MAIL_TRUSTED_RELAYS: must name the server whose results MAIL_TRUSTED_AUTH trusts")
        if self.imap_url and not self.imap_url.user:
            raise ValueError("IMAP_URL: needs a user, as in imaps://user:password@host")
        for name, server in self.servers.items():
            if server.user and not (server.password or self.mail_oauth_provider):
                raise ValueError(f"{name}: needs a password, or MAIL_OAUTH_PROVIDER")
        return self

    @property
    def servers(self) -> dict[str, Server]:
        """Those that we connect to, by the name of their setting."""
        return {name: url for name, url in (("SMTP_URL", self.smtp_url), ("IMAP_URL", self.imap_url)) if url}

    @property
    def address(self) -> str:
        return self.support_address or ""

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2]

    @property
    def max_bytes(self) -> int:
        return int(self.mail_max_mb * 2**20)

    def is_ours(self, address: str) -> bool:
        """The support address or an alias, with or without a `+tag`."""
        local, _, domain = address.lower().rpartition("@")
        return bool({address.lower(), f"{local.partition('+')[0]}@{domain}"} & {self.address, *self.mail_aliases})

    def is_inside(self, address: str) -> bool:
        """The shop's own, or at its domain unless it shares that with strangers."""
        domain = addresses.domain(address)
        return self.is_ours(address) or (bool(domain) and domain == self.domain and not addresses.is_public(domain))
