"""Who is at the keyboard: a visitor with a session that we signed, or a customer with a token that the shop signed.

A customer with a token writes as their address and has no session, so nothing left in the browser outlives a sign-out.
"""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated

import jwt
from itsdangerous import BadData, URLSafeTimedSerializer
from pydantic import Field, ValidationError

from channels.webchat import http
from core import identities
from core.customers import codes, linking
from core.db.database import Database, Reader, Tx
from core.identities import Identity
from core.records import Record, now

SESSION_LIFETIME = timedelta(days=7)
LONGEST_TOKEN = timedelta(hours=25)
"""A day, and room for the shop's clock to be wrong."""
SAME_SITTING = timedelta(minutes=15)
SHOP_TOKEN = "shop token"


class Credentials(Record):
    session: Annotated[str, Field(max_length=500)] | None = None
    token: Annotated[str, Field(max_length=4000)] | None = None


class Claims(Record):
    email: http.Address
    name: str | None = None
    exp: datetime


class Visitor(Record):
    handle: str
    name: str | None = None
    signed_in_until: datetime | None = None
    """Set for a customer with the shop's token."""


def shop_token(secret: str, email: str, name: str | None = None, lifetime: timedelta = timedelta(hours=12)) -> str:
    """What a shop's server makes for a customer who has signed in. `secret` is CHAT_SECRET."""
    return jwt.encode({"email": email, "name": name, "exp": now() + lifetime}, secret, "HS256")


@dataclass(frozen=True)
class Door:
    db: Database
    own_secret: str
    shop_secret: str | None
    proof_lifetime: timedelta

    def admit(self, shown: Credentials) -> Visitor:
        """Whoever the credentials stand for, and failing that a new visitor."""
        customer, visitor = self._by_token(shown.token), self._by_session(shown.session)
        if customer and visitor:
            self.db.transact(lambda tx: _carry_over(tx, visitor, customer), repeatable=True)
        if visitor and not customer and self.is_current(self.db, visitor):
            return visitor
        return customer or Visitor(handle=f"visitor:{secrets.token_hex(12)}")

    def recognise(self, shown: Credentials) -> Visitor | None:
        return self._by_token(shown.token) or self._by_session(shown.session)

    def session(self, visitor: Visitor) -> str | None:
        return None if visitor.signed_in_until else self.signer("session").dumps(visitor.handle)

    def signer(self, purpose: str) -> URLSafeTimedSerializer:
        return URLSafeTimedSerializer(self.own_secret, salt=f"chat.{purpose}")

    def ends_at(self, visitor: Visitor, identity: Identity | None) -> datetime | None:
        """When this browser stops speaking for an address. None while it speaks for none."""
        if visitor.signed_in_until or identity is None or identity.linked_at is None:
            return visitor.signed_in_until
        return identity.linked_at + (timedelta() if identity.proof == SHOP_TOKEN else self.proof_lifetime)

    def is_current(self, db: Reader, visitor: Visitor) -> bool:
        end = visitor.signed_in_until or self.ends_at(visitor, identities.identity(db, visitor.handle))
        return end is None or now() < end

    def _by_session(self, session: str | None) -> Visitor | None:
        try:
            handle = self.signer("session").loads(session or "", max_age=int(SESSION_LIFETIME.total_seconds()))
        except BadData:
            return None
        return Visitor(handle=handle)

    def _by_token(self, token: str | None) -> Visitor | None:
        if not token or not self.shop_secret:
            return None
        try:
            signed = jwt.decode(token, self.shop_secret, ["HS256"], options={"require": ["exp"], "verify_iat": False})
            claims = Claims.model_validate(signed)
        except (jwt.InvalidTokenError, ValidationError):
            return None
        if not now() < claims.exp <= now() + LONGEST_TOKEN:
            return None
        return Visitor(handle=identities.email_handle(claims.email), name=claims.name, signed_in_until=claims.exp)


def _carry_over(tx: Tx, visitor: Visitor, customer: Visitor) -> None:
    """Someone who signs in during a chat keeps it. A chat that may be an earlier user's of this browser is left."""
    identity, address = identities.identity(tx, visitor.handle), customer.handle.removeprefix(identities.EMAIL)
    if identity is None or identity.linked_at or codes.asked_for(tx, visitor.handle) - {address}:
        return
    sql = "SELECT 1 FROM messages WHERE customer_id = %s AND role = 'customer' AND at > %s LIMIT 1"
    if tx.value(sql, [identity.customer_id, now() - SAME_SITTING]):
        linking.link(tx, visitor.handle, address, SHOP_TOKEN)
