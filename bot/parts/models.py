"""Language models. Without LLM_MODELS there are none, and none of their libraries is imported."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import get_args

from bot.service import Chore, Role, Service
from core.db.database import Tx
from core.health import Finding
from core.models import spending
from core.models.chain import Models, Unanswered
from core.models.exchange import Prompt
from core.models.settings import ModelSettings
from core.records import now

SUBJECT = "Language models"


def asker(service: Service) -> Callable[[str, str], str | None] | None:
    """Instructions and a text in, an answer out. None in place of the answer if no model gives one within the cap."""
    models = service.models
    return models.ask if models else None


def attach(service: Service) -> None:
    service.chores.append(Chore("models", 600, partial(service.db.transact, _tidy, repeatable=True)))
    if models := service.models:
        loading = partial(_loading, models)
        for role in get_args(Role):
            service.listeners[role].append(loading)


def checks(service: Service) -> Iterator[Finding]:
    """Asks each model one short question, with the agent's tools on offer."""
    if "LLM_MODELS" not in service.env:
        return
    settings = service.load(ModelSettings)
    prompt = Prompt("This is a test of the connection. Answer with the word OK.", "OK?")
    for name in settings.llm_models:
        try:
            Models(service.db, settings.but(llm_models=(name,))).consult(settings.llm_mail_seconds).ask(prompt)
        except Unanswered as why:
            fix = "Check the model's id, its key and its address, and that it takes tools."
            yield Finding(subject=SUBJECT, ok=False, detail=f"{why}.", fix=fix)
        else:
            unpriced = "" if name in settings.llm_prices else " It has no price in LLM_PRICES, so only tokens cap it."
            yield Finding(subject=SUBJECT, ok=True, detail=f"{name} answers.{unpriced}")
    spent = spending.on(service.db, now().date())
    dollars = f"${spent.cost:.2f} of ${settings.llm_daily_dollars:.2f}"
    detail = f"Used today: {dollars}, and {spent.tokens:,} of {settings.llm_daily_tokens:,} tokens."
    yield Finding(subject=SUBJECT, ok=True, detail=detail)


@contextmanager
def _loading(models: Models) -> Iterator[None]:
    """In the background, so that start-up does not wait for the imports."""
    models.load_in_background()
    yield


def _tidy(tx: Tx) -> None:
    spending.clear_alarm(tx, now().date())
