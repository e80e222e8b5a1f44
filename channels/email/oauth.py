"""Access tokens for Gmail and Microsoft 365."""

import hashlib
import hmac
from base64 import urlsafe_b64encode
from threading import Lock
from time import monotonic

from cryptography.fernet import Fernet, InvalidToken

from channels.email.settings import MailSettings
from core.db import key_values
from core.db.database import Database

GOOGLE = "https://oauth2.googleapis.com/token"
MICROSOFT = "https://login.microsoftonline.com/{tenant}/oauth2/v2.0/token"
DELEGATED = "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send offline_access"
APP_ONLY = "https://outlook.office365.com/.default"
MARGIN_SECONDS = 120


class NoToken(Exception):
    pass


class Tokens:
    def __init__(self, db: Database, settings: MailSettings) -> None:
        self._db, self._settings, self._lock = db, settings, Lock()
        self._token, self._good_until = "", 0.0
        # Named after the configured token, so that configuring another one overrides what was stored.
        self._mark = f"mail.oauth:{hashlib.sha256((settings.mail_oauth_refresh_token or '').encode()).hexdigest()[:16]}"

    def current(self) -> str:
        with self._lock:
            if monotonic() >= self._good_until:
                self._refresh()
            return self._token

    def forget(self) -> None:
        """The server refused the token, so the next use gets a new one."""
        self._good_until = 0

    def _refresh(self) -> None:
        import httpx

        settings = self._settings
        usual = (
            GOOGLE if settings.mail_oauth_provider == "google" else MICROSOFT.format(tenant=settings.mail_oauth_tenant)
        )
        try:
            response = httpx.post(settings.mail_oauth_token_url or usual, data=self._request(), timeout=20)
            answer = response.json()
        except (httpx.HTTPError, ValueError) as error:
            raise NoToken(f"the OAuth server gave no usable answer ({type(error).__name__})") from error
        if "access_token" not in answer:
            raise NoToken(f"the OAuth server refused to renew the token ({answer.get('error', response.status_code)})")
        if rotated := answer.get(
            "refresh_token"
        ):  # Microsoft's expire after 90 days, and each renewal brings a new one
            sealed = self._cipher().encrypt(rotated.encode()).decode()
            self._db.transact(lambda tx: key_values.put(tx, self._mark, sealed), repeatable=True)
        self._token = answer["access_token"]
        self._good_until = monotonic() + float(answer.get("expires_in", 3600)) - MARGIN_SECONDS

    def _cipher(self) -> Fernet:
        """Its key comes from the configured token, which is in neither the database nor a backup."""
        key = hmac.digest((self._settings.mail_oauth_refresh_token or "").encode(), b"stored token", "sha256")
        return Fernet(urlsafe_b64encode(key))

    def _stored(self) -> str | None:
        stored: str | None = key_values.get(self._db, self._mark)
        try:
            return stored and self._cipher().decrypt(stored).decode()
        except InvalidToken:  # stored before tokens were encrypted, and replaced at this renewal
            return stored

    def _request(self) -> dict[str, str]:
        settings = self._settings
        form = {"client_id": settings.mail_oauth_client_id, "client_secret": settings.mail_oauth_client_secret}
        if settings.mail_oauth_refresh_token:
            form["grant_type"] = "refresh_token"
            form["refresh_token"] = self._stored() or settings.mail_oauth_refresh_token
            form["scope"] = DELEGATED if settings.mail_oauth_provider == "microsoft" else None
        else:
            form |= {"grant_type": "client_credentials", "scope": APP_ONLY}
        return {name: value for name, value in form.items() if value}
