"""The chat widget, the HTTP API, and Redis."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from bot.service import Service
from channels.webchat.api import Api
from channels.webchat.settings import ChatSettings
from core.limits import Bucket

MINUTE = timedelta(minutes=1)


def attach(service: Service) -> None:
    settings = service.load(ChatSettings)
    turns = ThreadPoolExecutor(32, "turn")
    if settings.api_key:
        bucket = Bucket("api", settings.api_messages_per_minute, MINUTE, settings.redis_url)
        service.routers.append(Api(service.db, service.agent, settings.api_key, bucket, turns).router())
