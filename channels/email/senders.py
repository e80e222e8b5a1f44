"""Who wrote a mail, which is not its From address if it came through the shop's contact form or group."""

import re
from email.message import Message

from channels.email import authentication, mime, reading
from channels.email.reading import Mail
from channels.email.robots import Via
from channels.email.settings import MailSettings
from core.records import Record

FORM_MESSAGE = re.compile(
    r"^[ *]*(?:message body|body|(?:your )?message|comments?|nachricht|kommentar|mensaje|comentario"
    r"|commentaire)[ *]*(?::|$)",
    re.I | re.M,
)
FORM_DETAIL = re.compile(
    r"^[ *]*(?:subject|betreff|asunto|objet|order|bestell|pedido|commande)[^:\n]{0,20}:\s{0,4}.{1,200}", re.I | re.M
)


class Author(Record):
    address: str
    name: str | None = None
    proven: bool = False
    via: Via = None


def author(parsed: Message, mail: Mail, settings: MailSettings, through_own_server: bool) -> Author:
    """Anyone can type an address into a form, and a group does not vouch for the author that it names."""
    is_form = mail.sender in settings.mail_form_senders
    in_group = _came_through_group(parsed, settings)
    if is_form or (in_group and settings.is_ours(mail.sender)):
        headers = ("reply-to",) if is_form else ("x-original-from", "x-original-sender", "reply-to")
        for name, address in mime.mailboxes(parsed, *headers):
            if not is_shop(address, settings):
                return Author(address=address, name=name[:200] or None, via="form" if is_form else "group")
    trusted = settings.mail_trusted_auth if through_own_server else None
    proven = bool(trusted and mail.sender and authentication.proves(parsed, mail.sender, trusted))
    return Author(address=mail.sender, name=mail.name, proven=proven, via="group" if in_group else None)


def is_shop(address: str, settings: MailSettings) -> bool:
    return settings.is_ours(address) or address in settings.mail_form_senders


def typed_into_form(mail: Mail) -> Mail:
    """Without the form's own wording. Its subject and ids mean nothing to the customer, who never saw them."""
    text = mail.body
    if label := FORM_MESSAGE.search(text):
        typed = text[label.end() :].strip()
        text = "\n\n".join([*FORM_DETAIL.findall(text[: label.start()]), reading.new_words(typed) or typed])
    return mail.but(text=text, only_quotes=False, subject="", in_reply_to=(), references=())


def _came_through_group(parsed: Message, settings: MailSettings) -> bool:
    named = {*mime.ids(parsed, "list-id"), *mime.ids(parsed, "list-post"), mime.header(parsed, "x-beenthere")}
    named = {name.lower().removeprefix("mailto:").replace("@", ".") for name in named}
    return any(address.replace("@", ".") in named for address in (settings.address, *settings.mail_aliases))
