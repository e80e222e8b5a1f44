import zipfile

import pytest

from core.errors import Refused
from core.knowledge import chunking, documents

ARTICLE = "---\nquestions:\n  - No\n  - Help: it broke\nstaff_only: yes\n---\n# Café returns\n\nIt’s free – always.\n"
PAGE = """<html><head><title>Shop | Help</title><link rel="canonical" href="https://example.com/returns"></head>
<body><nav>Home Cart</nav><h1>Returns</h1><p>You have <b>30 days</b> to send an item back to us, counted from the day on
which it was delivered. That holds for sale items too, and for everything else that we sell in any of our shops.</p>
<h2>Cost</h2><p>Returns are free.</p><script>track()</script><footer>Copyright</footer></body></html>"""


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return documents.read(tmp_path / name)

    return write_and_read


def passages(draft):
    return [piece.text for piece in chunking.passages(draft.body)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markdown_reads_the_same_however_it_was_saved(read, encoding, newline):
    draft = read("returns.MD", ARTICLE.replace("\n", newline).encode(encoding))
    assert (draft.id, draft.title, draft.body) == ("returns", "Café returns", "It’s free – always.")
    assert draft.questions == ("No", "Help: it broke") and draft.staff_only


@pytest.mark.parametrize("line", ["Staff-Only: True", "staff only: on", "internal: true", "draft: true"])
def test_other_ways_to_say_staff_only_are_honoured(read, line):
    assert read("a.md", f"\n---\n{line}\n---\nSecret.").staff_only


def test_a_text_file_takes_its_title_from_its_first_line_or_its_name(read):
    assert read("a.txt", "Gift cards\n\nThey never expire.").title == "Gift cards"
    assert read("gift_cards.txt", "They never expire.\n\nEver.").title == "Gift cards"


def test_angle_brackets_in_plain_text_are_kept(read):
    assert passages(read("a.txt", "Write <your name> on the box.")) == ["Write <your name> on the box."]


def test_a_web_page_loses_its_furniture(read):
    draft = read("returns.html", PAGE)
    assert (draft.title, draft.url) == ("Returns", "https://example.com/returns")
    first, second = passages(draft)
    assert first.startswith("You have 30 days") and second == "Returns are free."


def test_a_printed_pdf_keeps_its_title_and_whole_sentences(read, browser):
    page = browser.new_page()
    page.set_content(PAGE.replace("<nav>Home Cart</nav>", ""))
    draft = read("policy.pdf", page.pdf())
    assert draft.title == "Returns"
    assert passages(draft)[0].startswith(passages(read("policy.html", PAGE))[0])
    page.set_content("<hr>")
    with pytest.raises(Refused, match="OCR"):
        read("scan.pdf", page.pdf())


def test_a_word_document_keeps_its_headings(tmp_path):
    lines = [("Heading1", "Returns"), ("Normal", "You have 30 days."), ("Heading2", "Cost"), ("Normal", "Free.")]
    body = "".join(f'<w:p><w:pPr><w:pStyle w:val="{s}"/></w:pPr><w:r><w:t>{t}</w:t></w:r></w:p>' for s, t in lines)
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as file:
        file.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>')
    draft = documents.read(tmp_path / "a.docx")
    assert (draft.title, draft.body) == ("Returns", "You have 30 days.\n\n## Cost\n\nFree.")


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("a.md", "---\nstaff_only: true\nSecret.", "no closing"),
        ("a.md", "---\nstaf_only: true\n---\nSecret.", "Did you mean staff_only"),
        ("a.md", "---\nstaff_only: maybe\n---\nSecret.", "staff_only"),
        ("a.md", '---\ntitle: ok\nquestions: ["a\n---\nText.', "YAML, near line"),
        ("a.pdf", "not a pdf", "not really a .pdf"),
        ("a.docx", "not a zip", "not really a .docx"),
        ("a.doc", "old", "Save it as"),
        ("a.txt", b"\x89PNG\0\0\0\1", "must be text"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(read, name, content, why):
    with pytest.raises(Refused, match=why):
        read(name, content)
