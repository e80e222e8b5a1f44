import pytest

from core.dialogue import flow_files
from core.knowledge import embeddings
from core.nlu.commands import Background, HandOver
from core.nlu.local import LocalReader
from tests.support import builders

FOREIGN = [
    ("¿Dónde está mi pedido?", "es", "order_status"),
    ("La taza llegó rota, quiero un reembolso", "es", "refund"),
    ("Quiero hablar con una persona", "es", "human"),
    ("Je voudrais annuler ma commande", "fr", "cancel_order"),
    ("Est-ce que vous livrez en Belgique ?", "fr", "question"),
    ("Je n'ai jamais reçu mon colis", "fr", "missing_order"),
    ("Ich möchte die Jacke zurückschicken", "de", "return"),
    ("Bitte ändern Sie meine Lieferadresse", "de", "change_address"),
    ("Bitte löschen Sie meine Daten", "de", "privacy"),
    ("Vorrei annullare il mio ordine", "it", "cancel_order"),
    ("Где мой заказ?", "ru", "order_status"),
    ("注文をキャンセルしたいです", "ja", "cancel_order"),
]


@pytest.mark.parametrize(("text", "language", "_"), FOREIGN)
def test_an_english_model_does_not_guess_at_other_languages(read, text, language, _):
    reading = read(text)
    assert (reading.language, reading.commands) == (language, (HandOver(reason="language"),))


@pytest.mark.parametrize(
    "text",
    [
        *[
            "plz snd trakin numbr fr ma ordr",
            "me no get parcel pls halp",
            "Le Creuset cocotte refund pls",
            "die cast car",
        ],
        *["the crème brûlée set is broken", "ship to Los Angeles", "Las Vegas", "José García", "mi order no come"],
        *["Calle Mayor 3, 28013 Madrid", "8 rue de la Paix, Paris", "ana@correo.es", "no", "1001", "ok", "El Paso"],
    ],
)
def test_broken_english_names_and_addresses_are_not_foreign(read, text):
    reading = read(text)
    assert HandOver(reason="language") not in reading.commands
    assert reading.language in ("en", None)


def test_a_short_text_has_no_language_and_a_sentence_does(read):
    assert read("ok").language is None
    assert read("Where is my order?").language == "en"


@pytest.fixture(scope="module")
def multilingual(cache):
    pytest.importorskip("sentence_transformers")
    model = embeddings.load("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    return LocalReader(model, flow_files.load(), cache)


@pytest.mark.models
@pytest.mark.parametrize(("text", "language", "name"), FOREIGN)
def test_a_multilingual_model_starts_or_offers_the_flow_in_other_languages(multilingual, text, language, name):
    reading = multilingual.read(text, None, Background(orders=[builders.order()]))
    (command,) = reading.commands
    assert reading.language == language
    assert name in [getattr(each, "flow", "question") for each in getattr(command, "between", [command])]
