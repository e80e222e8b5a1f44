"""Headers, text and files of a mail. The `compat32` parser is used because it is quick and rejects nothing."""

import binascii
import codecs
import mimetypes
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email import policy
from email.message import Message
from email.parser import BytesFeedParser
from email.utils import getaddresses
from itertools import count
from typing import Any

import webencodings

from channels.email.addresses import is_address
from core.conversations.attachments import Upload
from core.conversations.inbox import storable

LONGEST_HEADER = 4000
CHUNK = 2**16
MAX_PARTS = 1000
MAX_DEPTH = 30
MAX_HEADERS = 2000
SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
MAIL_ID = re.compile(r"<([!-;=?-~]{1,400})>")
READ_AS = {"ascii": "utf-8", "iso8859-1": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949", "punycode": "utf-8"}
"""Mail programs name a smaller character set than they use. Punycode is none, and takes quadratic time."""


class Unreadable(Exception):
    """The message says why, as the end of a sentence for the team."""


@contextmanager
def careful() -> Iterator[None]:
    """The standard parser has more ways to fail on a malformed mail than can be listed."""
    try:
        yield
    except Unreadable:
        raise
    except Exception as error:
        raise Unreadable(f"it is malformed ({type(error).__name__})") from error


def parse(raw: bytes) -> Message:
    parts = count(1)

    class Part(Message):
        depth = 0

        def attach(self, payload: Any) -> None:
            payload.depth = self.depth + 1
            if payload.depth > MAX_DEPTH:
                raise Unreadable(f"its parts are nested more than {MAX_DEPTH} deep")
            if next(parts) > MAX_PARTS:
                raise Unreadable(f"it has more than {MAX_PARTS:,} parts")
            super().attach(payload)

        def set_raw(self, name: str, value: str) -> None:
            if len(self) >= MAX_HEADERS:
                raise Unreadable(f"it has more than {MAX_HEADERS:,} headers")
            # The parser takes quadratic time over a header's parameters.
            if name.lower().startswith("content-"):
                value = value[:LONGEST_HEADER]
            super().set_raw(name, value)

    parser, raw = BytesFeedParser(Part), raw.removeprefix(b"\xef\xbb\xbf").lstrip()
    for start in range(0, len(raw), CHUNK):  # given whole, it would be copied at four bytes a character
        parser.feed(raw[start : start + CHUNK])
    return parser.close()


def values(part: Message, name: str) -> list[str]:
    """A header's values, topmost first, on one line each and still encoded."""
    found = (value for key, value in part.raw_items() if key.lower() == name)
    return [" ".join(value.encode(errors="surrogateescape").decode(errors="replace").split()) for value in found]


def header(part: Message, name: str) -> str:
    return decoded(next(iter(values(part, name)), ""))


def decoded(value: str) -> str:
    value = value[:LONGEST_HEADER]
    return " ".join(storable(str(policy.default.header_factory("subject", value)) if "=?" in value else value).split())


def mailboxes(part: Message, *names: str) -> list[tuple[str, str]]:
    """The names and valid addresses in these headers."""
    listed = [value[:LONGEST_HEADER] for name in names for value in values(part, name)[:10]]
    # Comments and groups nest, and the standard parser follows them by recursion.
    listed = [value for value in listed if value.count("(") + value.count(":") < 40]
    return [(decoded(name), address.lower()) for name, address in getaddresses(listed) if is_address(address)]


def ids(part: Message, name: str) -> list[str]:
    """The message ids in a header, without their angle brackets."""
    value = " ".join(values(part, name))
    return MAIL_ID.findall(value) or MAIL_ID.findall(f"<{value}>")


def text(part: Message) -> str:
    words = content(part).decode(_charset(part), errors="replace")
    return storable(words).replace("\r\n", "\n").replace("\r", "\n")


def _charset(part: Message) -> str:
    label = part.get_content_charset("us-ascii")
    try:
        name = codecs.lookup(label).name
    except (LookupError, ValueError):  # a name that only browsers know, or none at all, as `unknown-8bit` is
        known = webencodings.lookup(label)
        name = known.codec_info.name if known and known.name not in ("replacement", "x-user-defined") else "utf-8"
    return READ_AS.get(name, name)


def content(part: Message) -> bytes:
    if header(part, "content-transfer-encoding").lower() == "base64" and not part.is_multipart():
        with suppress(ValueError):  # the parser's own way mends bad padding, but takes four times the memory
            return binascii.a2b_base64(str(part.get_payload()))
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def children(part: Message) -> list[Message]:
    return [child for child in part.get_payload() if isinstance(child, Message)] if part.is_multipart() else []


def leaves(part: Message) -> Iterator[Message]:
    """Every part with content. An attached mail is one part."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in children(part):
            yield from leaves(child)
    else:
        yield part


def is_body(part: Message) -> bool:
    """A multipart without its boundary is read as the text that it is."""
    readable = part.get_content_type() in ("text/plain", "text/html") or part.get_content_maintype() == "multipart"
    return readable and part.get_content_disposition() != "attachment" and not part.get_filename()


def body_parts(part: Message, prefer: str) -> list[Message]:
    """The parts that a mail program would show, in order, taking the preferred type among alternatives."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        return [part] if is_body(part) else []
    shown = [parts for child in children(part) if (parts := body_parts(child, prefer))]
    if part.get_content_subtype() == "alternative" and shown:
        filled = [parts for parts in shown if any(content(each).strip() for each in parts)] or shown
        return next((parts for parts in filled if parts[0].get_content_type() == prefer), filled[-1])
    return [each for parts in shown for each in parts]


def uploads(mail: Message) -> list[Upload]:
    files = (part for part in leaves(mail) if not is_body(part) and part.get_content_type() not in SIGNATURES)
    return [upload for part in files if (upload := _upload(part)).content]


def as_bytes(mail: Message) -> bytes:
    return mail.as_bytes(policy=policy.compat32.clone(linesep="\r\n", max_line_length=None))


def _filename(part: Message) -> str:
    """Read from decoded headers, since the parser garbles a name that is written in plain UTF-8."""
    headers = Message()
    for name in ("content-disposition", "content-type"):
        headers[name] = next(iter(values(part, name)), "")
    return decoded(headers.get_filename() or "")


def _upload(part: Message) -> Upload:
    media_type = storable(part.get_content_type())[:100]
    name = re.split(r"[/\\]", _filename(part))[-1][-200:]
    data = b"\r\n".join(map(as_bytes, children(part))) if part.is_multipart() else content(part)
    return Upload(
        name=name or f"attachment{mimetypes.guess_extension(media_type) or ''}", media_type=media_type, content=data
    )
