from datetime import timedelta
from uuid import uuid4

import pytest

from core import audit, audit_check
from core.errors import Refused
from core.records import now


@pytest.fixture
def chain(db):
    chain = uuid4()
    for n in range(5):
        db.transact(lambda tx, n=n: audit.append(tx, chain, "turn", "agent", {"n": n}))
    return chain


def tamper(db, *statements):
    db.transact(lambda tx: [tx.run(statement) for statement in statements])


def test_an_untouched_log_verifies(db, chain, throughline):
    assert "5 entries in 1 chains" in throughline("audit", "verify").stdout


@pytest.mark.parametrize(
    ("statements", "fault"),
    [
        (["UPDATE audit SET details = '{}' WHERE seq = 3"], "Entry 3 of chain {} was altered."),
        (["UPDATE audit SET actor = 'someone' WHERE seq IN (2, 4)"], "Entry 2 of chain {} was altered."),
        (["UPDATE audit SET at = at - INTERVAL '1 day' WHERE seq = 5"], "Entry 5 of chain {} was altered."),
        (["DELETE FROM audit WHERE seq = 1"], "Entry 1 of chain {} was removed."),
        (["DELETE FROM audit WHERE seq = 3"], "Entry 3 of chain {} was removed."),
        (
            [
                "UPDATE audit SET seq = seq + 100 WHERE seq IN (2, 3)",
                "UPDATE audit SET seq = 105 - seq WHERE seq > 100",
            ],
            "Entry 2 of chain {} was reordered.",
        ),
    ],
)
def test_the_first_bad_entry_is_named(db, chain, statements, fault):
    tamper(db, *statements)
    assert audit_check.verify(db).fault == fault.format(chain)


def test_the_command_fails_on_a_bad_log(db, chain, throughline):
    tamper(db, "DELETE FROM audit WHERE seq = 2")
    done = throughline("audit", "verify", check=False)
    assert done.returncode == 1
    assert "Entry 2" in done.stderr


@pytest.mark.parametrize(("where", "count"), [("seq > 3", 2), ("true", 5)])
def test_a_cut_off_tail_shows_against_a_checkpoint(db, chain, where, count):
    checkpoint = audit_check.checkpoint(db, now() + timedelta(seconds=1))
    assert audit_check.verify(db, checkpoint).fault is None
    tamper(db, f"DELETE FROM audit WHERE {where}")
    assert audit_check.verify(db).fault is None
    assert f"{count} of the 5 entries were cut off" in audit_check.verify(db, checkpoint).fault


def test_later_entries_do_not_disturb_a_checkpoint(db, chain):
    checkpoint = audit_check.checkpoint(db)
    db.transact(lambda tx: audit.append(tx, chain, "turn", "agent"))
    assert audit_check.verify(db, checkpoint).fault is None


def test_a_mistyped_checkpoint_is_refused(db):
    with pytest.raises(Refused, match="not a checkpoint"):
        audit_check.verify(db, "yesterday")
