"""Approvals and tasks that nobody takes up are put to the approvers again, and then to a lead."""

from datetime import timedelta

from core import letters, policy, staff
from core.actions import kinds, ledger
from core.db.database import Database, Tx
from core.records import now
from core.shops.actions import Action


def remind(db: Database, console_url: str | None = None) -> None:
    """Mark them, which Slack and the console both show. With `console_url`, the console's approvers also get mail."""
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
        if console_url and ignored:
            _mail(tx, console_url, ignored, [action for action in ignored if action.created_at < to_leads])
        return len(ignored)

    while db.transact(next_few, repeatable=True):
        pass


def _mail(tx: Tx, console_url: str, ignored: list[Action], long_ignored: list[Action]) -> None:
    team = staff.everyone(tx)
    has_approvers = any(member.role == "approver" for member in team)
    for member in team:
        theirs = long_ignored if member.role == "lead" and has_approvers else ignored
        if theirs and member.may("approver"):
            listed = "\n".join(f"- {kinds.describe(action)}" for action in theirs)
            text = f"These are still waiting for a person:\n\n{listed}\n\n{console_url}/approvals"
            letters.send(tx, letters.Letter(to=member.email, subject="Requests are waiting for you", text=text))
