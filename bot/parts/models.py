"""Language models. Without LLM_MODELS there are none, and none of their libraries is imported."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import get_args

from bot.service import Chore, Role, Service
from bot.worker import WorkerPool
from core.agent.reasoning import briefs, outgoing, probe
from core.conversations import translating
from core.db.database import Tx
from core.db.jobs import Job
from core.health import Finding
from core.models import spending
from core.models.chain import Models
from core.models.settings import ModelSettings
from core.records import now

SUBJECT = "Language models"


def asker(service: Service) -> Callable[[str, str], str | None] | None:
    """Instructions and a text in, an answer out. None in place of the answer if no model gives one within the cap."""
    models = service.models
    return models.ask if models else None


def attach(service: Service) -> None:
    service.chores.append(Chore("models", 600, partial(service.db.transact, _tidy, repeatable=True)))
    reader = service.agent.model_reader
    if reader is None:  # jobs may be left from when there was one
        unwanted = dict.fromkeys((briefs.BRIEF, briefs.TRANSLATE), lambda job: None)
        service.pools += [
            WorkerPool("models", unwanted, threads=1),
            WorkerPool("translations", {translating.OUTGOING: partial(_send_untranslated, service)}, threads=1),
        ]
        return
    briefer = briefs.Briefer(service.db, service.library, reader.models, reader.contents)
    service.pools.append(WorkerPool("models", {briefs.BRIEF: briefer.brief, briefs.TRANSLATE: briefer.translate}))
    # In a pool of their own, since a customer waits for these.
    translations = {translating.OUTGOING: outgoing.Translator(service.db, reader.models, reader.contents).translate}
    service.pools.append(WorkerPool("translations", translations, 8, attempts=2, give_up=outgoing.send_untranslated))
    loading = partial(_loading, reader.models)
    for role in get_args(Role):
        service.listeners[role].append(loading)


def checks(service: Service) -> Iterator[Finding]:
    """Has each model read one message, in a prompt of full size and under the chat deadline."""
    if "LLM_MODELS" not in service.env:
        return
    settings = service.load(ModelSettings)
    for name in settings.names:
        try:
            seconds = probe.read(Models(service.db, settings.but(llm_models=(name,), llm_critic_models=())))
        except probe.Failed as failed:
            yield Finding(subject=SUBJECT, ok=False, detail=f"{name}: {failed}", fix=failed.fix)
        else:
            unpriced = "" if name in settings.llm_prices else " It has no price in LLM_PRICES, so only tokens cap it."
            yield Finding(subject=SUBJECT, ok=True, detail=f"{name} read a message in {seconds:.1f} s.{unpriced}")
    spent = spending.on(service.db, now().date())
    dollars = f"${spent.cost:.2f} of ${settings.llm_daily_dollars:.2f}"
    detail = f"Used today: {dollars}, and {spent.tokens:,} of {settings.llm_daily_tokens:,} tokens."
    yield Finding(subject=SUBJECT, ok=True, detail=detail)


@contextmanager
def _loading(models: Models) -> Iterator[None]:
    """In the background, so that start-up does not wait for the imports."""
    models.load_in_background()
    yield


def _send_untranslated(service: Service, job: Job) -> None:
    service.db.transact(lambda tx: outgoing.send_untranslated(tx, job, "no model is set"), repeatable=True)


def _tidy(tx: Tx) -> None:
    spending.clear_alarm(tx, now().date())
