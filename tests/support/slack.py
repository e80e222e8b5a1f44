"""A Slack workspace on loopback, and the people in it, who write, click and fill in forms over HTTP or Socket Mode.

with Slack() as slack:
    slack.connect(serve(**slack.env).url)      # or slack.connect(make_service(**slack.env)), then `drain`
    slack.dm(slack.add_user("U0ANA", "ana@example.org"), "Where is my order?")
    slack.click(slack.wait_for_card("approve"), "approve")
"""

import hashlib
import hmac
import json
import time
from contextlib import suppress
from queue import Queue
from threading import Thread
from urllib.parse import urlencode

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.support import block_kit
from tests.support.processes import wait_until
from tests.support.slack_api import APP_TOKEN, BOT, BOT_TOKEN, CHANNEL, TEAM, Shown, WebApi

SECRET = "loopback-signing-secret"
APPROVER, COLLEAGUE = "U0APPROVER", "U0COLLEAGUE"


class Slack(WebApi):
    def __init__(self, speed=1000, socket_mode=False):
        super().__init__(speed)
        self.sockets, self._acks, self._client = [], {}, None
        self.env = {
            "SLACK_BOT_TOKEN": BOT_TOKEN,
            "SLACK_API_URL": f"{self.url}/api/",
            "SLACK_TEAM_CHANNEL": CHANNEL,
            "SLACK_APPROVERS": APPROVER,
            "SLACK_RATE_FACTOR": str(speed),
        } | ({"SLACK_APP_TOKEN": APP_TOKEN} if socket_mode else {"SLACK_SIGNING_SECRET": SECRET})
        self._socket_server = serve(self._hold, "127.0.0.1", 0, close_timeout=0.1) if socket_mode else None
        if self._socket_server:
            self.socket_url = f"ws://127.0.0.1:{self._socket_server.socket.getsockname()[1]}/link?ticket=1"
            Thread(target=self._socket_server.serve_forever, daemon=True).start()
        self.add_user(APPROVER, "approver@shop.example", "Approver", staff=True)
        self.add_user(COLLEAGUE, "colleague@shop.example", "Colleague", staff=True)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()
        if self._socket_server:
            self._socket_server.shutdown()
        if self._client:
            self._client.close()
        assert not self.invalid, self.invalid

    def connect(self, product):
        """Send requests to a running server's URL, through an HTTP client, or straight into a wired `Service`."""
        if isinstance(product, httpx.Client):
            self._client = product
        elif isinstance(product, str):
            self._client = httpx.Client(base_url=product, timeout=60)
        else:
            from fastapi.testclient import TestClient

            from bot import web

            self._client = TestClient(web.application(product))
        return product

    def add_user(self, user, email=None, name="Ana Lima", staff=False, **facts):
        """A full member, unless `facts` say `is_restricted=True` or give another `team_id`."""
        self.users[user] = {"id": user, "team_id": TEAM, "profile": {"real_name": name, "email": email}} | facts
        if staff:
            self.members[CHANNEL].add(user)
        return user

    def add_file(self, name, content, mimetype="image/png", **facts):
        file_id = self.new_id("F")
        file = {"id": file_id, "name": name, "mimetype": mimetype, "size": len(content)}
        file |= {"url_private": f"{self.url}/files/{file_id}"} | facts
        self.files[file_id] = file | {"content": content}
        return file

    # What people see

    def posted(self, channel=CHANNEL, thread=None):
        """Our posts as they now stand: at the top of a channel, or under the message `thread`."""
        place = (channel, thread and thread["ts"])
        return [m for m in list(self.messages) if m["user"] == BOT and (m["channel"], m.get("thread_ts")) == place]

    def replies_to(self, user):
        return self.posted(f"D{user[1:]}")

    def cards(self, action_id):
        """The messages, in threads too, that now have this button."""
        return [message for message in list(self.messages) if action_id in message.buttons]

    def wait_for_card(self, action_id):
        return wait_until(lambda: self.cards(action_id))[-1]

    def told(self, user):
        """What only this user was shown."""
        return [message["text"] for message in self.ephemeral if message["user"] == user]

    # What people do

    def write(self, user, channel, text, **fields):
        """Put a message in Slack, and return its event without sending it."""
        self.members.setdefault(channel, {BOT}).add(user)
        message = Shown(type="message", user=user, channel=channel, text=text, ts=self.new_ts()) | fields
        self.messages.append(Shown(message))
        return dict(message, channel_type="im" if channel[0] == "D" else "channel")

    def dm(self, user, text, **fields):
        return self.event(self.write(user, f"D{user[1:]}", text, **fields))

    def mention(self, user, text, channel="C0GENERAL", **fields):
        """Slack sends a mention twice, as two kinds of event."""
        event = self.event(self.write(user, channel, f"<@{BOT}> {text}", **fields))
        return self.event(
            {name: value for name, value in event.items() if name != "channel_type"} | {"type": "app_mention"}
        )

    def open_home(self, user):
        self.event({"type": "app_home_opened", "user": user, "tab": "home", "channel": f"D{user[1:]}"})

    def event(self, event):
        body = {"type": "event_callback", "team_id": TEAM, "event_id": self.new_id("Ev"), "event": event}
        self._send("events_api", body)
        return event

    def click(self, shown, action_id, user=APPROVER, value=None):
        """Press a button on a message or a Home tab. Returns the form that opened, if one did."""
        action = {"type": "button", "action_id": action_id, "block_id": "b", "value": value or shown.buttons[action_id]}
        body = {"type": "block_actions", "actions": [action | {"action_ts": self.new_ts()}], **self._pressed_by(user)}
        if "ts" in shown:
            container = {"type": "message", "message_ts": shown["ts"], "channel_id": shown["channel"]}
            body |= {"container": container, "channel": {"id": shown["channel"]}, "message": dict(shown)}
        else:
            body |= {"container": {"type": "view"}, "view": dict(shown)}
        self.views.pop(user, None)
        self._send("interactive", body)
        return self.views.get(user)

    def submit(self, form, user=APPROVER, **typed):
        """Send a form, with `typed` over what it was filled with. Returns the acknowledgement: empty, if it closed."""
        inputs = {block["block_id"]: block["element"] for block in form["blocks"] if block["type"] == "input"}
        assert set(typed) <= set(inputs), f"the form has only {list(inputs)}"
        values = {name: {field["action_id"]: _state(field, typed.get(name))} for name, field in inputs.items()}
        view = dict(form, state={"values": values})
        answer = self._send("interactive", {"type": "view_submission", "view": view, **self._pressed_by(user)})
        if "view" in answer:
            block_kit.view(answer["view"])
            answer["view"] = Shown(answer["view"], id=form["id"])
        assert set(answer.get("errors", ())) <= set(inputs)
        return answer

    def command(self, text, user=APPROVER, channel=CHANNEL):
        body = {"command": "/throughline", "text": text, "user_id": user, "team_id": TEAM, "channel_id": channel}
        answer = Shown(self._send("slash_commands", body | {"trigger_id": self._pressed_by(user)["trigger_id"]}))
        block_kit.blocks(answer.get("blocks", ()))
        assert answer.get("response_type", "ephemeral") == "ephemeral"
        return answer

    def post_signed(self, body, content_type="application/json", secret=SECRET, age=0):
        timestamp = str(int(time.time() - age))
        signature = hmac.new(secret.encode(), f"v0:{timestamp}:{body}".encode(), hashlib.sha256).hexdigest()
        headers = {"X-Slack-Request-Timestamp": timestamp, "X-Slack-Signature": f"v0={signature}"}
        return self._client.post("/slack/events", content=body, headers=headers | {"Content-Type": content_type})

    def _pressed_by(self, user):
        self.triggers[trigger := self.new_id("trigger")] = user
        team = self.users.get(user, {}).get("team_id", TEAM)
        return {"user": {"id": user, "team_id": team}, "team": {"id": TEAM}, "trigger_id": trigger}

    def _send(self, kind, payload):
        if self._socket_server:
            envelope = self.new_id("envelope")
            self._acks[envelope] = Queue()
            socket = wait_until(lambda: self.sockets)[-1]
            socket.send(json.dumps({"type": kind, "envelope_id": envelope, "payload": payload}))
            return self._acks[envelope].get(timeout=60)
        if kind == "events_api":
            response = self.post_signed(json.dumps(payload))
        else:
            form = {"payload": json.dumps(payload)} if kind == "interactive" else payload
            response = self.post_signed(urlencode(form), "application/x-www-form-urlencoded")
        assert response.status_code == 200, (response.status_code, response.text)
        return response.json() if response.content else {}

    def _hold(self, socket):
        with suppress(ConnectionClosed):
            socket.send(json.dumps({"type": "hello"}))
            self.sockets.append(socket)
            try:
                for ack in map(json.loads, socket):
                    self._acks[ack["envelope_id"]].put(ack.get("payload") or {})
            finally:
                self.sockets.remove(socket)


def _state(field, typed):
    if field["type"] == "static_select":
        chosen = next(o for o in field["options"] if o["value"] == typed) if typed else field.get("initial_option")
        return {"type": field["type"], "selected_option": chosen}
    if field["type"] == "users_select":
        return {"type": field["type"], "selected_user": typed}
    if field["type"] == "datepicker":
        return {"type": field["type"], "selected_date": typed or field.get("initial_date")}
    return {"type": field["type"], "value": field.get("initial_value") if typed is None else typed or None}
