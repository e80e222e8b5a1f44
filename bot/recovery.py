"""What a restored database must be told: the world has moved on since its backup."""

from core import audit, audit_check, policy, team
from core.db.database import Database, Tx
from core.errors import Refused

ACTOR = "restore"
WARNING = (
    "The database was restored from a backup whose last entry is of {when}. Messages received and sent since then are "
    "gone, and those customers may still be waiting: look in the mailbox and in Slack. Refunds made since then are "
    "not in the ledger, so automatic refunds are paused: look in the shop before you approve one or do one by hand, "
    "and resume them on the Policy page once you have. Replies that were queued then may be sent again. Erasures and "
    "removals of staff since then have to be repeated."
)


def quarantine(db: Database) -> str:
    """Keep the agent from paying a second time what the ledger has forgotten. Returns what the team is told."""
    if fault := audit_check.verify(db).fault:
        raise Refused(f"Nothing was changed, because the backup's audit log does not verify. {fault}")
    last = db.value("SELECT max(at) FROM audit")
    warning = WARNING.format(when=f"{last:%Y-%m-%d %H:%M} UTC" if last else "an unknown time")

    def pause(tx: Tx) -> None:
        audit.append(tx, audit.SHOP, "database.restored", ACTOR, {"last_entry": last})
        policy.change(tx, ACTOR, refunds_paused=True)
        team.clear_alert(tx, "restored")
        team.alert(tx, "restored", warning)

    db.transact(pause)
    return warning
