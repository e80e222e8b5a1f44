"""Commands that load and write the policy."""

from pathlib import Path
from typing import Annotated

import typer

from bot.commands.groups import Groups, tell


def register(groups: Groups) -> None:
    groups.imports.command("policy")(import_policy)
    groups.exports.command("policy")(export_policy)


def import_policy(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """Change the shop's rules from a YAML file. Fields that it leaves out stay as they are."""
    from bot import service
    from core.importers import policy_file

    with service.opened() as installation:
        changed = policy_file.load(installation.db, file, "command line")
    tell(f"Changed {', '.join(changed)}." if changed else "The policy is already as the file has it.")


def export_policy() -> None:
    """Write the shop's rules as YAML, in the form that `import policy` reads."""
    from bot import service
    from core import policy
    from core.importers import policy_file

    with service.opened() as installation:
        print(policy_file.dump(policy.current(installation.db)), end="")
