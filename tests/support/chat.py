"""The widget's side of the chat socket, and a real Redis."""

import json
import shutil
import subprocess
from uuid import uuid4

import pytest
import redis
from websockets.sync.client import connect

from tests.support.processes import free_port, wait_until

SECRET = "a secret that the shop and the chat share"


def dial(url, origin=None, **options):
    return connect(f"ws{url.removeprefix('http')}/chat/socket", origin=origin or url, proxy=None, **options).__enter__()


class Guest:
    """Someone with the chat open. `lines` is what their screen shows."""

    def __init__(self, url, session=None, token=None, **options):
        self.socket, self.lines, self.standing, self.frames = dial(url, **options), [], None, []
        self.tell(session=session, token=token)
        self.session = self.hear("welcome")["session"]
        self.hear("view")

    @property
    def texts(self):
        return [line["text"] for line in self.lines]

    @property
    def replies(self):
        return [line for line in self.lines if line["role"] != "customer"]

    def tell(self, **frame):
        self.socket.send(json.dumps(frame))

    def hear(self, *kinds):
        while True:
            frame = json.loads(self.socket.recv(60))
            self.frames.append(frame)
            if frame["type"] == "view":
                known = {line["id"]: line for line in self.lines + frame["messages"]}
                self.lines, self.standing = [known[each] for each in frame["ids"]], frame
            if frame["type"] in kinds:
                return frame

    def until(self, condition):
        while not condition():
            self.hear("view")

    def write(self, text, **fields):
        self.tell(**{"type": "say", "id": str(uuid4()), "text": text} | fields)
        return self.hear("stored", "refused")

    def ask(self, text, **fields):
        """Write, and wait for the reply."""
        before = {line["id"] for line in self.replies}
        assert self.write(text, **fields)["type"] == "stored"
        self.until(lambda: self.replies and self.replies[-1]["id"] not in before)
        return self.replies[-1]["text"]

    def see_all(self):
        self.tell(type="seen", ids=[line["id"] for line in self.replies])
        self.tell(type="ping")
        self.hear("pong")


class Redis:
    """`with Redis() as server:`. It can be stopped and started again on the same port."""

    def __init__(self):
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def __enter__(self):
        if not shutil.which("redis-server"):
            pytest.skip("redis-server is not installed")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: self.call("PING"))

    def stop(self):
        self._process.kill()
        self._process.wait()

    def call(self, *command):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.execute_command(*command)
        except redis.ConnectionError:
            return None
