from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from core import identities, letters
from core.customers import codes

ANA, VISITOR = "ana@example.org", "visitor:1"


def send(db, handle=VISITOR, address=ANA):
    db.transact(lambda tx: codes.send(tx, handle, address, "en", "the shop"))
    return db.value("SELECT code FROM codes WHERE handle = %s ORDER BY at DESC LIMIT 1", [handle])


def redeem(db, code, handle=VISITOR):
    return db.transact(lambda tx: codes.redeem(tx, handle, code))


def age(db, span):
    db.transact(lambda tx: tx.run("UPDATE codes SET at = at - %s", [span]))


def test_a_code_is_mailed_and_works_once_for_whoever_asked(db):
    code = send(db, address=" Ana@Example.org")
    letter = db.value("SELECT payload FROM jobs WHERE kind = %s", [letters.SEND])
    assert letter["to"] == ANA and code in letter["text"]
    assert not redeem(db, code, "visitor:2")
    assert redeem(db, code) and not redeem(db, code)
    assert identities.find(db, VISITOR).email == ANA


def test_a_code_expires(db):
    code = send(db)
    age(db, codes.LIFETIME)
    assert not redeem(db, code)


def test_a_code_for_ones_own_address_does_not_prove_the_next_address(db):
    own = send(db, address="mallory@example.org")
    assert send(db) == own or not redeem(db, own)


def test_simultaneous_guesses_use_up_the_tries(db):
    code = send(db)
    with ThreadPoolExecutor(6) as threads:
        assert not any(threads.map(lambda _: redeem(db, "wrong"), range(6)))
    assert db.value("SELECT tries FROM codes") == codes.TRIES
    assert not redeem(db, code)


def test_new_visitors_get_an_address_no_more_codes_by_the_hour_or_the_day(db):
    sent = []
    for hour in range(3):
        sent.append(sum(send(db, f"visitor:{hour}{n}") is not None for n in range(5)))
        age(db, timedelta(hours=1))
    assert sent == [3, 3, 0]


def test_one_visitor_cannot_mail_many_addresses(db):
    for n in range(5):
        send(db, address=f"{n}@example.org")
    assert db.value("SELECT count(*) FROM jobs") == codes.CODES_PER_HOUR


def test_addresses_are_forgotten_after_a_day(db):
    send(db)
    age(db, codes.DAY)
    send(db, "visitor:2")
    db.transact(codes.forget)
    assert db.tuples("SELECT handle FROM codes") == [("visitor:2",)]
