"""Commands for a customer's data and for the audit log."""

from typing import Annotated

import typer
from pydantic_core import to_json

from bot.commands.groups import Groups, print_json, tell
from core.errors import Refused

Who = Annotated[str, typer.Argument(help="An email address, or a handle such as slack:U01.")]


def register(groups: Groups) -> None:
    audit = typer.Typer(help="The audit log.", no_args_is_help=True)
    audit.command()(verify)
    audit.command()(checkpoint)
    groups.main.add_typer(audit, name="audit")
    groups.exports.command()(customer)
    groups.main.command()(erase)


def verify(
    against: Annotated[
        str | None, typer.Option("--checkpoint", help="From a digest, to detect a cut-off tail.")
    ] = None,
) -> None:
    """Check every chain, and name the first entry that was altered, removed or reordered."""
    from bot import service
    from core import audit_check

    with service.opened() as installation:
        report = audit_check.verify(installation.db, against)
    if report.fault:
        raise Refused(f"The audit log does not verify. {report.fault}")
    print(f"The audit log verifies: {report.entries} entries in {report.chains} chains.")


def checkpoint() -> None:
    """Print a checkpoint of the chains, to keep somewhere else."""
    from bot import service
    from core import audit_check

    with service.opened() as installation:
        print(audit_check.checkpoint(installation.db))


def customer(who: Who) -> None:
    """Write all that is held about a customer, as JSON."""
    from bot import service
    from core.customers import privacy

    with service.opened() as installation:
        held = privacy.export(installation.db, privacy.find(installation.db, who))
    print(to_json(held, indent=2, bytes_mode="base64").decode())


def erase(who: Who, yes: Annotated[bool, typer.Option("--yes", help="Erase, rather than preview.")] = False) -> None:
    """Show what erasing a customer would remove. With --yes, erase it and print the receipt."""
    from bot import service
    from bot.parts import privacy as part
    from core.customers import privacy

    with service.opened() as installation:
        customer_id = privacy.find(installation.db, who)
        if yes:
            print_json(part.erase(installation, customer_id, "command line"))
            return
        for table, count in privacy.preview(installation.db, customer_id).items():
            print(f"{count:>7} {table}{' (kept, anonymous)' if table in privacy.KEPT else ''}")
        for debt in privacy.owed(installation.db, customer_id):
            tell(f"Still owed: {debt}")
        tell(privacy.obstacle(installation.db, customer_id) or "Nothing was erased. Add --yes to erase these.")
