"""Who may use the console: people, their roles, one-time sign-in links and sessions."""

import hashlib
import re
import secrets
from datetime import datetime, timedelta
from typing import Literal, get_args

from core import audit
from core.db.database import Database, Reader, Tx
from core.errors import Refused
from core.records import Record, columns, now
from core.team import Person

Role = Literal["agent", "approver", "lead"]
ROLES: tuple[Role, ...] = get_args(Role)
"""Each may do all that the one before it may."""

LINK_LIFETIME = timedelta(minutes=30)
SESSION_LIFETIME = timedelta(days=7)
COMMAND_LINE = "command line"


class Member(Record):
    email: str
    name: str
    role: Role
    added_at: datetime
    signed_in_at: datetime | None = None

    def may(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)

    @property
    def person(self) -> Person:
        return Person(id=self.email, name=self.name, may_approve=self.may("approver"), is_lead=self.may("lead"))


class Session(Record):
    token: str
    landing: str | None


COLUMNS = columns(Member)
_HOLDER = f"""SELECT {COLUMNS} FROM staff WHERE email = (
    SELECT email FROM staff_tokens WHERE digest = %s AND kind = %s AND expires_at > now())"""


def address(typed: str) -> str:
    email = typed.strip().lower()
    if len(email) > 254 or not re.fullmatch(r"[^@\s<>,;]+@[^@\s<>,;]+", email):
        raise Refused("That is not a mail address, such as ana@example.org.")
    return email


def get(db: Reader, email: str) -> Member | None:
    return db.row(Member, f"SELECT {COLUMNS} FROM staff WHERE email = %s", [email.strip().lower()])


def everyone(db: Reader) -> list[Member]:
    return db.rows(Member, f"SELECT {COLUMNS} FROM staff ORDER BY lower(name), email")


def add(tx: Tx, email: str, name: str | None, role: Role, actor: str = COMMAND_LINE) -> Member:
    """Add a person, or change the role and name of one who is there. Their open sessions follow at once."""
    email, name = address(email), " ".join((name or "").split())
    if len(name) > 80:
        raise Refused("A name has at most 80 characters.")
    before = get(tx, email)
    member = before or Member(email=email, name=email.partition("@")[0], role=role, added_at=now())
    member = member.but(name=name or member.name, role=role)
    if member != before:
        tx.insert("staff", member, "ON CONFLICT (email) DO UPDATE SET name = excluded.name, role = excluded.role")
        audit.append(tx, audit.SHOP, "staff.changed" if before else "staff.added", actor, {"who": email, "role": role})
    return member


def rename(tx: Tx, email: str, name: str) -> None:
    """By the person themselves."""
    add(tx, email, name, _existing(tx, email).role, email)


def remove(tx: Tx, email: str, actor: str = COMMAND_LINE) -> None:
    """Their sessions and unused links end with them."""
    member = _existing(tx, email)
    tx.run("DELETE FROM staff WHERE email = %s", [member.email])
    tx.run("DELETE FROM staff_tokens WHERE email = %s", [member.email])
    audit.append(tx, audit.SHOP, "staff.removed", actor, {"who": member.email})


def link(tx: Tx, url: str, email: str, landing: str | None = None, lifetime: timedelta = LINK_LIFETIME) -> str:
    """A link that signs a person in once. `url` is the installation's, and `landing` a path under `/console`."""
    return f"{url}/console/enter/{_issue(tx, 'link', _existing(tx, email).email, lifetime, landing)}"


def new_link(tx: Tx, url: str, email: str, landing: str | None = None) -> str:
    """A link in place of all the earlier ones, which may have gone astray."""
    revoke_links(tx, email)
    return link(tx, url, email, landing)


def revoke_links(tx: Tx, email: str) -> None:
    tx.run("DELETE FROM staff_tokens WHERE kind = 'link' AND email = %s", [_existing(tx, email).email])


def invite(
    db: Database,
    url: str,
    email: str,
    name: str | None = None,
    role: Role = "lead",
    landing: str | None = None,
    lifetime: timedelta = LINK_LIFETIME,
) -> str:
    """Add a person and return their sign-in link."""
    return db.transact(lambda tx: link(tx, url, add(tx, email, name, role).email, landing, lifetime))


def invited(db: Reader, token: str) -> Member | None:
    """Whose link this is. Looking does not use it up, because mail scanners open links."""
    return db.row(Member, _HOLDER, [_digest(token), "link"])


def sign_in(tx: Tx, token: str) -> Session:
    """Exchange a link's token for a session."""
    sql = "DELETE FROM staff_tokens WHERE digest = %s AND kind = 'link' AND expires_at > now() RETURNING email, landing"
    for email, landing in tx.tuples(sql, [_digest(token)]):
        tx.run("UPDATE staff SET signed_in_at = now() WHERE email = %s", [email])
        return Session(token=_issue(tx, "session", email, SESSION_LIFETIME), landing=landing)
    raise Refused("This link was already used, or has expired.")


def signed_in(db: Reader, token: str) -> Member | None:
    return db.row(Member, _HOLDER, [_digest(token), "session"])


def sign_out(tx: Tx, token: str) -> None:
    tx.run("DELETE FROM staff_tokens WHERE digest = %s", [_digest(token)])


def _existing(db: Reader, email: str) -> Member:
    member = get(db, email)
    if member is None:
        raise Refused(f"{email} is not a member of staff.")
    return member


def _issue(tx: Tx, kind: str, email: str, lifetime: timedelta, landing: str | None = None) -> str:
    token = secrets.token_urlsafe(32)
    tx.run("DELETE FROM staff_tokens WHERE expires_at < now()")
    tx.run(
        "INSERT INTO staff_tokens (digest, kind, email, landing, expires_at) VALUES (%s, %s, %s, %s, now() + %s)",
        [_digest(token), kind, email, landing, lifetime],
    )
    return token


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
