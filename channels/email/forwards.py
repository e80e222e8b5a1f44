"""The mail inside one that a colleague has forwarded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from channels.email import addresses, introductions, mime, reading, threads
from channels.email.opening import Opened
from core.conversations.attachments import Upload

LINES_EXAMINED = 200


@dataclass(frozen=True)
class Forward:
    address: str
    name: str | None
    subject: str
    text: str
    uploads: Sequence[Upload]


def inside(opened: Opened) -> Forward | None:
    """Attached, or written out under its headers."""
    for part in mime.leaves(opened.parsed):
        for attached in mime.children(part)[:1] if part.get_content_type() == "message/rfc822" else ():
            mail = reading.understand(attached)
            if mail.sender:
                return Forward(mail.sender, mail.name, threads.topic(mail.subject), mail.text, mime.uploads(attached))
    if not (prefix := threads.FORWARD_PREFIX.match(opened.mail.subject)):
        return None
    lines = [re.sub(r"^> ?", "", line).strip() for line in opened.mail.body.split("\n")]
    for at, line in enumerate(lines[:LINES_EXAMINED]):
        field, line = introductions.FIELD.match(line), line[: introductions.LONGEST_MARK]
        if field and field[1] and (address := addresses.ADDRESS.search(line)) and addresses.is_address(address[0]):
            words = "\n".join(lines[at + (introductions.length(lines, at) or 1) :]).strip()
            name = re.split(r"[<\[]", line[field.end() : address.start()])[0].strip(' "*') or None
            subject = threads.topic(opened.mail.subject[prefix.end() :])
            return Forward(address[0].lower(), name, subject, reading.new_words(words) or words, opened.uploads)
    return None
