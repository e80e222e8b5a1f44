"""Tickets and messages of Gorgias's API."""

from typing import Any

from core.importers.conversations.past import PastMessage
from core.text import html

Json = dict[str, Any]


def is_ticket(entry: Json) -> bool:
    return "customer" in entry and "created_datetime" in entry and "ticket_id" not in entry


def message(number: str, ticket: Json, said: Json) -> PastMessage | str:
    """The message, or why it is left out."""
    customer, sender = ticket["customer"], said.get("sender") or {}
    if said.get("public") is not True or said.get("channel") == "internal-note":
        return "private notes"
    if said["from_agent"]:
        if said.get("rule_id") or (said.get("failed_datetime") and not said.get("sent_datetime")):
            return "automatic and undelivered replies"
        if not _is(said.get("receiver") or customer, customer):
            return "messages forwarded to someone else"
    elif not _is(sender or customer, customer):
        return "messages from someone other than the customer or staff"
    text = said.get("stripped_text") or said.get("body_text") or html.to_text(said.get("body_html") or "")
    if not text.strip():
        return "messages without text"
    return PastMessage(
        id=f"gorgias:{number}:{said['id']}",
        conversation=f"gorgias:{number}",
        email=customer["email"],
        at=said["created_datetime"],
        role="agent" if said["from_agent"] else "customer",
        subject=ticket.get("subject") if ticket.get("channel") in ("email", "contact_form", "help-center") else None,
        text=text.strip(),
        author=sender.get("name"),
    )


def _is(person: Json, customer: Json) -> bool:
    return any(person.get(name) and str(person[name]) == str(customer.get(name)) for name in ("id", "email"))
