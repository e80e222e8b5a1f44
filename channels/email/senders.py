"""Who wrote a mail, which is not its From address if it came through the shop's contact form or group."""

import re
from email.message import Message

from channels.email import authentication, forms, mime
from channels.email.reading import Mail
from channels.email.robots import Via
from channels.email.settings import MailSettings
from core.records import Record

MARKETPLACE = re.compile(
    r"@(?:marketplace\.amazon\.[\w.]+|members\.ebay\.[\w.]+|(?:[\w-]+\.)?convos\.etsy\.com|relay\.walmart\.com)$"
)


class Author(Record):
    address: str
    name: str | None = None
    proven: bool = False
    via: Via = None


def author(parsed: Message, mail: Mail, settings: MailSettings, through_own_server: bool) -> Author:
    """Anyone can type an address into a form, and a group does not vouch for the author that it names."""
    in_group = _came_through_group(parsed, settings)
    via: Via
    if in_group and settings.is_ours(mail.sender):
        named, via = mime.mailboxes(parsed, "x-original-from", "x-original-sender", "reply-to"), "group"
    else:
        named, via = _typed_into_form(parsed, mail, settings), "form"
    for name, address in named:
        if not settings.is_ours(address) and not is_site(address, settings):
            return Author(address=address, name=name[:200] or None, via=via)
    trusted = settings.mail_trusted_auth if through_own_server else None
    proven = bool(trusted and mail.sender and authentication.proves(parsed, mail.sender, trusted))
    via = "marketplace" if MARKETPLACE.search(mail.sender) else "group" if in_group else None
    return Author(address=mail.sender, name=mail.name, proven=proven, via=via)


def is_site(address: str, settings: MailSettings) -> bool:
    """The shop's web site sends its forms and notices from here."""
    return address in settings.mail_form_senders or forms.SITE.search(address) is not None


def is_notice(parsed: Message, mail: Mail, address: str, settings: MailSettings) -> bool:
    """The shop's site wrote it, and it is no customer's form. A site may send under any of the shop's addresses."""
    is_order = forms.ORDER_NOTICE.match(mail.subject) and settings.is_inside(address)
    return bool(
        is_site(address, settings) or (address == mail.sender and (is_order or _is_scripted(parsed, mail, settings)))
    )


def _is_scripted(parsed: Message, mail: Mail, settings: MailSettings) -> bool:
    is_by_program = forms.SITE_MAILER.match(mime.header(parsed, "x-mailer")) and not mail.ancestors
    return bool(is_by_program and settings.is_inside(mail.sender))


def _typed_into_form(parsed: Message, mail: Mail, settings: MailSettings) -> list[tuple[str, str]]:
    if forms.ORDER_NOTICE.match(mail.subject):
        return []
    named = mime.mailboxes(parsed, "reply-to") if mail.sender in settings.mail_form_senders else []
    from_site = is_site(mail.sender, settings) or settings.is_ours(mail.sender) or _is_scripted(parsed, mail, settings)
    return named + forms.author(parsed, mail, from_site, settings.is_inside(mail.sender))


def _came_through_group(parsed: Message, settings: MailSettings) -> bool:
    named = {*mime.ids(parsed, "list-id"), *mime.ids(parsed, "list-post"), mime.header(parsed, "x-beenthere")}
    named = {name.lower().removeprefix("mailto:").replace("@", ".") for name in named}
    return any(address and address.replace("@", ".") in named for address in (settings.address, *settings.mail_aliases))
