"""Commands for mail."""

from pathlib import Path
from typing import Annotated

import typer

from bot.commands.groups import Groups, Json, print_json
from core.errors import Refused


def register(groups: Groups) -> None:
    groups.main.command()(inspect_mail)
    groups.main.command()(split_profile)


def inspect_mail(files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)], json: Json = False) -> None:
    """Show how each mail (.eml) would be read, with the present settings."""
    from bot import settings
    from channels.email import inspection, mime, opening, reading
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
            mail, author, verdict = opened.mail, opened.author.address, inspection.verdict(opened, chosen)
        except mime.Unreadable as error:
            mail = reading.unreadable(raw, str(error))
            author, verdict = mail.sender, f"no reply, because {mail.robot}"
        text = mask_cards(mail.text)
        if json:
            print_json({"file": str(file), "text": text, "automatic": mail.automatic})
            continue
        shown = f"== {file}\nFrom: {author}\nSubject: {mask_cards(mail.subject)}\nVerdict: {verdict}\n\n{text}\n"
        print("".join(c for c in shown if c.isprintable() or c.isspace()))  # a mail may hold terminal escapes


def split_profile(address: Annotated[str, typer.Argument(help="A contact form's own, as `doctor` names it.")]) -> None:
    """Move the messages that were filed under a contact form's address to their authors."""
    from bot import service
    from channels.email import mixed_profiles
    from channels.email.settings import MailSettings

    with service.opened() as installation:
        moved = mixed_profiles.split(installation.db, installation.load(MailSettings), address.strip().lower())
    if not moved:
        raise Refused(f"No form's message is filed under {address}. If it sends forms, add it to MAIL_FORM_SENDERS.")
    print(f"Messages moved to their authors: {moved}. Those that no person had closed are in the queue.")
    print(f"The old replies, notes and summaries may quote them. Remove those with `throughline erase {address}`.")
