"""Takes what we posted about a customer out of Slack when they are erased."""

from uuid import UUID

from channels.slack import digest, home, posts
from channels.slack.api import Declined
from channels.slack.posts import Post
from channels.slack.workspace import Workspace
from core import team
from core.db import jobs
from core.db.database import Tx
from core.db.jobs import Job

ALREADY_GONE = {"message_not_found", "channel_not_found", "file_not_found", "file_deleted"}
# Joined by OR, these would read the whole table.
_THEIRS = (
    "customer_id = %s",
    "customer_id IN (SELECT origin_id FROM identities WHERE customer_id = %s)",
    "about_case IN (SELECT id FROM cases WHERE customer_id = %s)",
)


def forget(tx: Tx, customer_id: UUID) -> None:
    """Call this first in the transaction that erases a customer, while their cases still say which posts are theirs."""
    deleting = (f"DELETE FROM slack_posts WHERE {where} RETURNING {posts.COLUMNS}" for where in _THEIRS)
    theirs = [post for sql in deleting for post in tx.rows(Post, sql, [customer_id])]
    for post in theirs:
        posts.queue_removal(tx, post)
    if theirs:
        jobs.add(tx, team.CUSTOMER_ERASED, {})
    sql = """SELECT draft_id FROM draft_evidence WHERE customer_id = %(id)s
        UNION SELECT draft_id FROM draft_parts WHERE customer_id = %(id)s"""
    for (draft_id,) in tx.tuples(sql, {"id": customer_id}):
        if posts.starting(tx, f"draft:{draft_id}:"):
            digest.queue_redraw(tx, draft_id)


def forget_expired(tx: Tx) -> None:
    """Remove some posts of cases that have passed the retention period."""
    sql = f"""DELETE FROM slack_posts WHERE key IN (SELECT key FROM slack_posts p WHERE about_case IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM cases WHERE id = p.about_case) LIMIT 500) RETURNING {posts.COLUMNS}"""
    for post in tx.rows(Post, sql):
        posts.queue_removal(tx, post)


def remove(workspace: Workspace, job: Job) -> None:
    if "post" not in job.payload:
        workspace.db.transact(home.refresh_all)
        return
    post, api = Post.model_validate(job.payload["post"]), workspace.api
    try:
        if post.file_id:
            api.call("files.delete", file=post.file_id)
        elif ts := post.ts or posts.look_for(workspace, post):
            _delete_or_blank(workspace, post.channel, ts)
    except Declined as error:
        if str(error) not in ALREADY_GONE:
            raise


def _delete_or_blank(workspace: Workspace, channel: str, ts: str) -> None:
    try:
        workspace.api.call("chat.delete", channel=channel, ts=ts)
    except Declined as error:
        if str(error) in ALREADY_GONE:
            raise
        workspace.api.call("chat.update", channel=channel, ts=ts, text="Erased at the customer's request.", blocks=[])
