"""The JSON of Zendesk, Freshdesk and Gorgias. Tickets, people and replies may come in separate files, and are joined.

Only what the customer wrote or was sent is taken. A private note would otherwise pass for a promise.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from core.importers.conversations import gorgias
from core.importers.conversations.past import PastMessage
from core.importers.conversations.spool import Spool
from core.importers.skipped import Skipped
from core.text import html

Json = dict[str, Any]
WRAPPERS = (
    *("tickets", "ticket", "helpdesk_ticket", "results", "users", "user", "contacts", "contact"),
    *("comments", "audits", "conversations", "data"),
)
PRIVATE, BYSTANDER = "private notes", "messages from someone other than the customer or staff"
PHONE, CHAT, OUTBOUND, FORWARDED = 3, 7, 10, 8
NO_MESSAGES = "tickets whose messages are not in the files"
FLAGS = ("public", "is_public", "private", "incoming", "spam", "deleted", "from_agent")
NUMBERS = ("id", "status", "source")


@dataclass
class Helpdesk:
    skipped: Skipped
    tickets: Spool[Json] = field(default_factory=Spool)
    people: Spool[Json] = field(default_factory=Spool)
    replies: Spool[Json] = field(default_factory=Spool)
    loose: Spool[list[Json]] = field(default_factory=Spool)
    """Pages of Zendesk's comments, which do not name their ticket."""

    def take(self, document: Any) -> bool:
        """Note what a document holds. False if nothing in it is known."""
        return self._take(_typed(document))

    def messages(self) -> Iterator[PastMessage]:
        self._place_loose_comments()
        if len(self.people) and not len(self.tickets):
            self.skipped.add("lists of people without their tickets", f"person {next(self.people.keys())}")
        for number in self.replies.keys():  # noqa: SIM118
            if not self.tickets.first(number):
                self.skipped.add("replies whose ticket is not in the files", f"ticket {number}")
        for ticket in self.tickets:
            number = str(ticket["id"])
            if any(map(ticket.get, ("spam", "deleted", "trashed_datetime"))) or ticket.get("status") == "deleted":
                self.skipped.add("spam and deleted tickets", f"ticket {number}")
            elif not (email := self._address(ticket)):
                self.skipped.add("tickets whose requester's address is not in the files", f"ticket {number}")
            elif gorgias.is_ticket(ticket):
                yield from self._from_gorgias(number, ticket)
            else:
                yield from self._conversation(number, ticket, email)

    def _take(self, document: Any) -> bool:
        if isinstance(document, list):
            return all([self._take(entry) for entry in document])  # noqa: C419
        if not isinstance(document, dict):
            return False
        if "id" in document:
            return self._entry(document)
        if "comments" in document and "ticket" in document:
            return self._take(document | {"ticket": document["ticket"] | {"comments": document.pop("comments")}})
        if document.get("comments"):
            self.loose.add("", document["comments"], None)
        known = [name for name in WRAPPERS if name in document]
        return bool(known) and self._take([document[name] for name in known if name != "comments"])

    def _entry(self, entry: Json) -> bool:
        if "requester_id" in entry or "requester" in entry or gorgias.is_ticket(entry):
            held = [
                reply for name in ("comments", "conversations", "messages") for reply in entry.pop(name, None) or ()
            ]
            notes = [note.get("note", note) for note in entry.pop("notes", None) or ()]  # Freshdesk's account export
            self.tickets.add(str(entry["id"]), entry, replace=True)
            self._add_replies(entry["id"], held + notes)
            for role in ("requester", "submitter", "assignee"):
                if isinstance(person := entry.get(role), dict) and "id" in person:
                    self.people.add(str(person["id"]), person)
        elif "ticket_id" in entry and "events" in entry:
            audit = {"author_id": entry["author_id"], "created_at": entry["created_at"]}
            self._add_replies(entry["ticket_id"], [audit | e for e in entry["events"] if e["type"] == "Comment"])
        elif "ticket_id" in entry:
            self._add_replies(entry["ticket_id"], [entry])
        elif "email" in entry:
            self.people.add(str(entry["id"]), entry, replace=True)
        else:
            return False
        return True

    def _add_replies(self, ticket: object, replies: list[Json]) -> None:
        for reply in replies:
            self.replies.add(str(ticket), reply, str(reply["id"]))

    def _person(self, person_id: str) -> Json:
        return self.people.first(person_id) or {}

    def _place_loose_comments(self) -> None:
        """A ticket's description is its first comment. Comments go to a ticket only if just one fits."""
        by_opening: Spool[str] = Spool()
        for ticket in self.tickets if len(self.loose) else ():
            opening = f"{_id(ticket, 'submitter')} {(ticket.get('description') or '').strip()}"
            by_opening.add(opening, str(ticket["id"]), None)
        for page in self.loose:
            fitting = by_opening.under(f"{page[0]['author_id']} {page[0]['body'].strip()}")
            if len(fitting) == 1:
                self._add_replies(fitting[0], page)
            else:
                self.skipped.add("pages of comments that fit no one ticket", f"comment {page[0]['id']}")

    def _from_gorgias(self, number: str, ticket: Json) -> Iterator[PastMessage]:
        for found in [gorgias.message(number, ticket, said) for said in self.replies.under(number)] or [NO_MESSAGES]:
            if isinstance(found, str):
                self.skipped.add(found, f"ticket {number}")
            else:
                yield found

    def _address(self, ticket: Json) -> str | None:
        if gorgias.is_ticket(ticket):
            return (ticket["customer"] or {}).get("email")
        requester = ticket.get("requester") or self._person(_id(ticket, "requester"))
        # Who sent the first mail is the requester unless an agent forwarded it.
        own = _id(ticket, "submitter") == _id(ticket, "requester")
        sender = ((ticket.get("via") or {}).get("source") or {}).get("from") or {} if own else {}
        return requester.get("email") or ticket.get("email") or sender.get("address")

    def _conversation(self, number: str, ticket: Json, email: str) -> Iterator[PastMessage]:
        zendesk = (isinstance(ticket.get("status"), str) or "via" in ticket) and "description_text" not in ticket
        source, replies = "zendesk" if zendesk else "freshdesk", self.replies.under(number)
        for reply in _zendesk(ticket, replies) if zendesk else _freshdesk(ticket, replies):
            author = str(reply.get("author_id", reply.get("user_id")))
            role = self._role(ticket, reply, author)
            if role in (PRIVATE, BYSTANDER):
                self.skipped.add(role, f"ticket {number}")
            elif text := _text(reply, zendesk):
                facts = {"id": f"{source}:{number}:{reply['id']}", "conversation": f"{source}:{number}"}
                who = {"email": email, "role": role, "author": self._person(author).get("name")}
                words = {"subject": None if _is_chat(ticket) else ticket.get("subject"), "text": text}
                yield PastMessage.model_validate(facts | who | words | {"at": reply["created_at"]})

    def _role(self, ticket: Json, reply: Json, author: str) -> str:
        if reply.get("public") is not True and reply.get("private") is not False:
            return PRIVATE
        if "incoming" in reply:
            if reply.get("source") == FORWARDED or reply.get("deleted"):
                return PRIVATE
            return "customer" if author == _id(ticket, "requester") and reply["incoming"] else _other(reply["incoming"])
        if author == _id(ticket, "requester"):
            return "customer"
        role = self._person(author).get("role")
        copied = [*ticket.get("collaborator_ids", ()), *(c["id"] for c in ticket.get("collaborator", ()))]
        return _other(role == "end-user" if role else author in map(str, copied) and author != _id(ticket, "assignee"))


def _typed(value: Any, name: str = "") -> Any:
    """Some exporters write every number and flag as text."""
    if isinstance(value, dict):
        return {key: _typed(part, key) for key, part in value.items()}
    if isinstance(value, list):
        return [_typed(part) for part in value]
    if name in FLAGS:
        return {"true": True, "1": True, "false": False, "0": False}.get(str(value).lower(), value)
    is_numeral = isinstance(value, str) and name in NUMBERS and value.isdecimal() and value[0] != "0"
    return int(value) if is_numeral else value


def _is_chat(ticket: Json) -> bool:
    """The help desk makes up the subject of a chat."""
    return ticket.get("source") == CHAT or (ticket.get("via") or {}).get("channel") in ("chat", "native_messaging")


def _other(outsider: bool) -> str:
    return BYSTANDER if outsider else "agent"


def _zendesk(ticket: Json, comments: list[Json]) -> list[Json]:
    """The opening has one id whether it is read from the ticket or from its comments, so it is stored once."""
    description = (ticket.get("description") or "").strip()
    said = sorted(comments, key=lambda comment: comment["created_at"])
    if said and said[0]["body"].strip() == description:
        return [said[0] | {"id": "opening"}, *(comment for comment in said if comment["id"] != said[0]["id"])]
    # A ticket that an agent opened may begin with a private note, and only its comments tell.
    public = _id(ticket, "submitter") == _id(ticket, "requester") and ticket.get("is_public", True)
    opening = {"id": "opening", "body": description, "public": public, "author_id": _id(ticket, "requester")}
    return [opening | {"created_at": ticket["created_at"]}, *said]


def _freshdesk(ticket: Json, replies: list[Json]) -> list[Json]:
    outbound = ticket.get("source") == OUTBOUND
    opening = {
        "id": "opening",
        "body": ticket.get("description"),
        "body_text": ticket.get("description_text"),
        "private": ticket.get("source") == PHONE,  # an agent's notes of a call
        "incoming": not outbound,
        "user_id": _id(ticket, "responder" if outbound else "requester"),
        "created_at": ticket["created_at"],
    }
    return [opening, *replies]


def _text(reply: Json, zendesk: bool) -> str:
    body = reply.get("body") or ""
    return str(body if zendesk else reply.get("body_text") or html.to_text(body)).strip()


def _id(ticket: Json, role: str) -> str:
    return str(ticket.get(f"{role}_id") or (ticket.get(role) or {}).get("id"))
