"""HTML as a reader sees it: as plain text, or as Markdown where its structure matters."""

import re
from collections.abc import Callable, Mapping
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING

from lxml import etree

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

MAX_DEPTH = 2000
_CHUNK = 2**16
_SPACED = {"p", "h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _SPACED | {"address", "article", "aside", "blockquote", "center", "dd", "div", "dl", "dt", "fieldset"}
_BLOCKS |= {"footer", "form", "header", "hr", "li", "ol", "pre", "section", "table", "tr", "ul"}
_UNSEEN = {"script", "style", "template", "title", "xml"}
_HIDDEN = re.compile(r"display\s*:\s*none", re.I)
_INDENTED = re.compile(r"border\s*:\s*none|^\s*margin-(top|left|right)\s*:[^;]*;?(\s*margin-[^;]*;?)*\s*$", re.I)
"""Gmail's and Outlook's indent button makes a blockquote too."""

_WITHHELD = """head, title, script, style, template, noscript, svg, iframe, select, textarea, del, s, strike,
    [hidden]:not([hidden=until-found]), [aria-hidden=true], .hidden, .hide, .d-none, .is-hidden, .sr-only,
    .visually-hidden, .screen-reader-text, .internal:not(a), .staff-only"""
_WITHHOLDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|line-through"
    r"|(?<![\w-])(?:opacity|font-size)\s*:\s*0(?:px|pt|r?em|%)?\s*(?:[;!]|$)",
    re.I,
)
_ON_LARGE_SCREENS = re.compile(r"\b(?:sm|md|lg|xl):(?:block|flex|grid|inline|table)|\bd-(?:sm|md|lg|xl)-(?!none)")
_STRUCK = ("del", "s", "strike")
_TAG = re.compile(
    r"(?<!\\)<(?:!--.*?(?:-->|\Z)|(?P<end>/?)(?P<name>[a-zA-Z]\w*+)(?P<attributes>(?:\s[^<>]*+)?)>)", re.S
)
_PLAIN_SELECTOR = re.compile(r"[a-z0-9]*(?:[.#][A-Za-z_][\w-]*)+")
_ACCORDION = re.compile(r"accordion|collaps|faq|toggle", re.I)
_QUESTION_CLASS = re.compile(r"question|(?:accordion|collapsible|faq|toggle)\w*[-_]+(?:title|header|heading|q)\b", re.I)
_INLINE = ("b", "strong", "em", "i", "u", "span")
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]

Marker = Callable[[str, Mapping[str, str]], str | None]
"""Given a tag and its attributes, a line to write before it."""


class TooDeep(ValueError):
    pass


def to_text(html: str, marker: Marker = lambda tag, attributes: None) -> str:
    """Quoted lines start with `>`."""
    parser = etree.HTMLParser(target=_Writer(marker), encoding="utf-8", huge_tree=True)
    for start in range(0, len(html) + 1, _CHUNK):  # in pieces, so that a refusal stops the parser
        parser.feed(html[start : start + _CHUNK].encode() or b" ")
    return str(parser.close())


def parse(html: str) -> "BeautifulSoup":
    """The page without what is hidden or struck out. The folded answers of an FAQ stay, under their questions."""
    from bs4 import BeautifulSoup

    page = BeautifulSoup(f"{html}<p></p>", "lxml")
    _unfold(page)
    for tag in [*page.select(", ".join([_WITHHELD, *_styled_away(page)])), *page.find_all(style=_WITHHOLDING)]:
        if tag.name == "head":
            tag.name = "template"  # kept for its title and links, and never converted
        elif tag.name != "title" and not _is_shown_after_all(tag):
            tag.extract()
    return page


def to_markdown(html: "str | Tag") -> str:
    from markdownify import MarkdownConverter

    page = parse(html) if isinstance(html, str) else html
    for tag in page.select("template, title, button"):
        tag.extract()
    for line_break in page.select(":is(b, strong, em, i) br"):  # the converter drops one at the edge of emphasis
        while (parent := line_break.parent) and parent.name in _INLINE:
            if not any(each.get_text().strip() for each in line_break.next_siblings):
                parent.insert_after(line_break)
            elif not any(each.get_text().strip() for each in line_break.previous_siblings):
                parent.insert_before(line_break)
            else:
                break
    for table in page.find_all("table"):
        _straighten(table)
    converter = MarkdownConverter(heading_style="atx", strip=["img"], table_infer_header=True)
    return converter.convert_soup(page).strip()


def without_withheld(markdown: str) -> str:
    """Markdown without the elements of its raw HTML that are hidden or struck out, which may span paragraphs."""
    kept, position, closing, depth = [], 0, "", 0
    for tag in _TAG.finditer(markdown):
        name = (tag["name"] or "").lower()
        if depth:
            depth += (name == closing) * (-1 if tag["end"] else 1)
        elif not name or (not tag["end"] and _withholds(name, tag["attributes"])):
            kept.append(markdown[position : tag.start()])
            closing, depth = name, int(bool(name))
        else:
            continue
        position = len(markdown) if depth else tag.end()
    return "".join([*kept, markdown[position:]])


@lru_cache(1024)
def _withholds(name: str, attributes: str) -> bool:
    if name in ("img", "input", "br", "hr") or attributes.endswith("/") or name in _STRUCK:
        return name in _STRUCK
    if not re.search("hid|none|collapse|through|only|reader|internal|opacity|font-size", attributes, re.I):
        return False
    return "withheld" not in parse(f"<{'a' if name == 'a' else 'div'} {attributes}>withheld").get_text()


def _is_shown_after_all(tag: "Tag") -> bool:
    """Hidden only on small screens, until scripts fade it in, or but for children that set their own size."""
    classes, style = " ".join(tag.get_attribute_list("class")), str(tag.get("style", ""))
    if tag.name in ("html", "body", "main") or (tag.name == "div" and tag.main):
        return True
    if not style:
        return not tag.has_attr("hidden") and _ON_LARGE_SCREENS.search(classes) is not None
    fades = "opacity" in style and ("transform" in style or tag.has_attr("data-w-id"))
    resized = "font-size" in style and tag.find(style=re.compile(r"font-size\s*:\s*[1-9]")) is not None
    return (fades or resized) and not re.search("display|visibility|line-through", style, re.I)


def _straighten(table: "Tag") -> None:
    """Markdown has only plain grids. A table for layout becomes blocks, and a cell that spans rows is repeated."""
    rows = [row for row in table.find_all("tr") if row.find_parent("table") is table]
    cells = [row.find_all(["td", "th"], recursive=False) for row in rows]
    if table.find(["table", "h1", "h2"]) or all(len(row) < 2 for row in cells):
        for tag in [table, *rows, *(cell for row in cells for cell in row)]:
            tag.name = "div"
        return
    if len(cells[0]) == 1:  # a title across the top
        table.insert_before(cells[0][0])
        cells.pop(0)[0].name = "p"
        rows.pop(0).extract()
    for number, row in enumerate(rows):
        for column, cell in enumerate(row.find_all(["td", "th"], recursive=False)):
            span = str(cell.attrs.pop("rowspan", ""))
            for below in rows[number + 1 : number + int(span)] if re.fullmatch(r"[1-4]?\d", span) else ():
                others = below.find_all(["td", "th"], recursive=False)
                (others[column].insert_before if column < len(others) else below.append)(copy(cell))


def _styled_away(page: "BeautifulSoup") -> list[str]:
    """The classes and ids that the page's own style sheets hide, whatever the screen."""
    sheet = re.sub(r"/\*.*?\*/", "", " ".join(style.get_text() for style in page.find_all("style")), flags=re.S)
    found, depth, selectors = [], 0, ""
    for text, brace in re.findall(r"([^{}]*+)([{}]|$)", sheet):
        if brace == "}" and depth == 1 and _WITHHOLDING.search(text):
            found += [each.strip() for each in selectors.split(",") if _PLAIN_SELECTOR.fullmatch(each.strip())]
        depth, selectors = depth + (1 if brace == "{" else -1), text.rpartition(";")[2]
    return found


def _unfold(page: "BeautifulSoup") -> None:
    """Makes a heading of whatever opens an answer, and shows the answer that a click would."""
    by_id = {str(tag["id"]): tag for tag in page.find_all(id=True)}
    for opener in page.find_all(_opens_an_answer):
        heading = opener.find_parent(_HEADINGS) or opener
        if opener.name not in ("summary", "dt") or _ACCORDION.search(str(opener.parent and opener.parent.attrs)):
            panel = by_id.get(str(opener.get("aria-controls")))
            if panel := panel or heading.find_next_sibling():
                panel.attrs = {}
        if heading.name not in _HEADINGS:
            heading.name = "h6"
        for icon in heading.select("svg, [aria-hidden=true]"):
            icon.extract()
        heading.string = " ".join(heading.get_text(" ").split()).strip("+-−▾▼› ")
    for definition in page.find_all("dd"):
        definition.name = "div"


def _opens_an_answer(tag: "Tag") -> bool:
    if tag.name in ("summary", "dt"):
        return True
    if not tag.attrs and tag.name != "button":
        return False
    classes = " ".join(tag.get_attribute_list("class"))
    folds = tag.name == "button" or tag.has_attr("aria-expanded")
    if not (folds or _QUESTION_CLASS.search(classes)) or len(tag.find_all(["p", "div", *_HEADINGS], limit=2)) > 1:
        return False
    text = tag.get_text().strip("+-−▾▼› \n\t")
    return 0 < len(text) < 200 and (text.endswith("?") or bool(_ACCORDION.search(classes) and "menu" not in classes))


class _Writer:
    """Takes the parser's events, so that no tree is built."""

    def __init__(self, marker: Marker) -> None:
        self._marker = marker
        self._lines: list[str] = []
        self._line: list[str] = []
        self._open: list[str] = []
        self._within = dict.fromkeys(("hidden", "quote", "pre", ""), 0)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_DEPTH:
            raise TooDeep(f"its HTML is nested more than {MAX_DEPTH:,} deep")
        kind = _kind(tag, attributes)
        if not self._within["hidden"] and kind != "hidden":
            if tag in _BLOCKS or tag == "br":
                self._break(always=tag == "br")
            if line := self._marker(tag, attributes):
                self._break()
                self._line.append(line)
                self._break()
            elif tag in ("td", "th"):
                self._line.append(" ")
        self._open.append(kind)
        self._within[kind] += 1

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._break()
        if tag in _SPACED and not self._within["hidden"]:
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


def _kind(tag: str, attributes: Mapping[str, str]) -> str:
    style = attributes.get("style", "")[:500]
    if tag in _UNSEEN or _HIDDEN.search(style):
        return "hidden"
    if tag == "blockquote" and (attributes.get("type") == "cite" or not _INDENTED.search(style)):
        return "quote"
    return "pre" if tag == "pre" or "pre-wrap" in style else ""
