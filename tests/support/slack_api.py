"""Slack's Web API on loopback, with its rate limits, scopes and checks of every block."""

import itertools
import json
import math
import time
from collections import defaultdict, deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import RLock, Thread
from urllib.parse import parse_qsl, urlsplit

from tests.support import block_kit

TEAM, BOT, CHANNEL = "T0SHOP", "U0BOT", "C0TEAM"
BOT_TOKEN, APP_TOKEN = "xoxb-loopback", "xapp-loopback"
TIERS = {"usergroups.users.list": 20, "chat.update": 50, "chat.delete": 50, "conversations.history": 50}
TIERS |= {"conversations.replies": 50, "conversations.info": 50, "conversations.open": 50, "files.delete": 50}
TIERS |= {"reactions.add": 50, "reactions.remove": 20}
POST_BURST = 5
NEEDS = {
    "chat.postMessage": "chat:write",
    "chat.update": "chat:write",
    "conversations.history": "groups:history",
    "conversations.replies": "groups:history",
    "conversations.info": "groups:read",
    "conversations.members": "groups:read",
    "conversations.open": "im:write",
    "users.conversations": "im:read",
    "users.info": "users:read",
    "usergroups.users.list": "usergroups:read",
    "files.info": "files:read",
    "files.getUploadURLExternal": "files:write",
    "reactions.add": "reactions:write",
    "reactions.remove": "reactions:write",
}
OTHER_SCOPES = ("app_mentions:read", "channels:history", "channels:read", "commands", "im:history", "users:read.email")


class No(Exception):
    """An answer with `ok: false`."""


class Shown(dict):
    """A message or a view."""

    @property
    def words(self):
        """All that a reader sees."""
        texts = [part.get("text") or part.get("initial_value") for part in block_kit.parts(dict(self))]
        return "\n".join(text for text in texts if isinstance(text, str))

    @property
    def markup(self):
        """What Slack would parse for mentions and links."""
        parsed = [part["text"] for part in block_kit.parts(dict(self)) if part.get("type") == "mrkdwn"]
        return "\n".join([self.get("text", ""), *parsed])

    @property
    def buttons(self):
        """The value of the first button with each action id."""
        found = [part for part in block_kit.parts(dict(self)) if part.get("type") == "button"]
        return {part["action_id"]: part.get("value") for part in reversed(found)}


class WebApi:
    def __init__(self, speed):
        self.speed = speed
        """How many times faster than real Slack's the rate limits are."""
        self.messages, self.ephemeral, self.calls, self.invalid, self.limited = [], [], [], [], []
        self.users, self.groups, self.files, self.views, self.homes = {}, {}, {}, {}, {}
        self.reactions = set()
        self.members = {CHANNEL: {BOT}}
        self.channel_facts = {"is_private": True}
        self.scopes = {*NEEDS.values(), *OTHER_SCOPES}
        self.thin, self.down, self.socket_url = False, False, None
        self.triggers, self.lock = {}, RLock()
        self._faults, self._recent, self._free_at = defaultdict(deque), defaultdict(deque), defaultdict(float)
        self._numbers, self._last_ts = itertools.count(1), 0
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.api = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._http.shutdown()
        self._http.server_close()

    def fail(self, method, *faults):
        """Spoil the next calls: an HTTP status, an error code, `hang_up` (done, but no answer) or `lost` (not done)."""
        self._faults[method].extend(faults)

    def new_id(self, prefix):
        return f"{prefix}{next(self._numbers):06}"

    def new_ts(self):
        with self.lock:
            self._last_ts = max(self._last_ts + 1, time.time_ns() // 1000)
            return f"{self._last_ts // 10**6}.{self._last_ts % 10**6:06}"

    def answer(self, method, token, arguments):
        """Status, body and headers, or None to hang up."""
        with self.lock:
            fault = self._faults[method].popleft() if self._faults[method] else 503 if self.down else None
            wait = 1 if fault == 429 else 0 if fault else self._wait(method, arguments)
            if wait:
                self.limited.append(method)
                return 429, {"ok": False, "error": "ratelimited"}, {"Retry-After": str(math.ceil(wait))}
            if fault not in (None, "hang_up"):
                error = (fault, "Try again", {}) if isinstance(fault, int) else (200, {"ok": False, "error": fault}, {})
                return None if fault == "lost" else error
            body = self._call(method, token, arguments)
            return None if fault else (200, body, {} if self.thin else {"X-OAuth-Scopes": ",".join(self.scopes)})

    def _call(self, method, token, arguments):
        self.calls.append((method, arguments))
        try:
            if token != (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN):
                raise No("invalid_auth")
            if method in NEEDS and NEEDS[method] not in self.scopes:
                raise No("missing_scope")
            if self.thin and not method.startswith(("chat.", "users.info", "views.", "apps.")):
                return {"ok": True}
            return {"ok": True} | (getattr(self, "_" + method.replace(".", "_"))(**arguments) or {})
        except No as error:
            return {"ok": False, "error": str(error)}
        except block_kit.Invalid as error:
            self.invalid.append(f"{method}: {error}")
            return {"ok": False, "error": "invalid_blocks"}

    def _wait(self, method, arguments):
        now = time.monotonic()
        if method == "chat.postMessage":
            free_at = max(now, self._free_at[arguments["channel"]])
            if (wait := free_at - now - POST_BURST / self.speed) > 0:
                return wait
            self._free_at[arguments["channel"]] = free_at + 1 / self.speed
            return 0
        recent = self._recent[method]
        while recent and recent[0] < now - 60 / self.speed:
            recent.popleft()
        if len(recent) >= TIERS.get(method, 100):
            return recent[0] + 60 / self.speed - now
        recent.append(now)
        return 0

    def _joined(self, channel):
        if channel not in self.members:
            raise No("channel_not_found")
        if BOT not in self.members[channel]:
            raise No("not_in_channel")
        return channel

    def _find(self, channel, ts):
        for message in self.messages:
            if (message["channel"], message["ts"]) == (channel, ts):
                return message
        raise No("message_not_found")

    def _page(self, name, things, cursor=0, limit=100, **_):
        end = int(cursor) + int(limit)
        more = {"next_cursor": str(end) if end < len(things) else ""}
        return {name: things[int(cursor) : end], "response_metadata": more}

    def _auth_test(self):
        return {"team": "The shop", "team_id": TEAM, "user": "throughline", "user_id": BOT, "bot_id": "B0BOT"}

    def _apps_connections_open(self, **_):
        return {"url": self.socket_url}

    def _chat_postMessage(self, channel, text, **rest):
        channel = self._conversations_open(channel)["channel"]["id"] if channel in self.users else self._joined(channel)
        block_kit.blocks(rest.get("blocks", ()))
        block_kit.need(rest.get("unfurl_links") is False and rest.get("unfurl_media") is False, "unfurling")
        block_kit.sized(text, 40_000, "text")
        message = Shown(rest, channel=channel, text=text, ts=self.new_ts(), user=BOT, bot_id="B0BOT")
        self.messages.append(message)
        return {"channel": channel, "ts": message["ts"]}

    def _chat_update(self, channel, ts, text, blocks=()):
        block_kit.blocks(blocks)
        block_kit.sized(text, 4000, "text")
        if (message := self._find(channel, ts))["user"] != BOT:
            raise No("cant_update_message")
        message.update(text=text, blocks=blocks)

    def _chat_delete(self, channel, ts):
        self.messages.remove(self._find(channel, ts))

    def _chat_postEphemeral(self, channel, user, **rest):
        if user not in self.members[self._joined(channel)]:
            raise No("user_not_in_channel")
        self.ephemeral.append(Shown(rest, channel=channel, user=user))

    def _reactions_add(self, channel, timestamp, name):
        self._find(self._joined(channel), timestamp)
        if (channel, timestamp, name) in self.reactions:
            raise No("already_reacted")
        self.reactions.add((channel, timestamp, name))

    def _reactions_remove(self, channel, timestamp, name):
        if (channel, timestamp, name) not in self.reactions:
            raise No("no_reaction")
        self.reactions.remove((channel, timestamp, name))

    def _conversations_open(self, users):
        self.members.setdefault(f"D{users[1:]}", {BOT, users})
        return {"channel": {"id": f"D{users[1:]}"}}

    def _conversations_history(self, channel, ts=None, oldest=0, latest="inf", include_all_metadata=None, **paging):
        self._joined(channel)
        here = [m for m in self.messages if (m["channel"], m.get("thread_ts")) == (channel, ts)]
        hidden = {"channel"} if include_all_metadata in ("1", "true") else {"channel", "metadata"}
        edges = (oldest, latest) if paging.get("inclusive") in ("1", "true") else ()
        here = [m for m in here if float(oldest) < float(m["ts"]) < float(latest) or m["ts"] in edges]
        last = {m["thread_ts"]: {"latest_reply": m["ts"]} for m in self.messages if m.get("thread_ts")}
        shown = [{k: v for k, v in m.items() if k not in hidden} | last.get(m["ts"], {}) for m in here]
        return self._page("messages", shown if ts else shown[::-1], **paging)

    def _conversations_replies(self, channel, **arguments):
        """Slack documents this as open to bots in direct messages only."""
        if not channel.startswith("D"):
            raise No("not_allowed_token_type")
        return self._conversations_history(channel, **arguments)

    def _conversations_members(self, channel, **paging):
        return self._page("members", sorted(self.members[self._joined(channel)]), **paging)

    def _conversations_info(self, channel):
        if channel not in self.members:
            raise No("channel_not_found")
        return {
            "channel": {"id": channel, "name": "support", "is_member": BOT in self.members[channel]}
            | self.channel_facts
        }

    def _users_conversations(self, **paging):
        joined = [{"id": name, "is_im": name[0] == "D"} for name, members in self.members.items() if BOT in members]
        return self._page("channels", joined, **paging)

    def _users_info(self, user):
        if user not in self.users:
            raise No("user_not_found")
        found = self.users[user]
        if "users:read.email" not in self.scopes:
            found = found | {"profile": {"real_name": found["profile"]["real_name"]}}
        return {"user": {"id": user, "profile": found["profile"]} if self.thin else found}

    def _usergroups_users_list(self, usergroup):
        if usergroup not in self.groups:
            raise No("no_such_subteam")
        return {"users": list(self.groups[usergroup])}

    def _views_open(self, trigger_id, view):
        block_kit.view(view)
        if trigger_id not in self.triggers:
            raise No("exchanged_trigger_id")
        self.views[self.triggers.pop(trigger_id)] = Shown(view, id=self.new_id("V"))

    _views_push = _views_open

    def _views_publish(self, user_id, view):
        block_kit.view(view)
        self.homes[user_id] = Shown(view)

    def _files_info(self, file):
        return {"file": {name: value for name, value in self.files[file].items() if name != "content"}}

    def _files_getUploadURLExternal(self, filename, length):
        file_id = self.new_id("F")
        self.files[file_id] = {"id": file_id, "name": filename}
        return {"file_id": file_id, "upload_url": f"{self.url}/files/{file_id}"}

    def _files_completeUploadExternal(self, files, channel_id, thread_ts=None):
        file = self.files[json.loads(files)[0]["id"]]
        if "channel" in file:
            raise No("file_not_found")
        file.update(channel=self._joined(channel_id), thread_ts=thread_ts)

    def _files_delete(self, file):
        if not self.files.pop(file, None):
            raise No("file_not_found")


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def do_GET(self):
        file = self.server.api.files.get(self.path.rpartition("/")[2], {})
        if self.headers["Authorization"] != f"Bearer {BOT_TOKEN}" or not file:
            return self._send(404, b"", {})
        return (
            self._send(302, b"", {"Location": file["moved"]})
            if "moved" in file
            else self._send(200, file["content"], {})
        )

    def do_POST(self):
        api, path = self.server.api, urlsplit(self.path).path
        body, name = self.rfile.read(int(self.headers["Content-Length"] or 0)), path.rpartition("/")[2]
        if path.startswith("/files/"):
            api.files[name]["content"] = body
            return self._send(200, b"OK", {})
        arguments = json.loads(body) if "json" in self.headers["Content-Type"] else dict(parse_qsl(body.decode()))
        if answer := api.answer(name, (self.headers["Authorization"] or "").removeprefix("Bearer "), arguments):
            status, content, headers = answer
            self._send(status, (content if isinstance(content, str) else json.dumps(content)).encode(), headers)
        return None

    def _send(self, status, content, headers):
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json", "Content-Length": len(content)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)
