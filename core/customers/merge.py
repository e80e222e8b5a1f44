"""What a link and an unlink do to two stories. `identities` decides whether they may happen."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from core import team
from core.conversations import cases
from core.conversations.cases import Case
from core.db.database import Tx
from core.records import now

WITHDRAWN = "Withdrawn from view by an unlink: it was written while two people shared a profile."


@dataclass(frozen=True)
class Parting:
    handle: str
    address: str | None
    shared: UUID
    """The profile that the handle leaves."""
    origin: UUID
    since: datetime


def join(tx: Tx, handle: str, source: UUID, target: UUID) -> None:
    """Move the whole story of `source`, whose only identity is `handle`."""
    live = [case for profile in (target, source) if (case := cases.current(tx, profile)) and case.state != "resolved"]
    for table in ("promises", "actions"):
        tx.run(
            f"""INSERT INTO belongings (handle, record_id, customer_id)
            SELECT %s::text, id, %s::uuid FROM {table} WHERE customer_id = %s""",
            [handle, target, source],
        )
    for table in ("memories", "mails", "promises", "actions", "turns", "cases", "messages"):
        tx.run(f"UPDATE {table} SET customer_id = %s WHERE customer_id = %s", [target, source])
    if len(live) == 2:
        _fold(tx, live[0], live[1].but(customer_id=target))


def _fold(tx: Tx, theirs: Case, brought: Case) -> None:
    """A new message joins only one case, so an offer or a question left in the other would never get its answer.

    A case that was ever escalated, closed or acted on is not folded away, since cards and records point at it.
    """
    for kept, folded in ((theirs, brought), (brought, theirs)):
        if folded.escalated_at or folded.reopenings or tx.value(_HAS_ACTION, [folded.customer_id, folded.id]):
            continue
        for table in ("messages", "turns", "flags"):
            tx.run(f"UPDATE {table} SET case_id = %s WHERE case_id = %s", [kept.id, folded.id])
        tx.run("DELETE FROM cases WHERE id = %s", [folded.id])
        ours, new = theirs.checkpoint, brought.checkpoint
        dialogue = {
            "dialogues": ours.get("dialogues", {}) | new.get("dialogues", {}),
            "offers": [*ours.get("offers", ()), *new.get("offers", ())],
            "suspect": bool(ours.get("suspect") or new.get("suspect")),
        }
        cases.save(tx, kept.but(checkpoint=kept.checkpoint | dialogue, updated_at=now()), kept)
        if kept.escalated_at:
            team.case_changed(tx, kept.id, kept.customer_id, kept.priority)
        return


_HAS_ACTION = "SELECT 1 FROM actions WHERE customer_id = %s AND case_id = %s LIMIT 1"
_OWN_ORDERS = "SELECT number FROM orders WHERE email = %(address)s"
_BROUGHT = "SELECT record_id FROM belongings WHERE handle = %(handle)s"
_SAID = "SELECT id FROM messages WHERE customer_id = %(shared)s AND handle = %(handle)s"


def part(tx: Tx, parting: Parting) -> None:
    names = vars(parting) | {"withdrawn": WITHDRAWN}
    touched = tx.rows(
        Case,
        f"""SELECT {cases.COLUMNS} FROM cases c WHERE customer_id = %(shared)s AND (handle = %(handle)s
            OR order_number IN ({_OWN_ORDERS})
            OR EXISTS (SELECT 1 FROM messages m WHERE m.case_id = c.id AND m.handle = %(handle)s))""",
        names,
    )
    _warn_of_actions(tx, parting)
    _return_records(tx, names)
    _return_words(tx, names)
    for case in touched:
        _split(tx, case, parting)
    _return_dependants(tx, parting)


def _warn_of_actions(tx: Tx, parting: Parting) -> None:
    for action_id, kind, order in tx.tuples(
        """SELECT id, kind, order_number FROM actions
        WHERE customer_id = %s AND created_at >= %s AND state NOT IN ('rejected', 'failed')""",
        [parting.shared, parting.since],
    ):
        text = f"Check who asked for the {kind} on order {order}: it dates from a link that has been undone."
        team.alert(tx, f"unlinked:{action_id}", text, customer_id=parting.shared)


def _return_records(tx: Tx, names: dict[str, Any]) -> None:
    """What concerns an order follows that order's address, whoever asked for it."""
    own = f"id IN ({_BROUGHT}) OR order_number IN ({_OWN_ORDERS})"
    for table, theirs in (
        ("actions", own),
        ("promises", f"{own} OR (order_number IS NULL AND message_id IN ({_SAID}))"),
    ):
        tx.run(f"UPDATE {table} SET customer_id = %(origin)s WHERE customer_id = %(shared)s AND ({theirs})", names)
    tx.run("DELETE FROM belongings WHERE handle = %(handle)s", names)


def _return_words(tx: Tx, names: dict[str, Any]) -> None:
    """The handle takes its own words back. A reply from the time of the link may tell of either person's orders,
    so it stays where only the team sees it."""
    mixed = """SELECT id FROM messages m WHERE customer_id = %(shared)s AND role IN ('agent', 'staff')
        AND (at >= %(since)s OR state = 'draft' OR remark = %(withdrawn)s) AND (handle = %(handle)s
            OR EXISTS (SELECT 1 FROM orders o WHERE o.email = %(address)s AND strpos(m.text, o.number) > 0))"""
    leaving = f"{_SAID} AND id NOT IN ({mixed})"
    for statement in (
        f"""UPDATE customers SET name = NULL WHERE id = %(shared)s
            AND name IN (SELECT author FROM messages WHERE id IN ({_SAID}) AND role = 'customer')
            AND NOT EXISTS (SELECT 1 FROM messages m WHERE m.customer_id = %(shared)s AND m.handle <> %(handle)s
                AND m.author = customers.name)""",
        f"DELETE FROM memories WHERE message_id IN ({mixed})",
        f"UPDATE messages SET customer_id = %(origin)s WHERE id IN ({leaving})",
        f"UPDATE messages SET state = 'discarded', remark = %(withdrawn)s WHERE id IN ({mixed})",
    ):
        tx.run(statement, names)


def _return_dependants(tx: Tx, parting: Parting) -> None:
    """Rows that hang on a message, a turn or a case follow it, or a later erasure would miss them."""
    for table, columns in tx.tuples(
        """SELECT table_name, array_agg(column_name::text) FROM information_schema.columns
        WHERE table_schema = current_schema() AND table_name NOT IN ('messages', 'turns', 'actions', 'promises')
        GROUP BY table_name"""
    ):
        parent = next((name for name in ("message", "turn", "case") if f"{name}_id" in columns), None)
        if parent and "customer_id" in columns:
            tx.run(
                f"""UPDATE {table} SET customer_id = %(origin)s WHERE customer_id = %(shared)s
                AND {parent}_id IN (SELECT id FROM {parent}s WHERE customer_id = %(origin)s)""",
                vars(parting),
            )


def _split(tx: Tx, case: Case, parting: Parting) -> None:
    """A case stays with whoever opened it. What the other has in it goes to a new case on their own profile."""
    leaves = case.handle == parting.handle
    keeper, other = (parting.origin, parting.shared) if leaves else (parting.shared, parting.origin)
    kept = case.but(customer_id=keeper)
    if case.updated_at >= parting.since:
        # The agent's notes, offers and summary were made from both people's words and orders.
        owner = tx.value("SELECT email FROM orders WHERE number = %s", [case.order_number])
        own_order = owner is not None and (owner == parting.address) == leaves
        notes = {"suspect": True} if case.checkpoint.get("suspect") else {}
        kept = kept.but(
            checkpoint=notes, summary=None, resolution=None, order_number=case.order_number if own_order else None
        )
    tx.update("cases", kept, case)
    tx.run("UPDATE turns SET customer_id = %s WHERE case_id = %s", [keeper, case.id])
    if case.escalated_at:
        team.case_changed(tx, case.id, keeper, case.priority)
    names = {"case": case.id, "other": other, "new": None}
    theirs = "case_id = %(case)s AND customer_id = %(other)s"
    sql = f"SELECT handle, channel FROM messages WHERE {theirs} AND role = 'customer' ORDER BY at LIMIT 1"
    for handle, channel in tx.tuples(sql, names):
        new = _offshoot(case, other, handle, channel)
        cases.save(tx, new, None)
        names["new"] = new.id
        tx.run(
            f"""UPDATE turns SET case_id = %(new)s, customer_id = %(other)s
            WHERE case_id = %(case)s AND message_id IN (SELECT id FROM messages WHERE {theirs})""",
            names,
        )
    for table in ("messages", "actions"):
        tx.run(f"UPDATE {table} SET case_id = %(new)s WHERE {theirs}", names)
    _blank_turns(tx, [case.id, names["new"]], parting)


def _offshoot(case: Case, customer_id: UUID, handle: str, channel: str) -> Case:
    """If the case needed a person, nobody can say for which of the two, so both go on to one."""
    needs_person = case.state == "waiting" or case.with_person
    return Case(
        id=uuid4(),
        customer_id=customer_id,
        handle=handle,
        channel=channel,
        state="waiting" if needs_person else case.state,
        priority=case.priority,
        reason=case.reason if needs_person else None,
        resolved_by=case.resolved_by,
        opened_at=case.opened_at,
        updated_at=case.updated_at,
        escalated_at=case.escalated_at if needs_person else None,
        resolved_at=case.resolved_at,
    )


def _blank_turns(tx: Tx, case_ids: list[UUID | None], parting: Parting) -> None:
    """A turn's record quotes what the agent remembered, and names the order that it acted on."""
    tx.run(
        """UPDATE turns SET trace = trace - 'memory', action = CASE WHEN customer_id = %s THEN NULL ELSE action END
        WHERE case_id = ANY(%s) AND at >= %s""",
        [parting.origin, case_ids, parting.since],
    )
