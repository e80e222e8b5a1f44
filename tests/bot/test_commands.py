import json
import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from core.db import local, migrate
from tests.support.builders import add_order
from tests.support.processes import COMMAND, Server, free_port, process_env, wait_until


def is_running(pid):
    try:
        return "Z" not in Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
    except OSError:
        return False


def working_in(folder):
    """The processes in this folder. A dead server's children hold its shared memory until they notice."""
    found = []
    for link in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            found += [link] if (link / "cwd").readlink() == folder else []
    return found


def postmaster(home):
    return int((home / "postgres" / "postmaster.pid").read_text().split()[0])


@pytest.mark.parametrize(
    ("name", "value"),
    [("PORT", "eighty"), ("SMTP_LISTEN", "nowhere"), ("DATABASE_URL", "postgresql://127.0.0.1:1/none")],
)
def test_a_bad_setting_stops_start_up_with_one_line_that_names_it(throughline, name, value):
    done = throughline("serve", check=False, **{"SUPPORT_ADDRESS": "help@shop.example", name: value})
    assert done.returncode == 1
    assert [name in line for line in done.stderr.splitlines()] == [True]


def test_settings_come_from_a_dotenv_file_too(throughline, tmp_path):
    (tmp_path / ".env").write_text("LOG_LEVEL=loud\n")
    assert "LOG_LEVEL" in throughline("migrate", check=False).stderr


def test_ctrl_c_leaves_no_process_behind_and_the_data_stays(tmp_path):
    home = tmp_path / "a folder that only its owner can enter" / ("long" * 30)
    server = Server({"THROUGHLINE_HOME": str(home), "PORT": str(free_port())}, tmp_path).start()
    database = postmaster(home)
    assert httpx.get(f"{server.url}/healthz").json() == {"status": "ok"}
    assert "Nobody can approve" in server.log
    assert Path(f"/proc/{database}").stat().st_uid != 0
    assert server.stop(signal.SIGINT) == 0
    wait_until(lambda: not is_running(database))
    assert home.stat().st_mode & 0o077 == 0
    assert (home / "postgres" / "PG_VERSION").exists()


def test_commands_share_the_local_database_and_the_last_one_stops_it(tmp_path):
    with local.server(tmp_path) as first:
        pid = postmaster(tmp_path)
        with local.server(tmp_path) as second:
            assert first == second
        assert is_running(pid)
    assert not is_running(pid)


def test_the_local_database_starts_again_after_it_was_killed(tmp_path):
    with local.server(tmp_path):
        pid = postmaster(tmp_path)
        os.kill(pid, signal.SIGKILL)
        wait_until(lambda: not Path(f"/proc/{pid}").exists() and not working_in(tmp_path / "postgres"))
    with local.server(tmp_path):
        assert is_running(postmaster(tmp_path))


def test_migrating_again_does_nothing_and_each_engine_gets_its_own_index(db):
    assert migrate.migrate(db) == 0
    for cockroach in (True, False):
        assert any("CREATE VECTOR INDEX" in sql for _, sql in migrate.steps(cockroach)) == cockroach


def test_replay_prints_one_object_per_conversation_and_each_starts_afresh(db, throughline, tmp_path):
    add_order(db)
    talk = {"from": "ana@example.org", "messages": ["My apron is torn, refund please", "yes"]}
    (tmp_path / "talks.jsonl").write_text("".join(json.dumps(talk | {"id": name}) + "\n\n" for name in "ab"))
    rows = [json.loads(line) for line in throughline("replay", "--json", "talks.jsonl").stdout.splitlines()]
    assert [row["id"] for row in rows] == ["a", "b"]
    assert [row["turns"][1]["action"] for row in rows] == [{"kind": "refund", "order": "5001", "amount": "24.00"}] * 2
    assert db.value("SELECT count(*) FROM messages") == 0


def test_replay_names_the_line_that_is_wrong(throughline, tmp_path):
    (tmp_path / "talks.jsonl").write_text('{"id": "a", "messages": []}\n{"id": "b"}\n')
    assert "line 2: messages" in throughline("replay", "talks.jsonl", check=False).stderr


def test_the_sample_refuses_a_database_with_real_data(db, throughline):
    add_order(db)
    assert "real data" in throughline("import", "sample", check=False).stderr
    assert db.value("SELECT count(*) FROM orders") == 1


def test_the_demo_plays_the_story_whatever_the_settings_say(tmp_path):
    env = process_env({"DATABASE_URL": "postgresql://127.0.0.1:1/none", "PORT": str(free_port())})
    done = subprocess.run([*COMMAND, "demo", "--once"], env=env, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    shown = " ".join(done.stdout.replace("│", "").split())
    assert "Refund of $200.00 for order 1042: done. The audit log verifies." in shown
    both = shown[shown.index("Mail to ruth@") : shown.index("She agrees")]
    assert "1Z4HP80E0300001059" in both and "an exchange" in both
    assert all(words in shown for words in ("exchange for order 1049 is set up", "sold out", "Wash it by hand"))
