import json
import shlex
import signal
import subprocess
import sys

import httpx
import pytest

from bot import service, settings, wiring
from core.db import local
from core.errors import Refused
from tests.support.mailbox import Mailbox
from tests.support.processes import COMMAND, ROOT, free_port, process_env, wait_until
from tests.support.slack import Slack


def test_honcho_runs_each_role_in_a_process_of_its_own_on_one_local_database(tmp_path):
    command, log, home, port = tmp_path / "throughline", tmp_path / "honcho.log", tmp_path / "home", free_port()
    command.write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    command.chmod(0o755)
    with Mailbox() as mailbox, Slack(socket_mode=True) as slack, log.open("w") as output:
        env = process_env(mailbox.env | slack.env | {"THROUGHLINE_HOME": str(home), "PORT": str(port)})
        start = [sys.executable, "-m", "honcho", "--procfile", ROOT / "Procfile", "--app-root", tmp_path, "start"]
        honcho = subprocess.Popen(start, env=env | {"PATH": f"{tmp_path}:{env['PATH']}"}, stdout=output)
        try:
            wait_until(lambda: log.read_text().count('"ready"') == 4 or honcho.poll() is not None, 200)
            ready = [json.loads(line.partition("| ")[2]) for line in log.read_text().splitlines() if '"ready"' in line]
            assert sorted(role for each in ready for role in each["roles"]) == sorted(wiring.ROLES), log.read_text()

            assert httpx.get(f"http://127.0.0.1:{port}/healthz").status_code == 200
            mailbox.write("Hello, can I talk to a person?")
            slack.dm(ben := slack.add_user("U0BEN", "ben@example.org"), "Hello")
            assert mailbox.wait(1, to="ana@example.org") and wait_until(lambda: slack.replies_to(ben))
        finally:
            honcho.send_signal(signal.SIGTERM)
            honcho.wait(60)
            with local.vacated(home):  # honcho kills what takes over five seconds, which on a busy machine may be all
                pass


@pytest.mark.parametrize(
    ("given", "host"), [({}, "127.0.0.1"), ({"DYNO": "web.1"}, "0.0.0.0"), ({"DYNO": "web.1", "HOST": "::"}, "::")]
)
def test_web_leaves_loopback_only_on_heroku(tmp_path, monkeypatch, given, host):
    command = tmp_path / "throughline"
    command.write_text('#!/bin/sh\nprintf %s "$HOST"\n')
    command.chmod(0o755)
    web = dict(line.split(": ", 1) for line in (ROOT / "Procfile").read_text().splitlines())["web"]
    passed = subprocess.check_output(web, shell=True, text=True, env=given | {"PATH": f"{tmp_path}:/usr/bin:/bin"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOST", passed)
    assert settings.load(settings.Settings, settings.environment()).host == host


@pytest.mark.parametrize("mark", ["DYNO", "AWS_LAMBDA_FUNCTION_NAME"])
def test_no_local_database_is_made_on_a_disk_that_is_thrown_away(tmp_path, mark):
    env = {mark: "web.1", "THROUGHLINE_HOME": str(tmp_path / "home")}
    with pytest.raises(Refused, match="DATABASE_URL must be set"), service.opened(env):
        pass
    assert not (tmp_path / "home").exists()
