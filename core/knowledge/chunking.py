"""Cuts an article into the pieces that are searched: its title, its example questions, and passages of plain text.

A passage can be read alone. It is a section, or as much of one as fits, and it knows the headings above it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from core.knowledge import vocabulary
from core.records import Record
from core.text import html, sentences

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode as Node

LONGEST = 560
LONGEST_HEADING = 130
_UNDER_ANY_HEADING = 7
_ITEM = re.compile(r"(?:-|\d+\.) ")
_NUMBERING = re.compile(r"^(?:\d{1,2}(?:\.\d+)*[.)]|\d\.\d+|Q\d*[:.])\s+")
_TITLE = re.compile(r"[A-Z][A-Za-z&/()'’ -]{3,45}")
_VERDICT = re.compile(r"^(?:yes|yep|no|nope|sure|absolutely|of course)[,!.:]\s+(?=\w)", re.I)


class Piece(Record):
    kind: Literal["title", "question", "passage"]
    text: str
    heading: str = ""
    above: str = ""
    """The headings above its own."""
    parts: tuple[tuple[int, int], ...] = ()
    """Where each sentence, list item and table row lies in the text."""
    aside: bool = False
    """A legal preamble or a pointer to other text, which answers nothing."""

    def wording(self, title: str) -> str:
        """What is embedded. A passage often leaves its subject to the headings above it."""
        return "\n".join(filter(None, [title, self.heading, self.text])) if self.kind == "passage" else self.text

    def details(self, title: str) -> list[str]:
        """What else is embedded of a passage: its heading, which is often a question, and then each of its parts."""
        if self.kind != "passage":
            return []
        subject = self.heading or title
        alone = subject.endswith("?") and not vocabulary.pattern("pronoun").search(subject)
        found, lead_in = [subject if alone or not self.heading else f"{self.above or title}: {subject}"], ""
        for start, end in self.parts:
            part = self.text[start:end]
            lead_in = lead_in if _ITEM.match(part) else ""
            # A table's row or a list's item seldom names its subject.
            found.append(f"{found[0] if _ITEM.match(part) else subject}: {lead_in}{part.removeprefix('- ')}")
            lead_in = f"{part} " if part.endswith(":") else lead_in
        return found

    def quoted(self, title: str) -> str:
        """What a customer reads. A yes or no stands only under the question that it answers."""
        heading = self.heading or (title if title.endswith("?") else "")
        text = self.text if "?" in heading else _VERDICT.sub("", self.text)
        return "\n".join(filter(None, [heading, text if text == self.text else text[0].upper() + text[1:]]))


class _Block(NamedTuple):
    headings: tuple[str, ...]
    text: str


def cut(title: str, body: str, questions: Sequence[str]) -> list[Piece]:
    asked = [Piece(kind="question", text=question) for question in questions]
    return [Piece(kind="title", text=title), *asked, *passages(body)]


def passages(body: str) -> list[Piece]:
    found = []
    for (headings, aside), blocks in groupby(_blocks(body), lambda block: (block.headings, _is_aside(block.text))):
        *above, heading = headings or ("",)
        for text in _packed([block.text for block in blocks]):
            found.append(passage(text).but(heading=heading, above=" / ".join(above), aside=aside))
    return found


def passage(text: str) -> Piece:
    return Piece(kind="passage", text=text, parts=tuple(_parts(text)))


def opening_heading(body: str) -> tuple[str, str]:
    """The heading that a text starts with, if any, and the rest."""
    first = next(iter(_parse(body[:2000])), None)
    if first is None or first.type != "heading" or not first.map:
        return "", body
    return _inline(first), "\n".join(body.split("\n")[first.map[1] :])


def _is_aside(text: str) -> bool:
    said = sentences.split(text)
    empty = [each for each in said if any(vocabulary.pattern(kind).search(each) for kind in ("preamble", "pointer"))]
    return 2 * len(empty) >= len(said) and not re.search(r"[$£€]\d|\d+[ -](?:\w+ )?(?:day|month|year)", text)


def _parts(text: str) -> Iterator[tuple[int, int]]:
    for line in re.finditer(r".+", text):
        spans = [(0, len(line[0]))] if _ITEM.match(line[0]) else sentences.spans(line[0])
        yield from ((line.start() + start, line.start() + end) for start, end in spans)


def _packed(blocks: Sequence[str]) -> list[str]:
    """A section's blocks in few passages. A list keeps the line that leads into it, in each of its parts."""
    found: list[str] = []
    lead_in = ""
    for number, block in enumerate(blocks, 1):
        leads = block.endswith(":") or (len(block) < LONGEST // 4 and _ITEM.match("".join(blocks[number : number + 1])))
        if leads and number < len(blocks) and not lead_in and len(block) < LONGEST // 2:
            lead_in = f"{block}\n"
            continue
        for part in _fitted(block, LONGEST - len(lead_in)):
            if found and len(found[-1] + lead_in + part) < LONGEST:
                found[-1] += f"\n{lead_in}{part}"
            else:
                found.append(lead_in + part)
            lead_in = lead_in if _ITEM.match(block) else ""
        lead_in = ""
    return found


def _fitted(block: str, longest: int) -> Iterator[str]:
    """A block in parts of about equal length, broken between lines or sentences where it has any."""
    room = len(block) / -(-len(block) // longest)
    part = ""
    for unit in _units(block, longest):
        if part.strip() and (len(part) >= room or len(part + unit.rstrip()) > longest):
            yield part.strip()
            part = ""
        part += unit
    if part.strip():
        yield part.strip()


def _units(block: str, longest: int) -> Iterator[str]:
    for line in block.split("\n"):
        whole = len(line) <= (longest if _ITEM.match(line) else longest // 2)
        said = [line] if whole else sentences.split(line)
        units = [unit for each in said for unit in re.findall(rf".{{1,{longest}}}(?:\s|$)|.{{{longest}}}", each)]
        yield from (unit.rstrip() + ("\n" if n == len(units) else " ") for n, unit in enumerate(units, 1))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def _parse(body: str) -> "list[Node]":
    from markdown_it.tree import SyntaxTreeNode

    return SyntaxTreeNode(_markdown().parse(body)).children


def _blocks(body: str) -> Iterator[_Block]:
    """Each block as plain text, with the headings that it stands under."""
    headings: dict[int, str] = {}
    bare = False
    for level, heading, text in _headed(_parse(html.without_withheld(body))):
        if heading:
            if bare and level == _UNDER_ANY_HEADING and level in headings:  # a bold line that headed nothing
                yield _Block(tuple(headings.values())[:-1], headings[level])
            headings = {n: each for n, each in headings.items() if n < level} | {level: _NUMBERING.sub("", heading)}
        if text := _undated(text):
            yield _Block(tuple(headings.values()), text)
        bare = not text
    if bare and _UNDER_ANY_HEADING in headings:
        yield _Block(tuple(headings.values())[:-1], headings[_UNDER_ANY_HEADING])


def _headed(nodes: "Sequence[Node]", markup: bool = True) -> Iterator[tuple[int, str, str]]:
    """Each block's heading with its level, if it opens with one, and its text."""
    for node in nodes:
        if node.type == "heading" and len(_inline(node)) <= LONGEST_HEADING:
            yield int(node.tag[1]), _inline(node).strip(), ""
        elif node.type == "html_block" and markup:
            yield from _headed(_parse(html.to_markdown(node.content)), markup=False)
        elif node.type.endswith("_list") and all(map(_opens_with_a_question, node.children)):
            yield from _headed([block for item in node.children for block in item.children], markup)
        elif node.type == "paragraph":
            for heading, text in _questions(node):
                yield _UNDER_ANY_HEADING, heading, text
        else:
            yield 0, "", _block(node).strip()


def _opens_with_a_question(item: "Node") -> bool:
    first = next(iter(item.children), None)
    if first is None or first.type != "paragraph":
        return False
    heading, answer = next(_questions(first))
    return heading.endswith("?") and bool(answer or item.children[1:])


def _questions(paragraph: "Node") -> Iterator[tuple[str, str]]:
    """A bold line, a bold question, or a question or a title on a line of its own heads what follows it."""
    heading, lines = "", list[str]()
    source = list(_lines(paragraph))
    for number, (line, bold, broken) in enumerate(source, 1):
        rest = line.removeprefix(bold).strip()
        is_question = re.fullmatch(r"Q\d*[:.] .+|[A-Z][^.!?]+\?", line) and not lines
        over_prose = broken == "\n" and len(source) > number and re.fullmatch(r"[A-Z].{60,}[.!:]", source[number][0])
        is_title = not lines and _TITLE.fullmatch(line) and (over_prose or (line.isupper() and len(source) == 1))
        opens = line if is_question or is_title else bold if bold.endswith("?") or not rest else ""
        if opens and len(opens) <= LONGEST_HEADING and not vocabulary.pattern("dated").search(opens):
            if heading or lines:
                yield heading, "".join(lines).strip()
            heading, lines = opens.rstrip(":"), [] if opens == line else [rest + broken]
        else:
            lines.append((re.sub(r"^A\d*[:.] ", "", line) if not lines else line) + broken)
    yield heading, "".join(lines).strip()


def _lines(paragraph: "Node") -> Iterator[tuple[str, str, str]]:
    """Each line of its source: the text, the bold words that it starts with, and the break after it."""
    line: list[Node] = []
    for node in [*paragraph.children[0].children, None]:
        if node is not None and node.type not in ("softbreak", "hardbreak"):
            line += [node] if node.type != "text" or node.content else []
        elif line:
            bold = _inline(line[0]).strip() if line[0].type == "strong" else ""
            yield "".join(map(_inline, line)).strip(), bold, _inline(node) if node else ""
            line = []


def _undated(text: str) -> str:
    """Without a sentence that says when the page was written."""
    for start, end in reversed(sentences.spans(text[:300])):
        if vocabulary.pattern("dated").search(text[start:end]):
            text = text[:start] + text[end:]
    return text.strip()


def _block(node: "Node") -> str:
    match node.type:
        case "bullet_list":
            return "\n".join(f"- {_block(item)}" for item in node.children)
        case "ordered_list":
            start = int(node.attrs.get("start", 1))
            return "\n".join(f"{n}. {_block(item)}" for n, item in enumerate(node.children, start))
        case "table":
            head, *rows = [[_inline(cell) for cell in row.children] for part in node.children for row in part.children]
            if len(head) == 2 and re.search(r"\d", head[1]):  # pairs of a name and a value, with no header
                return "\n".join(f"- {name}: {value}" for name, value in [head, *rows])
            return "\n".join(_row(head, row) for row in rows) or ", ".join(head)
        case "fence" | "code_block":
            return node.content
        case "html_block":
            return html.to_text(node.content)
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
