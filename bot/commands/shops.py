"""Commands for orders, past conversations and the action ledger."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.commands.groups import Groups, Json, print_json, tell
from core.errors import Refused

if TYPE_CHECKING:
    from core.db.database import Tx


def register(groups: Groups) -> None:
    groups.imports.command("orders")(import_orders)
    groups.imports.command("conversations")(import_conversations)
    groups.exports.command("actions")(export_actions)
    groups.main.command()(autonomy)
    groups.main.command()(reconcile)


def import_orders(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    currency: Annotated[str | None, typer.Option(help="For a sheet without a currency column, such as USD.")] = None,
    dates: Annotated[Literal["dmy", "mdy"] | None, typer.Option(help="How to read 03/04/2026.")] = None,
    decimal: Annotated[Literal["point", "comma"] | None, typer.Option(help="The decimal mark in 1.250.")] = None,
) -> None:
    """Load orders from Shopify's or WooCommerce's export, a spreadsheet (CSV or .xlsx), or JSON."""
    from bot import service
    from bot.parts import imports

    if not file.is_file():
        raise Refused(f"{file} is not a regular file. Save the orders to one first.")
    with service.opened() as installation, _progress() as progress:
        report = imports.orders(installation, file, currency, dates, decimal, progress)
    tell("\n".join(report))


def import_conversations(
    paths: Annotated[list[Path], typer.Argument(exists=True, help="Files, or folders of them.")],
    staff: Annotated[list[str] | None, typer.Option(help="In an mbox: an address or @domain of the team.")] = None,
) -> None:
    """Load past conversations from mbox, the JSON of Zendesk, Freshdesk or Gorgias, or JSON lines. Nothing is sent."""
    from bot import service
    from bot.parts import imports

    tell("Reading…")
    with service.opened() as installation, _progress() as progress:
        report = imports.conversations(installation, paths, staff or (), progress)
    tell("\n".join(report))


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


def autonomy(
    shop: Annotated[Literal["shopify", "woocommerce", "stripe", "http"] | None, typer.Argument()] = None,
    switch: Annotated[Literal["on", "off"] | None, typer.Argument()] = None,
) -> None:
    """Show or set whether the agent may act on a shop by itself, within the limits. It starts off."""
    from bot import service
    from core import policy

    with service.opened() as installation:
        if shop and switch == "on" and shop not in installation.shops:
            raise Refused(f"{shop} is not connected. Connect it, and check it with `throughline doctor`.")
        if shop and switch:
            installation.db.transact(lambda tx: _trust(tx, shop, switch == "on"))
        trusted = policy.current(installation.db).trusted_systems
        for name in [shop] if shop else installation.shops:
            print(f"{name}: {'on' if name in trusted else 'off, so every action goes for approval'}")
        if not shop and not installation.shops:
            tell("No shop is connected.")


def reconcile() -> None:
    """Compare the ledger with the shop now, and list each difference. Exits with 1 if there is any."""
    from bot import service
    from core.actions import reconcile
    from core.shops.orders import ShopDown

    with service.opened() as installation:
        reconciler = reconcile.Reconciler(installation.db, installation.shops)
        numbers = reconcile.due(installation.db, ended_too=True)
        try:
            differences = [difference for number in numbers for difference in reconciler.check(number)]
        except ShopDown as down:
            raise Refused(f"The shop cannot be reached: {down}.") from None
    sys.stdout.writelines(f"{difference}\n" for difference in differences)
    tell(f"Compared {len(numbers):,} orders: {len(differences):,} differences.")
    raise typer.Exit(bool(differences))


def _trust(tx: "Tx", shop: str, on: bool) -> None:
    from core import policy

    trusted = set(policy.current(tx).trusted_systems)
    policy.change(tx, "command line", trusted_systems=sorted(trusted | {shop} if on else trusted - {shop}))


@contextmanager
def _progress() -> Iterator[Callable[[str, int, int | None], None]]:
    """A bar on a terminal. In a log, a line every few seconds."""
    from time import monotonic

    from rich.console import Console
    from rich.progress import Progress

    console, shown = Console(stderr=True), monotonic()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting", total=None)

        def show(step: str, done: int, total: int | None) -> None:
            nonlocal shown
            if monotonic() - shown > (0.1 if console.is_terminal else 2):
                shown, text = monotonic(), f"{step} {done:,}" + (f" of {total:,}" if total else "")
                bar.update(task, description=text, completed=done, total=total)
                if not console.is_terminal:
                    tell(text)

        yield show
