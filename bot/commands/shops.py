"""Commands for orders and the action ledger."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.commands.groups import Groups, Json, print_json, tell

File = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]


def register(groups: Groups) -> None:
    groups.imports.command("orders")(import_orders)
    groups.imports.command("conversations")(import_conversations)
    groups.exports.command("actions")(export_actions)


def import_orders(file: File) -> None:
    """Load orders from JSON lines."""
    from bot import service
    from core.shops.files import load

    with service.opened() as installation:
        tally = load.load(installation.db, file, lambda *_: None)
    tell(f"Read {tally.read:,} orders: {tally.new:,} new, {tally.changed:,} changed.")


def import_conversations(file: File) -> None:
    """Load past conversations from JSON lines. Nothing is sent."""
    from bot import service
    from core import jsonl
    from core.customers import past

    said = list(jsonl.read(file, past.PastMessage))
    with service.opened() as installation:
        new = past.store(installation.db, installation.embedder, said)
    tell(f"Read {len(said):,} messages: {new:,} new.")


def export_actions(json: Json = False) -> None:
    """Write the ledger of refunds, returns, cancellations and address changes, as CSV unless --json is given."""
    from bot import service
    from core.actions import export, ledger

    with service.opened() as installation:
        actions = ledger.everything(installation.db)
        if json:
            for action in actions:
                print_json(export.public(action))
        else:
            export.write_csv(actions, sys.stdout)
