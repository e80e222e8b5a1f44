"""The `throughline` command as a real process."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "tests.support.harness"]
INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "XDG_", "HF_", "SSL_", "OPENBLAS_", "AWS_EC2_", "TEST_")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    """The condition's first true value. The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the awaited condition never held"
        time.sleep(0.03)
    return value


def process_env(env):
    return {k: v for k, v in os.environ.items() if k.startswith(INHERITED)} | {"PYTHONPATH": str(ROOT)} | env


class Server:
    """`throughline serve`, which can be stopped, killed and started again."""

    def __init__(self, env, folder, *args, command=COMMAND):
        self.env, self.folder, self.command = env, folder, [*command, "serve", *args]
        self.url = f"http://127.0.0.1:{env['PORT']}"
        self._log = folder / f"serve-{env['PORT']}.log"

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(self.command, env=process_env(self.env), cwd=self.folder, stderr=log)
        wait_until(lambda: '"ready"' in self.log or self.process.poll() is not None, 180)
        assert self.process.poll() is None, self.log
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)
