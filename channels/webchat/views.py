"""What a visitor may see of their story. Every read here serves any number of visitors in one statement."""

from collections.abc import Collection
from datetime import datetime
from typing import Any
from uuid import UUID

from core.conversations import cases, messages
from core.conversations.cases import Case
from core.conversations.messages import Option
from core.customers import codes
from core.db.database import Reader
from core.dialogue.state import Checkpoint
from core.identities import Identity, address_in
from core.records import Record, columns, now
from core.team import Person

HISTORY = 100


class File(Record):
    id: str
    name: str
    media_type: str


class Line(Record):
    id: str
    key: str | None
    case_id: UUID | None
    turn_id: UUID | None
    role: str
    author: str | None
    text: str
    state: str
    tokens: tuple[str, ...]
    options: tuple[Option, ...]
    at: datetime
    files: tuple[File, ...] | None


class View(Record):
    identity: Identity | None = None
    """None for someone who has not written yet."""
    stamp: str | None = None
    case: Case | None = None
    lines: tuple[Line, ...] = ()
    """Oldest first."""

    @property
    def own_case(self) -> Case | None:
        """The customer's case, if this chat is part of it."""
        return self.case if self.case and any(line.case_id == self.case.id for line in self.lines) else None

    @property
    def is_rateable(self) -> bool:
        """A new chat may join a case that was rated before, and can be rated in its turn."""
        case = self.case_to_rate
        if case is None or case.rating is None:
            return case is not None
        return any(line.role == "customer" and case.rated_at and line.at > case.rated_at for line in self.lines)

    @property
    def case_to_rate(self) -> Case | None:
        case = self.case
        answered = case and any(line.case_id == case.id and line.role != "customer" for line in self.lines)
        return case if answered else None

    def standing(self) -> dict[str, Any]:
        case = self.case
        with_person = case is not None and case.with_person
        return {
            "waiting": case is not None and case.state == "waiting",
            "person": _public_name(case) if case and with_person else None,
            "proven": self.identity is not None and bool(self.identity.linked_at or address_in(self.identity.handle)),
            "typing": not with_person and any(line.state == "waiting" and not line.turn_id for line in self.lines),
            "offer": None if with_person else self._open_offer(),
            "choosing": self.lines[-1].id if self.lines and self.lines[-1].options and not with_person else None,
            "rateable": self.is_rateable,
            "resolved": case is not None and case.state == "resolved",
        }

    def _open_offer(self) -> str | None:
        if not (self.case and self.lines and self.lines[-1].role == "agent" and self.lines[-1].tokens):
            return None
        token, offers = self.lines[-1].tokens[0], Checkpoint.model_validate(self.case.checkpoint).offers
        return token if any(offer.token == token and offer.expires_at > now() for offer in offers) else None


def _public_name(case: Case) -> str:
    return Person(id=case.owner or "", name=case.owner_name or "").public_name or ""


# Changes whenever a view does: all that happens to a customer adds an audit link or a message.
_STAMP = """concat(i.customer_id::text, ' ',
    (SELECT seq::text FROM audit WHERE chain = i.customer_id ORDER BY audit.seq DESC LIMIT 1), ' ',
    (SELECT at::text FROM messages WHERE customer_id = i.customer_id ORDER BY messages.at DESC LIMIT 1))"""

# Only someone who proved the address themselves sees their chats from other browsers. A link by staff does not do.
_LINES = f"""SELECT id, key, case_id, turn_id, role, {messages.SIGNED_BY_SQL} AS author, text, state, tokens,
        options, at, (SELECT json_agg(json_build_object('id', a.id, 'name', a.name, 'media_type', a.media_type)
            ORDER BY a.name) FROM attachments a WHERE a.message_id = m.id) AS files
    FROM messages m WHERE m.customer_id = i.customer_id AND m.channel = 'chat'
        AND (m.handle = i.handle OR i.proof = '{codes.PROOF}' OR substr(i.handle, 1, 6) = 'email:')
        AND (m.role = 'customer' OR (m.role IN ('agent', 'staff') AND m.state IN ('queued', 'sent')))
    ORDER BY m.at DESC LIMIT {HISTORY}"""

_VIEWS = f"""SELECT i.handle, row_to_json(i), {_STAMP},
        (SELECT row_to_json(r) FROM ({cases.current_sql("i.customer_id")}) AS r),
        (SELECT json_agg(r ORDER BY r.at) FROM ({_LINES}) AS r)
    FROM (SELECT {columns(Identity)} FROM identities WHERE handle = ANY(%s)) AS i"""


def stamps(db: Reader, handles: Collection[str]) -> dict[str, str]:
    return dict(db.tuples(f"SELECT i.handle, {_STAMP} FROM identities i WHERE i.handle = ANY(%s)", [list(handles)]))


def read(db: Reader, handles: Collection[str]) -> dict[str, View]:
    found = {
        handle: View(identity=identity, stamp=stamp, case=case, lines=lines or ())
        for handle, identity, stamp, case, lines in db.tuples(_VIEWS, [list(handles)])
    }
    return {handle: found.get(handle) or View() for handle in handles}
