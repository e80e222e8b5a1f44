"""`/api/messages`: the shop's own server, speaking for customers whom it has proven."""

import asyncio
import hmac
from concurrent.futures import Executor
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import ConfigDict, Field, ValidationError

from channels import bodies
from channels.webchat import http
from core import identities
from core.agent.turn import Agent
from core.conversations import inbox, messages
from core.conversations.inbox import Incoming
from core.db.database import Database
from core.errors import Later
from core.limits import Bucket
from core.records import Record

PAGE = 100
QUEUED = "The message is stored. Its reply will appear in GET /api/messages."


class Posted(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Annotated[str, Field(min_length=1, max_length=200)]
    email: http.Address
    text: http.Words
    name: Annotated[str, Field(max_length=200)] | None = None


class Asked(Record):
    email: http.Address
    after: Annotated[str, Field(max_length=200)] = ""


class Moment(Record):
    after: datetime


@dataclass(frozen=True)
class Api:
    db: Database
    agent: Agent
    key: str
    per_customer: Bucket
    threads: Executor

    def router(self) -> APIRouter:
        # Plain routes: FastAPI's own parameter handling would read a body of any size, before the key is checked.
        router = APIRouter()
        router.add_route("/api/messages", self.post, ["POST"])
        router.add_route("/api/messages", self.get, ["GET"])
        return router

    async def post(self, request: Request) -> Response:
        self._check_key(request)
        try:
            posted = Posted.model_validate_json(await bodies.body(request, http.LONGEST_JSON))
        except ValidationError as error:
            raise http.invalid(error) from None
        http.check_length(posted.text)
        return await asyncio.get_running_loop().run_in_executor(self.threads, self._answer, posted)

    def get(self, request: Request) -> Response:
        self._check_key(request)
        try:
            asked = Asked.model_validate(dict(request.query_params))
        except ValidationError as error:
            raise http.invalid(error) from None
        rows = self.db.tuples(
            f"""SELECT m.id, m.at, m.role, {messages.SIGNED_BY_SQL}, m.text, m.options, asked.key FROM messages m
            LEFT JOIN turns t ON t.id = m.turn_id LEFT JOIN messages asked ON asked.id = t.message_id
            WHERE m.customer_id = ({identities.OWNER_SQL}) AND m.handle = %(handle)s AND m.channel = 'api'
                AND m.role IN ('agent', 'staff') AND m.state = 'sent' AND m.at > %(after)s
            ORDER BY m.at LIMIT {PAGE + 1}""",
            {"handle": identities.email_handle(asked.email), "after": self._moment(asked)},
        )
        replies = [
            {
                "id": id_,
                "at": at,
                "role": role,
                "author": author,
                "text": text,
                "options": options,
                "reply_to": key and key.split(" ", 1)[1],
            }
            for id_, at, role, author, text, options, key in rows[:PAGE]
        ]
        return _json(
            {"messages": replies, "after": replies[-1]["at"] if rows else asked.after, "more": len(rows) > PAGE}
        )

    def _answer(self, posted: Posted) -> Response:
        http.check_wait(self.per_customer.take(posted.email))
        handle, key = identities.email_handle(posted.email), _key(posted.email, posted.id)
        incoming = Incoming(channel="api", handle=handle, key=key, text=posted.text, name=posted.name)
        try:
            return _json(self.agent.respond(self.db, incoming).public())
        except Later:
            self.db.transact(lambda tx: inbox.receive(tx, incoming))
            return _json({"queued": True, "detail": QUEUED}, 202)

    def _moment(self, asked: Asked) -> datetime:
        """`after` is the id of a message, the shop's own or a reply's, or else a time."""
        if not asked.after:
            return datetime.fromtimestamp(0, UTC)
        after = inbox.storable(asked.after)
        at: datetime | None = self.db.value(
            f"""SELECT at FROM messages WHERE customer_id = ({identities.OWNER_SQL})
            AND (key = %(key)s OR id::text = %(id)s) LIMIT 1""",
            {"handle": identities.email_handle(asked.email), "key": f"api:{_key(asked.email, after)}", "id": after},
        )
        try:
            at = at or Moment.model_validate({"after": after}).after
        except ValidationError:
            raise HTTPException(422, "after: is neither a message's id nor a time such as 2030-01-31T09:00Z.") from None
        return at if at.tzinfo else at.replace(tzinfo=UTC)

    def _check_key(self, request: Request) -> None:
        scheme, _, offered = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not hmac.compare_digest(offered.strip().encode("latin-1"), self.key.encode()):
            raise HTTPException(401, "Send the header Authorization: Bearer API_KEY.", {"WWW-Authenticate": "Bearer"})


def _key(address: str, message_id: str) -> str:
    """An address holds no space, so no two customers' ids can collide."""
    return f"{address} {message_id}"


def _json(content: Any, status: int = 200) -> Response:
    return Response(orjson.dumps(content, option=orjson.OPT_UTC_Z), status, media_type="application/json")
