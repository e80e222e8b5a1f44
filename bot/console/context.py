"""What a page gets to work with: who is asking, what they typed, and ways to answer."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar
from urllib.parse import urlencode
from uuid import UUID

from itsdangerous import Signer
from starlette.datastructures import QueryParams
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from bot.console import lists, rendering
from bot.console.attempts import Attempts
from bot.parts import shops
from bot.service import Service
from core import policy, staff
from core.conversations.attachments import Upload
from core.db.database import Database
from core.errors import Refused
from core.team import Person

ROOT = "/console"
SESSION_COOKIE = "throughline_session"
NOTICE_COOKIE = "throughline_notice"
PAGE_SIZE = 40
T = TypeVar("T")


class Missing(Exception):
    """The address names a record that is not there."""


def found(record: T | None) -> T:
    if record is None:
        raise Missing
    return record


def local(path: str | None) -> str:
    """A path that a visitor supplied, unless it leads out of the console."""
    return path if path and re.fullmatch(r"/console(/[!-\[\]-~]*)?", path) and ".." not in path else f"{ROOT}/"


@dataclass(frozen=True)
class Sheet(Generic[T]):
    """One page of a long list."""

    rows: Sequence[T]
    number: int
    more: bool


@dataclass(frozen=True)
class Mishap:
    """A form that was refused. Its page is shown again with the reason, and with what was typed."""

    action: str
    reason: str
    form: QueryParams
    ids: dict[str, Any]


class Console:
    """What outlives a visit."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self.attempts = Attempts(service.env.get("REDIS_URL"))
        self.refresh_order = shops.order_refresher(service)


@dataclass
class PageContext:
    console: Console
    cookie: str
    """A session's token, or before sign-in a random value to which the forms' token is tied."""
    member: staff.Member | None
    path: str
    query: QueryParams
    address: str = ""
    """The visitor's network address."""
    ids: dict[str, Any] = field(default_factory=dict)
    form: QueryParams = field(default_factory=QueryParams)
    uploads: Sequence[Upload] = ()
    in_place: bool = False
    """The page's script sent the form, and shows the result without leaving the page."""
    notice: str | None = None
    mishap: Mishap | None = None

    @property
    def service(self) -> Service:
        return self.console.service

    @property
    def db(self) -> Database:
        return self.service.db

    @property
    def person(self) -> Person:
        assert self.member
        return self.member.person

    @cached_property
    def policy(self) -> policy.Policy:
        return policy.current(self.db)

    @cached_property
    def badges(self) -> lists.Badges | None:
        return lists.badges(self.db, self.person.id)

    @cached_property
    def csrf(self) -> str:
        return Signer(self.service.secret, salt="console.form").get_signature(self.cookie).decode()

    @property
    def here(self) -> str:
        query = urlencode([pair for pair in self.query.multi_items() if pair[0] != "shown"])
        return f"{self.path}?{query}" if query else self.path

    @property
    def shown(self) -> list[UUID]:
        """The cards that a page which is updating itself has on show. They stay, whatever has become of them."""
        with suppress(ValueError):
            return [UUID(each) for each in self.query.getlist("shown")[:PAGE_SIZE]]
        return []

    @property
    def seen(self) -> int | None:
        """How many of the customer's and the team's messages the sender of this form had been shown."""
        return self.whole_number("seen", "The number of messages", 0, 10**9) if "seen" in self.form else None

    def may(self, role: staff.Role) -> bool:
        return self.member is not None and self.member.may(role)

    def text(self, name: str) -> str:
        return self.form.get(name, "").strip()

    def whole_number(self, name: str, label: str, least: int, most: int) -> int:
        typed = self.text(name)
        if not re.fullmatch(r"[0-9]{1,9}", typed) or not least <= int(typed) <= most:
            raise Refused(f"{label} must be a whole number from {least:,} to {most:,}.")
        return int(typed)

    def amount(self, name: str) -> Decimal | None:
        """Either mark may start the cents. "1,200" could mean two amounts, so it is refused."""
        if not (typed := self.text(name).strip("$€£¥ ")):
            return None
        if not re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,4}|,[0-9]{1,2})?", typed):
            raise Refused("Write the amount as a plain number, such as 18.50 or 1200.")
        return Decimal(typed.replace(",", "."))

    def choice(self, name: str, options: Sequence[T]) -> T:
        for option in options:
            if str(option) == self.text(name):
                return option
        raise Refused(f"Choose a {name} from the list.")

    def sheet(self, read: Callable[[int, int], Sequence[T]], size: int = PAGE_SIZE, default: int = 1) -> Sheet[T]:
        """The page that the address asks for, of what `read(limit, offset)` lists."""
        asked = self.query.get("page", "")
        number = int(asked) if re.fullmatch(r"[1-9][0-9]{0,5}", asked) else default
        rows = read(size + 1, (number - 1) * size)
        return Sheet(rows[:size], number, len(rows) > size)

    def link(self, **changes: object) -> str:
        """This page's address with other parameters."""
        return f"{self.path}?{urlencode({k: v for k, v in {**self.query, **changes}.items() if k != 'shown'})}"

    def refused(self, action: str) -> bool:
        return self.mishap is not None and self.mishap.action == ROOT + action

    def typed(self, action: str, name: str, default: object = "") -> object:
        return self.mishap.form.get(name, default) if self.mishap and self.refused(action) else default

    def show(self, template: str, /, status: int = 200, **facts: Any) -> Response:
        return HTMLResponse(rendering.render(f"{template}.html", visit=self, **facts), 409 if self.mishap else status)

    def go(self, path: str) -> Response:
        return RedirectResponse(path, 303)

    def done(self, notice: str, to: str | None = None) -> Response:
        """Return to the form's page, or go to another, and say there what happened."""
        if self.in_place and not to:
            return JSONResponse({"notice": notice})
        path = ROOT + to if to else local(self.text("back"))
        response = JSONResponse({"go": path}) if self.in_place else self.go(path)
        self.set_cookie(response, NOTICE_COOKIE, self.notary.sign(notice.encode().hex()).decode(), 60)
        return response

    @property
    def notary(self) -> Signer:
        return Signer(self.service.secret, salt="console.notice")

    def set_cookie(self, response: Response, name: str, value: str, seconds: float | None) -> None:
        secure = self.service.settings.url.startswith("https:")
        age = None if seconds is None else int(seconds)
        response.set_cookie(name, value, age, path=ROOT, secure=secure, httponly=True, samesite="lax")


Handler = Callable[[PageContext], Response]


@dataclass(frozen=True)
class Page:
    method: Literal["GET", "POST"]
    path: str
    role: staff.Role | None
    """The least role that may use it. None is anyone."""
    handler: Handler


class Pages(list[Page]):
    """A module's routes. They name a role, and `app` enforces it, so that no handler can forget to."""

    def get(self, path: str, role: staff.Role | None = "agent") -> Callable[[Handler], Handler]:
        return self._adder("GET", path, role)

    def post(self, path: str, role: staff.Role | None = "agent") -> Callable[[Handler], Handler]:
        return self._adder("POST", path, role)

    def _adder(
        self, method: Literal["GET", "POST"], path: str, role: staff.Role | None
    ) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.append(Page(method, ROOT + path, role, handler))
            return handler

        return add
