"""`throughline slack manifest`."""

from typing import Annotated

import typer

from bot.commands.groups import Groups, tell


def register(groups: Groups) -> None:
    slack = typer.Typer(help="Set up Slack.", no_args_is_help=True)
    slack.command()(manifest)
    groups.main.add_typer(slack, name="slack")


def manifest(
    url: Annotated[
        str | None, typer.Option(help="This server's public https address. Without it, Socket Mode.")
    ] = None,
    name: Annotated[str, typer.Option(help="What people see the app as.")] = "Throughline",
    groups: Annotated[bool, typer.Option("--groups", help="Approvers or leads will be named by user group.")] = False,
) -> None:
    """Print the app manifest, with no more scopes than this set-up needs."""
    import yaml

    from bot import settings
    from channels.slack import manifest
    from channels.slack.settings import is_group
    from core.errors import Refused

    if url and not url.startswith("https://"):
        raise Refused("--url: Slack sends requests only to https addresses.")
    env = settings.environment()
    named = f"{env.get('SLACK_APPROVERS', '')} {env.get('SLACK_LEADS', '')}".replace(",", " ").split()
    groups = groups or any(map(is_group, named))
    print(yaml.safe_dump(manifest.manifest(name, url, groups), sort_keys=False, allow_unicode=True), end="")
    tell("Paste this at https://api.slack.com/apps, under Create New App, From a manifest.")
