import json

import pytest

from core.errors import Refused
from core.importers.conversations import past
from core.knowledge import articles, importing
from core.records import now


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "help").mkdir()
    (folder / "returns.md").write_text("# Returns\n\nYou can return anything within 30 days.")
    (folder / "shipping.txt").write_text("Shipping costs $5.")
    return folder


def test_a_second_import_publishes_only_what_changed(db, embedder, folder):
    assert importing.import_path(db, embedder, folder).published == 2
    (folder / "shipping.txt").write_text("Shipping costs $6.")
    again = importing.import_path(db, embedder, folder)
    assert (again.published, again.unchanged) == (1, 1)
    assert [article.version for article in articles.page(db)] == [1, 2]


def test_an_import_does_not_undo_what_staff_changed(db, embedder, folder):
    importing.import_path(db, embedder, folder)
    articles.publish(db, embedder, articles.get(db, "shipping").draft.but(staff_only=True), "lee")
    db.transact(lambda tx: articles.unpublish(tx, "returns", "lee"))
    (folder / "shipping.txt").write_text("Shipping costs $6.")
    importing.import_path(db, embedder, folder)
    assert articles.page(db) == []
    assert articles.get(db, "shipping", staff=True).body == "Shipping costs $6."


def test_two_files_with_one_id_are_not_merged_and_litter_is_passed_over(db, embedder, folder):
    (folder / "uk").mkdir()
    for name in ("uk/returns.md", ".DS_Store", "~$returns.docx", "logo.png"):
        (folder / name).write_text("Other words.")
    result = importing.import_path(db, embedder, folder)
    assert list(result.unread) == [folder / "uk" / "returns.md"]
    assert "30 days" in articles.get(db, "returns").body


def test_a_missing_path_is_refused(db, embedder, tmp_path):
    with pytest.raises(Refused, match="does not exist"):
        importing.import_path(db, embedder, tmp_path / "nowhere")


def test_the_command_imports_what_it_can_and_names_the_rest(throughline, folder):
    (folder / "broken.pdf").write_text("nonsense")
    (folder / "empty.md").touch()
    done = throughline("import", "kb", folder, check=False)
    assert done.returncode == 1 and "2 published" in done.stderr
    assert "broken.pdf: Damaged" in done.stderr and "empty.md: The article has no text" in done.stderr

    lines = throughline("search", "--json", "--limit", 1, stdin="Can I return it?\n\nwho won the cup\n").stdout
    returns, blank, cup = map(json.loads, lines.splitlines())
    assert [hit["id"] for hit in returns["hits"]] == ["returns"] and returns["confident"]
    assert blank == {"query": "", "hits": [], "confident": False}
    assert not cup["confident"]


def test_the_command_searches_only_the_named_customer(throughline, db, embedder):
    said = [
        past.PastMessage(
            id=name, conversation=name, email=f"{name}@example.org", at=now(), role="customer", text="lamp"
        )
        for name in ("ana", "ben")
    ]
    past.store(db, embedder, said)

    def hits(email):
        return [
            hit["id"] for hit in json.loads(throughline("search", "--json", "--customer", email, "lamp").stdout)["hits"]
        ]

    assert hits("Ana@Example.org") == ["ana"]
    assert hits("nobody@example.org") == []


def test_pages_called_index_are_named_by_their_folders(db, embedder, tmp_path):
    for name in ("uk/post", "us/post"):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "index.html").write_text(f"<h1>Post</h1><p>Rates for {name}.</p>")
    importing.import_path(db, embedder, tmp_path)
    assert [article.id for article in articles.page(db)] == ["uk-post", "us-post"]


def test_zendesks_drafts_and_restricted_articles_are_for_staff(db, embedder, tmp_path):
    base = {"title": "Post", "body": "<p>It is <b>free</b>.</p>", "draft": False, "user_segment_id": None}
    listed = [base | {"id": 1, "html_url": "https://help.example/1"}, base | {"id": 2, "draft": True}]
    (file := tmp_path / "a.json").write_text(
        json.dumps({"articles": [*listed, base | {"id": 3, "user_segment_id": 7}]})
    )
    assert importing.import_path(db, embedder, file).private == 2
    assert [(a.id, a.body, a.url) for a in articles.page(db)] == [
        ("zendesk-1", "It is **free**.", "https://help.example/1")
    ]


def test_a_freshdesk_article_is_public_only_if_it_is_published_in_a_folder_for_everyone(db, embedder, tmp_path):
    states = [(2, 10), (1, 10), (2, 11)]
    listed = [
        {"id": n, "title": "Post", "description": "Free.", "status": s, "folder_id": f}
        for n, (s, f) in enumerate(states)
    ]
    (file := tmp_path / "articles.json").write_text(json.dumps(listed))
    assert "folders.json" in importing.import_path(db, embedder, file).unread[file]
    assert articles.page(db) == []
    folders = [{"id": id, "name": "Help", "description": None, "visibility": seen} for id, seen in ((10, 1), (11, 3))]
    (tmp_path / "folders.json").write_text(json.dumps(folders))
    assert not importing.import_path(db, embedder, tmp_path).unread
    assert [article.id for article in articles.page(db)] == ["freshdesk-0"]
