"""Everything that we post, each thing once. Slack has no idempotency key, so a post carries a tag to find it by."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID

import orjson

from channels.slack import blocks
from channels.slack.api import Declined, Json, Unavailable, Uncertain, pages
from channels.slack.blocks import Card
from channels.slack.workspace import Workspace
from core import identities, team
from core.db import jobs
from core.db.database import Database, Reader, Tx
from core.errors import Later
from core.records import Record, columns, now

TAG = "throughline_post"
CLOCK_SKEW = timedelta(minutes=5)


class Post(Record):
    key: str
    customer_id: UUID | None = None
    about_case: UUID | None = None
    channel: str
    thread_ts: str | None = None
    ts: str | None = None
    """None while the outcome is unknown. Empty if it is there, but has no address to redraw it by."""
    file_id: str | None = None
    fingerprint: str | None = None
    attempted_at: datetime


class Unverifiable(Exception):
    """A post may have been made, and Slack will not let us look."""


COLUMNS = columns(Post)


def place(key: str, channel: str, **fields: Any) -> Post:
    return Post(key=key, channel=channel, attempted_at=now(), **fields)


def under(parent: Post, key: str) -> Post:
    """A place in a post's thread."""
    return parent.but(key=key, thread_ts=parent.ts or None, ts=None, fingerprint=None)


def get(db: Reader, key: str) -> Post | None:
    return db.row(Post, f"SELECT {COLUMNS} FROM slack_posts WHERE key = %s", [key])


def starting(db: Reader, prefix: str) -> list[Post]:
    return db.rows(Post, f"SELECT {COLUMNS} FROM slack_posts WHERE key LIKE %s AND ts <> ''", [f"{prefix}%"])


def links(db: Reader, keys: Sequence[str]) -> dict[str, str]:
    """The web address of each of these that has been posted."""
    sql = "SELECT key, channel, ts FROM slack_posts WHERE key = ANY(%s) AND ts <> ''"
    found = db.tuples(sql, [list(keys)])
    return {key: f"https://slack.com/archives/{channel}/p{ts.replace('.', '')}" for key, channel, ts in found}


def show(workspace: Workspace, where: Post, card: Card, *, broadcast: bool = False) -> Post:
    """Post a card, or redraw it if it is there already and has changed."""
    fingerprint = _fingerprint(card)
    post = _settled(workspace, where.key, card)
    if post and post.channel != where.channel:  # the team has moved to another channel
        workspace.db.transact(partial(queue_removal, post=post))
        post = None
    if post and post.ts and post.fingerprint != fingerprint:
        post = _redraw(workspace, post.but(customer_id=where.customer_id), card, fingerprint)
    return post or _post(workspace, where.but(fingerprint=fingerprint), card, broadcast)


def once(workspace: Workspace, where: Post, card: Card, *, broadcast: bool = False) -> Post:
    """Post something that never changes."""
    return _settled(workspace, where.key, card) or _post(workspace, where, card, broadcast)


def redraw(workspace: Workspace, key: str, card: Card) -> None:
    """Change a post, if it is still there."""
    post = get(workspace.db, key)
    if post and post.ts and post.fingerprint != _fingerprint(card):
        _redraw(workspace, post, card, _fingerprint(card))


def save(db: Database, post: Post) -> Post:
    changes = ", ".join(f"{name} = excluded.{name}" for name in Post.model_fields if name != "key")

    def unless_erased(tx: Tx) -> bool:
        if post.customer_id and not identities.get(tx, post.customer_id):
            queue_removal(tx, post)
            return False
        tx.insert("slack_posts", post, f"ON CONFLICT (key) DO UPDATE SET {changes}")
        return True

    if not db.transact(unless_erased, repeatable=True):
        raise Later(1, "the customer was erased meanwhile")
    return post


def queue_removal(tx: Tx, post: Post) -> None:
    """The job names no customer, so that it outlives their erasure."""
    jobs.add(tx, team.CUSTOMER_ERASED, {"post": post.but(customer_id=None, about_case=None, fingerprint=None)})


def _fingerprint(card: Card) -> str:
    return hashlib.sha256(orjson.dumps(list(card))).hexdigest()


def _drop(db: Database, post: Post) -> None:
    db.transact(lambda tx: tx.run("DELETE FROM slack_posts WHERE key = %s", [post.key]), repeatable=True)


def _post(workspace: Workspace, post: Post, card: Card, broadcast: bool) -> Post:
    workspace.api.wait_turn("chat.postMessage", post.channel)
    post = save(workspace.db, post.but(attempted_at=now()))
    try:
        answer = workspace.api.send(
            "chat.postMessage",
            channel=post.channel,
            thread_ts=post.thread_ts,
            reply_broadcast=True if broadcast and post.thread_ts else None,
            text=card.text,
            blocks=card.blocks,
            mrkdwn=card.blocks is not None,
            unfurl_links=False,
            unfurl_media=False,
            metadata={"event_type": TAG, "event_payload": {"key": post.key}},
        )
    except (Unavailable, Declined) as error:
        if not isinstance(error, Uncertain):
            _drop(workspace.db, post)
        raise
    channel = answer.get("channel") if post.channel.startswith(("U", "W")) else None  # a user's id stands for their DM
    return save(workspace.db, post.but(ts=answer.get("ts") or "", channel=channel or post.channel))


def _redraw(workspace: Workspace, post: Post, card: Card, fingerprint: str) -> Post | None:
    """None if someone has deleted it."""
    try:
        _update(workspace, post, card)
    except Uncertain:
        save(workspace.db, post.but(fingerprint=None))
        raise
    except Declined as error:
        if str(error) != "message_not_found":
            raise
        _drop(workspace.db, post)
        return None
    return save(workspace.db, post.but(fingerprint=fingerprint))


def _update(workspace: Workspace, post: Post, card: Card) -> None:
    text = blocks.cut_markup(card.text, blocks.SECTION)
    workspace.api.call("chat.update", channel=post.channel, ts=post.ts, text=text, blocks=card.blocks)


def _settled(workspace: Workspace, key: str, card: Card) -> Post | None:
    """The post with this key, if it was really made."""
    post = get(workspace.db, key)
    if post is None or post.ts is not None:
        return post
    try:
        ts = look_for(workspace, post)
    except Unverifiable:
        if not (post.thread_ts and post.channel == workspace.team_channel):
            raise
        ts = _look_in_closed_thread(workspace, post, card)
    return None if ts is None else save(workspace.db, post.but(ts=ts))


def _look_in_closed_thread(workspace: Workspace, post: Post, card: Card) -> str | None:
    """Slack closes a channel's threads to bots, but the parent names the latest reply, and a bot can edit only its own.

    If that does not settle it, the post is not repeated: the team is told, and the address is empty.
    """
    db, since = workspace.db, (post.attempted_at - CLOCK_SKEW).timestamp()
    earlier = "SELECT 1 FROM slack_posts WHERE about_case = %s AND ts = %s AND attempted_at < %s"
    with suppress(Declined):
        found = workspace.api.call(
            "conversations.history", channel=post.channel, oldest=post.thread_ts, latest=post.thread_ts, inclusive=True
        )
        latest = next((parent.get("latest_reply") for parent in found.get("messages", ())), None)
        if not latest or float(latest) < since or db.value(earlier, [post.about_case, latest, post.attempted_at]):
            return None
        _update(workspace, post.but(ts=latest), card)
        return str(latest)
    text = "Slack did not confirm a post in this case's thread. If it is missing, read the case in the console."
    alert = partial(team.alert, key=post.key, text=text, customer_id=post.customer_id, case_id=post.about_case)
    db.transact(alert)
    return ""


def look_for(workspace: Workspace, post: Post) -> str | None:
    method = "conversations.replies" if post.thread_ts else "conversations.history"
    arguments: Json = {"ts": post.thread_ts} if post.thread_ts else {}
    arguments |= {"oldest": f"{(post.attempted_at - CLOCK_SKEW).timestamp():.6f}", "include_all_metadata": True}
    try:
        for page in pages(workspace.api.call, method, channel=post.channel, **arguments):
            for message in page.get("messages", ()):
                if message.get("metadata", {}).get("event_payload", {}).get("key") == post.key:
                    return str(message["ts"])
    except Declined as error:
        if str(error) != "thread_not_found":
            raise Unverifiable(f"Slack gave no clear answer to a post, and {method} was refused ({error})") from error
    return None
