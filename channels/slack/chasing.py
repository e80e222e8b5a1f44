"""Approvals and tasks that nobody takes up are put to the approvers again, and then to a lead."""

from datetime import timedelta

from core import policy
from core.actions import ledger
from core.db.database import Database, Tx
from core.records import now
from core.shops.actions import Action


def chase(db: Database) -> None:
    rules, at = policy.current(db), now()
    if not rules.is_open(at):
        return
    to_approvers, to_leads = (at - timedelta(minutes=m) for m in (rules.chase_after_minutes, rules.lead_after_minutes))

    def next_few(tx: Tx) -> int:
        sql = f"""SELECT {ledger.COLUMNS} FROM actions WHERE state IN ('proposed', 'approved', 'unknown')
            AND (state = 'proposed' OR manual)
            AND ((chased < 1 AND created_at < %s) OR (chased < 2 AND created_at < %s))
            ORDER BY created_at LIMIT 20"""
        ignored = tx.rows(Action, sql, [to_approvers, to_leads])
        for action in ignored:
            ledger.save(tx, action.but(chased=2 if action.created_at < to_leads else 1), action)
        return len(ignored)

    while db.transact(next_few, repeatable=True):
        pass
