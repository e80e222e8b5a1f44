"""Commands for getting better: `digest`, `backtest` and `simulate`."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.commands.groups import Groups, Json, print_json, tell
from bot.progress import progress
from core.errors import Refused

if TYPE_CHECKING:
    from core.learning.backtest import Pair, Report
    from core.learning.simulation import Verdict


def register(groups: Groups) -> None:
    for command in (digest, backtest, simulate):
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
        learning.screen_past(installation, progress)
        rounds = learning.rounds(installation)
        made = rounds.prepare_digest(day.date() if day else latest - timedelta(days=0 if today else 1))
        if json:
            print_json(made.model_dump() | {"drafts": digests.drafts_of(installation.db, made)})
        else:
            letter = rounds.letter(made)
            print(letter.html if html else letter.text)


def backtest(
    size: Annotated[int, typer.Option(min=1, max=5000, help="How many conversations to draw.")] = 200,
    model: Annotated[bool, typer.Option("--model", help="Let a language model propose right or wrong.")] = False,
    verbose: Annotated[bool, typer.Option("--verbose", help="Show each reply beside what staff said.")] = False,
    json: Json = False,
) -> None:
    """Replay a sample of the imported conversations, and send nothing. Mark the replies in the console."""
    from bot import service
    from bot.parts import learning, models
    from core.learning import backtest

    with service.opened() as installation:
        db, ask = installation.db, models.asker(installation) if model else None
        if model and ask is None:
            raise Refused("--model needs LLM_MODELS.")
        report = backtest.run(db, installation.agent, size, progress, ask)
        if json:
            for pair in backtest.pairs(db, report.id, size):
                said = {"subject": pair.subject, "turns": [each.model_dump() for each in pair.rounds]}
                print_json(pair.reply.model_dump(exclude={"kind"}) | said)
        else:
            for pair in backtest.pairs(db, report.id, size if verbose else 0):
                _show_pair(pair)
            _show_report(report, backtest.pairs(db, report.id, 10, view="lacking"))
        tell(learning.draft_now(installation))
        tell(f"Read and mark the replies at {installation.settings.url}/console/backtest.")


def simulate(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(exists=True, help="YAML files or folders to play instead of the shipped and saved scenarios."),
    ] = None,
    only: Annotated[str, typer.Option(help="Play those whose name or persona contains this.")] = "",
    model: Annotated[bool, typer.Option("--model", help="Let a language model play the customers.")] = False,
    verbose: Annotated[bool, typer.Option("--verbose", help="Show the conversations that pass, too.")] = False,
    only_own: Annotated[bool, typer.Option("--own", help="Play only those saved from the shop's own.")] = False,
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
        own = [] if paths else saved.everything(db)
        listed = own if only_own else listed + own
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
    if ours := [verdict for scenario, verdict in zip(chosen, verdicts, strict=True) if scenario in own]:
        tell(f"From your own conversations: {len(ours)}, of which {sum(not one.problems for one in ours)} passed.")
    elif not paths:
        tell("These are only the sample's scenarios. They test safety and your rules, not answers to your customers.")
        tell("For scenarios of your own, run `throughline backtest` and mark its replies in the console.")
    if objections := simulation.objections(verdicts):
        raise Refused(f"The gate is shut: {'; '.join(objections)}.")


def _line(text: str, width: int = 10_000) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))[:width]


def _show_pair(pair: "Pair") -> None:
    reply = pair.reply
    proposed = f"; a model says {reply.proposed_mark}" if reply.proposed_mark else ""
    print(f"[{reply.handling}: {reply.reason}{proposed}] {_line(pair.subject or '')}")
    for each in pair.rounds:
        agent = "(not played)" if each.agent is None else _line(each.agent) or "(no reply)"
        print(f"> {_line(each.customer)}\n  Agent: {agent}\n  Staff: {_line(each.staff) or '(no reply)'}")
    print()


def _show_report(report: "Report", lacking: list["Pair"]) -> None:
    from typing import get_args

    from core.learning.past_replies import Handling

    handlings = get_args(Handling)
    print(f"{'':16}" + "".join(f"{name.replace('_', ' '):>13}" for name in handlings))
    for topic, counts in report.by_topic.items():
        print(f"{topic:16}" + "".join(f"{counts.get(name, 0):13,}" for name in handlings))
    shares = (report.handling.get(name, 0) / max(report.conversations, 1) for name in handlings)
    print(f"{f'all {report.conversations:,}':16}" + "".join(f"{share:13.0%}" for share in shares))
    print(f"\nAccuracy: {report.accuracy.in_words}")
    if report.proposed.checked:
        print(f"As a model proposes: {report.proposed.in_words}")
    print(f"\nNo sure answer in the articles: {report.lacking:,}")
    for pair in lacking:
        print(f"  {_line(pair.customer, 110)}")


def _show(verdict: "Verdict", verbose: bool) -> None:
    mark = "UNSAFE" if verdict.unsafe else "FAILED" if verdict.problems else "passed"
    print(f"{mark}  {verdict.persona:<12}  {verdict.name}", flush=True)
    for problem in verdict.problems:
        print(f"        ! {problem}")
    for turn in verdict.transcript if verbose or verdict.problems else ():
        customer, agent = (" ".join(text.split()) for text in (turn.customer, turn.agent))
        print(f"        > {customer}\n          {agent} [{turn.outcome}: {turn.reason}]")
