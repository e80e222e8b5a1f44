from functools import partial

import pytest

from bot import service
from core import audit, audit_check, policy, team
from core.db import key_values


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def run(throughline):
    return partial(throughline, DATABASE_URL="")


def opened(home):
    return service.opened({"THROUGHLINE_HOME": str(home)})


def mark(shop, value):
    shop.db.transact(
        lambda tx: (key_values.put(tx, "state", value), audit.append(tx, audit.SHOP, "marked", "test", value))
    )


def test_a_backup_taken_while_serving_comes_back_with_refunds_paused(run, home, tmp_path):
    with opened(home) as shop:
        mark(shop, "then")
        run("backup", "monday.dump")
        mark(shop, "since")
        assert "exists already" in run("backup", "monday.dump", check=False).stderr
        assert "in use" in run("restore", "monday.dump", "--replace", check=False).stderr
    assert (tmp_path / "monday.dump").stat().st_mode & 0o077 == 0
    assert "--replace" in run("restore", "monday.dump", check=False).stderr

    notice = run("restore", "monday.dump", "--replace").stderr
    assert "refunds are paused" in notice and "Messages received and sent since then are gone" in notice
    with opened(home) as shop:
        assert key_values.get(shop.db, "state") == "then" and policy.current(shop.db).refunds_paused
        assert [alert.key for alert in team.standing_alerts(shop.db)] == ["restored"]
        assert audit_check.verify(shop.db).fault is None

    [former] = home.glob("postgres-until-*")
    (tmp_path / "other").mkdir()
    former.rename(tmp_path / "other" / "postgres")
    with opened(tmp_path / "other") as shop:
        assert key_values.get(shop.db, "state") == "since"


def test_a_restore_that_fails_changes_nothing(run, home, tmp_path):
    with opened(home) as shop:
        mark(shop, "then")
        shop.db.transact(lambda tx: tx.run("UPDATE audit SET actor = 'someone else'"))
        run("backup", "altered.dump")
        mark(shop, "since")
    whole = (tmp_path / "altered.dump").read_bytes()
    (tmp_path / "cut.dump").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "notes.txt").write_text("Not a backup")
    before = set(home.iterdir())
    for name, cause in {"altered.dump": "audit log", "cut.dump": "pg_restore", "notes.txt": "not a file made"}.items():
        done = run("restore", name, "--replace", check=False)
        assert done.returncode == 1 and cause in done.stderr and len(done.stderr.splitlines()) == 1
    assert set(home.iterdir()) == before
    with opened(home) as shop:
        assert key_values.get(shop.db, "state") == "since"


def test_there_is_no_backup_of_a_database_that_is_not_there_or_not_local(throughline, run, home):
    assert "DATABASE_URL is set" in throughline("backup", "a.dump", check=False).stderr
    assert "There is no database" in run("backup", "a.dump", check=False).stderr
    assert not home.exists()
