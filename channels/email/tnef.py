"""Outlook's winmail.dat, which packs a mail's words and files into one attachment."""

import logging
import mimetypes
from contextlib import suppress
from email.message import Message
from email.mime.base import MIMEBase
from email.mime.text import MIMEText

from channels.email import mime

TYPES = ("application/ms-tnef", "application/vnd.ms-tnef")


def unpack(mail: Message) -> None:
    """Change the mail in place, so that it holds what a winmail.dat does. One that cannot be read stays a file."""
    packed = [part for part in mime.leaves(mail) if part.get_content_type() in TYPES]
    has_words = packed and any(mime.content(part).strip() for part in mime.body_parts(mail, "text/plain"))
    for part in packed[:1]:
        with suppress(Exception):  # the library raises whatever its reading runs into
            if parts := _parts(mime.content(part), with_words=not has_words):
                for header in ("Content-Type", "Content-Disposition", "Content-Transfer-Encoding"):
                    del part[header]
                part["Content-Type"] = "multipart/mixed"
                part.set_payload([*parts])


def _parts(content: bytes, with_words: bool) -> list[Message]:
    from tnefparse import TNEF

    logging.getLogger("tnefparse").disabled = True
    packet, parts = TNEF(content, do_checksum=False), list[Message]()
    if with_words and (body := packet.body or packet.htmlbody):
        text = body.decode(packet.codepage or "cp1252", "replace") if isinstance(body, bytes) else body
        parts.append(MIMEText(text, "plain" if packet.body else "html", "utf-8"))
    elif with_words and packet.has_body():  # only as rich text, so a person must open it
        parts.append(_file("winmail.dat", content))
    return parts + [_file(file.long_filename(), file.data) for file in packet.attachments[: mime.MAX_PARTS]]


def _file(name: str, content: bytes) -> Message:
    part = MIMEBase(*(mimetypes.guess_type(name)[0] or "application/octet-stream").split("/"))
    part.add_header("Content-Disposition", "attachment", filename=name)
    part.set_payload(content)
    return part
