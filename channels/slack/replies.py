"""Replies to customers on Slack. They always go to the direct message, wherever the question was asked."""

from contextlib import suppress

from channels.slack import blocks, options, posts
from channels.slack.api import Declined
from channels.slack.blocks import Card
from channels.slack.workspace import Workspace
from core import identities, wording
from core.conversations import messages
from core.conversations.messages import Message, State
from core.db.database import Tx
from core.db.jobs import Job

LONGEST = 39_000
"""Slack truncates at 40,000, and the signature has to fit."""


def deliver(workspace: Workspace, job: Job) -> None:
    db = workspace.db
    message = messages.get(db, job.payload["id"])
    if message is None or message.state not in ("queued", "sent"):
        return
    customer = identities.get(db, message.customer_id)
    language = customer.language if customer else None
    state, remark = _send(workspace, message) if message.state == "queued" else (message.state, None)
    if state != message.state:
        db.transact(lambda tx: messages.set_state(tx, message, state, remark), repeatable=True)
    if "asked_in" in message.route:
        _point_to_it(workspace, message, wording.say(f"slack.{'see_dm' if state == 'sent' else 'open_dm'}", language))
    options.retire(workspace, message.handle)


def give_up(tx: Tx, job: Job, cause: str) -> None:
    if (message := messages.get(tx, job.payload["id"])) and message.state == "queued":
        messages.set_state(tx, message, "unknown", cause)


def _send(workspace: Workspace, message: Message) -> tuple[State, str | None]:
    signature = options.signature(workspace.db, message)
    text = blocks.escape(message.text, LONGEST) + (f"\n\n— {blocks.inline(signature)}" if signature else "")
    try:
        where = posts.place(
            f"reply:{message.id}",
            message.route.get("channel") or _direct_channel(workspace, message.handle.removeprefix("slack:")),
            thread_ts=message.route.get("thread_ts"),
            customer_id=message.customer_id,
        )
        posts.once(workspace, where, Card(text, options.with_buttons(message, signature) if message.options else None))
    except Declined as error:
        return "failed", f"Slack refused it ({error})"
    except posts.Unverifiable as error:
        return "unknown", str(error)
    return "sent", None


def _direct_channel(workspace: Workspace, user_id: str) -> str:
    """A post to a user's id reaches them too, but cannot be looked for afterwards."""
    with suppress(Declined):
        return workspace.api.call("conversations.open", users=user_id).get("channel", {}).get("id") or user_id
    return user_id


def _point_to_it(workspace: Workspace, message: Message, text: str) -> None:
    route = message.route
    where = posts.place(
        f"pointer:{route['asked_in']}:{route['asked_ts']}",
        route["asked_in"],
        thread_ts=route["asked_thread"],
        customer_id=message.customer_id,
    )
    with suppress(Declined, posts.Unverifiable):
        posts.once(workspace, where, Card(text))
