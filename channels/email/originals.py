"""Masks card numbers in a mail itself, under whatever encoding, so that its original can be kept."""

import base64
import re
from email.header import Header
from email.message import Message

from channels.email import mime
from core.conversations.masking import mask_cards

MARKUP = re.compile(r"(<[^<>]{0,2000}>|&#?\w{1,8};)")


def mask(mail: Message) -> bool:
    """Change the mail in place. False if it holds no card number, and so may be kept byte for byte."""
    changes = [change(part) for part in mail.walk() for change in (_mask_subjects, _mask_margins, _mask_text)]
    return any(changes)


def mask_bytes(raw: bytes) -> bytes:
    """For a mail that cannot be taken apart."""
    return mask_cards(raw.decode("latin-1")).encode("latin-1")


def _mask_subjects(part: Message) -> bool:
    subjects = {name: mime.header(part, name) for name in ("subject", "thread-topic")}
    changed = {name: masked for name, subject in subjects.items() if (masked := mask_cards(subject)) != subject}
    for name, masked in changed.items():
        del part[name]
        part[name.title()] = masked if masked.isascii() else Header(masked, "utf-8").encode()
    return bool(changed)


def _mask_margins(part: Message) -> bool:
    before = part.preamble, part.epilogue
    part.preamble, part.epilogue = (text and mask_cards(text) for text in before)
    return (part.preamble, part.epilogue) != before


def _mask_text(part: Message) -> bool:
    if part.is_multipart() or part.get_content_maintype() not in ("text", "multipart", "message"):
        return False
    text = mime.text(part)
    masked = mask_cards(text)
    if part.get_content_type() == "text/html":
        masked = _mask_across_markup(masked)
    if masked == text:
        return False
    del part["Content-Transfer-Encoding"]
    part["Content-Transfer-Encoding"] = "base64"
    part.set_param("charset", "utf-8")
    part.set_payload(base64.encodebytes(masked.replace("\n", "\r\n").encode()).decode())
    return True


def _mask_across_markup(html: str) -> str:
    """Editors put tags and entities between a number's groups. Each is read as nothing or as a space."""
    pieces = MARKUP.split(html)
    seen = [piece if at % 2 == 0 else " " * piece.startswith(("&", "<br")) for at, piece in enumerate(pieces)]
    masked, start = mask_cards("".join(seen)), 0
    for at, piece in enumerate(seen):
        if at % 2 == 0:
            pieces[at] = masked[start : start + len(piece)]
        start += len(piece)
    return "".join(pieces)
