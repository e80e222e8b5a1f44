"""A customer uses every channel, and is then forgotten."""

import json
from email.message import EmailMessage

import pytest

from bot import wiring
from bot.demo import sample
from bot.parts import privacy as part
from core import audit_check, identities, policy
from core.actions import approvals, ledger
from core.conversations import desk, messages
from core.customers import privacy
from core.errors import Refused
from tests.support.builders import APPROVER, add_order, days_ago, incoming
from tests.support.mailbox import Mailbox, compose
from tests.support.slack import Slack

ADDRESS = "zelda.quirk@example.org"
DETAILS = ("zelda", "quirk", "u0zq", "larch lane", "marzipan")


def traces(db):
    """The tables in which any detail appears, as text or as bytes."""
    tables = db.tuples("SELECT table_name FROM information_schema.tables WHERE table_schema = current_schema()")
    stored = {table: str(db.tuples(f"SELECT row_to_json(t) FROM {table} t")).lower() for (table,) in tables}
    return {t for t, rows in stored.items() if any(d in rows or d.encode().hex() in rows for d in DETAILS)}


def with_photo(mail: EmailMessage):
    mail.add_attachment(b"\x89PNG marzipan", maintype="image", subtype="png", filename="quirk.png")
    return mail


def test_after_an_erasure_no_table_or_card_holds_the_customers_details(make_service, drain, db, throughline):
    with Mailbox() as mailbox, Slack() as slack:
        sample.load(make_service())
        service = slack.connect(make_service(**mailbox.env, **slack.env))
        add_order(db, "7001", ADDRESS, [("Tall vase", 1, "90.00")], name="Zelda Quirk", address="3 Larch Lane")
        mail = with_photo(compose("My vase arrived broken. It was for the marzipan roses.", f"Zelda Quirk <{ADDRESS}>"))
        with wiring.running(service, ["mail"]):
            mailbox.deliver(mail)
            drain(service)
            mailbox.reply(mailbox.wait(1), "Yes")
            slack.dm(slack.add_user("U0ZQ", ADDRESS, "Zelda Quirk"), "I live on Larch Lane. Can I talk to a person?")
            drain(service)
            customer = identities.find(db, f"email:{ADDRESS}")
            with pytest.raises(Refused, match="still open"):
                part.erase(service, customer.id, "test")
            (action,) = ledger.on_order(db, "7001")
            db.transact(lambda tx: approvals.approve(tx, action.id, APPROVER))
            db.transact(lambda tx: desk.reply(tx, action.case_id, APPROVER, "Zelda, I'll send a replacement today."))
            db.transact(lambda tx: desk.resolve(tx, action.case_id, APPROVER, "Quirk is happy"))
            drain(service)
            for chore in service.chores:
                chore.run()
            drain(service)
            assert {"customers", "messages", "mails", "attachments", "orders", "audit", "promises"} <= traces(db)
            held = json.loads(throughline("export", "customer", ADDRESS).stdout)
            assert "marzipan" in str(held["messages"])
            assert {"mails", "attachments", "orders", "actions", "identities"} <= set(held)
            assert "messages" in throughline("erase", ADDRESS).stdout
            assert traces(db)

            receipt = json.loads(throughline("erase", ADDRESS, "--yes", **slack.env).stdout)
            mailbox.deliver(mail)
            drain(service)

        assert not traces(db)
        assert not any(detail in json.dumps(slack.posted()).lower() for detail in DETAILS)
    assert receipt["kept"] == {"actions": 1}
    assert db.value("SELECT count(*) FROM memories WHERE customer_id = %s", [customer.id]) == 0
    assert db.value("SELECT count(*) FROM patterns WHERE case_id = %s", [action.case_id]) == 0
    assert (ledger.get(db, action.id).state, ledger.get(db, action.id).amount) == ("done", 90)
    assert audit_check.verify(db).fault is None


def test_the_retention_period_erases_old_conversations_and_then_dormant_customers(service, say, db):
    for address in (ADDRESS, "ana@example.org"):
        case_id = say("I love marzipan. Can I talk to a person?", address).turn.case_id
        db.transact(lambda tx, case_id=case_id: desk.resolve(tx, case_id, APPROVER))
    for table, column in (
        ("cases", "updated_at"),
        ("cases", "resolved_at"),
        ("messages", "at"),
        ("customers", "created_at"),
    ):
        db.transact(lambda tx, sql=f"UPDATE {table} SET {column} = %s": tx.run(sql, [days_ago(100)]))
    recent = service.agent.respond(db, incoming("Where is my order?"))
    part.apply_retention(service)
    assert "messages" in traces(db)
    db.transact(lambda tx: policy.change(tx, "test", retention_days=90))
    part.apply_retention(service)
    assert identities.find(db, f"email:{ADDRESS}") is None
    assert [m.text for m in messages.timeline(db, recent.turn.customer_id)] == ["Where is my order?", recent.text]
    assert privacy.export(db, recent.turn.customer_id)["customers"][0]["email"] == "ana@example.org"
    assert audit_check.verify(db).fault is None
