"""The digest as a mail. Its links only open pages of the console, which change nothing until a person acts there."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import cache

from babel.dates import format_date, format_timedelta
from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from core import money
from core.dialogue.handover import REASONS
from core.learning.digests import Digest
from core.learning.drafts import Draft
from core.letters import Letter
from core.records import now


def letter(digest: Digest, drafts: Sequence[Draft], url: str, to: str = "") -> Letter:
    """`url` is where this installation is reached."""
    facts = {"digest": digest, "figures": digest.figures, "drafts": drafts, "console": f"{url}/console"}
    subject, text, html = (_environment().get_template(name).render(facts) for name in _PARTS)
    return Letter(to=to, subject=" ".join(subject.split()), text=text, html=html)


_PARTS = ("subject.txt", "mail.txt", "mail.html")


@cache
def _environment() -> Environment:
    def day(when: date) -> str:
        return format_date(when, "EEEE d MMMM", locale="en")

    def ago(moment: datetime) -> str:
        return format_timedelta(now() - moment, "minute", threshold=1.5, locale="en")

    def percent(share: float | None) -> str:
        return "–" if share is None else f"{share:.0%}"

    def counted(number: int, noun: str) -> str:
        return f"{number:,} {noun}{'' if number == 1 else 's'}"

    def reason(name: str) -> str:
        return REASONS.get(name, "A person took it over.").removesuffix(".")

    environment = Environment(
        loader=PackageLoader("templates", "digest"),
        undefined=StrictUndefined,
        autoescape=select_autoescape(["html"]),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(day=day, ago=ago, percent=percent, counted=counted, reason=reason, money=money.spoken)
    return environment
