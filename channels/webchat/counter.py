"""Where the chat's messages and ratings are taken, whether they came by socket or with a photo."""

from collections.abc import Sequence
from concurrent.futures import Executor, Future, wait
from dataclasses import dataclass, field
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Annotated
from uuid import UUID

import structlog
from fastapi import HTTPException
from fastapi.requests import HTTPConnection
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from channels.webchat import delivery, http, origins
from channels.webchat.visitors import Door, Visitor
from core.agent.turn import Agent
from core.conversations import desk, inbox
from core.conversations.attachments import Upload
from core.db.database import Database, Tx
from core.errors import Later
from core.limits import Bucket
from core.records import Record

HEAD_START = timedelta(seconds=5)
"""How long the turn's job leaves the message to this process."""
log = structlog.get_logger()


class Said(Record):
    id: Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]
    """The widget's own, and the same when it sends the message again."""
    text: str = ""
    offer: Annotated[str, Field(pattern=r"^\w{1,64}$")] | None = None


@dataclass(frozen=True)
class Counter:
    db: Database
    agent: Agent
    door: Door
    origins: tuple[str, ...]
    per_visitor: Bucket
    per_network: Bucket
    threads: Executor
    _turns: set[Future[None]] = field(default_factory=set)

    async def allows(self, connection: HTTPConnection) -> bool:
        """Whether the page that is calling is ours or a listed one."""
        origin = connection.headers.get("origin", "")
        own = origin.partition("://")[2] == connection.headers.get("host")
        if own or origin in self.origins or "*" in self.origins:
            return True
        return origin in await run_in_threadpool(origins.listed, self.db)

    def take(self, visitor: Visitor, network: str, said: Said, uploads: Sequence[Upload] = ()) -> None:
        """Store a message, and start its turn. When this returns, the message may be acknowledged."""
        http.check_length(said.text)
        if not uploads and not inbox.storable(said.text).strip():
            raise HTTPException(422, "text: must not be empty")
        self._check_rate(visitor, network)
        incoming = inbox.Incoming(
            channel="chat",
            handle=visitor.handle,
            key=f"{visitor.handle} {said.id}",
            text=said.text.strip(),
            name=visitor.name,
            tokens=(said.offer,) if said.offer else (),
        )

        def store(tx: Tx) -> None:
            if not self.door.is_current(tx, visitor):
                raise HTTPException(401, "This session has ended.")
            inbox.receive(tx, incoming, uploads, delay=HEAD_START)

        self.db.transact(store, repeatable=True)
        turn = self.threads.submit(self._answer, visitor.handle)
        self._turns.add(turn)
        turn.add_done_callback(self._turns.discard)

    def rate(self, visitor: Visitor, network: str, case_id: UUID, rating: int) -> None:
        self._check_rate(visitor, network)
        self.db.transact(lambda tx: desk.rate(tx, case_id, rating))

    def end(self, visitor: Visitor, network: str, case_id: UUID, address: str | None) -> None:
        self._check_rate(visitor, network)
        self.db.transact(lambda tx: delivery.visitor_left(tx, case_id, address, self.agent.can_mail))

    def finish_turns(self) -> None:
        wait(self._turns.copy(), timeout=10)

    def _check_rate(self, visitor: Visitor, network: str) -> None:
        http.check_wait(self.per_visitor.take(visitor.handle) or self.per_network.take(f"messages {network}"))

    def _answer(self, handle: str) -> None:
        try:
            self.agent.answer_waiting(self.db, handle)
        except Exception as error:  # the message's job tries again
            log.warning("chat.turn_left_to_job", exc_info=not isinstance(error, Later))


def network_of(connection: HTTPConnection) -> str:
    """The caller's IP address. An IPv6 subscriber has a whole /64 to pick from, so that counts as one."""
    host = connection.client.host if connection.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host
