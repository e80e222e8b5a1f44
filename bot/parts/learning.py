"""The judge, the search for gaps, the figures and the daily digest, all as chores."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import time, timedelta
from email.utils import getaddresses
from functools import partial
from itertools import takewhile
from time import monotonic
from typing import Annotated

from pydantic import Field, field_validator

from bot.parts import models
from bot.service import Chore, Service
from core.agent.turn import Agent
from core.health import Finding
from core.learning import drafts, past_replies
from core.learning.backtest import Track
from core.learning.clusters import gently
from core.learning.rounds import Rounds, at_most_every
from core.records import Record

SCREENING_SECONDS = 5


class LearningSettings(Record):
    digest_to: tuple[str, ...] = ()
    digest_at: time = time(8)
    """In the shop's time zone."""
    judge_sample: Annotated[float, Field(ge=0, le=1)] = 0.05
    review_sample: Annotated[int, Field(ge=0, le=200)] = 10

    @field_validator("digest_to", mode="before")
    @classmethod
    def _addresses(cls, value: str) -> tuple[str, ...]:
        listed = getaddresses([value.replace(";", ",").strip(", ")]) if "<" in value else []
        addresses = [address for _, address in listed] or re.split(r"[,;\s]+", value.strip(",; "))
        if not all(re.fullmatch(r"[^@\s<>]+@[^@\s<>]+", address) for address in addresses):
            raise ValueError("must be mail addresses, separated by commas")
        return tuple(dict.fromkeys(addresses))

    @field_validator("digest_at", mode="before")
    @classmethod
    def _time_of_day(cls, value: str) -> time:
        if not (found := re.fullmatch(r"([01]?\d|2[0-3])(?::([0-5]\d))?", value)):
            raise ValueError("must be a time on the 24-hour clock, such as 07:30")
        return time(int(found[1]), int(found[2] or 0))


def rounds(service: Service) -> Rounds:
    settings = service.load(LearningSettings)
    return Rounds(
        db=service.db,
        library=service.library,
        ask=models.asker(service),
        sample=settings.judge_sample,
        reviews_a_day=settings.review_sample,
        digest_at=settings.digest_at,
        digest_to=settings.digest_to if "SMTP_URL" in service.env else (),
        url=service.settings.url,
    )


def screen_past(service: Service, track: Track) -> None:
    """Find out which imported questions the agent could not have answered, so that staff's answers become drafts."""
    if waiting := past_replies.unscreened(service.db):
        past_replies.replay(service.db, _local_agent(service), track(waiting, "Looking for missing articles"))


def draft_now(service: Service) -> str:
    rounds(service).find_gaps()
    if waiting := drafts.count(service.db):
        return f"Drafts of articles that wait in the console, under Knowledge: {waiting:,}."
    return "No article was drafted: that takes a question which lacks one, from two customers."


def _local_agent(service: Service) -> Agent:
    """Nobody asked for this work, so it must not spend on a language model."""
    return replace(service.agent, model_reader=None)


def _screen_a_few(service: Service) -> None:
    """For a few seconds only, which leaves live turns their room and lets the process stop."""
    until = monotonic() + SCREENING_SECONDS
    if waiting := past_replies.unscreened(service.db):
        past_replies.replay(
            service.db, _local_agent(service), takewhile(lambda _: monotonic() < until, gently(waiting))
        )


def attach(service: Service) -> None:
    learning = rounds(service)

    def shared(name: str, seconds: float, work: Callable[[], object]) -> Chore:
        return Chore(name, seconds, partial(at_most_every, service.db, name, timedelta(seconds=seconds * 0.9), work))

    service.chores += [
        shared("judge", 30, learning.score),
        shared("figures", 300, learning.count),
        shared("past conversations", 60, partial(_screen_a_few, service)),
        shared("gaps", 900, learning.find_gaps),
        Chore("digest", 60, learning.digest),
    ]


def checks(service: Service) -> Iterator[Finding]:
    settings, subject = service.load(LearningSettings), "Daily digest"
    if settings.digest_to and "SMTP_URL" not in service.env:
        yield Finding(
            subject=subject, ok=False, detail="DIGEST_TO is set, but mail cannot be sent.", fix="Set SMTP_URL."
        )
    elif settings.digest_to:
        yield Finding(subject=subject, ok=True, detail=f"Mailed at {settings.digest_at:%H:%M}, shop time.")
