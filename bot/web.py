"""The HTTP server, which holds whatever routes the parts attach."""

import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import psycopg
import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, RedirectResponse

from bot.headers import BoundedHeaders
from bot.service import Service
from core.errors import Refused


def application(service: Service) -> FastAPI:
    app = FastAPI(openapi_url=None)

    @app.get("/healthz")
    def health() -> dict[str, str]:
        service.db.value("SELECT 1")
        return {"status": "ok"}

    @app.get("/")
    def front_door() -> RedirectResponse:
        return RedirectResponse("/console")

    @app.exception_handler(Refused)
    def refused(request: Request, refusal: Refused) -> JSONResponse:
        return JSONResponse({"detail": str(refusal)}, 409)

    @app.exception_handler(psycopg.OperationalError)
    def outage(request: Request, error: psycopg.OperationalError) -> JSONResponse:
        return JSONResponse({"detail": "The database cannot be reached. Try again."}, 503, {"Retry-After": "2"})

    for router in service.routers:
        app.include_router(router)
    return app


@contextmanager
def serving(service: Service) -> Iterator[None]:
    host, port = service.settings.host, service.settings.port
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise Refused(f"HOST and PORT: cannot listen on {host}:{port} ({error.strerror}).") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        application(service),
        http=BoundedHeaders,
        log_config=None,
        forwarded_allow_ips=list(service.settings.trusted_proxies),
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=10,
        ws_per_message_deflate=False,
        ws_max_size=256 * 1024,
    )
    server = uvicorn.Server(config)
    thread = Thread(target=server.run, args=([listener],), daemon=True, name="web")
    thread.start()
    while thread.is_alive() and not server.started:
        time.sleep(0.005)
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()
        listener.close()
