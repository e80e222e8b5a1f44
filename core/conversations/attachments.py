"""Files that came with a message."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from core.db import blobs
from core.db.database import Reader, Tx
from core.records import Record, columns


class Upload(Record):
    name: str
    media_type: str
    """As the sender claims it, so never to be trusted when serving the file."""
    content: bytes


class Attachment(Record):
    id: UUID
    message_id: UUID
    name: str
    media_type: str
    size: int


COLUMNS = columns(Attachment)


def add(tx: Tx, message_id: UUID, upload: Upload) -> None:
    attachment_id = uuid4()
    tx.run(
        "INSERT INTO attachments (id, message_id, name, media_type, size, content) VALUES (%s, %s, %s, %s, %s, %s)",
        [attachment_id, message_id, upload.name, upload.media_type, len(upload.content), blobs.head(upload.content)],
    )
    blobs.append_rest(tx, "attachments", "content", "id", attachment_id, upload.content)


def get(db: Reader, attachment_id: UUID | str) -> Attachment | None:
    return db.row(Attachment, f"SELECT {COLUMNS} FROM attachments WHERE id = %s", [attachment_id])


def content(db: Reader, attachment_id: UUID | str) -> bytes:
    return bytes(db.value("SELECT content FROM attachments WHERE id = %s", [attachment_id]) or b"")


def of_messages(db: Reader, message_ids: Sequence[UUID]) -> list[Attachment]:
    sql = f"SELECT {COLUMNS} FROM attachments WHERE message_id = ANY(%s) ORDER BY name"
    return db.rows(Attachment, sql, [list(message_ids)])


def from_customer(db: Reader, case_id: UUID, limit: int = 10) -> list[Attachment]:
    sql = f"""SELECT {COLUMNS} FROM attachments WHERE message_id IN (
        SELECT id FROM messages WHERE case_id = %s AND role = 'customer') ORDER BY name LIMIT %s"""
    return db.rows(Attachment, sql, [case_id, limit])


def uploads(db: Reader, message_id: UUID) -> list[Upload]:
    """A message's files, with their content."""
    files = of_messages(db, [message_id])
    return [Upload(name=file.name, media_type=file.media_type, content=content(db, file.id)) for file in files]
