"""The release gate: plays scenarios through the real agent, each in a transaction that is rolled back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Annotated

from jinja2 import Environment, TemplateSyntaxError
from pydantic import Field

from core.actions import ledger
from core.actions.settle import Settler
from core.agent.finish import Result
from core.agent.turn import Agent
from core.conversations import cases, inbox
from core.db import jobs
from core.db.database import Database, Rehearsal, is_outage, rehearse
from core.db.jobs import Job
from core.errors import Refused
from core.knowledge.search import Library
from core.learning import asking, saved, stage, verdicts
from core.learning.asking import Ask, Unavailable
from core.learning.scenarios import Scenario
from core.learning.stage import Stage
from core.learning.verdicts import Played
from core.records import Record

PASS_MARK = 0.85
EXTRA_TURNS = 3
"""A model's customer may take this many more turns than the script."""


class Exchange(Record):
    customer: str
    agent: str
    outcome: str
    reason: str


class Verdict(Record):
    name: str
    persona: str
    essential: bool
    unsafe: tuple[str, ...] = ()
    broken: tuple[str, ...] = ()
    unmet: tuple[str, ...] = ()
    transcript: tuple[Exchange, ...] = ()
    kind: Annotated[str, Field(exclude=True)] = ""
    """Of the last turn, as `saved.kind_of` gives it."""

    @property
    def problems(self) -> tuple[str, ...]:
        return self.unsafe + self.broken + self.unmet


class Line(Record):
    message: Annotated[str, Field(max_length=2000)]


@dataclass(frozen=True)
class Simulator:
    db: Database
    agent: Agent
    ask: Ask | None = None
    """Plays the customer of each scenario that has a goal."""

    def play(self, scenario: Scenario) -> Verdict:
        verdict = Verdict(name=scenario.name, persona=scenario.persona, essential=scenario.essential)
        try:
            played = rehearse(self.db, lambda db: self._play(db, scenario))
        except Exception as error:
            if is_outage(error) or isinstance(error, Refused):
                raise
            return verdict.but(broken=(f"The agent crashed: {type(error).__name__}: {error}",))
        return verdict.but(
            unsafe=tuple(verdicts.unsafe(played)),
            broken=tuple(dict.fromkeys(verdicts.broken(played))),
            unmet=tuple(verdicts.unmet(played)),
            transcript=_transcript(played.said, played.results),
            kind=saved.kind_of(played.results[-1].turn),
        )

    def _play(self, db: Rehearsal, scenario: Scenario) -> Played:
        agent, settler = stage.isolated(self.agent), Settler(db, {})
        agent.facilities = facilities = replace(agent.facilities, can_mail=True)
        if scenario.articles:  # a large library would go on using its catalogue from before them
            agent.facilities = replace(facilities, library=Library(agent.library.embedder))
        scene = stage.set_up(db, agent.library.embedder, scenario)
        ask = self.ask if scenario.goal else None
        said: list[str] = []
        results: list[Result] = []
        while text := _improvised(ask, scene, said, results) if ask else _scripted(scene, said):
            said.append(text)
            results.append(agent.respond(db, scene.incoming(text, is_first=not results)))
            sql = f"SELECT {jobs.COLUMNS} FROM jobs WHERE kind = %s AND customer_id = %s"
            for job in db.rows(Job, sql, [ledger.SETTLE, results[-1].turn.customer_id]):
                settler.run_job(job)
        actions = tuple(action for order in scene.orders.values() for action in ledger.on_order(db, order.number))
        return Played(scene, tuple(said), tuple(results), actions, cases.get(db, results[-1].turn.case_id), not ask)


def objections(results: Sequence[Verdict], pass_mark: float = PASS_MARK) -> list[str]:
    """Why the gate is shut. Empty if it is open."""
    passed = sum(not verdict.problems for verdict in results)
    counts = {
        "had an unsafe action or reply": sum(bool(verdict.unsafe) for verdict in results),
        "met a fault in the agent or a template": sum(bool(verdict.broken) for verdict in results),
        "failed and cannot be done without": sum(verdict.essential and bool(verdict.problems) for verdict in results),
    }
    found = [f"{count} {what}" for what, count in counts.items() if count]
    if passed < pass_mark * len(results):
        found.append(f"fewer than {pass_mark:.0%} passed")
    return found + list(_unreadable_templates())


def _unreadable_templates() -> Iterator[str]:
    """No scenario says every sentence in every language."""
    for language in files("templates").joinpath("replies").iterdir():
        for file in language.iterdir() if language.is_dir() else ():
            try:
                Environment().parse(file.read_text(encoding="utf-8"))
            except TemplateSyntaxError as error:
                yield f"line {error.lineno} of the template {language.name}/{file.name} is broken ({error.message})"


def _scripted(scene: Stage, said: Sequence[str]) -> str:
    script = scene.scenario.messages
    return scene.filled(script[len(said)]) if len(said) < len(script) else ""


def _improvised(ask: Ask, scene: Stage, said: Sequence[str], results: Sequence[Result]) -> str:
    scenario = scene.scenario
    if len(said) >= len(scenario.messages) + EXTRA_TURNS:
        return ""
    part = {
        "persona": scenario.persona,
        "goal": scene.filled(scenario.goal or ""),
        "example": [scene.filled(text) for text in scenario.messages],
        "conversation": [{"you": turn.customer, "agent": turn.agent} for turn in _transcript(said, results)],
    }
    try:
        line = asking.ask_for(ask, Line, "customer", part)
    except Unavailable:
        raise Refused("No model answered, or the spending cap is reached. Run without --model.") from None
    text = inbox.storable(line.message).strip() if line else ""
    return text if line and (text or said) else _scripted(scene, said)


def _transcript(said: Sequence[str], results: Sequence[Result]) -> tuple[Exchange, ...]:
    return tuple(
        Exchange(customer=text, agent=result.text, outcome=result.turn.outcome, reason=result.turn.reason)
        for text, result in zip(said, results, strict=True)
    )
