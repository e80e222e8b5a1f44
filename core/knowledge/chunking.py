"""Cuts an article into the pieces that are searched: its title, its example questions, and passages of plain text."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal

from core.records import Record

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode as Node

LONGEST = 600
TOO_SHORT_ALONE = 100
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b\w\.\w\.)(?<!\b\d\.)\s+(?![a-z])|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]+\b[ :])|(?<=[。！？])"
)


class Piece(Record):
    kind: Literal["title", "question", "passage"]
    text: str
    heading: str = ""

    def wording(self, title: str) -> str:
        """What is embedded. A passage often leaves its subject to the headings above it."""
        return "\n".join(filter(None, [title, self.heading, self.text])) if self.kind == "passage" else self.text


def cut(title: str, body: str, questions: Sequence[str]) -> list[Piece]:
    asked = [Piece(kind="question", text=question) for question in questions]
    return [Piece(kind="title", text=title), *asked, *passages(body)]


def passages(body: str) -> list[Piece]:
    found: list[Piece] = []
    for heading, block in _sections(body):
        for text in _fitted(block):
            last = found[-1] if found and found[-1].heading == heading else None
            if last and _belong_together(last.text, text):
                found[-1] = last.but(text=f"{last.text}\n{text}")
            else:
                found.append(Piece(kind="passage", text=text, heading=heading))
    return found


def opening_heading(body: str) -> tuple[str, str]:
    """The heading that a text starts with, if any, and the rest."""
    first = next(iter(_parse(body[:2000])), None)
    if first is None or first.type != "heading" or not first.map:
        return "", body
    return _inline(first), "\n".join(body.split("\n")[first.map[1] :])


def _belong_together(first: str, second: str) -> bool:
    if first.endswith(":"):
        return len(first) <= LONGEST
    opens_a_list = second.endswith(":") and len(first) >= TOO_SHORT_ALONE
    return not opens_a_list and min(len(first), len(second)) < TOO_SHORT_ALONE and len(first + second) < LONGEST


def _fitted(block: str) -> Iterator[str]:
    """A block in parts of about equal length, broken between lines or sentences where it has any."""
    room = len(block) / -(-len(block) // LONGEST)
    part = ""
    for unit in _units(block):
        if part.strip() and (len(part) >= room or len(part + unit.rstrip()) > LONGEST):
            yield part.strip()
            part = ""
        part += unit
    if part.strip():
        yield part.strip()


def _units(block: str) -> Iterator[str]:
    for line in block.split("\n"):
        sentences = [line] if len(line) <= LONGEST // 2 else _SENTENCE_END.split(line)
        units = [unit for each in sentences for unit in re.findall(rf".{{1,{LONGEST}}}(?:\s|$)|.{{{LONGEST}}}", each)]
        yield from (unit.rstrip() + ("\n" if n == len(units) else " ") for n, unit in enumerate(units, 1))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def _parse(body: str) -> "list[Node]":
    from markdown_it.tree import SyntaxTreeNode

    return SyntaxTreeNode(_markdown().parse(body)).children


def _sections(body: str) -> Iterator[tuple[str, str]]:
    """Each block as plain text, with the heading that it stands under."""
    heading = ""
    for node in _parse(body):
        if node.type == "heading":
            heading = _inline(node)
        elif text := _block(node).strip():
            yield heading, text


def _block(node: "Node") -> str:
    match node.type:
        case "bullet_list":
            return "\n".join(f"- {_block(item)}" for item in node.children)
        case "ordered_list":
            start = int(node.attrs.get("start", 1))
            return "\n".join(f"{n}. {_block(item)}" for n, item in enumerate(node.children, start))
        case "table":
            head, *rows = [[_inline(cell) for cell in row.children] for part in node.children for row in part.children]
            return "\n".join(_row(head, row) for row in rows) or ", ".join(head)
        case "fence" | "code_block":
            return node.content
        case "html_block":
            from bs4 import BeautifulSoup

            return " ".join(BeautifulSoup(node.content, "html.parser").get_text(" ").split())
        case "paragraph" | "heading":
            return _inline(node)
    return "\n".join(map(_block, node.children))


def _row(head: Sequence[str], row: Sequence[str]) -> str:
    """A row that can be read without its table."""
    cells = [f"{name}: {cell}" if name else cell for name, cell in zip(head, row, strict=False) if cell]
    return f"- {'; '.join(cells)}"


def _inline(node: "Node") -> str:
    inner = "".join(map(_inline, node.children))
    match node.type:
        case "text" | "code_inline":
            return re.sub(r"\s+", " ", node.content)
        case "softbreak":
            return " "
        case "hardbreak":
            return "\n"
        case "html_inline":
            return " " if node.content.lower().startswith("<br") else ""
        case "image" | "s":
            return ""
        case "link":
            address = str(node.attrs["href"]).removeprefix("mailto:")
            usable = str(node.attrs["href"]).startswith(("http://", "https://", "mailto:"))
            return f"{inner} ({address})" if usable and inner and address != inner else inner
    return inner
