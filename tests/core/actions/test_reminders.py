from core import letters, staff
from core.actions import reminders
from tests.support.console import proposed_refund, waiting_case


def test_without_slack_approvers_are_mailed_once_and_leads_later(db):
    for role in staff.ROLES:
        db.transact(lambda tx, role=role: staff.add(tx, f"{role}@shop.example", None, role))
    proposed_refund(db, waiting_case(db))

    def mailed_after(waited):
        db.transact(lambda tx: tx.run("DELETE FROM jobs"))
        db.transact(lambda tx: tx.run("UPDATE actions SET created_at = now() - %s::interval", [waited]))
        reminders.remind(db, "https://help.shop.example/console")
        return sorted(to for (to,) in db.tuples("SELECT payload->>'to' FROM jobs WHERE kind = %s", [letters.SEND]))

    assert mailed_after("5 minutes") == []
    assert mailed_after("61 minutes") == ["approver@shop.example"]
    assert mailed_after("62 minutes") == []
    assert mailed_after("2 days") == ["approver@shop.example", "lead@shop.example"]
