"""The chat widget, the HTTP API, and Redis."""

import hmac
import resource
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import get_args

from fastapi import APIRouter

from bot.service import Chore, Role, Service
from bot.worker import WorkerPool
from channels.webchat import origins, photos
from channels.webchat.api import Api
from channels.webchat.counter import Counter
from channels.webchat.delivery import Courier
from channels.webchat.feed import Feed
from channels.webchat.pages import Pages
from channels.webchat.settings import ChatSettings
from channels.webchat.sockets import Sockets
from channels.webchat.visitors import Door
from core.conversations import messages
from core.customers import codes
from core.health import Finding
from core.limits import Bucket

MINUTE = timedelta(minutes=1)
SPARE_FILES = 500


def attach(service: Service) -> None:
    db, settings = service.db, service.load(ChatSettings)
    turns = ThreadPoolExecutor(32, "turn")
    if settings.api_key:
        bucket = Bucket("api", settings.api_messages_per_minute, MINUTE, settings.redis_url)
        service.routers.append(Api(db, service.agent, settings.api_key, bucket, turns).router())
    counter = _counter(service, settings, turns)
    service.routers.append(_widget_routes(counter, settings))
    service.listeners["web"].append(partial(_open_for_chats, counter, settings.chat_max_sockets))
    courier = Courier(db, timedelta(seconds=settings.chat_mail_after_seconds), service.agent.can_mail)
    service.pools.append(WorkerPool("chat", {messages.delivery_job("chat"): courier.deliver}))
    service.chores.append(Chore("codes", 600, partial(db.transact, codes.forget, repeatable=True)))
    if settings.redis_url:
        from core.db import relay

        relaying = partial(relay.relaying, db.notifier, settings.redis_url)
        for role in get_args(Role):
            service.listeners[role].append(relaying)


def token_secret(service: Service) -> str | None:
    """What shop tokens are signed with. A practice home needs no setting, so that one can chat as a sample customer."""
    secret = service.load(ChatSettings).chat_secret
    if secret is None and service.practice:
        return hmac.new(service.secret.encode(), b"practice shop tokens", "sha256").hexdigest()
    return secret


def checks(service: Service) -> Iterator[Finding]:
    settings = service.load(ChatSettings)
    sites = [*settings.chat_origins, *origins.listed(service.db)]
    pages = ", ".join([f"{service.settings.url}/chat", *sites])
    yield Finding(subject="Chat", ok=True, detail=f"Open on {pages}.")
    if sites:
        yield Finding(
            subject="Chat sign-in",
            ok=bool(settings.chat_secret) or service.agent.can_mail,
            detail=f"Shop tokens are {_on(settings.chat_secret)}, and mailed codes are {_on(service.agent.can_mail)}.",
            fix="Set CHAT_SECRET or SMTP_URL, or no visitor can ask about an order.",
        )
    if any(origin.startswith("https:") for origin in sites):
        yield Finding(
            subject="Chat address",
            ok=service.settings.url.startswith("https:"),
            detail=f"Pages load the widget from {service.settings.url}.",
            fix="Browsers block plain HTTP on HTTPS pages. Serve Throughline over HTTPS and set PUBLIC_URL.",
        )
    if settings.api_key:
        yield Finding(
            subject="HTTP API",
            ok=len(settings.api_key) >= 24,
            detail=f"API_KEY has {len(settings.api_key)} characters.",
            fix="It speaks for every customer. Use a random one of at least 24, such as `openssl rand -hex 24`.",
        )
    if settings.redis_url:
        yield _check_redis(settings.redis_url)


def _counter(service: Service, settings: ChatSettings, turns: Executor) -> Counter:
    return Counter(
        db=service.db,
        agent=service.agent,
        door=Door(service.db, service.secret, token_secret(service), settings.chat_proof_minutes * MINUTE),
        origins=(service.settings.url, *settings.chat_origins),
        per_visitor=Bucket("chat.visitor", settings.chat_messages_per_minute, MINUTE, settings.redis_url),
        per_network=Bucket("chat.network", settings.chat_ip_per_minute, MINUTE, settings.redis_url),
        threads=turns,
    )


def _widget_routes(counter: Counter, settings: ChatSettings) -> APIRouter:
    pages = Pages(counter.db)
    album = photos.Photos(counter, Bucket("chat.photos", photos.PER_HOUR, timedelta(hours=1), settings.redis_url))
    router = APIRouter()
    router.add_route("/chat", pages.page)
    router.add_route("/chat/widget.js", pages.script)
    router.add_route("/chat/photos", album.post, ["POST"])
    router.add_route("/chat/photos/{link}", album.get)
    router.add_websocket_route("/chat/socket", Sockets(counter, Feed(counter.db), settings.chat_max_sockets).serve)
    return router


@contextmanager
def _open_for_chats(counter: Counter, sockets: int) -> Iterator[None]:
    """Each socket is an open file, and the usual soft limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < (wanted := sockets + SPARE_FILES):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    try:
        yield
    finally:
        counter.finish_turns()


def _check_redis(url: str) -> Finding:
    import redis

    from core.db import relay

    try:
        with relay.client(url) as server:
            server.ping()
    except redis.RedisError as error:
        fix = "Check REDIS_URL. Meanwhile each process keeps its own rate limits, and polls."
        return Finding(subject="Redis", ok=False, detail=f"Cannot be reached: {error}", fix=fix)
    return Finding(subject="Redis", ok=True, detail="Rate limits and wake-ups are shared.")


def _on(setting: object) -> str:
    return "on" if setting else "off"
