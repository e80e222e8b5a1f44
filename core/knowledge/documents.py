"""Reads a Markdown, text, HTML, Word or PDF file as a draft article."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Callable
from pathlib import Path

from bs4 import UnicodeDammit

from core.errors import Refused
from core.knowledge import articles, chunking, front_matter
from core.knowledge.articles import Draft
from core.knowledge.front_matter import FrontMatter
from core.text import html

MAX_FILE, MAX_UNPACKED, MAX_TEXT_FILE, MAX_PAGES = 50 * 2**20, 200 * 2**20, 5 * 2**20, 1000
_FURNITURE = """nav, footer, aside, header:has(nav), dialog, [role=navigation], [role=banner], [role=contentinfo],
    [role=dialog], [class*=breadcrumb], [id*=cookie-], [class*=cookie-ba], [class*=cookie-notice], [class*=consent],
    [class*=announcement-bar], [class*=skip-], .article-votes, .related-articles, .recent-articles, .comments"""


def read(path: Path, id: str | None = None) -> Draft:
    reader = READERS.get(path.suffix.lower())
    if not reader:
        raise Refused(f"Not a kind of file that can be imported. Save it as one of {', '.join(READERS)}.")
    try:
        if not path.is_file():
            raise Refused("Not a file that can be opened.")
        if path.stat().st_size > (limit := MAX_FILE if reader in (_word, _pdf) else MAX_TEXT_FILE):
            raise Refused(f"Larger than {limit // 2**20} MB. Split it up.")
        return parse(id or path.stem, path.suffix.lower(), path.read_bytes())
    except OSError as error:
        raise Refused(f"Cannot be opened: {error.strerror or error}.") from error


def parse(id: str, suffix: str, data: bytes) -> Draft:
    try:
        front, text = READERS[suffix](data)
        heading, rest = chunking.opening_heading(text)
    except Refused:
        raise
    except Exception as error:  # the parsers raise whatever a damaged file happens to trip
        raise Refused(f"Damaged, protected by a password, or not really a {suffix} file.") from error
    id = unicodedata.normalize("NFC", id)
    title = front.title or heading or re.sub(r"[-_]+", " ", id).capitalize()
    body = rest if heading == title else text
    return articles.tidied(Draft(id=id, body=body, **front.__dict__ | {"title": title}))


def _decoded(data: bytes, is_html: bool = False) -> str:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"], is_html=is_html).unicode_markup or ""
    return re.sub(r"\r\n?", "\n", text)


def _markdown(data: bytes) -> tuple[FrontMatter, str]:
    return front_matter.split(_decoded(data))


def _html(data: bytes) -> tuple[FrontMatter, str]:
    front, text = front_matter.split(_decoded(data, is_html=True))
    page = html.parse(text)
    canonical = page.find("link", rel="canonical", href=re.compile("^https?://"))
    name = page.title.get_text() if page.title else ""
    for furniture in page.select(_FURNITURE):
        if furniture.name in ("nav", "header") or not (furniture.name == "body" or furniture.select_one("main, h1")):
            furniture.extract()
    content = page.select_one("main, [role=main]") or page
    heading = content.h1 or page.h1
    title = " ".join((heading.get_text() if heading else name).split())
    url = front.url or (str(canonical["href"]) if canonical else None)
    return front.but(title=front.title or title, url=url), html.to_markdown(content)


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
