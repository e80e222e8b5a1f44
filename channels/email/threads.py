"""What ties a reply to the mail that it answers: the route, our message ids and the token of an offer."""

import re
from collections.abc import Sequence
from uuid import UUID

from channels.email.reading import Mail
from channels.email.records import Entry
from core.records import Record

MAX_REFERENCES = 20
OUR_ID = re.compile(r"tl\.[0-9a-f]{32}(?:\.([0-9a-f]{24}))?@[\w.-]{1,255}")
FOOTER_TOKEN = re.compile(r"\bTL-([0-9a-f]{24})\b")
REPLY_PREFIX = re.compile(r"^(?:(?:re|aw|antw|sv|vs|rif|res|r|odp|ynt|回复|答复|回覆) ?(?:\[\d+\])? ?[:：] ?)+", re.I)
FORWARD_PREFIX = re.compile(r"(?:(?:fwd?|wg|tr|rv|enc|doorst) ?: ?)+", re.I)
TAGS = re.compile(r"\[[^\[\]]*\]|\b(?:extern\w*|ext|spam)\b", re.I)


class Route(Record):
    thread: str = ""
    subject: str = ""
    references: tuple[str, ...] = ()
    """Oldest first."""
    parent: str | None = None
    thread_index: str | None = None
    """Outlook's own name for the thread."""
    rounds: int = 0
    copied: tuple[str, ...] = ()
    """Who else got the customer's mail."""
    cc: tuple[str, ...] = ()
    """On a person's reply, those of them who get it too."""


def our_id(unique: UUID, domain: str, token: str | None = None) -> str:
    """The same on every attempt, so that the recipient's server can drop a second copy."""
    return f"tl.{unique.hex}{f'.{token}' if token else ''}@{domain.encode('idna').decode()}"


def footer_token(token: str) -> str:
    return f"TL-{token}"


def tokens(mail: Mail, earlier: Sequence[Entry]) -> tuple[str, ...]:
    """The offer tokens that came back, likeliest first. `earlier` turns a provider's id back into ours."""
    replaced = {entry.provider_id: entry.mail_id or "" for entry in earlier}
    ids = (replaced.get(mail_id.partition("@")[0], mail_id) for mail_id in mail.ancestors)
    in_ids = [match[1] for mail_id in ids if (match := OUR_ID.fullmatch(mail_id)) and match[1]]
    return tuple(dict.fromkeys([*in_ids, *FOOTER_TOKEN.findall(mail.body)]))[:MAX_REFERENCES]


def references(mail: Mail) -> tuple[str, ...]:
    """For a reply to this mail (RFC 5322, 3.6.4). A long list keeps its first id and its latest."""
    chain = list(dict.fromkeys([*(mail.references or mail.in_reply_to[:1]), *([mail.id] if mail.id else [])]))
    return (*chain[:1], *chain[1:][1 - MAX_REFERENCES :])


def is_edited(subject: str, earlier: Sequence[Entry]) -> bool:
    """Whether the subject has words that none in its thread had, other than a mail program's prefixes and tags."""
    words = set(re.findall(r"\w+", topic(TAGS.sub("", subject).lstrip(" :*")).lower()))
    return bool(words.difference(*(re.findall(r"\w+", entry.subject.lower()) for entry in earlier)))


def topic(subject: str) -> str:
    return REPLY_PREFIX.sub("", subject).strip()
