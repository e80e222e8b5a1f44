from pathlib import Path

import pytest

from core.knowledge import embeddings, importing, reembedding
from core.knowledge.search import Library

pytestmark = pytest.mark.models
SAMPLE = Path(__file__).parents[3] / "kb" / "articles"


@pytest.fixture(scope="module")
def multilingual():
    """Loaded before the guard against look-ups is up, since the first run downloads it."""
    pytest.importorskip("sentence_transformers")
    return embeddings.load("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")


def test_a_multilingual_model_answers_other_languages_from_english_articles(db, embedder, multilingual):
    for name in ("return-policy", "password-reset", "international-shipping", "gift-cards"):
        importing.import_path(db, embedder, SAMPLE / f"{name}.md")
    reembedding.adopt(db, multilingual)
    library = Library(multilingual)
    assert multilingual.multilingual
    for question, article in [
        ("¿Cuántos días tengo para devolver algo?", "return-policy"),
        ("J'ai oublié mon mot de passe", "password-reset"),
        ("Liefern Sie auch nach Kanada?", "international-shipping"),
    ]:
        found = library.search(db, question)
        assert found.confident and found.passages[0].article == article, question
    assert not library.search(db, "Wie wird das Wetter morgen in Berlin?").confident
