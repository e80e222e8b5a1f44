"""Commands for trying the product out."""

from typing import Annotated

import typer

from bot.commands.groups import Groups, tell


def register(groups: Groups) -> None:
    groups.main.command()(demo)
    groups.imports.command()(sample)


def demo(once: Annotated[bool, typer.Option("--once", help="Exit after the story.")] = False) -> None:
    """Play the story in a sample shop, then serve its chat and console."""
    from bot import demo_run

    demo_run.run(once)


def sample(history: Annotated[bool, typer.Option("--history", help="Add a month of conversations.")] = False) -> None:
    """Load the sample shop, which makes this a practice home with pretend money."""
    from bot import service, wiring
    from bot.demo import month, sample

    with service.opened() as installation:
        sample.load(installation)
        if history:
            month.play(wiring.wire(installation))
    tell(f"{sample.shop()['name']} is loaded. This home is for practice: its money is pretend.")
