"""`throughline staff`: who may use the console."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from bot.commands.groups import Groups, Json, print_json, tell

if TYPE_CHECKING:
    from bot.service import Service

Address = Annotated[str, typer.Argument(metavar="EMAIL")]


class RoleName(StrEnum):
    agent = "agent"
    approver = "approver"
    lead = "lead"


def register(groups: Groups) -> None:
    group = typer.Typer(help="Say who may use the console, and print sign-in links.", no_args_is_help=True)
    group.command()(add)
    group.command()(link)
    group.command("list")(show)
    group.command()(remove)
    groups.main.add_typer(group, name="staff")


def add(
    email: Address,
    role: Annotated[RoleName | None, typer.Option(help="By default lead for the first person, then agent.")] = None,
    name: Annotated[str | None, typer.Option(help="As colleagues and customers see it.")] = None,
) -> None:
    """Add a person, or change their role or name, and print their sign-in link."""
    from bot import service
    from core import staff

    with service.opened() as installation:
        db = installation.db
        known = staff.get(db, email)
        usual: staff.Role = known.role if known else "agent" if staff.everyone(db) else "lead"
        chosen = role.value if role else usual
        url = staff.invite(
            db,
            installation.settings.url,
            email,
            name,
            chosen,
            _landing(installation, email) if chosen == "lead" else None,
        )
        tell(f"{staff.address(email)} has the role {chosen}.")
        _print_link(url)


def link(email: Address) -> None:
    """Print a link that signs a person in once."""
    from bot import service
    from core import staff

    with service.opened() as installation:
        landing = _landing(installation, email)
        _print_link(installation.db.transact(lambda tx: staff.new_link(tx, installation.settings.url, email, landing)))


def show(json: Json = False) -> None:
    """List the people who may sign in."""
    from bot import service
    from core import staff

    with service.opened() as installation:
        members = staff.everyone(installation.db)
    for member in members:
        if json:
            print_json(member)
        else:
            print(f"{member.role:9} {member.name} <{member.email}>")
    if not members:
        tell("Nobody yet. Add yourself with `throughline staff add EMAIL`.")


def remove(email: Address) -> None:
    """Remove a person, and end their sessions."""
    from bot import service
    from core.conversations import desk

    with service.opened() as installation:
        released = installation.db.transact(lambda tx: desk.remove_colleague(tx, email))
    tell(f"{email} can no longer sign in." + (f" Cases put back in the queue: {released}." if released else ""))


def _landing(installation: "Service", email: str) -> str | None:
    """The first lead of a new shop starts at Set-up."""
    from core import staff

    members = staff.everyone(installation.db)
    is_first = all(
        each.email == staff.address(email) and each.may("lead") and not each.signed_in_at for each in members
    )
    return "/console/setup" if is_first and not installation.practice else None


def _print_link(url: str) -> None:
    from core.staff import LINK_LIFETIME

    tell(f"This link works once, within {LINK_LIFETIME.seconds // 60} minutes, while `throughline serve` is running:")
    print(url)
