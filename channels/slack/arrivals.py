"""What customers write in a direct message or a mention: stored before the acknowledgement, and read after it."""

import re

import httpx

from channels.slack import files, options, typing_mark
from channels.slack.api import Json
from channels.slack.people import Profile
from channels.slack.workspace import Workspace
from core import identities, team
from core.conversations import inbox, messages, voice
from core.conversations.attachments import Upload
from core.conversations.inbox import Incoming
from core.customers import linking
from core.db import jobs, key_values
from core.db.database import Reader, Tx, as_json
from core.db.jobs import Job
from core.records import Record

ARRIVED = "slack.arrived"
PROOF = "slack_profile"
WRITTEN_BY_PEOPLE = (None, "file_share", "thread_broadcast", "me_message")
FILE_FIELDS = ("id", "name", "mimetype", "subtype", "size", "url_private", "is_external", "file_access")
DOWNLOAD_ATTEMPTS = 3


class Arrival(Record):
    user: str
    channel: str
    ts: str
    thread_ts: str | None
    text: str
    direct: bool
    files: tuple[Json, ...]
    home_team: str | None
    author_team: str | None

    @property
    def key(self) -> str:
        """Unlike an event's id, this is the same for a retry, an edit and the two copies of a mention."""
        return f"{self.channel}:{self.ts}"

    @property
    def handle(self) -> str:
        return f"slack:{self.user}"


def store(workspace: Workspace, event: Json, home_team: str | None = None) -> None:
    """Keep an event if it is a customer speaking to us. It makes no call to Slack."""
    channel = event.get("channel", "")
    direct = event.get("channel_type", "im" if channel.startswith("D") else None) == "im"
    by_person = event.get("user") not in (None, "USLACKBOT") and not event.get("bot_id")
    if not by_person or event.get("subtype") not in WRITTEN_BY_PEOPLE or channel == workspace.team_channel:
        return
    if not direct and event.get("type") != "app_mention":
        return
    arrival = Arrival(
        user=event["user"],
        channel=channel,
        ts=event["ts"],
        thread_ts=event.get("thread_ts"),
        text=inbox.storable(_as_typed(event.get("text") or ""), mask=True),
        direct=direct,
        files=tuple({name: file[name] for name in FILE_FIELDS if name in file} for file in event.get("files", ())),
        home_team=home_team,
        author_team=event.get("user_team"),
    )
    _keep(workspace, arrival, is_slow=workspace.has_model)


def store_press(workspace: Workspace, body: Json) -> None:
    """Keep a press on one of a reply's options as if its label had been typed."""
    user = body["user"]
    if choice := options.picked(workspace.db, body["actions"][0], f"slack:{user['id']}"):
        reply, label = choice
        arrival = Arrival(
            user=user["id"],
            channel=body["container"]["channel_id"],
            ts=options.press_id(reply),
            thread_ts=reply.route.get("thread_ts"),
            text=label,
            direct=True,
            files=(),
            home_team=(body.get("team") or {}).get("id"),
            author_team=user.get("team_id"),
        )
        _keep(workspace, arrival)


def _keep(workspace: Workspace, arrival: Arrival, is_slow: bool = False) -> None:
    customer = identities.find(workspace.db, arrival.handle)
    customer_id = customer.id if customer else None

    def keep(tx: Tx) -> None:
        """It only writes, so it conflicts with nothing and the acknowledgement never waits for a retry."""
        sql = "INSERT INTO slack_arrivals (key, customer_id, event) VALUES (%s, %s, %s) ON CONFLICT (key) DO NOTHING"
        tx.run(sql, [arrival.key, customer_id, as_json(arrival)])
        jobs.add(tx, ARRIVED, {"key": arrival.key}, customer_id=customer_id, lane=arrival.handle)
        if is_slow:
            typing_mark.queue(tx, typing_mark.SHOW, arrival.key, customer_id)

    workspace.db.transact(keep, repeatable=True)


def admit(workspace: Workspace, job: Job) -> None:
    """Find out who wrote, fetch their files, and hand the message to the inbox."""
    stored = workspace.db.value("SELECT event FROM slack_arrivals WHERE key = %s", [job.payload["key"]])
    if stored is None:
        return
    arrival = Arrival.model_validate(stored)
    if _is_known(workspace.db, arrival):
        workspace.db.transact(lambda tx: _take(tx, arrival), repeatable=True)
        return
    profile = workspace.people.profile(arrival.user, arrival.home_team, paced=True)
    uploads = _uploads(workspace, arrival, patient=job.failures < DOWNLOAD_ATTEMPTS)
    route = (
        {"channel": arrival.channel, "thread_ts": arrival.thread_ts}
        if arrival.direct
        else {"asked_in": arrival.channel, "asked_ts": arrival.ts, "asked_thread": arrival.thread_ts or arrival.ts}
    )
    incoming = Incoming(
        key=arrival.key, channel="slack", handle=arrival.handle, text=arrival.text, name=profile.name, route=route
    )

    def hand_over(tx: Tx) -> None:
        if not _take(tx, arrival):
            return
        _link(tx, arrival, profile)
        message = voice.receive(tx, incoming, uploads)
        if message and (lost := len(arrival.files) - len(uploads)):
            text = f"{profile.name or 'A customer'} sent {lost} file(s) on Slack that could not be fetched. Ask again."
            team.alert(tx, f"unfetched:{message.id}", text, customer_id=message.customer_id)

    with workspace.admitting:
        workspace.db.transact(hand_over, repeatable=True)
    options.retire(workspace, arrival.handle)


def _is_known(db: Reader, arrival: Arrival) -> bool:
    key = f"slack:{arrival.key}"
    return bool(messages.by_key(db, key) or key_values.get(db, inbox.erased_mark(key)))


def _take(tx: Tx, arrival: Arrival) -> bool:
    return tx.value("DELETE FROM slack_arrivals WHERE key = %s RETURNING key", [arrival.key]) is not None


def _uploads(workspace: Workspace, arrival: Arrival, patient: bool) -> list[Upload]:
    uploads = []
    for file in arrival.files[: files.MAX_FILES]:
        try:
            uploads.append(files.download(workspace, file))
        except httpx.HTTPError:
            if patient:
                raise
    return list(filter(None, uploads))


def _link(tx: Tx, arrival: Arrival, profile: Profile) -> None:
    customer = identities.find_or_add(tx, arrival.handle)
    if customer.email or not profile.email or arrival.author_team not in (None, arrival.home_team):
        return
    # A link that a person undid stays undone.
    if not tx.value("SELECT 1 FROM audit WHERE chain = %s AND event = 'identity.unlinked' LIMIT 1", [customer.id]):
        linking.link(tx, arrival.handle, profile.email, proof=PROOF)


def _as_typed(text: str) -> str:
    """Without Slack's markup, which wraps even an address or a long order number in a link."""
    text = re.sub(r"<([^<>|]*)(?:\|([^<>]*))?>", _unwrapped, text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def _unwrapped(match: re.Match[str]) -> str:
    target, label = match[1], match[2]
    if target.startswith(("@", "#", "!")):
        return label or ""
    if label and target.startswith("http") and label not in target:
        return f"{label} ({target})"
    return label or target.removeprefix("mailto:")
