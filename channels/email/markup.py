"""An HTML body as plain text, in which quoted lines start with `>` and a signature with `-- `, as in a text body."""

import re
from collections.abc import Mapping

from lxml import etree

from channels.email.mime import Unreadable

BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "center",
        "dd",
        "div",
        "dl",
        "dt",
        "fieldset",
        "footer",
        "form",
        "header",
        "hr",
        "li",
        "ol",
        "pre",
        "section",
        "table",
        "tr",
        "ul",
        "p",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
    ]
)
SPACED = frozenset(["p", "h1", "h2", "h3", "h4", "h5", "h6"])
UNSEEN = frozenset(["script", "style", "template", "title", "xml"])
HIDDEN = re.compile(r"display\s*:\s*none", re.I)
SIGNATURE = re.compile(
    r"gmail_signature|moz-signature|protonmail_signature_block|ymail_\w*signature|^(x_)?signature$", re.I
)
HISTORY = re.compile(
    r"divRplyFwdMsg|OLK_SRC_BODY_SECTION|yahoo_quoted|zmail_extra|^zwchr$|mail-editor-reference-message|^isForwardContent",
)
"""Where programs that indent nothing begin the earlier mail."""
INDENTED = re.compile(r"border\s*:\s*none|^\s*margin-(top|left|right)\s*:[^;]*;?(\s*margin-[^;]*;?)*\s*$", re.I)
"""Gmail's and Outlook's indent button makes a blockquote too."""
MAX_DEPTH = 2000
CHUNK = 2**16
RULE = "_" * 32
EARLIER = "-----Original Message-----"


def to_text(html: str) -> str:
    parser = etree.HTMLParser(target=_Writer(), encoding="utf-8", huge_tree=True)
    for start in range(0, len(html) + 1, CHUNK):  # in pieces, so that a refusal stops the parser
        parser.feed(html[start : start + CHUNK].encode() or b" ")
    return str(parser.close())


class _Writer:
    """Takes the parser's events, so that no tree is built."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._line: list[str] = []
        self._open: list[str] = []
        self._within = dict.fromkeys(("hidden", "quote", "pre", ""), 0)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_DEPTH:
            raise Unreadable(f"its HTML is nested more than {MAX_DEPTH:,} deep")
        kind = _kind(tag, attributes)
        if not self._within["hidden"] and kind != "hidden":
            if tag in BLOCKS or tag == "br":
                self._break(always=tag == "br")
            names = [attributes.get("id", ""), *attributes.get("class", "").split()]
            if any(map(HISTORY.search, names)):
                self._write(EARLIER)
            elif any(map(SIGNATURE.search, names)):
                self._write("-- ")
            elif tag == "hr":
                self._write(RULE)
            elif tag in ("td", "th"):
                self._line.append(" ")
        self._open.append(kind)
        self._within[kind] += 1

    def end(self, tag: str) -> None:
        if tag in BLOCKS:
            self._break()
        if tag in SPACED and not self._within["hidden"]:
            self._break(always=True)
        self._within[self._open.pop() if self._open else ""] -= 1

    def data(self, text: str) -> None:
        if self._within["hidden"]:
            return
        first, *rest = text.split("\n") if self._within["pre"] else [text]
        self._line.append(first)
        for line in rest:
            self._break(always=True)
            self._line.append(line)

    def close(self) -> str:
        self._break()
        return "\n".join(self._lines)

    def _break(self, always: bool = False) -> None:
        line, self._line = " ".join("".join(self._line).split()), []
        if line or always:
            self._lines.append(f"> {line}" if self._within["quote"] else line)

    def _write(self, line: str) -> None:
        self._break()
        self._line.append(line)
        self._break()


def _kind(tag: str, attributes: Mapping[str, str]) -> str:
    style = attributes.get("style", "")[:500]
    if tag in UNSEEN or HIDDEN.search(style):
        return "hidden"
    if tag == "blockquote" and (attributes.get("type") == "cite" or not INDENTED.search(style)):
        return "quote"
    return "pre" if tag == "pre" or "pre-wrap" in style else ""
