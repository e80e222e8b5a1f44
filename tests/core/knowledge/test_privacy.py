import pytest

from core.errors import Refused
from core.knowledge import articles, chunking, documents, importing, reembedding
from core.knowledge.articles import Draft
from core.knowledge.search import Library


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    return documents.read(tmp_path / name)


@pytest.mark.parametrize(
    "front",
    [
        *(f"---\n{line}\n---" for line in ("published: false", "Hidden: yes", "status: draft", "visibility: internal")),
        "---\ndraft: false\nprivate: true\n---",
        "---\naudience: [agents]\n---",
        "---\npublishDate: 2999-01-01\n---",
        '+++\ntitle = "Codes"\ndraft = true\n+++',
        "+++\n[params]\nprivate = true\n+++",
        '{\n"draft": true\n}',
    ],
)
def test_front_matter_that_withholds_an_article_is_obeyed(tmp_path, front):
    draft = read(tmp_path, "a.md", f"{front}\nThe code is OWL.")
    assert draft.staff_only and draft.body == "The code is OWL."


@pytest.mark.parametrize("line", ["published: 2024-03-01", "status: published", "hidden: false", "layout: page"])
def test_other_front_matter_leaves_it_public(tmp_path, line):
    assert not read(tmp_path, "a.md", f"---\n{line}\n---\nHello.").staff_only


def test_a_switch_that_is_neither_on_nor_off_is_refused(tmp_path):
    with pytest.raises(Refused, match="true or false"):
        read(tmp_path, "a.md", "---\nhidden: ture\n---\nHello.")


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@pytest.mark.parametrize(
    "secret",
    [
        '<span style="DISPLAY: none">OWL</span>',
        "<span hidden><span>one</span> OWL</span>",
        '<span class="note visually-hidden">OWL</span>',
        '<span style="text-decoration:line-through">OWL</span>',
        "<del>OWL</del>",
        "<strike>OWL</strike>",
        "<!-- a\n\nOWL -->",
        '\n\n<div style="visibility:hidden">\n\nOWL\n\n</div>\n\n',
    ],
)
def test_hidden_and_struck_out_text_is_in_no_passage(tmp_path, name, secret):
    draft = read(tmp_path, name, f"Returns are free. {secret} Ask us.")
    assert (
        " ".join(" ".join(piece.text for piece in chunking.passages(draft.body)).split()) == "Returns are free. Ask us."
    )


def test_a_style_sheet_hides_text_but_a_folded_answer_is_kept(tmp_path):
    page = """<style>.memo, .fold {display: none} @media print {.wide {display: none}}</style><h1>Help</h1>
        <p class="memo">OWL</p><p class="wide">Welcome.</p>
        <button aria-expanded="false">Is it free?</button><div class="fold" hidden>It is.</div>"""
    found = chunking.passages(read(tmp_path, "a.html", page).body)
    assert [piece.quoted("Help") for piece in found] == ["Welcome.", "Is it free?\nIt is."]


def test_articles_that_an_earlier_release_cut_are_withheld_until_they_are_cut_again(db, embedder):
    bodies = {"toml": "+++\ndraft = true\n+++\nThe code is OWL.", "open": "Codes are in our newsletter."}
    for id, body in bodies.items():
        articles.publish(db, embedder, Draft(id=id, title="Codes", body=body), "import")
    db.transact(lambda tx: tx.run("UPDATE articles SET details = NULL"))
    assert Library(embedder).search(db, "codes").passages == ()

    reembedding.adopt(db, embedder)
    assert [passage.article for passage in Library(embedder).search(db, "codes").passages] == ["open"]
    assert articles.get(db, "toml", 1, staff=True).body == bodies["toml"]


def test_importing_again_withholds_an_article_that_was_stored_as_public(db, embedder, tmp_path):
    for front in ("", "---\npublished: false\n---\n"):
        (tmp_path / "codes.md").write_text(f"{front}The code is OWL.")
        importing.import_path(db, embedder, tmp_path / "codes.md")
    assert articles.get(db, "codes") is None


@pytest.mark.parametrize(
    "shown",
    [
        '<div class="hidden md:block">Free returns.</div>',
        '<div style="opacity:0;transform:translateY(9px)">Free returns.</div>',
        '<div style="font-size:0"><span style="font-size:14px">Free returns.</span></div>',
        '<a class="reference internal">Free returns.</a>',
    ],
)
def test_text_that_visitors_do_see_is_kept(tmp_path, shown):
    assert read(tmp_path, "a.html", f"<h1>Help</h1>{shown}").body == "Free returns."
