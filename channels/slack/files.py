"""Files to and from Slack. Their addresses come from others, so each is checked before it is used."""

from collections.abc import Sequence
from uuid import UUID

import httpx

from channels.slack import posts
from channels.slack.api import Declined, Json
from channels.slack.workspace import Workspace
from core.conversations import attachments, inbox
from core.conversations.attachments import Attachment, Upload
from core.conversations.cases import Case
from core.db import jobs
from core.db.database import Database, Tx
from core.db.jobs import Job

SHARE = "slack.share"
MAX_BYTES = 20 * 1024 * 1024
MAX_FILES = 10
MAX_REDIRECTS = 3
SHOWN = ("image/", "audio/", "video/", "application/pdf")
"""Other kinds are named on the card and stay in the console, so that nobody opens a stranger's program by a slip."""


def download(workspace: Workspace, file: Json) -> Upload | None:
    """None for a file that is too large, or is not Slack's to give."""
    if file.get("file_access") == "check_file_info":  # all that an event says of a Slack Connect user's file
        try:
            file = workspace.api.call("files.info", file=file["id"]).get("file", {})
        except Declined:
            return None
    if file.get("is_external") or file.get("size", 0) > MAX_BYTES:
        return None
    content = _fetch(workspace, file.get("url_private") or "")
    name, media_type = inbox.storable(file.get("name") or "file"), file.get("mimetype") or "application/octet-stream"
    if file.get("subtype") == "slack_audio":  # a voice clip may be labelled as video
        media_type = media_type.replace("video/", "audio/")
    return None if content is None else Upload(name=name, media_type=media_type, content=content)


def _fetch(workspace: Workspace, url: str) -> bytes | None:
    headers = {"Authorization": f"Bearer {workspace.settings.slack_bot_token}"}
    for _ in range(MAX_REDIRECTS):
        if not _is_slacks(workspace, url):
            break
        with httpx.stream("GET", url, headers=headers, timeout=20) as response:
            if response.next_request:
                url = str(response.next_request.url)
                continue
            if response.is_client_error and response.status_code != 429:
                break
            content = bytearray()
            for chunk in response.raise_for_status().iter_bytes():
                content += chunk
                if len(content) > MAX_BYTES:
                    return None
            return bytes(content)
    return None


def queue_sharing(db: Database, case: Case, sent: Sequence[Attachment], action_id: UUID | None = None) -> None:
    """Into the case's thread, or an approval's. In jobs of their own, so that a slow upload holds up no card."""
    shown = [file for file in sent if file.media_type.startswith(SHOWN) and 0 < file.size <= MAX_BYTES][:MAX_FILES]

    def queue(tx: Tx) -> None:
        for file in shown:
            payload = {"id": file.id, "case": case.id, "action": action_id}
            jobs.add(tx, SHARE, payload, customer_id=case.customer_id, key=f"{SHARE}:{file.id}:{action_id}")

    if shown:
        db.transact(queue, repeatable=True)


def share(workspace: Workspace, job: Job) -> None:
    """Put a customer's file in a thread, once: Slack completes an upload only once, so that step can be repeated."""
    api, db = workspace.api, workspace.db
    attachment, action_id = attachments.get(db, job.payload["id"]), job.payload.get("action")
    thread = posts.get(db, f"action:{action_id}" if action_id else f"case:{job.payload['case']}")
    if attachment is None or thread is None:
        return
    key = f"file:{attachment.id}:{action_id}" if action_id else f"file:{attachment.id}"
    post = posts.get(db, key) or posts.under(thread, key)
    if post.ts is not None:
        return
    if post.file_id is None:
        slot = api.call("files.getUploadURLExternal", filename=attachment.name, length=attachment.size)
        if not _is_slacks(workspace, slot.get("upload_url", "")):
            return
        httpx.post(slot["upload_url"], content=attachments.content(db, attachment.id), timeout=60).raise_for_status()
        post = posts.save(db, post.but(file_id=slot["file_id"]))
    try:
        listed = [{"id": post.file_id, "title": attachment.name}]
        api.call("files.completeUploadExternal", files=listed, channel_id=post.channel, thread_ts=post.thread_ts)
    except Declined as error:
        if str(error) not in ("file_not_found", "already_complete"):
            raise
    posts.save(db, post.but(ts=""))


def _is_slacks(workspace: Workspace, url: str) -> bool:
    api = httpx.URL(workspace.settings.slack_api_url)
    home = "https://files.slack.com" if api.host == "slack.com" else f"{api.scheme}://{api.netloc.decode()}"
    return url.startswith(f"{home}/")
