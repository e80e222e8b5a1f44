"""The widget's WebSocket. The frames are listed in docs/chat.md."""

import asyncio
import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal
from uuid import UUID

import orjson
from fastapi import HTTPException, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse
from pydantic import Field, TypeAdapter, ValidationError

from channels.webchat import delivery, http, photos
from channels.webchat.counter import Counter, Said, network_of
from channels.webchat.feed import Feed, Seat
from channels.webchat.views import HISTORY, Line, View
from channels.webchat.visitors import Credentials, Visitor
from core.conversations import messages
from core.db.database import is_outage
from core.errors import Refused
from core.records import Record, now

HELLO_SECONDS = 10
SESSION_ENDED, BAD_FRAME, TRY_LATER = 4401, 1008, 1013


class Say(Said):
    type: Literal["say"]


class Seen(Record):
    type: Literal["seen"]
    ids: Annotated[tuple[str, ...], Field(max_length=HISTORY)]


class Rate(Record):
    type: Literal["rate"]
    rating: Annotated[int, Field(ge=1, le=5)]


class End(Record):
    type: Literal["end"]
    email: http.Address | None = None


class Ping(Record):
    type: Literal["ping"]


Frame = Say | Seen | Rate | End | Ping
FRAME: TypeAdapter[Frame] = TypeAdapter(Annotated[Frame, Field(discriminator="type")])


@dataclass
class Sockets:
    counter: Counter
    feed: Feed
    capacity: int
    _open: int = 0

    async def serve(self, socket: WebSocket) -> None:
        self._open += 1
        try:
            with suppress(WebSocketDisconnect):
                if await self._accept(socket):
                    await socket.close(await self._converse(socket))
        finally:
            self._open -= 1

    async def _accept(self, socket: WebSocket) -> bool:
        try:
            if not await self.counter.allows(socket):
                raise HTTPException(403, "This page's origin is not in CHAT_ORIGINS.")
            if self._open > self.capacity:
                raise HTTPException(503, "Too many chats are open.", {"Retry-After": "5"})
            http.check_wait(await asyncio.to_thread(self.counter.per_network.take, f"sockets {network_of(socket)}"))
        except HTTPException as refusal:
            response = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            await socket.send_denial_response(response)
            return False
        await socket.accept()
        return True

    async def _converse(self, socket: WebSocket) -> int:
        """Run the socket until it must be closed, and give the code to close it with."""
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                shown = Credentials.model_validate_json(await _receive(socket))
            visitor = await asyncio.to_thread(self.counter.door.admit, shown)
            return await Chat(socket, self.counter, self.feed, visitor).run()
        except (ValidationError, TimeoutError):
            return BAD_FRAME
        except Exception as error:
            if not is_outage(error):
                raise
            return TRY_LATER  # nothing was acknowledged, so the widget sends it again


@dataclass
class Chat:
    """One visitor on one socket."""

    socket: WebSocket
    counter: Counter
    feed: Feed
    visitor: Visitor
    _shown: set[str] = field(default_factory=set)
    _unseen: set[str] = field(default_factory=set)
    _standing: dict[str, Any] | None = None
    _case_to_rate: UUID | None = None
    _own_case: UUID | None = None

    async def run(self) -> int:
        who = hashlib.sha256(self.visitor.handle.encode()).hexdigest()[:16]
        await self._send(
            "welcome", session=self.counter.door.session(self.visitor), who=who, can_mail=self.counter.agent.can_mail
        )
        with self.feed.seat(self.visitor.handle) as seat:
            tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._show(seat))]
            try:
                return await next(asyncio.as_completed(tasks))
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    async def _listen(self) -> int:
        while True:
            frame = FRAME.validate_json(await _receive(self.socket))
            try:
                await self._act(frame)
            except HTTPException as refusal:
                if refusal.status_code == 401:
                    return SESSION_ENDED
                wait = int((refusal.headers or {}).get("Retry-After", 0))
                about = frame.id if isinstance(frame, Say) else None
                await self._send("refused", id=about, status=refusal.status_code, retry_after=wait)

    async def _act(self, frame: Frame) -> None:
        network = network_of(self.socket)
        match frame:
            case Say():
                await asyncio.to_thread(self.counter.take, self.visitor, network, frame)
                self.feed.refresh(self.visitor.handle)
                await self._send("stored", id=frame.id)
            case Seen() if ids := self._unseen.intersection(frame.ids):
                self._unseen -= ids
                await asyncio.to_thread(delivery.mark_seen, self.counter.db, ids)
            case Rate() if self._case_to_rate:
                with suppress(Refused):  # the case was erased meanwhile
                    await asyncio.to_thread(self.counter.rate, self.visitor, network, self._case_to_rate, frame.rating)
            case End():
                if self._own_case:
                    await asyncio.to_thread(self.counter.end, self.visitor, network, self._own_case, frame.email)
                await self._send("ended")
            case Ping():
                await self._send("pong")

    async def _show(self, seat: Seat) -> int:
        ends_at = None
        while True:
            try:
                async with asyncio.timeout((ends_at - now()).total_seconds() if ends_at else None):
                    view = await seat.next_view()
            except TimeoutError:
                return SESSION_ENDED
            ends_at = self.counter.door.ends_at(self.visitor, view.identity)
            if ends_at and ends_at <= now():
                return SESSION_ENDED
            await self._send_changes(view)
            del view  # an idle socket would otherwise hold its whole transcript

    async def _send_changes(self, view: View) -> None:
        ids, standing = [line.id for line in view.lines], view.standing()
        self._case_to_rate = view.case_to_rate.id if view.case_to_rate else None
        self._own_case = view.own_case.id if view.own_case else None
        if set(ids) == self._shown and standing == self._standing:
            return
        fresh = [line for line in view.lines if line.id not in self._shown]
        self._shown, self._standing = set(ids), standing
        self._unseen = {line.id for line in view.lines if line.state == "queued"}
        await self._send("view", ids=ids, messages=[self._public(line) for line in fresh], **standing)

    def _public(self, line: Line) -> dict[str, Any]:
        own, door, files = line.role == "customer", self.counter.door, line.files or ()
        return {
            "id": line.id,
            "sent_as": line.key.rpartition(" ")[2] if own and line.key else None,
            "role": line.role,
            "author": line.author,
            "text": line.text,
            "prompt": messages.prompt_of(line.text, line.options),
            "options": [option.model_dump() for option in line.options],
            "at": line.at,
            "unseen": line.state == "queued",
            "photos": [photos.path(door, file.id) for file in files if own or file.media_type in photos.SHOWN],
            "files": [
                {"name": file.name, "path": photos.path(door, file.id)}
                for file in files
                if not own and file.media_type not in photos.SHOWN
            ],
        }

    async def _send(self, kind: str, **fields: Any) -> None:
        await self.socket.send_text(orjson.dumps({"type": kind, **fields}).decode())


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""
