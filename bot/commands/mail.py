"""`inspect-mail`, which needs neither settings nor a database."""

from pathlib import Path
from typing import Annotated

import typer

from bot.commands.groups import Groups, Json, print_json


def register(groups: Groups) -> None:
    groups.main.command()(inspect_mail)


def inspect_mail(files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)], json: Json = False) -> None:
    """Show how each mail (.eml) would be read."""
    from channels.email import reading
    from core.conversations.masking import mask_cards

    for file in files:
        mail = reading.read_anyhow(file.read_bytes())
        text = mask_cards(mail.text)
        if json:
            print_json({"file": str(file), "text": text, "automatic": mail.automatic})
            continue
        verdict = f"no reply, because {mail.robot}" if mail.robot else "written by a person"
        shown = f"== {file}\nFrom: {mail.sender}\nSubject: {mask_cards(mail.subject)}\nVerdict: {verdict}\n\n{text}\n"
        print("".join(c for c in shown if c.isprintable() or c.isspace()))  # a mail may hold terminal escapes
