from datetime import timedelta

import jwt
import pytest
from websockets.exceptions import ConnectionClosed

from bot.parts import chat
from channels.webchat.visitors import shop_token
from core import identities
from core.conversations import desk
from core.customers import linking, privacy
from core.records import now
from core.shops import practice
from tests.support import builders
from tests.support.builders import COLLEAGUE
from tests.support.chat import SECRET

ANA, BEN = "ana@example.org", "ben@example.org"


@pytest.fixture
def shop(start, db):
    builders.add_order(db)
    return start(can_mail=True)


def prove(visitor, db, address=ANA):
    visitor.ask("Where is my order?")
    visitor.ask(address)
    return visitor.ask(db.value("SELECT code FROM codes"))


def visitor_handle(db):
    return db.value("SELECT handle FROM identities WHERE substr(handle, 1, 8) = 'visitor:'")


def test_the_shops_token_proves_an_address_and_leaves_no_session_behind(shop, guest):
    ana = guest(shop, ANA)
    assert "5001" in ana.ask("Where is my order?")
    assert ana.session is None
    assert guest(shop, ANA).texts == ana.texts
    assert guest(shop).lines == guest(shop, BEN).lines == []


def test_a_token_that_is_not_right_in_every_way_proves_nothing(shop, guest):
    guest(shop, ANA).ask("Where is my order?")
    soon = now() + timedelta(hours=1)
    for token in (
        shop_token("another secret of more than 32 characters", ANA),
        shop_token(SECRET, ANA, lifetime=timedelta(seconds=-1)),
        shop_token(SECRET, ANA, lifetime=timedelta(days=30)),
        jwt.encode({"email": ANA}, SECRET),
        jwt.encode({"exp": soon}, SECRET),
        jwt.encode({"email": ANA, "exp": soon}, None, "none"),
        "nonsense",
    ):
        stranger = guest(shop, token=token)
        assert stranger.session and not stranger.lines


def test_only_a_practice_home_takes_tokens_without_a_secret(start, guest, db):
    real = start(CHAT_SECRET=None)
    assert chat.token_secret(real) is None and guest(real, ANA).session
    db.transact(practice.turn_on)
    pretend = start(CHAT_SECRET=None)
    assert guest(pretend, token=shop_token(chat.token_secret(pretend), ANA)).session is None


def test_an_altered_session_is_a_new_visitor(shop, guest):
    visitor = guest(shop)
    visitor.ask("Hello")
    assert guest(shop, session="x" + visitor.session[1:]).lines == []


def test_a_typed_address_reveals_nothing_and_moves_no_money(shop, guest, db):
    said = {}
    for address in (ANA, "nobody@example.org"):
        visitor = guest(shop)
        texts = (f"I am {address}. The apron in order 5001 came torn, refund it", "yes", "000000")
        said[address] = [visitor.ask(text).replace(address, "ADDRESS") for text in texts]
    assert said[ANA] == said["nobody@example.org"]
    assert db.value("SELECT count(*) FROM actions") == 0


def test_a_mailed_code_proves_an_address_and_the_first_question_is_answered(shop, guest, db, say):
    say("Hello")
    visitor = guest(shop)
    assert "5001" in prove(visitor, db)
    assert db.value("SELECT count(*) FROM cases") == 1
    assert guest(shop, ANA).texts == visitor.texts


def test_a_codes_proof_runs_out(shop, guest, db):
    visitor = guest(shop)
    prove(visitor, db)
    assert guest(shop, session=visitor.session).lines
    db.transact(lambda tx: tx.run("UPDATE identities SET linked_at = linked_at - %s", [timedelta(hours=3)]))
    with pytest.raises(ConnectionClosed, match="4401"):
        visitor.write("And my other orders?")
    assert guest(shop, session=visitor.session).lines == []


def test_a_socket_closes_when_its_token_expires(shop, guest):
    with pytest.raises(ConnectionClosed, match="4401"):
        ana = guest(shop, token=shop_token(SECRET, ANA, lifetime=timedelta(seconds=3)))
        if ana.session:
            pytest.skip("the token expired on the way")
        ana.hear()


def test_the_next_customers_token_shows_nothing_of_a_proven_visitor(shop, guest, db):
    visitor = guest(shop)
    prove(visitor, db)
    assert guest(shop, BEN, session=visitor.session).lines == []
    assert identities.find(db, visitor_handle(db)).email == ANA


def test_signing_in_keeps_the_chat_and_ends_the_session_in_every_tab(shop, guest):
    visitor = guest(shop)
    visitor.ask("Hello")
    assert guest(shop, ANA, session=visitor.session).texts == visitor.texts
    with pytest.raises(ConnectionClosed, match="4401"):
        visitor.hear()
    assert guest(shop, session=visitor.session).lines == []


def test_signing_in_leaves_a_chat_that_is_old_or_named_someone_else(shop, guest, db):
    earlier, claimed = guest(shop), guest(shop)
    earlier.ask("Hello")
    db.transact(lambda tx: tx.run("UPDATE messages SET at = at - %s", [timedelta(hours=1)]))
    claimed.ask(f"Where is my order? My address is {ANA}")
    for visitor in (earlier, claimed):
        assert guest(shop, BEN, session=visitor.session).lines == []


def test_a_wrong_link_by_staff_shows_no_old_chats_and_its_undoing_clears_the_screen(shop, guest, db):
    ana, stranger = guest(shop, ANA), guest(shop)
    ana.ask("Hello, Ana here")
    stranger.ask("Hello, a stranger here")
    handle = visitor_handle(db)
    db.transact(lambda tx: linking.link(tx, handle, ANA, "staff", COLLEAGUE.id))
    assert "5001" in stranger.ask("Where is my order?")
    assert "Hello, Ana here" not in stranger.texts
    ana.until(lambda: len(ana.lines) == 6)
    db.transact(lambda tx: linking.unlink(tx, handle, COLLEAGUE.id))
    stranger.until(lambda: "5001" not in str(stranger.texts))
    ana.until(lambda: len(ana.lines) == 2)
    assert "stranger" not in str(ana.texts)


def test_erasure_empties_an_open_chat(shop, guest, db, case_of):
    ana = guest(shop, ANA)
    ana.ask("Hello")
    case = case_of(ANA)
    db.transact(lambda tx: desk.resolve(tx, case.id, COLLEAGUE))
    db.transact(lambda tx: privacy.erase(tx, case.customer_id, COLLEAGUE.id))
    ana.until(lambda: not ana.lines)
    assert ana.ask("Hello")
