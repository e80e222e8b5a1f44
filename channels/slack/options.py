"""A reply's options as buttons in the customer's direct message. A press is their next message."""

import re
from contextlib import suppress

from channels.slack import blocks, posts
from channels.slack.api import Declined, Json, Unavailable
from channels.slack.blocks import Card
from channels.slack.workspace import Workspace
from core import identities, wording
from core.conversations import messages
from core.conversations.messages import Message
from core.db.database import Reader

ACTION = re.compile(r"^option\.[0-9]{1,2}$")
MOST = 25
"""Slack's limit for one row of buttons."""
SHOWN_IN_FULL = 30
"""Slack may cut a button's text from about here."""


def signature(db: Reader, reply: Message) -> str | None:
    customer = identities.get(db, reply.customer_id)
    return (
        wording.say("slack.automated", customer.language if customer else None)
        if reply.role == "agent"
        else reply.signed_by
    )


def with_buttons(reply: Message, signed: str | None) -> list[Json]:
    fit = len(reply.options) <= MOST and all(len(option.label) <= SHOWN_IN_FULL for option in reply.options)
    buttons = (blocks.button(option.label, f"option.{n}", reply.id) for n, option in enumerate(reply.options[:MOST]))
    return [*_words(reply.prompt if fit else reply.text), *blocks.buttons(*buttons), *_signed(signed)]


def picked(db: Reader, action: Json, handle: str) -> tuple[Message, str] | None:
    """The reply and the label that was pressed, if the reply is this customer's and nothing has been said since."""
    latest = next(iter(_latest(db, handle)), None)
    position = int(action["action_id"].removeprefix("option."))
    if latest is None or str(latest.id) != action.get("value") or position >= len(latest.options):
        return None
    return latest, latest.options[position].label


def press_id(reply: Message) -> str:
    """Stands in for a message's timestamp. It is the same for every press, so only the first one counts."""
    return f"option.{reply.id}"


def retire(workspace: Workspace, handle: str) -> None:
    """Take the buttons off replies that the conversation has moved on from. If Slack fails, they still do nothing."""
    recent = _latest(workspace.db, handle)
    for reply, following in zip(recent[1:], recent, strict=False):
        if not reply.options:
            continue
        pressed = (following.key or "").endswith(press_id(reply))
        text = f"{reply.prompt}\n\n✓ {following.text}" if pressed else reply.text
        card = Card(blocks.escape(text, blocks.SECTION), [*_words(text), *_signed(signature(workspace.db, reply))])
        with suppress(Declined, Unavailable):
            posts.redraw(workspace, f"reply:{reply.id}", card)


def _latest(db: Reader, handle: str) -> list[Message]:
    """What the customer's conversation shows last, newest first."""
    sql = f"""SELECT {messages.COLUMNS} FROM messages WHERE customer_id = ({identities.OWNER_SQL})
        AND handle = %(handle)s AND channel = 'slack'
        AND (role = 'customer' OR (role <> 'note' AND state IN ('queued', 'sent'))) ORDER BY at DESC LIMIT 5"""
    return db.rows(Message, sql, {"handle": handle})


def _words(text: str) -> list[Json]:
    return blocks.words(text, 10 * blocks.SECTION)


def _signed(name: str | None) -> list[Json]:
    return [blocks.context(blocks.inline(name))] if name else []
