"""What a visitor may see of their story. Every read here serves any number of visitors in one statement."""

from collections.abc import Collection
from datetime import datetime
from typing import Any
from uuid import UUID

from core.agent.checkpoint import Checkpoint
from core.conversations import cases
from core.conversations.cases import Case
from core.conversations.messages import Option
from core.customers import codes
from core.db.database import Reader
from core.identities import Identity
from core.records import Record, columns, now

HISTORY = 100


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
    photos: tuple[str, ...] | None


class View(Record):
    identity: Identity | None = None
    """None for someone who has not written yet."""
    stamp: str | None = None
    case: Case | None = None
    lines: tuple[Line, ...] = ()
    """Oldest first."""

    @property
    def case_to_rate(self) -> Case | None:
        case = self.case
        answered = case and any(line.case_id == case.id and line.role != "customer" for line in self.lines)
        return case if answered else None

    def standing(self) -> dict[str, Any]:
        case, rated = self.case, self.case_to_rate
        with_person = case is not None and case.with_person
        return {
            "waiting": case is not None and case.state == "waiting",
            "person": case.owner_name if case and with_person else None,
            "typing": not with_person and any(line.state == "waiting" and not line.turn_id for line in self.lines),
            "offer": None if with_person else self._open_offer(),
            "choosing": self.lines[-1].id if self.lines and self.lines[-1].options and not with_person else None,
            "rateable": rated is not None and rated.rating is None,
            "resolved": case is not None and case.state == "resolved",
        }

    def _open_offer(self) -> str | None:
        if not (self.case and self.lines and self.lines[-1].role == "agent" and self.lines[-1].tokens):
            return None
        token, offers = self.lines[-1].tokens[0], Checkpoint.model_validate(self.case.checkpoint).offers
        return token if any(offer.token == token and offer.expires_at > now() for offer in offers) else None


# Changes whenever a view does: all that happens to a customer adds an audit link or a message.
_STAMP = """concat(i.customer_id::text, ' ',
    (SELECT seq::text FROM audit WHERE chain = i.customer_id ORDER BY audit.seq DESC LIMIT 1), ' ',
    (SELECT at::text FROM messages WHERE customer_id = i.customer_id ORDER BY messages.at DESC LIMIT 1))"""

# Only someone who proved the address themselves sees their chats from other browsers. A link by staff does not do.
_LINES = f"""SELECT id, key, case_id, turn_id, role, author, text, state, tokens, options, at,
        (SELECT json_agg(a.id) FROM attachments a WHERE a.message_id = m.id) AS photos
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
