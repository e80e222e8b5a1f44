"""The front door, which every request passes: session, role, form token, and the headers that keep text inert."""

import hmac
import secrets
from contextlib import suppress
from dataclasses import replace
from threading import Thread
from urllib.parse import parse_qsl, quote, unquote, urlencode

import psycopg
from itsdangerous import BadSignature
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, QueryParams, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from bot.console import (
    approvals,
    attention,
    backtest,
    case,
    customers,
    dashboard,
    files,
    knowledge,
    learning,
    people,
    policy,
    practice,
    privacy,
    queue,
    rendering,
    replies,
    review,
    setup,
    signin,
    spam,
    trail,
    trial_chat,
)
from bot.console.context import NOTICE_COOKIE, ROOT, SESSION_COOKIE, Console, Mishap, Missing, Page, PageContext, local
from bot.service import Service
from core import staff
from core.conversations import desk, outgoing
from core.conversations.attachments import Upload
from core.conversations.inbox import storable
from core.errors import Refused
from core.importers import runs

DESK = (
    signin,
    files,
    queue,
    case,
    replies,
    customers,
    approvals,
    attention,
    spam,
    dashboard,
    knowledge,
    learning,
    practice,
)
MANAGEMENT = (review, policy, privacy, trail, people, setup, trial_chat, backtest)
PAGES: list[Page] = [page for module in DESK + MANAGEMENT for page in module.pages]
MAX_FORM_BYTES, MAX_FIELDS = 2 * 1024 * 1024, 2000
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_PATTERNS = [(page, *compile_path(page.path)) for page in PAGES]


def application(service: Service) -> ASGIApp:
    console = Console(service)
    Thread(target=rendering.compile_all, name="console", daemon=True).start()

    async def endpoint(request: Request) -> Response:
        form, uploads = await _read_form(request)
        try:
            response = await run_in_threadpool(_answer, console, request, form, uploads)
        except psycopg.OperationalError:
            response = HTMLResponse(rendering.render("outage.html"), 503, {"Retry-After": "2"})
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    plain, with_files, with_import = (
        Route("/{path:path}", endpoint, methods=["GET", "POST"], max_body_size=most).app
        for most in (MAX_FORM_BYTES, MAX_FORM_BYTES + outgoing.MOST_FILE_BYTES, MAX_FORM_BYTES + runs.MOST_BYTES)
    )

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        if not _has_files(request.headers):
            await plain(scope, receive, send)
        elif scope["path"] != ROOT + setup.UPLOAD or not await run_in_threadpool(_is_lead, service, request):
            await with_files(scope, receive, send)
        elif int(request.headers.get("content-length", 0)) > MAX_FORM_BYTES + runs.MOST_BYTES:
            await PlainTextResponse(runs.TOO_LARGE, 413)(scope, receive, send)
        else:
            await with_import(scope, receive, send)

    return app


def _is_lead(service: Service, request: Request) -> bool:
    """Asked before an import's large body is read."""
    member = staff.signed_in(service.db, request.cookies.get(SESSION_COOKIE, ""))
    return member is not None and member.may("lead")


def _has_files(headers: Headers) -> bool:
    return headers.get("content-type", "").startswith("multipart/form-data")


async def _read_form(request: Request) -> tuple[QueryParams, list[Upload]]:
    if not _has_files(request.headers):
        return _fields((await request.body()).decode(errors="replace")), []
    async with request.form(max_files=2 * runs.MOST_FILES, max_fields=MAX_FIELDS) as form:
        uploads = [
            Upload(
                name=storable(file.filename[-200:]),
                media_type=storable(file.content_type or ""),
                content=await file.read(),
            )
            for _, file in form.multi_items()
            if isinstance(file, UploadFile) and file.filename
        ]
        return _cleaned([(name, value) for name, value in form.multi_items() if isinstance(value, str)]), uploads


def _answer(console: Console, request: Request, form: QueryParams, uploads: list[Upload]) -> Response:
    cookie = request.cookies.get(SESSION_COOKIE)
    visit = PageContext(
        console=console,
        cookie=cookie or secrets.token_urlsafe(32),
        member=staff.signed_in(console.service.db, cookie) if cookie else None,
        path=(request.scope.get("raw_path") or b"").decode("latin-1") or quote(request.scope["path"]),
        query=_fields(request.scope["query_string"].decode(errors="replace")),
        address=request.client.host if request.client else "",
        form=form,
        uploads=uploads,
        in_place="x-in-place" in request.headers,
    )
    if request.method == "POST":
        return _submit(visit)
    with suppress(BadSignature):
        visit.notice = bytes.fromhex(visit.notary.unsign(request.cookies.get(NOTICE_COOKIE, "")).decode()).decode()
    response = _dispatch("GET", visit)
    if isinstance(response, HTMLResponse):
        if visit.notice:
            visit.set_cookie(response, NOTICE_COOKIE, "", 0)
        if not cookie:
            visit.set_cookie(response, SESSION_COOKIE, visit.cookie, None)
    return response


def _submit(visit: PageContext) -> Response:
    try:
        return _dispatch("POST", visit)
    except Refused as refusal:
        if visit.in_place:
            return JSONResponse({"refused": str(refusal), "unseen": isinstance(refusal, desk.Unseen)}, 409)
        path, _, query = local(visit.text("back")).partition("#")[0].partition("?")
        mishap = Mishap(visit.path, str(refusal), visit.form, visit.ids)
        again = _dispatch("GET", replace(visit, path=path, query=_fields(query), mishap=mishap))
        return again if again.status_code == 409 else _problem(visit, 409, "That could not be done", str(refusal))


def _dispatch(method: str, visit: PageContext) -> Response:
    try:
        page = _find(method, visit)
        if page.role and not visit.member:
            wanted = visit.here if method == "GET" else local(visit.text("back"))
            return visit.go(f"{ROOT}/sign-in?{urlencode({'next': wanted})}")
        if page.role and not visit.may(page.role):
            return _problem(visit, 403, f"This is for {page.role}s", "A lead can change your role on the Team page.")
        if method == "POST" and not hmac.compare_digest(visit.text("csrf").encode(), visit.csrf.encode()):
            return _problem(visit, 403, "This form has expired", "Go back, reload the page and try again.")
        return page.handler(visit)
    except Missing:
        return _problem(visit, 404, "Nothing is here", "The link is mistyped, or what it led to has been erased.")


def _find(method: str, visit: PageContext) -> Page:
    for page, pattern, _, convertors in _PATTERNS:
        if page.method == method and (match := pattern.match(visit.path)):
            parts = match.groupdict().items()
            visit.ids = {name: convertors[name].convert(storable(unquote(part))) for name, part in parts}
            return page
    raise Missing


def _fields(encoded: str) -> QueryParams:
    if encoded.count("&") >= MAX_FIELDS:
        raise HTTPException(413, f"A form has at most {MAX_FIELDS:,} fields.")
    return _cleaned(parse_qsl(encoded, keep_blank_values=True))


def _cleaned(pairs: list[tuple[str, str]]) -> QueryParams:
    return QueryParams([(name, storable(value).replace("\r\n", "\n")) for name, value in pairs])


def _problem(visit: PageContext, status: int, title: str, advice: str) -> Response:
    return replace(visit, mishap=None).show("problem", status, title=title, advice=advice)
