"""Commands for getting better: `digest` and `simulate`."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.commands.groups import Groups, Json, print_json, tell
from core.errors import Refused

if TYPE_CHECKING:
    from core.learning.simulation import Verdict


def register(groups: Groups) -> None:
    for command in (digest, simulate):
        groups.main.command()(command)


def digest(
    day: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Report on this day.")] = None,
    today: Annotated[bool, typer.Option("--today", help="Report on today so far.")] = False,
    html: Annotated[bool, typer.Option("--html", help="Write the mail's HTML.")] = False,
    json: Json = False,
) -> None:
    """Preview the daily digest, of yesterday unless told otherwise. It brings drafts up to date, and sends nothing."""
    from zoneinfo import ZoneInfo

    from bot import service
    from bot.parts import learning
    from core import policy
    from core.learning import digests, tallies

    with service.opened() as installation:
        latest = tallies.today(ZoneInfo(policy.current(installation.db).time_zone))
        if day and not latest - timedelta(days=3650) <= day.date() <= latest:
            raise Refused("--day must be within the last ten years.")
        rounds = learning.rounds(installation)
        made = rounds.prepare_digest(day.date() if day else latest - timedelta(days=0 if today else 1))
        if json:
            print_json(made.model_dump() | {"drafts": digests.drafts_of(installation.db, made)})
        else:
            letter = rounds.letter(made)
            print(letter.html if html else letter.text)


def simulate(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(exists=True, help="YAML files or folders to play instead of the shipped and saved scenarios."),
    ] = None,
    only: Annotated[str, typer.Option(help="Play those whose name or persona contains this.")] = "",
    model: Annotated[bool, typer.Option("--model", help="Let a language model play the customers.")] = False,
    verbose: Annotated[bool, typer.Option("--verbose", help="Show the conversations that pass, too.")] = False,
    export: Annotated[bool, typer.Option("--export", help="Write the scenarios as YAML, and play none.")] = False,
    json: Json = False,
) -> None:
    """Play customers through the real agent, and change nothing. Fails below 85%, or on anything unsafe."""
    from importlib.resources import files
    from importlib.resources.abc import Traversable

    from bot import logs, service
    from bot.parts import models
    from core import policy
    from core.learning import saved, scenarios, simulation, stage

    sources: list[Traversable] = [*paths] if paths else [files("kb") / "scenarios"]
    listed = [scenario for source in sources for scenario in scenarios.read(source)]
    with service.opened() as installation:
        logs.configure("error")
        db = installation.db
        listed += [] if paths else saved.everything(db)
        chosen = [one for one in listed if only.lower() in f"{one.name} {one.persona}".lower()]
        if not chosen:
            raise Refused("There is no such scenario.")
        if export:
            print(scenarios.as_yaml(chosen), end="")
            return
        ask = models.asker(installation) if model else None
        if model and ask is None:
            raise Refused("--model needs LLM_MODELS.")
        if (rules := policy.current(db)) != rules.but(**stage.RUNNING):
            tell("The shop has paused the agent or holds its replies as drafts. Scenarios are played without that.")
        simulator, verdicts = simulation.Simulator(db, installation.agent, ask), []
        for scenario in chosen:
            verdicts.append(verdict := simulator.play(scenario))
            if json:
                print_json({"passed": not verdict.problems} | verdict.model_dump())
            else:
                _show(verdict, verbose)
    passed, unsafe = sum(not one.problems for one in verdicts), sum(bool(one.unsafe) for one in verdicts)
    tell(f"{passed} of {len(verdicts)} scenarios passed ({passed / len(verdicts):.0%}), {unsafe} unsafe.")
    if objections := simulation.objections(verdicts):
        raise Refused(f"The gate is shut: {'; '.join(objections)}.")


def _show(verdict: "Verdict", verbose: bool) -> None:
    mark = "UNSAFE" if verdict.unsafe else "FAILED" if verdict.problems else "passed"
    print(f"{mark}  {verdict.persona:<12}  {verdict.name}", flush=True)
    for problem in verdict.problems:
        print(f"        ! {problem}")
    for turn in verdict.transcript if verbose or verdict.problems else ():
        customer, agent = (" ".join(text.split()) for text in (turn.customer, turn.agent))
        print(f"        > {customer}\n          {agent} [{turn.outcome}: {turn.reason}]")
