"""Voice messages. A channel stores one at once, and a job writes its words into the message before the turn."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec

from core import team
from core.conversations import attachments, inbox, messages
from core.conversations.attachments import Attachment, Upload
from core.conversations.inbox import Incoming
from core.conversations.messages import Message
from core.db import jobs
from core.db.database import Database, Tx
from core.db.jobs import Job

TRANSCRIBE = "voice.transcribe"
LISTENING = "Its voice message is being transcribed."
MAX_CLIPS = 3
SUFFIXES = (".aac", ".amr", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wav", ".weba")

Transcriber = Callable[[bytes], str]
"""The words in a recording, or nothing if it has none, is too long or cannot be played."""


def is_available() -> bool:
    return all(find_spec(name) for name in ("av", "torch", "transformers"))


def is_voice(file: Upload | Attachment) -> bool:
    return file.media_type.startswith("audio/") or file.name.lower().endswith(SUFFIXES)


def receive(tx: Tx, incoming: Incoming, uploads: Sequence[Upload] = (), *, hold: str | None = None) -> Message | None:
    """As `inbox.receive`, but a message with a recording is kept from its turn until a worker has listened to it."""
    message = inbox.receive(tx, incoming, uploads, hold=hold)
    if message and not hold and any(map(is_voice, uploads)):
        message = message.but(state="held", remark=LISTENING)
        messages.save(tx, message)
        jobs.add(tx, TRANSCRIBE, {"id": message.id}, customer_id=message.customer_id)
    return message


def transcribe(db: Database, transcriber: Transcriber | None, job: Job) -> None:
    clips = [file for file in attachments.of_messages(db, [job.payload["id"]]) if is_voice(file)]
    heard = [transcriber(attachments.content(db, clip.id)) for clip in clips[:MAX_CLIPS]] if transcriber else []
    words = [said for said in heard if said]
    db.transact(lambda tx: _finish(tx, job, words, complete=len(words) == len(clips)))


def give_up(tx: Tx, job: Job, cause: str) -> None:
    _finish(tx, job, [], complete=False)


def _finish(tx: Tx, job: Job, words: list[str], complete: bool) -> None:
    message = messages.get(tx, job.payload["id"])
    if message is None or message.remark != LISTENING:
        return
    text = inbox.storable("\n\n".join([message.text, *words]).strip(), mask=True)
    messages.save(tx, message.but(text=text, state="waiting", remark=None))
    inbox.queue_turn(tx, message)
    if not complete:
        note = f"A voice message from {message.handle.partition(':')[2]} was not transcribed. Please listen to it."
        team.alert(tx, f"voice:{message.id}", note, customer_id=message.customer_id)
