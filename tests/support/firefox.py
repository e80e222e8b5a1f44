"""The system's Firefox, driven over WebDriver BiDi. Playwright drives only a build of its own."""

import json
import shutil
import subprocess
from base64 import b64decode
from contextlib import contextmanager, suppress
from itertools import count

from websockets.sync.client import connect

from tests.support.processes import free_port, wait_until

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
OFFLINE = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'
CONTROL, SHIFT, ENTER = "\ue009", "\ue008", "\ue007"
ALL = """(selector => [document, document.querySelector("throughline-chat")?.shadowRoot]
    .flatMap(root => [...root?.querySelectorAll(selector) ?? []]).filter(each => each.checkVisibility()))"""


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def go(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def sees(self, selector, text):
        """Waits for an element that is shown and enabled, with this text or value."""
        holds = f"each => !each.disabled && (each.textContent + (each.value ?? '')).includes({json.dumps(text)})"

        def look():
            with suppress(RuntimeError):  # the page is being replaced
                found = f"document.readyState === 'complete' && {ALL}({json.dumps(selector)}).find({holds})"
                return self._evaluate(found).get("sharedId")

        return wait_until(look)

    def click(self, selector, text=""):
        target = self.sees(selector, text)
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": {"type": "element", "element": {"sharedId": target}}}
        self._perform("pointer", [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}])

    def type(self, text):
        self._perform("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def chord(self, *keys):
        self._perform("key", [{"type": kind, "value": key} for kind in ("keyDown", "keyUp") for key in keys])

    def screenshot(self):
        return b64decode(self._ask("browsingContext.captureScreenshot", context=self._tab)["data"])

    def _evaluate(self, expression):
        return self._ask("script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=True)[
            "result"
        ]

    def _perform(self, device, actions):
        self._ask(
            "input.performActions", context=self._tab, actions=[{"type": device, "id": device, "actions": actions}]
        )

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": (asked := next(self._ids)), "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(120))).get("id") != asked:
            if answer["params"].get("type") == "javascript" and answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        if answer["type"] == "error":
            raise RuntimeError(answer["message"])
        return answer["result"]


@contextmanager
def firefox(profile):
    (profile / "user.js").write_text(OFFLINE)
    port = free_port()
    command = [PROGRAM, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", str(port)]

    def reach():
        with suppress(OSError):
            return connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None)

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until((profile / "WebDriverBiDiServer.json").exists)
            with wait_until(reach) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
