import pytest

from core import identities
from core.conversations import inbox
from core.customers import directory, privacy
from tests.support import builders


def write(db, text, email="ana@example.org", **fields):
    return db.transact(lambda tx: inbox.receive(tx, builders.incoming(text, email, **fields)))


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("José Müller", "muller, jose"),
        ("Jose Muller", "MÜLLER José"),
        ("Jose\u0301 Muller", "josé"),
        ("Siobhán O’Neill-Strauß", "o'neill strauss"),
        ("Siobhán O'Neill", "oneill siob"),
        ("Łukasz Søren Ærø", "aero lukasz soren"),
        ("Nguyễn Đức", "duc nguyen"),
        ("Алёна Йорк", "йорк алёна"),
        ("Νίκος Παππάς", "παππας νικος"),
        ("प्रिया शर्मा", "शर्मा प्रिया"),
        ("김민준", "김민준"),
        ("がく 山田", "山田 がく"),
    ],
)
def test_a_name_is_found_however_it_is_typed_among_buyers_customers_and_messages(db, name, typed):
    builders.add_order(db, "1", "buyer@example.org", name=name)
    builders.add_order(db, "2", "other@example.org", name="Someone Else")
    writer = write(db, "Hello", "writer@example.org", name=name)
    mention = write(db, f"A gift for “{name}”.")

    found = directory.people(db, typed, 10)

    assert {(each.email, each.customer_id) for each in found} == {
        ("buyer@example.org", None),
        ("writer@example.org", writer.customer_id),
    }
    assert {each.id for each in directory.mentions(db, typed, 10)} == {writer.id, mention.id}


def test_a_customer_whose_mail_is_unproven_goes_by_the_name_on_their_order_or_else_their_mail(db):
    builders.add_order(db, name="Ana Ruiz")
    ids = [
        write(db, "Hi", email, name=name, proven=False).customer_id
        for email, name in (("ana@example.org", "Mum"), ("bo@example.org", "Bo Lind"))
    ]
    assert [directory.named(db, ids)[each].label for each in ids] == ["Ana Ruiz", "Bo Lind"]
    assert [each.customer_id for each in directory.people(db, "ruiz", 10)] == ids[:1]
    assert identities.get(db, ids[0]).name is None


def test_an_old_message_is_found_behind_newer_ones_and_not_after_erasure(db, monkeypatch):
    monkeypatch.setattr(directory, "RECENT", 1)
    old = write(db, "Parcel 1Z-999/AA, see https://carrier.example/track")
    write(db, "Something else", "bo@example.org")
    for typed in ("1z-999/aa", "carrier.example"):
        assert [each.id for each in directory.mentions(db, typed, 10)] == [old.id]
    db.transact(lambda tx: privacy.erase(tx, old.customer_id, "test"))
    assert not directory.mentions(db, "parcel", 10)
