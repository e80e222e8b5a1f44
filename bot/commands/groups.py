"""The command groups that several modules add to, and how commands write."""

import sys
from dataclasses import dataclass
from typing import Annotated, Self

import typer
from pydantic_core import to_json

Json = Annotated[bool, typer.Option("--json", help="Write one JSON object per line.")]


@dataclass(frozen=True)
class Groups:
    main: typer.Typer
    imports: typer.Typer
    exports: typer.Typer

    @classmethod
    def new(cls) -> Self:
        main = typer.Typer(
            help="A support agent for online shops, with one memory across mail, Slack and chat.",
            no_args_is_help=True,
            add_completion=False,
            pretty_exceptions_enable=False,
        )
        imports = typer.Typer(help="Load data. Every import can be repeated.", no_args_is_help=True)
        exports = typer.Typer(help="Write data to standard output.", no_args_is_help=True)
        main.add_typer(imports, name="import")
        main.add_typer(exports, name="export")
        return cls(main, imports, exports)


def print_json(value: object) -> None:
    print(to_json(value).decode(), flush=True)


def tell(text: str) -> None:
    """Progress and remarks go to standard error, so that standard output holds only results."""
    print(text, file=sys.stderr, flush=True)
