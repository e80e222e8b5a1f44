import sys
from itertools import islice

import numpy as np
import pytest

from bot.parts import knowledge
from core import identities, team
from core.errors import Refused
from core.importers.conversations import past
from core.knowledge import articles, embeddings, reembedding, stored_model
from core.knowledge.articles import Draft
from core.knowledge.search import Library
from core.memory import history, patterns
from core.records import now

RETURNS = Draft(id="returns", title="Returns", body="You can return anything within 30 days of delivery.")
LAMP = "My lamp arrived broken."


class Reshaped:
    """Another model: as good as the real one, but its vectors mean nothing beside the real one's."""

    multilingual = False

    def __init__(self, real, padding):
        self.real, self.padding = real, padding
        self.name, self.dimensions = f"reshaped-{padding}", real.dimensions + padding

    def embed(self, texts):
        return np.pad(self.real.embed(texts)[:, ::-1], [(0, 0), (0, self.padding)])


def store(db, embedder, id, text):
    said = past.PastMessage(id=id, conversation=id, email="ana@example.org", at=now(), role="customer", text=text)
    past.store(db, embedder, [said])


@pytest.fixture(autouse=True)
def _shop(db, embedder):
    articles.publish(db, embedder, RETURNS, "lee")
    articles.publish(db, embedder, Draft(id="gifts", title="Gift cards", body="Gift cards never expire."), "lee")
    store(db, embedder, "lamp", LAMP)
    case, vector = db.value("SELECT case_id FROM messages"), embedder.embed([LAMP])[0]
    db.transact(lambda tx: patterns.add(tx, case, "product", "refund", vector, embedder.name))
    yield
    reembedding.adopt(db, embedder)  # the columns' size outlives the test


def assert_everything_is_found(db, model):
    found = Library(model).search(db, "Can I return it?")
    assert found.confident and (found.passages[0].article, found.passages[0].version) == ("returns", 1)
    customer = identities.find(db, identities.email_handle("ana@example.org"))
    assert history.search(db, model, customer.id, "damaged light", 1)[0].id == "lamp"
    assert [case.resolution for case in patterns.similar(db, model.embed([LAMP])[0], model.name)] == ["refund"]
    assert reembedding.stale(db, model.name) == 0


@pytest.mark.parametrize("padding", [0, 128])
def test_a_change_of_model_makes_every_vector_again_and_keeps_the_indexes(db, embedder, padding):
    indexes = "SELECT indexname FROM pg_indexes WHERE strpos(indexname, '_nearest') > 0 ORDER BY indexname"
    before, other = db.tuples(indexes), Reshaped(embedder, padding)
    reembedding.adopt(db, other)
    assert_everything_is_found(db, other)
    assert db.tuples(indexes) == before != []


@pytest.mark.parametrize("back", [False, True])
def test_an_interrupted_change_goes_on_from_where_it_stopped_or_goes_back(db, embedder, back):
    other, totals = Reshaped(embedder, 128), []

    def interrupted(steps, total):
        yield from islice(steps, 1)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        reembedding.adopt(db, other, interrupted)
    model = embedder if back else other
    reembedding.adopt(db, model, lambda steps, total: totals.append(total) or steps)
    assert totals == [4 if back else 3]
    assert_everything_is_found(db, model)


def test_a_process_with_the_old_model_stops_answering_and_its_late_vectors_are_made_again(db, embedder, make_service):
    old, new = make_service(), make_service()
    assert old.library.search(db, "Can I return it?").confident
    new.embedder = Reshaped(embedder, 0)
    reembedding.adopt(db, new.embedder)

    assert old.library.search(db, "Can I return it?").passages == ()
    with pytest.raises(Refused, match="Restart it"):
        articles.publish(db, embedder, RETURNS.but(body="Never."), "lee")
    store(db, embedder, "late", "Where is my kettle?")
    for service, left in ((old, 1), (new, 0)):
        for chore in service.chores:
            if chore.name in ("catalogue", "vectors"):
                chore.run()
        assert reembedding.stale(db, new.embedder.name) == left
    assert [alert.key for alert in team.standing_alerts(db)] == [knowledge.OTHER_MODEL]


def test_a_shell_without_the_setting_keeps_the_model_of_the_database(db, embedder, service, monkeypatch):
    other = Reshaped(embedder, 0)
    reembedding.adopt(db, other)
    monkeypatch.setattr(embeddings, "load", {other.name: other}.get)
    del service.embedder
    assert service.embedder is other
    assert stored_model.get(db).name == other.name


def test_another_model_without_the_extra_is_refused_by_name(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(Refused, match="EMBEDDING_MODEL: some/model needs the models extra"):
        embeddings.load("some/model")
