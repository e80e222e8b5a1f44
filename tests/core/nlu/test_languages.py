import pytest

from core.knowledge import embeddings
from core.nlu import procedures
from core.nlu.plan import Planner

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
    ("Где мой заказ?", None, "order_status"),
    ("注文をキャンセルしたいです", "ja", "cancel_order"),
]


@pytest.mark.parametrize(("text", "language", "_"), FOREIGN)
def test_an_english_model_does_not_guess_at_other_languages(planner, text, language, _):
    plan = planner.plan(text)
    assert (plan.language, plan.readable, plan.requests[0].sure) == (language, False, False)


@pytest.mark.parametrize(
    "text",
    [
        *["plz snd trakin numbr fr ma ordr", "me no get parcel pls halp", "La Creuset pan de luxe", "die cast car"],
        *["the crème brûlée set is broken", "ship to Los Angeles", "Las Vegas", "José García", "mi order no come"],
        *["Calle Mayor 3, 28013 Madrid", "8 rue de la Paix, Paris", "ana@correo.es", "no", "1001", "ok", "El Paso"],
    ],
)
def test_broken_english_names_and_addresses_are_not_foreign(planner, text):
    plan = planner.plan(text)
    assert plan.readable
    assert plan.language in ("en", None)


def test_a_short_text_has_no_language_and_a_sentence_does(planner):
    assert planner.plan("ok").language is None
    assert planner.plan("Where is my order?").language == "en"


@pytest.fixture(scope="module")
def multilingual(cache):
    pytest.importorskip("sentence_transformers")
    model = embeddings.load("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    return Planner(model, procedures.load(), cache)


@pytest.mark.models
@pytest.mark.parametrize(("text", "language", "name"), FOREIGN)
def test_a_multilingual_model_understands_other_languages(multilingual, text, language, name):
    plan = multilingual.plan(text)
    assert (plan.language, plan.readable, plan.alarms) == (language, True, ())
    assert [(request.procedure.name, request.sure) for request in plan.requests] == [(name, True)]
