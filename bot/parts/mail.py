"""Mail: SMTP and IMAP in, SMTP out, and voice messages."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from datetime import timedelta
from functools import partial

from bot.service import Chore, Service
from bot.worker import WorkerPool
from channels.email import delivery, pulse
from channels.email.intake import Intake
from channels.email.oauth import Tokens
from channels.email.sending import Sender
from channels.email.settings import MailSettings
from core import letters
from core.agent.finish import Result
from core.agent.replay import Script
from core.conversations import messages, voice
from core.conversations.speech import Whisper
from core.errors import Refused
from core.health import Finding
from core.limits import Bucket
from core.records import Record


class VoiceSettings(Record):
    voice_model: str = "openai/whisper-base"
    """A Whisper model's name or folder, or `off`."""


def attach(service: Service) -> None:
    db, settings = service.db, _settings(service)
    tokens = Tokens(db, settings)
    sender = Sender(settings, tokens) if settings.smtp_url else None
    post = delivery.Delivery(db, settings, sender)
    handlers = {messages.delivery_job("email"): post.send_reply, letters.SEND: post.send_letter}
    # Thirty attempts outlast an outage of three hours.
    service.pools += [
        WorkerPool("mail", handlers, threads=3, attempts=30, give_up=delivery.give_up),
        _voice_pool(service),
    ]
    if settings.support_address:
        service.chores.append(Chore("mail alarms", 60, partial(pulse.watch, db, settings)))
    if sender:
        service.chores.append(Chore("mail connections", 30, sender.hang_up))
    if settings.smtp_listen:
        service.listeners["mail"].append(partial(_listening, service))
    if settings.imap_url:
        service.listeners["mail"].append(partial(_fetching, service, tokens))
        service.polls.append(partial(_fetch_once, service, tokens))


def checks(service: Service) -> Iterator[Finding]:
    from channels.email import checks

    return checks.findings(service.db, _settings(service))


def intake(service: Service) -> Intake:
    settings = _settings(service)
    bucket = Bucket("mail", settings.mail_per_sender_per_hour, timedelta(hours=1), service.env.get("REDIS_URL"))
    return Intake(service.db, settings, bucket, service.live_orders)


def replayed(service: Service, script: Script) -> list[Result]:
    from channels.email import replay

    return replay.play(service.db, service.agent, service.load(MailSettings), script)


def _settings(service: Service) -> MailSettings:
    settings = service.load(MailSettings)
    for name, server in settings.servers.items():
        if service.practice and not server.is_loopback:
            raise Refused(f"{name}: a practice home talks only to mail servers on loopback")
    return settings


def _listening(service: Service) -> AbstractContextManager[None]:
    from channels.email import listener

    return listener.listening(intake(service))


def _fetching(service: Service, tokens: Tokens) -> AbstractContextManager[None]:
    from channels.email.imap import Fetcher

    return Fetcher(intake(service), tokens).running()


def _fetch_once(service: Service, tokens: Tokens, seconds: float) -> None:
    from channels.email.imap import Fetcher

    Fetcher(intake(service), tokens).visit(seconds)


def _voice_pool(service: Service) -> WorkerPool:
    model = service.load(VoiceSettings).voice_model
    transcriber = Whisper(model) if model != "off" and voice.is_available() else None
    handlers = {voice.TRANSCRIBE: partial(voice.transcribe, service.db, transcriber)}
    return WorkerPool("voice", handlers, threads=1, attempts=3, give_up=voice.give_up)
