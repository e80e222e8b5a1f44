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
