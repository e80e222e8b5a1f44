from bot import wiring
from core.customers import identities, messages
from tests.support.mailbox import text_of


def test_round_trip(make_service, mailbox, db, drain):
    service = make_service(**mailbox.env)
    with wiring.running(service, ["mail"]):
        first = mailbox.write("Where is it?")
        db.transact(lambda tx: tx.run("DELETE FROM jobs"))
        (m,) = messages.timeline(db, identities.find(db, "email:ana@example.org").id)
        db.transact(lambda tx: messages.add(tx, messages.answer(m, "Héllo\n\n- a\n- b", None).but(tokens=("a" * 24,))))
        drain(service)
        sent = mailbox.wait()
        print(sent.raw.decode()[:1500])
        assert sent["In-Reply-To"] == first["Message-ID"]
        mailbox.reply(sent, "yes")
        last = messages.timeline(db, m.customer_id)[-1]
        assert (last.text, last.tokens) == ("yes", ("a" * 24,)), text_of(sent)
