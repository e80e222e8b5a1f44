"""Reads a Markdown, text, HTML, Word or PDF file as a draft article."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml
from bs4 import BeautifulSoup, UnicodeDammit
from markdownify import MarkdownConverter
from pydantic import AliasChoices, Field, ValidationError, field_validator
from rapidfuzz import fuzz

from core.errors import Refused
from core.knowledge import articles, chunking
from core.knowledge.articles import Draft
from core.records import Record

MAX_FILE, MAX_UNPACKED, MAX_TEXT_FILE, MAX_PAGES = 50 * 2**20, 200 * 2**20, 5 * 2**20, 1000
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_FURNITURE = "head, script, style, nav, footer, aside, button, noscript, template, svg, [hidden], header:has(nav)"


class FrontMatter(Record):
    title: str = ""
    questions: tuple[str, ...] = ()
    staff_only: bool = Field(False, validation_alias=AliasChoices("staff_only", "internal", "private", "draft"))
    url: str | None = None

    @field_validator("questions", mode="before")
    @classmethod
    def _one_or_many(cls, value: Any) -> Any:
        if isinstance(value, list):  # YAML reads the unquoted "Help: my lamp broke" as a mapping
            return [": ".join(*item.items()) if _is_one_pair(item) else item for item in value]
        return value.splitlines() if isinstance(value, str) else value


def _is_one_pair(item: object) -> bool:
    return isinstance(item, dict) and len(item) == 1 and all(isinstance(value, str) for value in item.values())


def read(path: Path) -> Draft:
    reader = READERS.get(path.suffix.lower())
    if not reader:
        raise Refused(f"Not a kind of file that can be imported. Save it as one of {', '.join(READERS)}.")
    try:
        if not path.is_file():
            raise Refused("Not a file that can be opened.")
        if path.stat().st_size > (limit := MAX_FILE if reader in (_word, _pdf) else MAX_TEXT_FILE):
            raise Refused(f"Larger than {limit // 2**20} MB. Split it up.")
        front, text = reader(path.read_bytes())
        heading, rest = chunking.opening_heading(text)
    except Refused:
        raise
    except OSError as error:
        raise Refused(f"Cannot be opened: {error.strerror or error}.") from error
    except Exception as error:  # the parsers raise whatever a damaged file happens to trip
        raise Refused(f"Damaged, protected by a password, or not really a {path.suffix} file.") from error
    id = unicodedata.normalize("NFC", path.stem)
    title = front.title or heading or re.sub(r"[-_]+", " ", id).capitalize()
    body = rest if heading == title else text
    return articles.tidied(Draft(id=id, body=body, **front.__dict__ | {"title": title}))


def _decoded(data: bytes, is_html: bool = False) -> str:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"], is_html=is_html).unicode_markup or ""
    return re.sub(r"\r\n?", "\n", text)


def _markdown(data: bytes) -> tuple[FrontMatter, str]:
    text = _decoded(data)
    match = _FRONT_MATTER.match(text)
    if match:
        return _front_matter(match[1]), text[match.end() :]
    if re.match(r"\s*---\s+[\w -]+:", text):
        raise Refused("Its front matter has no closing --- line.")
    return FrontMatter(), text


def _front_matter(text: str) -> FrontMatter:
    try:
        fields = yaml.load(text.expandtabs(2).replace("\xa0", " "), yaml.BaseLoader) or {}  # all values stay text
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise Refused(f"Its front matter is not valid YAML{f', near line {mark.line + 2}' if mark else ''}.") from error
    if not isinstance(fields, dict):
        raise Refused("Its front matter must be lines of the form name: value.")
    fields = {re.sub(r"[- ]", "_", name.lower()): value for name, value in fields.items()}
    for name in fields:  # other tools' fields are ignored, but a misspelling of this one would publish a secret
        if name != "staff_only" and fuzz.ratio(name, "staff_only") > 65:
            raise Refused(f"Its front matter says {name}. Did you mean staff_only?")
    try:
        return FrontMatter.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise Refused(f"In its front matter, {first['loc'][0]}: {first['msg']}.") from None


def _html(data: bytes) -> tuple[FrontMatter, str]:
    page = BeautifulSoup(_decoded(data, is_html=True), "html.parser")
    canonical = page.select_one("link[rel=canonical][href^=http]")
    name = page.title.get_text() if page.title and not page.h1 else ""
    for furniture in page.select(f"{_FURNITURE}, title"):
        furniture.extract()
    text = MarkdownConverter(heading_style="atx", strip=["img"], table_infer_header=True).convert_soup(
        page.main or page
    )
    title = " ".join(page.h1.get_text().split()) if page.h1 else name
    return FrontMatter(title=title, url=str(canonical["href"]) if canonical else None), text


def _word(data: bytes) -> tuple[FrontMatter, str]:
    import mammoth

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise Refused(f"Larger than {MAX_UNPACKED // 2**20} MB when unpacked. Split it up.")
    style = "p[style-name='Title'] => h1:fresh"
    page = mammoth.convert_to_html(io.BytesIO(data), style_map=style, convert_image=lambda image: [])
    return _html(page.value.encode())


def _pdf(data: bytes) -> tuple[FrontMatter, str]:
    from pypdf import PdfReader

    document = PdfReader(io.BytesIO(data))
    if len(document.pages) > MAX_PAGES:
        raise Refused(f"Longer than {MAX_PAGES} pages. Split it up.")
    text = "\n\n".join(page.extract_text(extraction_mode="layout") for page in document.pages if "/Contents" in page)
    lines = [" ".join(line.split()) for line in unicodedata.normalize("NFKC", text).replace("\0", "").splitlines()]
    if not any(lines):
        raise Refused("It holds no text. If it is a scan, run it through OCR first.")
    return FrontMatter(), _from_plain("\n".join(lines))


def _text(data: bytes) -> tuple[FrontMatter, str]:
    front, text = _markdown(data)
    return front, _from_plain(text)


def _from_plain(text: str) -> str:
    """A first line that is short, alone and not a sentence is the title, and "<your name>" is not a tag."""
    return re.sub(r"\A\s*(\w.{0,80}[^\s.:,;!])[ \t]*\n\s*\n(?=\s*\S)", r"# \1\n\n", text.replace("<", "\\<"))


READERS: dict[str, Callable[[bytes], tuple[FrontMatter, str]]] = {
    ".md": _markdown,
    ".markdown": _markdown,
    ".txt": _text,
    ".html": _html,
    ".htm": _html,
    ".docx": _word,
    ".pdf": _pdf,
}
