"""`inspect-mail`, which needs no database."""

from pathlib import Path
from typing import Annotated

import typer

from bot.commands.groups import Groups, Json, print_json


def register(groups: Groups) -> None:
    groups.main.command()(inspect_mail)


def inspect_mail(files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)], json: Json = False) -> None:
    """Show how each mail (.eml) would be read, with the present settings."""
    from bot import settings
    from channels.email import mime, opening, reading
    from channels.email.settings import MailSettings
    from core.conversations.masking import mask_cards

    chosen = settings.load(MailSettings, settings.environment())
    for file in files:
        with file.open("rb") as source:
            raw = source.read(chosen.max_bytes + 1)
        try:
            if len(raw) > chosen.max_bytes:
                raise mime.Unreadable(f"it is larger than {chosen.mail_max_mb:g} MB")
            opened = opening.opened(raw, chosen, opening.Arrival(through_own_server=True))
            mail, author, objection = opened.mail, opened.author.address, opening.objection(opened, chosen)
        except mime.Unreadable as error:
            mail = reading.unreadable(raw, str(error))
            author, objection = mail.sender, mail.robot
        text = mask_cards(mail.text)
        if json:
            print_json({"file": str(file), "text": text, "automatic": mail.automatic})
            continue
        verdict = f"no reply, because {objection}" if objection else "written by a person"
        shown = f"== {file}\nFrom: {author}\nSubject: {mask_cards(mail.subject)}\nVerdict: {verdict}\n\n{text}\n"
        print("".join(c for c in shown if c.isprintable() or c.isspace()))  # a mail may hold terminal escapes
