"""Keeps all of a process's sockets up to date: at once when the notifier rings, and by one shared poll in any case."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

import structlog

from channels.webchat import views
from channels.webchat.views import View
from core.db.database import Database

POLL_SECONDS = 1.0
BATCH = 100
"""Views read at a time, so that a crowd that reconnects does not hold up the chats that are under way."""
log = structlog.get_logger()


class Seat:
    """One socket's place. It holds only the latest view, so a slow reader costs no memory and holds up nobody."""

    def __init__(self) -> None:
        self._view = View()
        self._changed = asyncio.Event()

    def show(self, view: View) -> None:
        self._view = view
        self._changed.set()

    async def next_view(self) -> View:
        await self._changed.wait()
        self._changed.clear()
        view, self._view = self._view, View()
        return view


class Feed:
    """Lives on the web server's event loop, and runs only while someone is seated."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._seats: dict[str, set[Seat]] = {}
        self._stamps: dict[str, str | None] = {}
        self._topics: dict[str, str] = {}
        self._listeners: dict[str, set[str]] = {}
        """The handles that each topic concerns."""
        self._stale: dict[str, None] = {}
        self._wake = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def seat(self, handle: str) -> Iterator[Seat]:
        seat = Seat()
        self._seats.setdefault(handle, set()).add(seat)
        if self._task is None or self._task.done():
            self._wake = asyncio.Event()
            self._task = asyncio.create_task(self._run())
        self.refresh(handle)
        try:
            yield seat
        finally:
            self._seats[handle].remove(seat)
            if not self._seats[handle]:
                del self._seats[handle]
                self._stamps.pop(handle, None)
                self._tune(handle, None)

    def refresh(self, *handles: str) -> None:
        self._stale.update(dict.fromkeys(handle for handle in handles if handle in self._seats))
        self._wake.set()

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()

        def hear(topic: str) -> None:
            if topic in self._listeners:
                loop.call_soon_threadsafe(lambda: self.refresh(*self._listeners.get(topic, ())))

        poll = asyncio.create_task(self._poll())
        try:
            with self._db.notifier.listening(hear):
                while self._seats:
                    self._wake.clear()
                    await self._show_stale()
                    if not self._stale:
                        with suppress(TimeoutError):
                            async with asyncio.timeout(POLL_SECONDS):
                                await self._wake.wait()
        finally:
            poll.cancel()

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            known, started = dict(self._stamps), monotonic()
            try:
                stamps = await asyncio.to_thread(views.stamps, self._db, known)
            except Exception:
                log.warning("chat.poll_failed", exc_info=True)
                continue
            self.refresh(*(handle for handle, stamp in known.items() if stamps.get(handle) != stamp))
            await asyncio.sleep(monotonic() - started)  # a struggling database is asked less often

    async def _show_stale(self) -> None:
        handles = [self._stale.popitem()[0] for _ in range(min(BATCH, len(self._stale)))]
        try:
            fresh = await asyncio.to_thread(views.read, self._db, handles) if handles else {}
        except Exception:
            log.warning("chat.read_failed", exc_info=True)
            await asyncio.sleep(POLL_SECONDS)
            self.refresh(*handles)
            return
        for handle, view in fresh.items():
            if handle in self._seats:
                self._stamps[handle] = view.stamp
                if self._tune(handle, f"customer:{view.identity.customer_id}" if view.identity else None):
                    self.refresh(handle)  # a ring may have come before we knew to listen for it
                for seat in self._seats[handle]:
                    seat.show(view)

    def _tune(self, handle: str, topic: str | None) -> bool:
        """Listen to the handle's present customer, who changes with a link. True if that is a new one."""
        before = self._topics.pop(handle, None)
        if topic:
            self._topics[handle] = topic
            self._listeners.setdefault(topic, set()).add(handle)
        if before and before != topic:
            self._listeners[before].remove(handle)
            if not self._listeners[before]:
                del self._listeners[before]
        return topic not in (None, before)
