"""What the mail server's spam filter said of a mail on its way in."""

import re
from email.message import Message

from channels.email import mime

YES = r"^(?:yes|true)\b"
VERDICTS = {
    "x-spam-flag": YES,  # SpamAssassin, and most hosts
    "x-spam-status": YES,
    "x-spam": YES,  # Rspamd
    "x-spamd-result": r"^default: true\b",
    "x-rspamd-action": r"^(?:add header|rewrite subject|reject)",
    "x-ms-exchange-organization-scl": r"^[5-9]$",
    "x-forefront-antispam-report": r"\bscl:[5-9]\b",  # Microsoft 365
    "x-gm-spam": r"^1$",  # Google Workspace
    "x-gm-phishy": r"^1$",
    "x-ses-spam-verdict": r"^fail",
    "x-mailgun-sflag": YES,
    "x-barracuda-spam-status": YES,
    "x-bogosity": r"^spam\b",
}
TAG = re.compile(r"(?:\[|\*+) ?spam ?(?:\]|\*)", re.I)
"""At the very start of the subject. After a `Re:` it is what someone's filter thought of an earlier mail."""


def say_spam(mail: Message) -> bool:
    """Every copy of a header counts, since a sender can add one that says no."""
    said = (re.search(verdict, value, re.I) for name, verdict in VERDICTS.items() for value in mime.values(mail, name))
    return any(said) or TAG.match(mime.header(mail, "subject")) is not None
