"""Mail: SMTP and IMAP in, SMTP out."""

from contextlib import AbstractContextManager
from functools import partial

from bot.service import Chore, Service
from bot.worker import Crew
from channels.email import delivery
from channels.email.intake import Intake
from channels.email.oauth import Tokens
from channels.email.sending import Sender
from channels.email.settings import MailSettings
from core import letters
from core.customers import messages, voice
from core.customers.speech import Whisper
from core.errors import Refused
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
    service.crews.append(Crew("mail", handlers, threads=3, attempts=30, give_up=delivery.give_up))
    service.crews.append(_voice_crew(service))
    if sender:
        service.chores.append(Chore("mail connections", 30, sender.hang_up))
    if settings.smtp_listen:
        service.listeners["mail"].append(partial(_listening, Intake(db, settings)))


def _settings(service: Service) -> MailSettings:
    settings = service.load(MailSettings)
    for name, server in settings.servers.items():
        if service.practice and not server.is_loopback:
            raise Refused(f"{name}: a practice home talks only to mail servers on loopback")
    return settings


def _listening(intake: Intake) -> AbstractContextManager[None]:
    from channels.email import listener

    return listener.listening(intake)


def _voice_crew(service: Service) -> Crew:
    model = service.load(VoiceSettings).voice_model
    transcriber = Whisper(model) if model != "off" and voice.is_available() else None
    handlers = {voice.TRANSCRIBE: partial(voice.transcribe, service.db, transcriber)}
    return Crew("voice", handlers, threads=1, attempts=3, give_up=voice.give_up)
