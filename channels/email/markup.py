"""An HTML body as plain text, in which quoted lines start with `>` and a signature with `-- `, as in a text body."""

import re
from collections.abc import Mapping

from channels.email.mime import Unreadable
from core.text import html

SIGNATURE = re.compile(
    r"gmail_signature|moz-signature|protonmail_signature_block|ymail_\w*signature|^(x_)?signature$", re.I
)
HISTORY = re.compile(
    r"divRplyFwdMsg|OLK_SRC_BODY_SECTION|yahoo_quoted|zmail_extra|^zwchr$|mail-editor-reference-message|^isForwardContent",
)
"""Where programs that indent nothing begin the earlier mail."""
RULE = "_" * 32
EARLIER = "-----Original Message-----"


def to_text(body: str) -> str:
    try:
        return html.to_text(body, _marker)
    except html.TooDeep as error:
        raise Unreadable(str(error)) from None


def _marker(tag: str, attributes: Mapping[str, str]) -> str | None:
    names = [attributes.get("id", ""), *attributes.get("class", "").split()]
    if any(map(HISTORY.search, names)):
        return EARLIER
    if any(map(SIGNATURE.search, names)):
        return "-- "
    return RULE if tag == "hr" else None
